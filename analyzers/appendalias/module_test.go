package appendalias_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// This file writes the module that runs the random programs. Each is there twice:
// in package real as plain Go, and in package twin with its writes left to package model.

// The words that the two differ in. POOLED is an append to a pool's buffer, and LENT one in an
// implementation that its caller cannot see; OWN is a slice that is about to be edited.
var dialects = map[string]*strings.Replacer{
	"real": strings.NewReplacer("IMPORT", "", "APPEND", "append", "LENT", "append", "POOLED", "append", "CLONE", "slices.Clone", "OWN", ""),
	"twin": strings.NewReplacer("IMPORT", `"m/model"`, "APPEND", "model.Append", "LENT", "model.Lent", "POOLED", "model.Pooled", "CLONE", "model.Clone", "OWN", "model.Own"),
}

// signature has the inputs that the check cannot know.
const signature = "(a, b bool, n int, near Joiner, far lib.Joiner)"

type boxField struct {
	name string
	of   element
}

var boxFields = []boxField{{"Ints", elements[0]}, {"More", elements[0]}, {"Words", elements[1]}, {"Bytes", elements[2]}}

// The helpers stand in both the programs' package and the one that it imports.
const (
	helpers = `
type Box struct { Ints, More []int; Words []string; Bytes []byte }
func NewBox() *Box { return &Box{} }
func (b *Box) Self() *Box { return b }
func (b *Box) Copy() *Box { c := *b; return &c }
func (b *Box) Clone() *Box { return &Box{CLONE(b.Ints), CLONE(b.More), CLONE(b.Words), CLONE(b.Bytes)} }
type Pusher interface { PushInts(int); PushMore(int); PushWords(string); PushBytes(byte) }
func (b *Box) Pusher() Pusher { return b }
func Add[T any](s []T, x ...T) []T { return APPEND(s, x...) }
type Editor struct{ InPlace bool }
type Adder interface { AddInts([]int, int) []int; AddWords([]string, string) []string; AddBytes([]byte, byte) []byte }
type Sharing struct{}
type Copying struct{}
type Joiner interface { JoinInts([]int, int) []int; JoinWords([]string, string) []string; JoinBytes([]byte, byte) []byte }
type Joining struct{}
`
	elementHelpers = `
func Add$E(s []$T, x ...$T) []$T { return APPEND(s, x...) }
func Front$E(s []$T, n int) []$T { return s[:n] }
func Show$E(s []$T) { seen.$E(s) }
func Without$E(s []$T, i int, inPlace bool) []$T { if !inPlace { s = CLONE(s) }; return APPEND(s[:i], s[i+1:]...) }
func Filter$E(s []$T, drop int, inPlace bool) []$T {
	var out []$T
	if inPlace { out = s[:0] }
	for i, x := range s { if i != drop { out = APPEND(out, x) } }
	return out
}
func (e Editor) Without$E(s []$T, i int) []$T { return Without$E(s, i, e.InPlace) }
type List$E struct{ Items []$T }
func (l *List$E) Push(x ...$T) { l.Items = APPEND(l.Items, x...) }
func (l *List$E) All() []$T { return l.Items }
func (Sharing) Add$E(s []$T, x $T) []$T { return APPEND(s, x) }
func (Copying) Add$E(s []$T, x $T) []$T { return APPEND(slices.Clip(s), x) }
func (Joining) Join$E(s []$T, x $T) []$T { return LENT(s, x) }
var Pool$E = sync.Pool{New: func() any { s := make([]$T, 0, 16); return &s }}
func Lend$E(x, y $T) []$T { p := Pool$E.Get().(*[]$T); defer Pool$E.Put(p); return POOLED((*p)[:0], x, y) }
func LendClone$E(x, y $T) []$T { p := Pool$E.Get().(*[]$T); defer Pool$E.Put(p); return CLONE(POOLED((*p)[:0], x, y)) }
`
	fieldHelpers = `
func (b *Box) Get$F() []$T { return b.$F }
func (b *Box) Set$F(s []$T) { b.$F = s }
func (b *Box) Show$F() { seen.$E(b.$F) }
func (b *Box) Snapshot$F() []$T { return CLONE(b.$F) }
func (b *Box) Take$F() []$T { s := b.$F; b.$F = nil; return s }
func (b *Box) Push$F(x $T) { b.$F = APPEND(b.$F, x) }
func (b *Box) Pop$F() { if n := len(b.$F); n > 0 { b.$F = b.$F[:n-1] } }
func (b *Box) Reset$F() { b.$F = b.$F[:0] }
func (b *Box) Clear$F(reuse bool) { if reuse { b.$F = b.$F[:0] } else { b.$F = nil } }
func (b *Box) DropFirst$F() { if len(b.$F) > 0 { b.$F = APPEND(b.$F[:0], b.$F[1:]...) } }
func (b Box) With$F(x $T) Box { b.$F = APPEND(b.$F, x); return b }
`
)

