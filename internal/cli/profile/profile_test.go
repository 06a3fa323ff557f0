//go:build unix

package profile_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/listlint/listlint/internal/cli/profile"
	"github.com/listlint/listlint/internal/driver"
	"github.com/listlint/listlint/internal/finding"
)

// checkout returns a fresh copy of the program.
func checkout(t *testing.T) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/app")); err != nil {
		t.Fatal(err)
	}
	return dir
}

// record runs the program in a checkout of its own, and returns the folder of its profiles.
func record(t *testing.T, flags ...string) string {
	run := exec.Command("go", append(append([]string{"run"}, flags...), ".")...)
	run.Dir = checkout(t)
	run.Env = append(os.Environ(), "GOFLAGS=", "GOWORK=off")
	if out, err := run.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return run.Dir
}

// A verdict is what a profile makes of a finding.
type verdict string

const (
	hot       verdict = "hot"       // shown, even if it was held back as cold
	cold      verdict = "cold"      // held back, even if it was shown
	untouched verdict = "untouched" // shown or held back as before
)

// hazards are named by the comments on their lines.
var hazards = []struct {
	comment, source string
	lines           int
	cost            finding.Cost
	cpu, heap       verdict
}{
	{comment: "hot prepend", cost: finding.Cost{Work: finding.Prepend, Copies: true}, cpu: hot, heap: hot},
	{comment: "cold prepend", cost: finding.Cost{Work: finding.Prepend, Copies: true}, cpu: cold, heap: cold},
	{comment: "cold prepend", cost: finding.Cost{Work: finding.Overwrite}, cpu: untouched, heap: untouched},
	{comment: "cold growth", cost: finding.Cost{Work: finding.StrayZeros}, cpu: untouched, heap: untouched},
	{comment: "hot growth", cost: finding.Cost{Work: finding.Grow}, cpu: hot, heap: hot},
	{comment: "cold growth", cost: finding.Cost{Work: finding.Grow}, cpu: cold, heap: cold},
	{comment: "cheap append, slow operands", cost: finding.Cost{Work: finding.Grow}, cpu: cold, heap: cold},
	{comment: "uncovered growth", cost: finding.Cost{Work: finding.Grow}, cpu: untouched, heap: untouched},
	{comment: "another program's growth", cost: finding.Cost{Work: finding.Grow}, cpu: untouched, heap: untouched},
	{comment: "hot shift", cost: finding.Cost{Work: finding.DeleteFront}, cpu: hot, heap: untouched},
	{comment: "call that shifts", cost: finding.Cost{Work: finding.DeleteFront}, cpu: hot, heap: untouched},
	{comment: "shift by hand", lines: 2, cost: finding.Cost{Work: finding.DeleteFront}, cpu: hot, heap: untouched},
	{comment: "call that shifts by hand", cost: finding.Cost{Work: finding.DeleteFront}, cpu: untouched, heap: untouched},
	{comment: "hot view", source: "hot source", cost: finding.Cost{Work: finding.Pin}, cpu: untouched, heap: hot},
	{comment: "cold view", source: "cold source", cost: finding.Cost{Work: finding.Pin}, cpu: untouched, heap: cold},
	{comment: "cold view", cost: finding.Cost{Work: finding.Pin}, cpu: untouched, heap: untouched},
}

func packages(dir string) []driver.Package {
	pkg := func(path, name, file string) driver.Package {
		return driver.Package{Path: "example.com/app" + path, Name: name, Files: []string{filepath.Join(dir, path, file)}}
	}
	return []driver.Package{
		pkg("/other", "main", "main.go"), pkg("", "main", "main.go"), pkg("/lib.v2", "lib", "lib.go"), pkg("/idle", "idle", "idle.go"),
	}
}

