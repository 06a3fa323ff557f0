// Package flowpass joins the core of the engine and the layers that add to its
// facts into the one pass that all checks share.
package flowpass

import "github.com/listlint/listlint/internal/sliceflow"

// Analyzer computes a *sliceflow.Package, and exports summaries as facts.
var Analyzer = sliceflow.NewAnalyzer(sliceflow.Layers{
	Summarize: func(f *sliceflow.Func, s *sliceflow.Summary) {
		f.NoteHabits(s)
		s.Turns = f.Yields()
	},
	LeavesPointers: sliceflow.LeavesPointers,
	Export:         (*sliceflow.Unit).ExportShifts,
})
