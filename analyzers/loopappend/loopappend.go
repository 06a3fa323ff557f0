package loopappend

import (
	_ "embed"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/sliceflow"
)

//go:embed doc.go
var manual string

// Analyzer is the loopappend check.
var Analyzer = check.Check{Name: "loopappend", Manual: manual, Run: run}.Analyzer()

func run(*check.Pass, *sliceflow.Func) {}
