package typeview

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"
)

// Each parameter is named for the questions to which its type's answer is yes.
const source = `package p
type Bytes = []byte
type Tree struct{ kids struct{ names []string } }
func f[S ~[]byte, T any](
	slice_bytes_pointers_embeds Bytes,
	bytes_pointers string,
	slice_bytes_pointers_embeds_generic S,
	pointers_generic T,
	struct_pointers_embeds Tree,
	pointers *Tree,
	map_pointers map[string][]int,
	interface_pointers error,
	struct_ struct{ n [4]int },
) {}`

func TestQuestions(t *testing.T) {
	questions := map[string]func(types.Type) bool{
		"slice": IsSlice, "bytes": IsBytes, "struct": IsStruct, "map": IsMap, "interface": IsInterface,
		"pointers": HasPointers, "embeds": EmbedsSlice, "generic": IsGeneric,
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check("p", fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for param := range pkg.Scope().Lookup("f").(*types.Func).Signature().Params().Variables() {
		for _, name := range slices.Sorted(maps.Keys(questions)) {
			if got := questions[name](param.Type()); got != slices.Contains(strings.Split(param.Name(), "_"), name) {
				t.Errorf("%s of %v is %v", name, param.Type(), got)
			}
		}
	}
}
