package retention

import (
	_ "embed"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/sliceflow"
)

//go:embed doc.go
var manual string

// Analyzer is the retention check.
var Analyzer = check.Check{Name: "retention", Manual: manual, Run: run}.Analyzer()

func run(*check.Pass, *sliceflow.Func) {}
