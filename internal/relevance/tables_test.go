package relevance

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"
)

type oneImport struct{ *types.Package }

func (i oneImport) Import(string) (*types.Package, error) { return i.Package, nil }

func TestTables(t *testing.T) {
	fset := token.NewFileSet()
	parse := func(src string) []*ast.File {
		file, err := parser.ParseFile(fset, "", src, 0)
		if err != nil {
			t.Fatal(err)
		}
		return []*ast.File{file}
	}
	check := func(src string) *types.Package {
		pkg, err := new(types.Config).Check("", fset, parse(src), nil)
		if err != nil {
			t.Fatal(err)
		}
		return pkg
	}
	other := check("package other; const C = 1; type T struct{}; var V []int; func F() {}")
	checked := check("package p; const earlier = 1; var earlierVar []int")
	for element, want := range map[string]bool{
		`1 << 3, "a", nil, true, local, earlier`:         true,
		`other.C, C, &other.T{}, []byte("a"), (*T)(nil)`: true,
		`struct{ len int }{1}, row{name: {1}}`:           true,
		"buffer":                                         false,
		"earlierVar":                                     false,
		"helper":                                         false,
		"row.method":                                     false,
		"other.V":                                        false,
		"other.F":                                        false,
		"V":                                              false,
		"make([]int, 0, 4)":                              false,
		"[]int{1}[:0]":                                   false,
		"func() {}":                                      false,
	} {
		files := parse(`package p; import ("other"; . "other"); const local = 1; var buffer []int; func helper() {}
			var small = []int{1}; var table = &[]any{` + element + strings.Repeat(", 0", smallTable) + "}")
		if got := Tables(files, checked, oneImport{other}); (len(got) == 1) != want || len(got) > 1 {
			t.Errorf("%s: got %d tables", element, len(got))
		}
	}
}
