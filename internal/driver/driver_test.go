package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/listlint/listlint/internal/driver/load"
)

const hardTypes = `
-- go.mod --
module m
go 1.26
-- a/a.go --
package a
import "unsafe"
const (
	Huge = 1 << 200
	Third = 1.0 / 3
	Far = 1e5000
	Whole float64 = 2
	Turn = 1 + 2i
	Word = "é"
	Letter = 'x'
	Yes = Huge > 0
)
type (
	Node struct{ Next *Twin; Items []byte "tag"; raw unsafe.Pointer }
	Twin Node
	Any any
	Failure error
	List[T any] struct{ Head *List[T]; Values []T }
	Ints List[int]
	Tree[T interface{ Less(T) bool; comparable }] struct{ Kids map[T]*Tree[T] }
	Number interface{ ~int | ~float64 }
	Writer interface{ Write([]byte) (n int); Close() Writer }
	Getter[T any] interface{ Get() T; Writer }
	Pair[K comparable, V any] = struct{ Key K; Value V; Ring *Ring }
	Ring struct{ P *Pair[string, rune]; *Node }
	Plain = struct{ Owner *owner }
	owner struct{ Plain Plain }
	Empty[T any] struct{}
)
var Loose struct{ In <-chan [3]func(...string) }
var Blank Empty[int]
func (l *List[U]) Push(v U) { KEEP l.Values = append(l.Values, v) }
func (o owner) Name() string { KEEP return Word }
func Sum[S ~[]E, E Number](s S) (e E) { KEEP return s[0] }
func Make() *Node { KEEP var _ any = Blank; _ = any(Blank).(Writer); return secret() }
func secret() *Node { KEEP return nil }
-- a/export_test.go --
package a
var Secret = secret
func (n *Node) Peek() []byte { KEEP secret(); return n.Items }
-- a/x_test.go --
package a_test
import ("m/a"; "m/b")
func external() { KEEP var n *a.Node = b.Wrap(a.Secret()); n.Peek(); _ = b.Mine{}.Next.Items }
-- b/b.go --
package b
import "m/a"
type (Mine a.Node; Sink a.Writer; Words a.List[string])
var Loose = a.Loose
func Wrap(n *a.Node) *a.Node { KEEP return n }
func Owner() (p a.Plain) { KEEP return }
-- c/c.go --
package c
import . "m/a"
import other "m/b"
type key int
func (key) Less(key) bool { return false }
func use(s other.Sink, w other.Words, i Ints, g Getter[int], r Ring, t Tree[key], f Failure, x Any) { KEEP
	_ = []any{Huge >> 199, Third, Far / Far, Whole, Turn, Word, Letter, Yes, x}
	s.Write(other.Mine{}.Items); w.Head.Push(""); i.Head.Push(g.Get()); g.Close()
	_ = []any{r.P.Value, r.Items, t.Kids, f.Error(), w.Values, i.Values, other.Loose.In}
	_ = []any{Sum([]int{1}), other.Owner().Owner.Name()}
}
-- d/d.go --
package d
type Set[T any] struct{ items []T }
func (s *Set[T]) Add(v T) { KEEP s.items = append(s.items, v) }
var Default Set[int]
func Fill() { KEEP Default.Add(1); var _ interface{ Add(int) } = &Default }
-- d/d_test.go --
package d
func (s *Set[T]) Len() int { KEEP return len(s.items) }
func count() { KEEP Fill(); Default.Len() }
-- e/only_test.go --
package e
func alone() { KEEP }
-- f/only_test.go --
package f_test
func apart() { KEEP }
`

func TestSkippedTablesKeepTheirTypes(t *testing.T) {
	many := strings.Repeat("{1}, ", 100)
	p := newProject(t, sound+"-- p/p.go --\npackage p\n"+
		"var Counted = [...][]int{"+many+"}\nvar Keyed = &[...][]int{500: "+many+"}\nvar Open = [][]int{"+many+"}\n"+
		"func F() { KEEP var _ [100][]int = Counted; var _ *[600][]int = Keyed; _ = Open }")
	sameAsChecker(t, p.Config)
}

func TestTestFilesAreCheckedOnlyIfTheyCanReport(t *testing.T) {
	for decl, want := range map[string]string{
		"var x = []int{1}":                          "m/ok",
		"var x = append([]int{1}, 2)":               "m/ok m/ok+",
		"var x = func() {}":                         "m/ok m/ok+",
		"//lint:ignore appendalias idle\nvar x int": "m/ok m/ok+",
	} {
		p := newProject(t, sound+"-- ok/ok_test.go --\npackage ok\n\n"+decl)
		p.wantFuncs("OK")
		p.wantAnalysed(want)
	}
}

func TestTypesAndFactsMatchChecker(t *testing.T) {
	sameAsChecker(t, newProject(t, hardTypes).Config)
}

