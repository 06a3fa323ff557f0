package driver

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/listlint/listlint/analyzers"
)

// withVendor returns a project whose archive has the files of a required module in dep/, as package example.com/dep and below.
func withVendor(t *testing.T, archive string, below ...string) *project {
	t.Setenv("GOFLAGS", "")
	modules := "# example.com/dep v1.0.0\n## explicit; go 1.26\nexample.com/dep\n"
	for _, name := range below {
		modules += "example.com/dep/" + name + "\n"
	}
	return newProject(t, "-- go.mod --\nmodule m\ngo 1.26\nrequire example.com/dep v1.0.0\n-- vendor/modules.txt --\n"+modules+
		strings.ReplaceAll(archive, "-- dep/", "-- vendor/example.com/dep/"))
}

func TestExcerptsKeepHardTypes(t *testing.T) {
	archive := hardTypes[strings.Index(hardTypes, "-- a/a.go"):strings.Index(hardTypes, "-- d/d.go")]
	archive = strings.NewReplacer("-- a/", "-- dep/a/", "-- b/", "-- dep/b/", `"m/`, `"example.com/dep/`).Replace(archive)
	sameAsChecker(t, withVendor(t, archive, "a", "b").Config)
}

// Each function of m gets a view from dep, in a way that an excerpt might get wrong.
const flows = `
-- dep/dep.go --
package dep

// Who enters this cycle first decides its summaries.
func Unused(s []int) []int { return odd(s, 1) }
func Even(s []int, n int) []int { if n == 0 { return s[1:] }; return odd(append(s, n), n-1) }
func odd(s []int, n int) []int { if n == 0 { return nil }; return Even(s[:n], n-1) }

type List struct{ items []int }
func (l *List) Items() []int { return l.items }
func (l *List) Unused() { l.items = append(l.items, 1) }

type Cutter interface{ Cut([]int) []int }
type head struct{}
func (head) Cut(s []int) []int { return s[:1] }
func Anonymous(x any, s []int) []int { return x.(interface{ Cut([]int) []int }).Cut(s) }

type Tail struct{ n int }
type alias = Tail
func (*alias) Drop(s []int) []int { return s[1:] }

func Walk(s []int, visit func([]int)) { visit(s) }
var all [][]int
func UnusedWalker() { Walk(nil, func(s []int) { all = append(all, s) }) }

//line grammar.y:40
func Emptied(s []int, reset bool) []int { if reset { s = s[:0] }; return append(s, 1) }
-- m.go --
package m
import "example.com/dep"
func cycle(s []int) []int { return dep.Even(s, 2) }
func room(l *dep.List) ([]int, []int) { return append(l.Items(), 1), append(l.Items(), 2) }
func dispatched(c dep.Cutter, s []int) []int { return c.Cut(s) }
func anonymous(s []int) []int { return dep.Anonymous(nil, s) }
type dropper interface{ Drop([]int) []int }
var tail *dep.Tail
func anyDropper() dropper { return tail }
func unforeseen(s []int) []int { return anyDropper().Drop(s) }
func walk(s []int) { dep.Walk(s, nil) }
func emptied(s []int, reset bool) int { t := dep.Emptied(s, reset); return s[0] + t[0] }
`

func TestExcerptsHaveTheFactsOfTheWhole(t *testing.T) {
	p := withVendor(t, flows)
	p.Analyzers = append(analyzers.All(), flowProbe)
	sameAsChecker(t, p.Config)
}

func TestStandardLibraryAsExcerpts(t *testing.T) {
	p := newProject(t, `
-- go.mod --
module m
go 1.26
-- m.go --
package m
import ("net"; "net/url"; "regexp"; "slices")
func host(s string) string { u, _ := url.Parse(s); return u.Hostname() }
func match(r *regexp.Regexp, b []byte) [][]byte { return slices.Insert(r.FindSubmatch(b), 0, b) }
func lookUp(s string) ([]net.IP, error) { return net.LookupIP(s) }
`)
	p.Analyzers = append(analyzers.All(), flowProbe)
	t.Run("same as checker", func(t *testing.T) { sameAsChecker(t, p.Config) })
	t.Setenv("CGO_ENABLED", "1")
	t.Setenv("CC", "no-such-compiler")
	if res := p.run(); res.Errors != nil {
		t.Errorf("without a C compiler: %v", res.Errors)
	}
}

