package driver

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"
)

// A project is a folder of source, a cache, and a probe to run over them.
type project struct {
	*testing.T
	Config
	probe *probe
}

// keep opens a function body, so that the engine reads it.
const keep = "var kept []int; kept = append(kept[:0], 1); _ = append(kept, 2);"

func newProject(t *testing.T, archive string) *project {
	p := &project{T: t, probe: newProbe()}
	p.Config = Config{Dir: t.TempDir(), Patterns: []string{"./..."}, Tests: true, Analyzers: probeOnly(p.probe), CacheDir: t.TempDir()}
	p.write(archive)
	return p
}

// write adds an archive's files. In them, KEEP stands for the constant keep.
func (p *project) write(archive string) {
	p.Helper()
	for _, f := range txtar.Parse([]byte(archive)).Files {
		path := filepath.Join(p.Dir, f.Name)
		p.must(os.MkdirAll(filepath.Dir(path), 0o777))
		p.must(os.WriteFile(path, []byte(strings.ReplaceAll(string(f.Data), "KEEP", keep)), 0o666))
	}
}

func (p *project) edit(name, old, new string) {
	p.Helper()
	data, err := os.ReadFile(filepath.Join(p.Dir, name))
	p.must(err)
	if !strings.Contains(string(data), old) {
		p.Fatalf("%s has no %q", name, old)
	}
	p.write("-- " + name + " --\n" + strings.Replace(string(data), old, new, 1))
}

func (p *project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) run() *Result {
	p.Helper()
	res, err := Run(p.Context(), p.Config)
	p.must(err)
	return res
}

// settle runs until the cache trusts the files' stamps, so that the next run
// depends on its noticing a change.
func (p *project) settle() {
	p.Helper()
	time.Sleep(40 * time.Millisecond)
	p.run()
	p.probe.analysed()
}

// wantFuncs runs, and wants no errors and a finding in just these functions.
func (p *project) wantFuncs(want string) *Result {
	p.Helper()
	res := p.run()
	if got := funcsOf(res); got != want || res.Errors != nil {
		p.Fatalf("got findings in %q and errors %q, want findings in %q", got, res.Errors, want)
	}
	return res
}

func (p *project) wantAnalysed(want string) {
	p.Helper()
	if got := p.probe.analysed(); got != want {
		p.Errorf("analysed %q, want %q", got, want)
	}
}

// wantFresh wants the cached result to be that of an empty cache.
func (p *project) wantFresh() {
	p.Helper()
	got := p.run()
	fresh := *p
	fresh.CacheDir, fresh.Analyzers = p.TempDir(), probeOnly(newProbe())
	if want := fresh.run(); !slices.Equal(resultLines(p.T, got), resultLines(p.T, want)) || !slices.Equal(got.Errors, want.Errors) {
		p.Errorf("with the cache: %v\nwithout: %v", got, want)
	}
}

func funcsOf(res *Result) string {
	var names []string
	for _, p := range res.Packages {
		for _, f := range p.Report.Findings {
			names = append(names, f.Func)
		}
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}