const sound = `
-- go.mod --
module m
go 1.21
-- ok/ok.go --
package ok
func OK() { KEEP }
`

func TestErrorsNameTheCauseAndSpareTheRest(t *testing.T) {
	for _, tt := range []struct{ name, files, want string }{
		{"syntax", "-- p/p.go --\npackage p\nfunc f() { if }", "p.go:2:15: expected operand"},
		{"header", "-- p/p.go --\npackag p", "expected 'package'"},
		{"empty file", "-- p/p.go --\n", "expected 'package'"},
		{"binary file", "-- p/p.go --\npackage p\nvar \xff\x00", "p.go"},
		{"type", "-- p/p.go --\npackage p\nvar x T", "p.go:2:7: undefined: T"},
		{"two names", "-- p/p.go --\npackage p\n-- p/q.go --\npackage q", "found packages p (p.go) and q (q.go)"},
		{"missing import", "-- p/p.go --\npackage p\nimport _ \"m/gone\"", "m/gone"},
		{"importer", "-- p/p.go --\npackage p\nvar X T\n-- q/q.go --\npackage q\nimport _ \"m/p\"", "because of the errors in m/p: m/q"},
		{"cycle", "-- p/p.go --\npackage p\nimport _ \"m/q\"\n-- q/q.go --\npackage q\nimport _ \"m/p\"", "import cycle"},
		{"own import", "-- p/p.go --\npackage p\nimport _ \"m/p\"", "import cycle"},
		{"test syntax", "-- ok/ok_test.go --\npackage ok\nfunc f() { if }", "ok_test.go:2:15"},
		{"test import", "-- ok/ok_test.go --\npackage ok\nimport _ \"m/gone\"", "the tests of m/ok"},
		{"test cycle", "-- ok/ok_test.go --\npackage ok\nimport _ \"m/q\"\n-- q/q.go --\npackage q\nimport _ \"m/ok\"", "import cycle not allowed in test"},
		{"old go line", "-- p/p.go --\npackage p\nfunc f() { KEEP for range 3 {} }", "requires go1.22"},
		{"panic", "-- p/p.go --\npackage faulty\nfunc Panic() { KEEP }", "m/p: internal error: the probe gave up"},
		{"many", "-- p/p.go --\npackage p\n" + strings.Repeat("var _ T\n", 30), "m/p: 20 more errors"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, sound+tt.files)
			for range 2 {
				res := p.run()
				if got := strings.Join(res.Errors, "\n"); !strings.Contains(got, tt.want) || funcsOf(res) != "OK" {
					t.Fatalf("got errors %q and findings in %q, want %q and OK", got, funcsOf(res), tt.want)
				}
			}
		})
	}
}

func TestPatterns(t *testing.T) {
	p := newProject(t, sound+"-- docs/readme --\n")
	for _, pattern := range []string{"./docs/...", "./docs", "./nowhere", "-x"} {
		p.Patterns = []string{"./ok", pattern}
		if res := p.run(); !strings.Contains(fmt.Sprint(res.Errors), strings.Trim(pattern, "./")) || funcsOf(res) != "OK" {
			t.Errorf("%s: got %v", pattern, res)
		}
	}
	p.Patterns = []string{"./docs/..."}
	if _, err := Run(t.Context(), p.Config); err == nil || !strings.Contains(err.Error(), "matched no packages") {
		t.Errorf("got %v, want no match", err)
	}
}

func TestOutsideAnyModule(t *testing.T) {
	p := newProject(t, "-- p.go --\npackage p\nfunc F() { KEEP }\n-- p_test.go --\npackage p\nfunc g() { KEEP F() }")
	if res, err := Run(t.Context(), p.Config); !strings.Contains(fmt.Sprint(res, err), "module") {
		t.Errorf("got %v, %v; want the missing module named", res, err)
	}
	p.Patterns = []string{"p.go", "p_test.go"}
	p.wantFuncs("F g")
}

func TestRebuildAdvice(t *testing.T) {
	for toolchain, want := range map[string]bool{"go1.99.1": true, "go1.21.0": false} {
		r := &run{
			graph: &load.Graph{Env: &load.Env{GOVERSION: toolchain}},
			nodes: map[string]*node{"p": {Package: new(load.Package), errors: []string{"syntax error"}}},
		}
		if got := r.rebuildAdvice(); strings.Contains(got, "rebuild listlint with go1.99") != want {
			t.Errorf("%s: got %q", toolchain, got)
		}
	}
}

