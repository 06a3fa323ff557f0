// Package sliceflow is the one shared pass: it says what each slice or string
// is a view of, and who keeps it.
package sliceflow

import (
	"go/token"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/finding"
)

// Analyzer computes a *Package, and exports summaries as facts.
var Analyzer = &analysis.Analyzer{
	Name:       "sliceflow",
	Doc:        "describe each slice as a view of an array",
	ResultType: reflect.TypeFor[*Package](),
	Run:        func(*analysis.Pass) (any, error) { return &Package{}, nil },
}

// A Package is the slice flow of one package.
type Package struct {
	Funcs    []*Func
	Problems []finding.Problem
}

// A Func is the slice flow of one function.
type Func struct {
	Pos    token.Pos
	InTest bool
}
