package sliceflow_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/sliceflow"
)

var seeds = flag.Uint64("seeds", 8, "how many packages to generate")

// generated returns the folder of a module with a package for each seed.
func generated(t *testing.T) string {
	files := map[string]string{"go.mod": "module generated\ngo 1.26\n"}
	for seed := range *seeds {
		files[fmt.Sprintf("seed%d/p.go", seed)] = generate(seed, 40)
	}
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestAnyControlFlow(t *testing.T) {
	report := checktest.Report(t, generated(t), analyzers.All())
	if len(report.Problems) > 0 || len(report.Findings) == 0 {
		t.Errorf("there are %d findings, and the problems %+v", len(report.Findings), report.Problems)
	}
}

// TestSpentBudget cuts work off at many places. What is left must be whole, and
// the same in whichever order the checks run.
func TestSpentBudget(t *testing.T) {
	dir := generated(t)
	outcome := func(checks []*analysis.Analyzer) (lines []string) {
		report := checktest.Report(t, dir, checks)
		for _, p := range report.Problems {
			lines = append(lines, fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message))
		}
		for _, f := range report.Findings {
			lines = append(lines, fmt.Sprintf("%s:%d: %s %s", f.File, f.Line, f.Check, f.Rule))
		}
		slices.Sort(lines)
		return lines
	}
	sliceflow.SetBudget(t, 20_000, 1_000)
	backward := analyzers.All()
	slices.Reverse(backward)
	one, other := outcome(analyzers.All()), outcome(backward)
	for _, pair := range [][2][]string{{one, other}, {other, one}} {
		for _, line := range pair[0] {
			if _, ok := slices.BinarySearch(pair[1], line); !ok {
				t.Errorf("only one order gives %s", line)
			}
		}
	}
	for _, want := range []string{"is skipped: it takes too many steps", "is skipped by retention", "midinsert "} {
		if !slices.ContainsFunc(one, func(line string) bool { return strings.Contains(line, want) }) {
			t.Errorf("nothing says %q", want)
		}
	}
}

func TestUnusualCode(t *testing.T) {
	if report := checktest.Report(t, filepath.Join(checktest.Dir(), "sliceflow", "unusual"), analyzers.All()); len(report.Problems) > 0 {
		t.Errorf("the problems are %+v", report.Problems)
	}
}