func TestFilesAsUsersSaveThem(t *testing.T) {
	const source = "package p\n\nfunc F() { KEEP }\n\n//line grammar.y:40:1\nfunc G() { KEEP }\n"
	p := newProject(t, "")
	top := p.Dir
	p.Dir = filepath.Join(top, "мой проект 日本")
	p.write("-- go.mod --\nmodule m\ngo 1.26\n-- elsewhere.txt --\n\uFEFF" + strings.ReplaceAll(source, "\n", "\r\n"))
	if err := errors.Join(os.Symlink("elsewhere.txt", filepath.Join(p.Dir, "p q.go")), os.Symlink(p.Dir, filepath.Join(top, "link"))); err != nil {
		t.Skip(err)
	}
	for _, p.Dir = range []string{p.Dir, filepath.Join(top, "link")} {
		found := p.wantFuncs("F G").Packages[0].Report.Findings
		got := fmt.Sprint(found[0].File, found[0].Line, found[1].File, found[1].Line)
		if want := fmt.Sprint(filepath.Join(p.Dir, "p q.go"), 3, filepath.Join(p.Dir, "grammar.y"), 40); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	p.settle()
	p.edit("elsewhere.txt", "func F", "func E")
	p.wantFuncs("E G")
}

func TestBuildConfiguration(t *testing.T) {
	p := newProject(t, sound+`
-- ok/ok_windows.go --
package ok
func Windows() { KEEP }
-- ok/tagged.go --
//go:build extra

package ok
func Tagged() { KEEP }
-- ok/size_386.go --
package ok
import "unsafe"
var _ [4]byte = [unsafe.Sizeof(0)]byte{}
-- draft.txt --
package ok
func Draft() { KEEP }
-- overlay.json --
{"Replace": {"ok/ok.go": "draft.txt"}}
`)
	p.settle()
	p.Tags = "extra"
	p.wantFuncs("OK Tagged")
	p.Tags = ""
	t.Setenv("GOFLAGS", "-tags=extra")
	p.wantFuncs("OK Tagged")
	t.Setenv("GOFLAGS", "-overlay=overlay.json")
	p.wantFuncs("Draft")
	t.Setenv("GOFLAGS", "")
	t.Setenv("GOOS", "windows")
	t.Setenv("GOARCH", "386")
	p.wantFuncs("OK Windows")
}

func TestVendorAndWorkspace(t *testing.T) {
	t.Setenv("GOFLAGS", "")
	p := newProject(t, `
-- go.mod --
module m
go 1.26
require example.com/v v1.0.0
-- m.go --
package m
import "example.com/v"
func M() { KEEP v.V() }
-- vendor/modules.txt --
# example.com/v v1.0.0
## explicit; go 1.26
example.com/v
-- vendor/example.com/v/v.go --
package v
func V() { KEEP }
-- fork/go.mod --
module example.com/v
go 1.26
-- fork/v.go --
package v
func V() { KEEP }
func Forked() { KEEP }
`)
	p.Patterns = []string{".", "example.com/v"}
	p.settle()
	p.wantFuncs("M V")
	p.write("-- go.work --\ngo 1.26\nuse (\n.\n./fork\n)\nreplace example.com/v v1.0.0 => ./fork\n")
	p.wantFuncs("Forked M V")
}

func needCgo(t *testing.T) {
	if out, _ := exec.Command("go", "env", "CGO_ENABLED").Output(); strings.TrimSpace(string(out)) != "1" {
		t.Skip("cgo is off")
	}
}

func TestCgo(t *testing.T) {
	needCgo(t)
	p := newProject(t, sound+`
-- p/size.h --
typedef int size;
-- p/p.go --
package p
// #include "size.h"
import "C"
func F() (n C.size) { KEEP return n }
`)
	summary := func() string {
		for _, f := range p.run().Packages[1].Report.Findings {
			if f.Func == "F" && f.File == filepath.Join(p.Dir, "p", "p.go") && f.Line == 4 {
				return f.Summary
			}
		}
		t.Fatalf("no finding at p.go:4 in %v", p.run())
		return ""
	}
	before := summary()
	p.edit("p/size.h", "int", "char")
	if summary() == before {
		t.Error("an edit to the header changed no type")
	}
	p.edit("p/size.h", "char", "nonsense")
	if res := p.run(); !strings.Contains(fmt.Sprint(res.Errors), "nonsense") || funcsOf(res) != "OK" {
		t.Errorf("got %v, want the C compiler's error", res)
	}
}

func TestProgressAndCancellation(t *testing.T) {
	p := newProject(t, chain)
	var calls []string
	p.Progress = func(done, total int) { calls = append(calls, fmt.Sprint(done, "/", total)) }
	if p.run(); strings.Join(calls, " ") != "1/3 2/3 3/3" {
		t.Errorf("progress: %v", calls)
	}
	ctx, cancel := context.WithCancel(t.Context())
	p.Progress = func(int, int) { cancel() }
	if _, err := Run(ctx, p.Config); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want cancellation", err)
	}
}
