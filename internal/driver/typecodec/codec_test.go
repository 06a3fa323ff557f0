package typecodec

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"
)

// The driver's tests compare types and facts across packages with go/packages.
const sample = `package p
const Third, Huge = 1.0 / 3, 1 << 100
type List[T comparable] struct{ Next *List[T] "tag"; set map[T]chan<- [2]byte }
type Pair[K ~int | ~string] = struct{ Key K }
type Source interface{ Read(...rune) error; comparable }
var Head struct{ *node }
type node struct{ Items []any }
func (l *List[U]) Push(U) {}
func (l *List[U]) pop() {}
func Map[S ~[]E, E any](s S, f func(E) E) S { return s }
func private() {}
`

func encodeSample(t testing.TB) (*types.Package, API) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", sample, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check("p", fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return pkg, Encode(Source{Pkg: pkg, Note: func(obj types.Object) []byte { return []byte(obj.Name()) }})
}

func TestRoundTrip(t *testing.T) {
	want, api := encodeSample(t)
	var noted []string
	got, err := Decode(api, "p", nil, func(obj types.Object, note []byte) {
		if noted = append(noted, string(note)); obj.Name() != string(note) {
			t.Errorf("%v has the note of %s", obj, note)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	if names := strings.Join(got.Scope().Names(), " "); names != "Head Huge List Map Pair Source Third node" {
		t.Errorf("decoded %s", names)
	}
	if notes := strings.Join(noted, " "); notes != "Items node Head Huge Next set Map Key Read Third Push" {
		t.Errorf("noted %s", notes)
	}
	describe := func(obj types.Object) string {
		return fmt.Sprint(obj, types.NewMethodSet(types.NewPointer(obj.Type())))
	}
	for _, name := range got.Scope().Names() {
		if got, want := describe(got.Scope().Lookup(name)), describe(want.Scope().Lookup(name)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	_, api := encodeSample(f)
	f.Add(api.Data)
	f.Add(api.Data[:len(api.Data)/2])
	f.Fuzz(func(t *testing.T, data []byte) {
		if pkg, err := Decode(API{Data: data}, "p", nil, func(types.Object, []byte) {}); err == nil && !pkg.Complete() {
			t.Error("no error, and an incomplete package")
		}
	})
}
