// Package flowpass joins the core of the engine and the layers that add to its
// facts into the one pass that all checks share.
package flowpass

import (
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/sliceflow/place"
	"github.com/listlint/listlint/internal/sliceflow/shifts"
	"github.com/listlint/listlint/internal/sliceflow/size"
	"github.com/listlint/listlint/internal/sliceflow/stdlib"
)

// Analyzer computes a *sliceflow.Package, and exports summaries as facts.
var Analyzer = bundled(Plain)

// Plain is Analyzer with a fact for each method, for a driver that keeps facts with the types.
var Plain = sliceflow.NewAnalyzer(sliceflow.Layers{
	Library: stdlib.Library{},
	Summarize: func(f *sliceflow.Func, s *sliceflow.Summary) {
		stdlib.Summarize(f, s)
		size.Summarize(f, s)
		place.Summarize(f, s)
		s.Turns = loops.Yields(f)
	},
	ArrayLength: size.OfArray,
	Export:      shifts.Export,
})
