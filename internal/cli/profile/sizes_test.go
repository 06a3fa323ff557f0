//go:build unix

package profile_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/cli/profile"
	"github.com/listlint/listlint/internal/driver"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/toolchain"
	"github.com/listlint/listlint/models"
)

// A project is a copy of testdata/sizes.
type project struct{ dir, cache string }

func (p project) path(name string) string { return filepath.Join(p.dir, name) }

func (p project) run(t *testing.T, line string) {
	args := strings.Fields(line)
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = p.dir, append(os.Environ(), "GOFLAGS=", "GOWORK=off", "GOCOVERDIR="+p.path("counts"))
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", line, err, out)
	}
}

func (p project) write(t *testing.T, name, text string) {
	if err := os.WriteFile(p.path(name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// under returns a way to get the first finding of a function, once some profiles are applied.
func (p project) under(t *testing.T, names ...string) func(function string) finding.Finding {
	res, err := driver.Run(t.Context(), driver.Config{Dir: p.dir, Patterns: []string{"."}, Analyzers: analyzers.All(), CacheDir: p.cache})
	if err != nil || res.Errors != nil {
		t.Fatal(err, res)
	}
	// So that a verdict shows, every finding starts as a hazard that nothing hides.
	all := res.Packages[0].Report.Findings
	for i := range all {
		all[i].Severity, all[i].Weak, all[i].Cold = finding.Info, "", false
	}
	var paths []string
	for _, name := range names {
		paths = append(paths, p.path(name))
	}
	set, err := profile.Load(paths...)
	if err == nil {
		err = set.Apply(res.Packages)
	}
	if err != nil {
		t.Fatal(err)
	}
	return func(function string) finding.Finding {
		i := slices.IndexFunc(all, func(f finding.Finding) bool { return f.Func == function && f.Cost.Work >= finding.Grow })
		if i < 0 {
			t.Fatalf("%s has no finding", function)
		}
		return all[i]
	}
}

// A size is what a profile should make of a function's finding. An n of 0 is one that stays assumed.
type size struct {
	function            string
	n, repetitions, run int64
	severity            finding.Severity
}

func (p project) want(t *testing.T, name string, sizes ...size) {
	t.Helper()
	of := p.under(t, name)
	for _, want := range sizes {
		f := of(want.function)
		fig := f.Cost.At(1000)
		got := size{f.Func, fig.N, fig.Repetitions, fig.Runs, f.Severity}
		if fig.Basis != finding.BasisMeasured {
			got.n = 0
		} else if fig.Profile != p.path(name) || !strings.Contains(f.Message(1000), name) {
			t.Errorf("%s: %s is not named: %s", f.Func, name, f.Message(1000))
		}
		if want.repetitions == 0 {
			got.repetitions = 0
		}
		if got != want {
			t.Errorf("%s: got %+v, want %+v: %s", name, got, want, f.Message(1000))
		}
	}
}

func TestSizes(t *testing.T) {
	t.Parallel()
	p := project{t.TempDir(), t.TempDir()}
	if err := os.CopyFS(p.dir, os.DirFS("testdata/sizes")); err != nil {
		t.Fatal(err)
	}
	p.write(t, "methods.go", read(t, p.path("methods.go.txt"))) // which an older gofmt cannot parse
	for _, line := range []string{
		"go test -covermode=count -coverprofile=count.out -memprofile=test.pprof",
		"mkdir counts", "go build -cover -covermode=atomic -o app", "./app", "go tool covdata textfmt -i=counts -o=atomic.out",
	} {
		p.run(t, line)
	}
	const info, warning = finding.Info, finding.Warning

	t.Run("coverage", func(t *testing.T) {
		p.want(t, "count.out", size{"Squares", 20_000, 20_000, 3, warning})
		for _, name := range []string{"count.out", "atomic.out"} {
			p.want(t, name,
				size{"Few", 14, 0, 3, info}, size{"Grid", 100, 100, 1, info}, size{function: "Spread"}, size{function: "Idle"},
				size{"Backwards", 2048, 2048, 1, warning}, size{"Filter", 900, 300, 1, warning}, size{"Drain", 700, 700, 1, warning},
				size{"Window", 0, 5000, 1, info}, size{"Churn", 0, 5000, 1, info}, size{"Flush", 0, 5000, 1, info},
				size{"Paged", 500, 500, 1, warning})
		}
		for _, function := range []string{"Few", "Idle", "Keep"} {
			if f := p.under(t, "count.out")(function); f.Weak != "" {
				t.Errorf("coverage hides %s: %s", function, f.Weak)
			}
		}
	})

	t.Run("heap", func(t *testing.T) {
		// Of a slice that grows, the heap shows the last capacity.
		capacities := models.GoSlice{}.Capacities(models.Elem{Size: 8}, models.Work{Times: 20_000})
		p.want(t, "heap.pprof",
			size{"Keep", 8 << 20, 0, 0, warning}, size{"Pop", 1, 0, 0, warning}, size{"Backwards", 2048, 2048, 0, warning},
			size{function: "Spread"}, size{"Squares", slices.Max(capacities), 0, 0, warning}, size{function: "Idle"})
		if kept := p.under(t, "heap.pprof")("Pop").Cost.At(1000).Now.RetainedBytes; kept != 1<<20 {
			t.Errorf("Pop's slot keeps %d B", kept)
		}
		if !toolchain.Running().Before(models.Go127) {
			if f := p.under(t, "heap.pprof")("List.Map"); f.Cost.Measured.Value == 0 {
				t.Errorf("a generic method of a generic type has no samples: %s", f.Message(1000))
			}
		}
	})

	t.Run("what cannot be shown", func(t *testing.T) {
		for _, name := range []string{"delta.pprof", "test.pprof"} {
			if f := p.under(t, name)("Keep"); f.Weak != "" {
				t.Errorf("%s hides the leak: %s", name, f.Weak)
			}
		}
		if f := p.under(t, "heap.pprof", "count.out")("Idle"); f.Weak != "" {
			t.Errorf("code that never ran is hidden: %s", f.Weak)
		}
	})

	t.Run("several, in any order", func(t *testing.T) {
		for _, names := range [][]string{{"count.out", "delta.pprof", "heap.pprof"}, {"heap.pprof", "delta.pprof", "count.out"}} {
			of := p.under(t, names...)
			squares, keep, backwards := of("Squares").Cost.At(1), of("Keep").Cost.At(1), of("Backwards")
			if squares.N != 20_000 || squares.Measured.Value == 0 || keep.N != 8<<20 || backwards.Weak != "" {
				t.Errorf("%v: %+v\n%+v\n%s", names, squares, keep, backwards.Weak)
			}
		}
	})

	counts := read(t, p.path("count.out"))
	t.Run("as saved on Windows", func(t *testing.T) {
		p.write(t, "saved.out", "\ufeff"+strings.ReplaceAll(counts, "\n", "\r\n"))
		p.want(t, "saved.out", size{"Grid", 100, 100, 1, info})
	})

	t.Run("bad files", func(t *testing.T) {
		p.write(t, "set.out", strings.Replace(counts, "count", "set", 1))
		p.write(t, "cut.out", counts[:strings.LastIndex(counts, ",")])
		p.write(t, "empty.out", "mode: count\n")
		p.write(t, "other.out", strings.ReplaceAll(counts, "example.com", "example.org"))
		for name, want := range map[string]string{
			"set.out": "-covermode=count", "cut.out": "is not a coverage profile", "empty.out": "covers no code",
			"counts": "go tool covdata textfmt", "other.out": "matches none of the analysed code",
		} {
			set, err := profile.Load(p.path("count.out"), p.path(name))
			if err == nil {
				err = set.Apply([]driver.Package{{Path: "example.com/sizes", Files: []string{p.path("work.go")}}})
			}
			if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), name) {
				t.Errorf("%s: got %v, want %q", name, err, want)
			}
		}
	})

	t.Run("lines moved since", func(t *testing.T) {
		source := read(t, p.path("work.go"))
		for lines := 1; lines <= 12; lines++ {
			p.write(t, "work.go", strings.Replace(source, "func Grid", strings.Repeat("\n", lines)+"func Grid", 1))
			p.want(t, "count.out", size{"Few", 14, 0, 3, info},
				size{function: "Grid"}, size{function: "Idle"}, size{function: "Backwards"}, size{function: "Drain"})
		}
	})
}
