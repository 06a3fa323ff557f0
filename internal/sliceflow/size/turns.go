package size

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/sliceflow/stdlib"
	"github.com/listlint/listlint/internal/ssaview"
)

// Turns returns how often a loop turns. It may be called once the package is analysed.
func Turns(f *sliceflow.Func, l *ssaview.Loop) Size { return (&walk{whole: true}).turns(f, l) }

func (w *walk) turns(f *sliceflow.Func, l *ssaview.Loop) Size {
	trips := loops.TripsOf(f, l)
	if trips.Kind == loops.LogTrips {
		return sized(scale.Few, f.LoopPos(l), "each turn divides what is left")
	}
	if trips.Kind >= loops.BoundedTrips {
		s := w.amount(trips.Span)
		if s.N = (s.N + trips.Step - 1) / trips.Step; trips.Kind == loops.BoundedTrips && s.Kind == scale.Exactly {
			s = s.part()
		}
		if s.Text == "" {
			s.Step = sliceflow.Step{Pos: f.LoopPos(l), Text: "this loop sets its length"}
		}
		return s
	}
	if l.Header.Range != nil {
		if seq, ok := l.Header.Range.Call.Value.(*ssa.Call); ok {
			s, _ := w.library(f, &seq.Call)
			return s
		}
	}
	f.Spend(len(f.Calls))
	for _, c := range f.Calls {
		switch {
		case c.Op.Block.Loop != l:
		case stdlib.Advances(c.Callee) && loops.EveryTurn(l, c.Op.Block):
			return sized(scale.Population, f.LoopPos(l), "this loop turns for each part of an input")
		case stdlib.Ascends(c.Callee) && slices.ContainsFunc(c.Args[0].Predecessors(), (*sliceflow.Value).IsCarried):
			return sized(scale.Few, f.LoopPos(l), "this loop turns for each part of a path")
		}
	}
	if loops.Endless(f, l) {
		return sized(scale.Population, f.LoopPos(l), "this loop has no set end")
	}
	return Size{}
}
