package ssaview

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"
)

// steps returns each pair of calls of a, b and c that can follow each other in a
// function's body. The marks ^ and $ stand for its start and its end.
func steps(t *testing.T, body string) string {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", "package p; func a(); func b(); func c(); func f(seq func(func() bool), x bool) {\n"+body+"\n}", 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, _, err := ssautil.BuildPackage(new(types.Config), fset, types.NewPackage("p", ""), []*ast.File{file}, 0)
	if err != nil {
		t.Fatal(err)
	}
	type arrival struct {
		block *Block
		after string
	}
	var pairs []string
	seen := map[arrival]bool{}
	var visit func(*Block, string)
	visit = func(b *Block, last string) {
		if seen[arrival{b, last}] {
			return
		}
		seen[arrival{b, last}] = true
		for _, instr := range b.Instrs {
			switch instr := instr.(type) {
			case *ssa.Call:
				name := Object(&instr.Call).Name()
				pairs, last = append(pairs, last+name), name
			case *ssa.Return:
				pairs = append(pairs, last+"$")
			}
		}
		for _, next := range b.Succs {
			visit(next, last)
		}
	}
	visit(NewGraph(pkg.Func("f"), func(*ssa.CallCommon) bool { return false }).Blocks[0], "^")
	slices.Sort(pairs)
	return strings.Join(slices.Compact(pairs), " ")
}

func TestWaysOutOfAnIterator(t *testing.T) {
	for body, want := range map[string]string{
		"for range seq { a() }; b()":                                              "^a ^b aa ab b$",
		"for range seq { a(); break }; b()":                                       "^a ^b ab b$",
		"for range seq { a(); return }; b()":                                      "^a ^b a$ b$",
		"for range seq { a(); goto L }; b(); L: c()":                              "^a ^b ac bc c$",
		"L: a(); for range seq { b(); goto L }; c()":                              "^a ab ac ba c$",
		"L: for range seq { a(); goto L }; b()":                                   "^a ^b aa ab b$",
		"L: a(); for range seq { if x { b(); goto L }; c(); return }":             "^a a$ ab ac ba c$",
		"L: a(); for range seq { for range seq { b(); goto L }; return }; c()":    "^a a$ ab ac ba c$",
		"for { a(); for range seq { if x { b(); break }; c(); return } }":         "^a aa ab ac ba c$",
		"L: for { a(); for range seq { b(); continue L }; c() }":                  "^a ab ac ba ca",
		"L: for range seq { a(); for range seq { b(); continue L }; break }; c()": "^a ^c ab ac ba bc c$",
	} {
		if got := steps(t, body); got != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}
