// Package sliceflow is the core of the engine: it says what each slice or
// string is a view of, and who keeps it.
//
// It lowers each function's SSA to Values and Ops, in which variables, fields
// and calls are seen through, so that a check asks the same question of code
// however it is spelled:
//
//   - a Value's Kind and operands say what it is a view of, and Length,
//     Capacity and Spare where it ends;
//   - a Func's Ops are its appends, edits, reads, stores and calls, with those
//     of its callees replayed from their summaries;
//   - Follow says where a value ends up, and Reaches, Guards and the graph's
//     Loops when.
//
// Summaries and stocks cross packages as facts. The packages below this folder
// are layers, which ask questions of the result.
package sliceflow

import (
	"go/ast"
	"go/types"
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/ssaview"
)

// Layers are the parts of a summary that packages above this one work out.
type Layers struct {
	Library
	// Summarize adds to the summary of a function that has just been lowered.
	// A recursive function is lowered again, so it must remember nothing.
	Summarize func(*Func, *Summary)
	// ArrayLength returns the length of the array that a value allocates or grows.
	ArrayLength func(*Value) scale.Scale
	// Export adds to the fact of a function or interface method, once the whole unit is lowered.
	Export func(*Unit, *types.Func, *Summary)
}

// NewAnalyzer returns the pass that computes a *Package, and exports summaries
// as facts. A program has only one: see package flowpass.
func NewAnalyzer(layers Layers) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "sliceflow",
		Doc:        "describe each slice as a view of an array",
		ResultType: reflect.TypeFor[*Package](),
		FactTypes:  []analysis.Fact{new(packedSummary), new(stockFact)},
		Run:        func(pass *analysis.Pass) (any, error) { return run(pass, layers), nil },
	}
}

// A Memo holds what the layers remember of a Func or a Unit. It has no lock,
// since the checks of a package take turns, and is emptied for each: see Turn.
type Memo struct{ states []any }

// StateOf returns a Memo's one value of type T, which starts as zero.
func StateOf[T any](m *Memo) *T {
	for _, state := range m.states {
		if state, ok := state.(*T); ok {
			return state
		}
	}
	state := new(T)
	m.states = append(m.states, state)
	return state
}

// A Package is the slice flow of one package.
type Package struct {
	ssaview.Syntax
	// Funcs has each callee before its callers, but for recursion.
	Funcs    []*Func
	Problems []finding.Problem
}

func run(pass *analysis.Pass, layers Layers) *Package {
	var files, tests []*ast.File
	for _, file := range pass.Files {
		if strings.HasSuffix(pass.Fset.File(file.FileStart).Name(), "_test.go") {
			tests = append(tests, file)
		} else {
			files = append(files, file)
		}
	}
	// Test files know the others only by their facts, and so change nothing of them.
	pkg := &Package{Syntax: ssaview.Syntax{Files: pass.Files}}
	for i, group := range [][]*ast.File{files, tests} {
		if len(group) > 0 {
			u := newUnit(pass, layers, group, i == 1)
			u.analyse()
			pkg.Funcs = append(pkg.Funcs, u.Funcs...)
			pkg.Problems = append(pkg.Problems, u.problems...)
		}
	}
	return pkg
}