const faulty = `
-- dep/dep.go --
package dep
func Sound() { KEEP }
func Other() { KEEP }
func Faulty() { KEEP undefined() }
var Odd NoType
-- a/a.go --
package a
import "example.com/dep"
func A() { KEEP dep.Sound() }
-- b/b.go --
package b
func B() { KEEP }
`

func TestDependencyIsReadAsFarAsNeeded(t *testing.T) {
	p := withVendor(t, faulty)
	p.wantFuncs("A B")
	p.settle()

	p.edit("a/a.go", "dep.Sound()", "dep.Sound(); dep.Sound()")
	p.wantFresh()
	p.wantAnalysed("m/a")

	p.edit("a/a.go", "dep.Sound()", "dep.Other()")
	p.wantFresh()
	p.wantAnalysed("example.com/dep m/a")

	p.edit("a/a.go", "dep.Other()", "dep.Faulty()")
	res := p.run()
	if got := fmt.Sprint(res.Errors); !strings.Contains(got, "dep.go:4:") || !strings.Contains(got, "errors in example.com/dep: m/a") {
		t.Errorf("got errors %s", got)
	}

	p.edit("a/a.go", "dep.Faulty()", "dep.Absent()")
	if got := fmt.Sprint(p.run().Errors); !strings.Contains(got, "undefined: dep.Absent") {
		t.Errorf("got errors %s", got)
	}
}

func TestPlanOfProjectServesItsParts(t *testing.T) {
	p := withVendor(t, faulty)
	p.edit("b/b.go", "func B() {", "import \"example.com/dep\"\nfunc B() { dep.Other();")
	p.settle()
	p.Patterns = []string{"./a"}
	p.edit("a/a.go", "dep.Sound()", "dep.Sound(); dep.Sound()")
	p.wantFresh()
	p.wantAnalysed("m/a")
}

func TestDependencyWithCgo(t *testing.T) {
	needCgo(t)
	p := withVendor(t, `
-- dep/dep.go --
package dep
// #include "dep.h"
import "C"
type Conn struct{ Handle *C.struct_conn; Buf []byte }
func Open() *Conn { return &Conn{Handle: C.open_conn()} }
func (c *Conn) Bytes() []byte { return c.Buf }
const Size = C.SIZE
-- m.go --
package m
import "example.com/dep"
func M() []byte { KEEP return dep.Open().Bytes() }
`)
	p.wantFuncs("M")
	p.edit("m.go", "func M", "var _ [dep.Size]byte = [4]byte{}\nfunc M")
	if got := fmt.Sprint(p.run().Errors); !strings.Contains(got, "dep.h") {
		t.Errorf("got errors %s, want the missing header", got)
	}
	p.write("-- vendor/example.com/dep/dep.h --\n#define SIZE 4\nstruct conn { int Width; };\nstatic struct conn *open_conn(void) { return 0; }\n")
	p.Analyzers = append(analyzers.All(), flowProbe)
	sameAsChecker(t, p.Config)
	p.edit("m.go", "[dep.Size]byte = [4]byte{}", "= dep.Open().Handle.Width")
	p.CacheDir = t.TempDir()
	sameAsChecker(t, p.Config)
}

func TestCacheServesAnotherCheckout(t *testing.T) {
	p := withVendor(t, flows+`
-- lib/lib.go --
package lib
func Emptied(s []int, reset bool) []int { if reset { s = s[:0] }; return append(s, 1) }
-- app/app.go --
package app
import "m/lib"
func emptied(s []int, reset bool) int { t := lib.Emptied(s, reset); return s[0] + t[0] }
-- app/app_test.go --
package app
func twins(s []int) ([]int, []int) { s = append(s, 0); return append(s, 1), append(s, 2) }
`)
	p.Analyzers = append(analyzers.All(), p.probe.check)
	first, from := resultLines(t, p.run()), p.Dir
	p.probe.analysed()
	p.Dir = filepath.Join(t.TempDir(), "moved")
	p.must(os.Rename(from, p.Dir))
	for i := range first {
		first[i] = strings.ReplaceAll(first[i], from, p.Dir)
	}
	if got := resultLines(t, p.run()); !slices.Equal(got, first) {
		t.Errorf("got %v, want %v", got, first)
	}
	p.wantAnalysed("example.com/dep m/app m/app+ m/lib") // the facts of Emptied hold a path
}
