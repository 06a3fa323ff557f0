package driver

import (
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"sync"
	"testing"
)

const chain = `
-- go.mod --
module m
go 1.26
-- a/a.go --
package a
type T struct{ F []int }
func A() { KEEP _ = 1 }
func hidden() { KEEP _ = false }
-- b/b.go --
package b
import "m/a"
func B() (t a.T) { KEEP a.A(); return }
-- c/c.go --
package c
import "m/b"
func C() { KEEP _ = b.B().F }
-- c/c_test.go --
package c
func testC() { KEEP C() }
`

func TestEditReanalysesOnlyWhatItReaches(t *testing.T) {
	for _, tt := range []struct{ name, file, old, new, want string }{
		{"nothing", "a/a.go", "package a", "package a", ""},
		{"body", "a/a.go", "_ = 1", "_ = 2", "m/a"},
		{"lines", "a/a.go", "type T", "\n\n// T moves.\ntype T", "m/a"},
		{"unreachable fact", "a/a.go", "_ = false", "_ = A", "m/a"},
		{"fact", "a/a.go", "_ = 1", "_ = T{}", "m/a m/b m/c m/c+"},
		{"indirect type", "a/a.go", "F []int", "F []int8", "m/a m/b m/c m/c+"},
		{"test", "c/c_test.go", "C() }", "C(); C() }", "m/c m/c+"},
		{"language version", "go.mod", "1.26", "1.21", "m/a m/b m/c m/c+"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, chain)
			p.settle()
			p.edit(tt.file, tt.old, tt.new)
			p.wantFresh()
			p.wantAnalysed(tt.want)
		})
	}
}

func TestEditThatKeepsSizeAndTime(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no change time")
	}
	p := newProject(t, chain)
	p.settle()
	path := filepath.Join(p.Dir, "a/a.go")
	info, err := os.Stat(path)
	p.must(err)
	p.edit("a/a.go", "hidden", "secret")
	p.must(os.Chtimes(path, info.ModTime(), info.ModTime()))
	p.wantFuncs("A B C secret testC")
}

func TestDependencyBecomesRoot(t *testing.T) {
	p := newProject(t, chain)
	p.Patterns = []string{"./c"}
	p.wantFuncs("C testC")
	p.Patterns = []string{"./a"}
	p.wantFuncs("A hidden")
	p.probe.analysed()
	p.Patterns, p.Tests = []string{"./c"}, false
	p.wantFuncs("C")
	p.wantAnalysed("")
}

func TestDamagedCache(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"torn":    func(b []byte) []byte { return b[:len(b)/2] },
		"empty":   func([]byte) []byte { return nil },
		"flipped": func(b []byte) []byte { b[len(b)-1] ^= 1; return b },
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, chain)
			p.settle()
			files, _ := filepath.Glob(filepath.Join(p.CacheDir, "*"))
			for _, file := range files {
				data, err := os.ReadFile(file)
				p.must(err)
				p.must(os.WriteFile(file, damage(data), 0o666))
			}
			p.wantFresh()
			p.wantAnalysed("m/a m/b m/c m/c+")
			p.run()
			p.wantAnalysed("")
		})
	}
}

func TestUnwritableCache(t *testing.T) {
	p := newProject(t, chain)
	p.CacheDir = filepath.Join(p.Dir, "go.mod", "cache")
	p.wantFuncs("A B C hidden testC")
}

func TestRunsAgreeWhenConcurrentAndOnAnyProcessors(t *testing.T) {
	p := newProject(t, hardTypes)
	want := p.run()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, procs := range []int{1, 8} {
		runtime.GOMAXPROCS(procs)
		p.CacheDir = t.TempDir()
		var wg sync.WaitGroup
		for range 3 {
			wg.Go(func() {
				if got, err := Run(t.Context(), p.Config); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("on %d processors: got %v, %v; want %v", procs, got, err, want)
				}
			})
		}
		wg.Wait()
	}
}
