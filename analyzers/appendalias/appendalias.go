package appendalias

import (
	_ "embed"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/sliceflow"
)

//go:embed doc.go
var manual string

// Analyzer is the appendalias check.
var Analyzer = check.Check{Name: "appendalias", Manual: manual, Tests: true, Run: run}.Analyzer()

func run(*check.Pass, *sliceflow.Func) {}
