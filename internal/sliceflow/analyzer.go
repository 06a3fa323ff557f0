// Package sliceflow is the one shared pass: it says what each slice or string
// is a view of, and who keeps it.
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
// Summaries and Stocks cross packages as facts.
package sliceflow

import (
	"go/ast"
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/ssaview"
)

// Analyzer computes a *Package, and exports summaries as facts.
var Analyzer = &analysis.Analyzer{
	Name:       "sliceflow",
	Doc:        "describe each slice as a view of an array",
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(packedSummary), new(Stock)},
	Run:        run,
}

// A Package is the slice flow of one package.
type Package struct {
	ssaview.Syntax
	// Funcs has each callee before its callers, but for recursion.
	Funcs    []*Func
	Problems []finding.Problem
}

func run(pass *analysis.Pass) (any, error) {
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
			u := newUnit(pass, group, i == 1)
			u.analyse()
			pkg.Funcs = append(pkg.Funcs, u.Funcs...)
			pkg.Problems = append(pkg.Problems, u.problems...)
		}
	}
	return pkg, nil
}