// locate returns the package and the line that end in a comment.
func locate(t *testing.T, pkgs []driver.Package, comment string) (*driver.Package, finding.Site) {
	for i, pkg := range pkgs {
		if before, _, ok := strings.Cut(read(t, pkg.Files[0]), "// "+comment+"\n"); ok {
			line := 1 + strings.Count(before, "\n")
			return &pkgs[i], finding.Site{Package: pkg.Path, File: pkg.Files[0], Line: line, EndLine: line}
		}
	}
	t.Fatalf("no line is marked %q", comment)
	return nil, finding.Site{}
}

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// judge applies a profile to every hazard of the checkout in dir, each once as
// shown, once as held back for being cold, and once as weakly evidenced.
func judge(t *testing.T, path, dir string, want func(cpu, heap verdict) verdict) {
	t.Helper()
	p, err := profile.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, h := range hazards {
		pkgs := packages(dir)
		pkg, at := locate(t, pkgs, h.comment)
		f := finding.Finding{Span: finding.Span{File: at.File, Line: at.Line, EndLine: at.Line + h.lines}, Cost: h.cost}
		if h.source != "" {
			_, source := locate(t, pkgs, h.source)
			f.Sites = []finding.Site{source}
		}
		fs := []finding.Finding{f, f, f}
		fs[1].Weak, fs[1].Cold, fs[2].Weak = "cold", true, "unsure"
		pkg.Report.Findings = fs
		if err := p.Apply(pkgs); err != nil {
			t.Fatal(err)
		}

		got := untouched
		if fs[0].Weak != "" {
			got = cold
		} else if fs[1].Weak == "" {
			got = hot
		}
		if want := want(h.cpu, h.heap); got != want || fs[2].Weak != "unsure" {
			t.Errorf("%s: %s is %s, want %s; measured at %v", filepath.Base(path), h.comment, got, want, fs[0].Cost.Measured)
		}
		if message := fs[0].Message(1000); got != untouched && !strings.Contains(message, "% of") {
			t.Errorf("%s: no share in %q", h.comment, message)
		}
	}
}

func judgeBoth(t *testing.T, profiles, dir string, adjust func(verdict) verdict) {
	judge(t, filepath.Join(profiles, "cpu.pprof"), dir, func(cpu, _ verdict) verdict { return adjust(cpu) })
	judge(t, filepath.Join(profiles, "heap.pprof"), dir, func(_, heap verdict) verdict { return adjust(heap) })
}

func same(v verdict) verdict { return v }

func TestTrimpath(t *testing.T) {
	t.Parallel()
	judgeBoth(t, record(t, "-trimpath"), checkout(t), same)
}

func TestProfiles(t *testing.T) {
	t.Parallel()
	profiles := record(t)
	t.Run("same checkout", func(t *testing.T) { judgeBoth(t, profiles, profiles, same) })
	t.Run("another checkout", func(t *testing.T) { judgeBoth(t, profiles, checkout(t), same) })

	t.Run("lines moved since", func(t *testing.T) {
		dir := checkout(t)
		for _, pkg := range packages(dir) {
			if err := os.WriteFile(pkg.Files[0], []byte("// A licence.\n\n\n"+read(t, pkg.Files[0])), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		judgeBoth(t, profiles, dir, func(v verdict) verdict {
			if v == cold {
				return untouched
			}
			return v
		})
	})

	t.Run("another program", func(t *testing.T) {
		for _, name := range []string{"cpu.pprof", "heap.pprof"} {
			p, err := profile.Load(filepath.Join(profiles, name))
			if err == nil {
				err = p.Apply(packages(checkout(t))[:1])
			}
			if err == nil || !strings.Contains(err.Error(), name+" matches none of the analysed code") {
				t.Errorf("%s: got %v", name, err)
			}
		}
	})

	t.Run("bad files", func(t *testing.T) {
		whole := read(t, filepath.Join(profiles, "cpu.pprof"))
		for name, content := range map[string]string{"empty": "", "cut": whole[:len(whole)/2]} {
			if err := os.WriteFile(filepath.Join(profiles, name), []byte(content), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		for name, want := range map[string]string{
			"absent":          "no such file",
			"empty":           "is not a pprof profile",
			"cut":             "is not a pprof profile",
			"main.go":         "is not a pprof profile",
			"goroutine.pprof": "neither a CPU nor a heap profile",
			"text.pprof":      "names no functions",
		} {
			_, err := profile.Load(filepath.Join(profiles, name))
			if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), name) {
				t.Errorf("%s: got %v, want %q", name, err, want)
			}
		}
	})
}
