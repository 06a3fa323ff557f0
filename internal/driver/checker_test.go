package driver

import (
	"encoding/json"
	"flag"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/finding"
)

var (
	againstDir      = flag.String("dir", "../../testdata/src", "the folder in which TestSameAsChecker and the benchmarks run")
	againstPatterns = flag.String("patterns", "./...", "the packages that they analyse")
	againstProbe    = flag.Bool("probe", true, "make TestSameAsChecker also compare every summary, type and fact")
)

func TestSameAsChecker(t *testing.T) {
	dir, err := filepath.Abs(*againstDir)
	if err != nil {
		t.Fatal(err)
	}
	checks := analyzers.All()
	if *againstProbe {
		checks = append(checks, newProbe().check, flowProbe)
	}
	sameAsChecker(t, Config{Dir: dir, Patterns: strings.Fields(*againstPatterns), Tests: true, Analyzers: checks, CacheDir: t.TempDir()})
}

// sameAsChecker compares a first run and a cached one with x/tools' own driver.
func sameAsChecker(t *testing.T, cfg Config) {
	t.Helper()
	want := checkerLines(t, cfg)
	if len(want) == 0 {
		t.Fatal("nothing to compare: the checker has no findings")
	}
	for _, state := range []string{"first", "cached"} {
		res, err := Run(t.Context(), cfg)
		if err != nil || res.Errors != nil {
			t.Fatalf("%s run: %v %v", state, err, res)
		}
		got := resultLines(t, res)
		for _, side := range []struct {
			name       string
			have, lack []string
		}{{"the driver", got, want}, {"the checker", want, got}} {
			shown := 0
			for _, line := range side.have {
				if _, ok := slices.BinarySearch(side.lack, line); !ok && shown < 8 {
					shown++
					t.Errorf("%s run: only %s has %s", state, side.name, line)
				}
			}
		}
		t.Logf("%s run: %d items, against the checker's %d", state, len(got), len(want))
	}
}

func checkerLines(t *testing.T, cfg Config) []string {
	t.Helper()
	pkgs, err := packages.Load(&packages.Config{Dir: cfg.Dir, Tests: cfg.Tests, Mode: packages.LoadAllSyntax | packages.NeedModule}, cfg.Patterns...)
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		t.Fatalf("loading: %v", err)
	}
	// A test's main package is made by the go command, and is nobody's source.
	pkgs = slices.DeleteFunc(pkgs, func(p *packages.Package) bool { return strings.HasSuffix(p.ID, ".test") })
	graph, err := checker.Analyze(cfg.Analyzers, pkgs, nil)
	if err != nil {
		t.Fatal(err)
	}
	var all Result
	for _, act := range graph.Roots {
		if act.Err != nil {
			t.Fatalf("%v: %v", act, act.Err)
		}
		report, err := stored(act.Result.(*finding.Report))
		if err != nil {
			t.Fatal(err)
		}
		all.Packages = append(all.Packages, Package{Report: report})
	}
	// A package's test variant repeats its findings.
	return slices.Compact(resultLines(t, &all))
}

// resultLines returns every field of every item of the reports, sorted.
func resultLines(t *testing.T, res *Result) (lines []string) {
	for _, p := range res.Packages {
		lines = slices.Concat(lines, jsonLines(t, p.Report.Findings), jsonLines(t, p.Report.Problems), jsonLines(t, p.Report.Ignores))
	}
	slices.Sort(lines)
	return lines
}

func jsonLines[T any](t *testing.T, items []T) (lines []string) {
	for _, item := range items {
		data, err := json.Marshal(item)
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, string(data))
	}
	return lines
}

func probeOnly(p *probe) []*analysis.Analyzer { return []*analysis.Analyzer{p.check} }