const runtimeFiles = `
-- go.mod --
module m
go 1.26
-- seen/seen.go --
package seen
var Log []byte
func OneInts(x int) { Log = append(Log, byte(x)) }
func OneBytes(x byte) { Log = append(Log, x) }
func OneWords(x string) { Log = append(append(Log, x...), ' ') }
func Ints(s []int) { for _, x := range s { OneInts(x) } }
func Bytes(s []byte) { for _, x := range s { OneBytes(x) } }
func Words(s []string) { for _, x := range s { OneWords(x) } }
-- model/model.go --
package model

import "slices"

// A Rule says how slices behave.
type Rule struct {
	Values bool              // no array is written twice
	NoLent bool              // that holds for Lent and Pooled alone
	Cap    func(need int) int // of a new array; nil leaves it to the runtime
}

var Now Rule

func Append[T any](s []T, x ...T) []T {
	if need := len(s) + len(x); Now.Values {
		s = slices.Clip(s)
	} else if need > cap(s) && Now.Cap != nil {
		s = append(make([]T, 0, Now.Cap(need)), s...)
	}
	return append(s, x...)
}

func Lent[T any](s []T, x ...T) []T {
	if Now.NoLent {
		return slices.Clip(slices.Concat(s, x))
	}
	return Append(s, x...)
}

func Pooled[T any](s []T, x ...T) []T {
	if Now.NoLent {
		s = make([]T, 0, cap(s))
	}
	return Append(s, x...)
}

func Clone[T any](s []T) []T { return Append([]T(nil), s...) }

func Own[T any](s []T) []T {
	if Now.Values {
		return Clone(s)
	}
	return s
}
-- main.go --
package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"m/model"
	"m/real"
	reallib "m/real/lib"
	"m/seen"
	"m/twin"
	twinlib "m/twin/lib"
)

// sees returns what a program sees, for each value of its inputs.
func sees(p func(a, b bool, n int)) string {
	seen.Log = nil
	for i := range 12 {
		p(i&1 != 0, i&2 != 0, i/4)
	}
	return string(seen.Log)
}

func class(i int) string {
	under := func(rule model.Rule) string {
		model.Now = rule
		return sees(func(a, b bool, n int) { twin.All[i](a, b, n, twin.Joining{}, twinlib.Joining{}) })
	}
	meant := under(model.Rule{Values: true})
	corrupts := sees(func(a, b bool, n int) { real.All[i](a, b, n, real.Joining{}, reallib.Joining{}) }) != meant
	canDiffer := func(noLent bool) bool {
		rules := []func(int) int{nil}
		for k := range 24 {
			rules = append(rules, func(n int) int { return n + k }, func(n int) int { return n + (k+1-n%(k+1))%(k+1) })
		}
		for _, rule := range rules {
			if under(model.Rule{NoLent: noLent, Cap: rule}) != meant {
				return true
			}
		}
		return false
	}
	switch {
	case !corrupts && !canDiffer(false):
		return "safe"
	case corrupts && !canDiffer(true):
		return "indirect"
	case corrupts && (under(model.Rule{NoLent: true}) != meant || under(model.Rule{}) == meant):
		return "corrupt"
	}
	return "open"
}

func main() {
	// A pool then gives back what it was given last.
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(-1)
	for i := range real.All {
		fmt.Println(class(i))
		runtime.GC()
	}
}
`

var programNames = regexp.MustCompile(`^P\d+$`)

func programName(i int) string { return fmt.Sprint("P", i) }

func writeModule(t *testing.T, bodies []string) string {
	shared := helpers
	for _, e := range elements {
		shared += strings.NewReplacer("$E", e.suffix, "$T", e.name).Replace(elementHelpers)
	}
	for _, f := range boxFields {
		shared += strings.NewReplacer("$F", f.name, "$E", f.of.suffix, "$T", f.of.name).Replace(fieldHelpers)
	}
	var funcs, names strings.Builder
	for i, body := range bodies {
		fmt.Fprintf(&funcs, "func %s%s {\n%s}\n", programName(i), signature, body)
		fmt.Fprintf(&names, "%s,\n", programName(i))
	}
	archive := txtar.Parse([]byte(runtimeFiles))
	for pkg, dialect := range dialects {
		const imports = "import (\"slices\"; \"sync\"; \"m/seen\"; IMPORT)\n"
		for name, text := range map[string]string{
			"lib/lib.go": "package lib\n" + imports + shared,
			"p.go":       fmt.Sprintf("package %s\nimport \"m/%[1]s/lib\"\n%s%s%svar All = []func%s{\n%s}\n", pkg, imports, shared, &funcs, signature, &names),
		} {
			archive.Files = append(archive.Files, txtar.File{Name: pkg + "/" + name, Data: []byte(dialect.Replace(text))})
		}
	}
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	dir := *keep
	if dir == "" {
		dir = t.TempDir()
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}
