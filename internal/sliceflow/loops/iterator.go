package loops

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file finds how often an iterator yields.

// iterators are the functions that yield once for each element of their first argument.
var iterators = []string{"maps.All", "maps.Keys", "maps.Values", "slices.All", "slices.Values", "slices.Backward", "slices.Chunk"}

func iteratorTrips(f *sliceflow.Func, t *Trips, seq ssa.Value) {
	instr, ok := seq.(*ssa.Call)
	if !ok {
		return
	}
	name := typeview.QualifiedName(ssaview.Object(&instr.Call))
	if slices.Contains(iterators, name) {
		t.Kind, t.Over = ExactTrips, f.Value(instr.Call.Args[0])
		t.Span = t.Over.Length()
		if name == "slices.Chunk" {
			if size := f.Value(instr.Call.Args[1]); size.Kind == sliceflow.Const {
				t.Step = max(size.Int, 1)
			} else {
				t.Stride = size
			}
		}
	} else if c := f.CallOf(instr); c != nil && c.Summary != nil && c.Summary.Turns.State == formal.Exact {
		if n := c.Integer(c.Summary.Turns); n.Call != c {
			t.Kind, t.Span = ExactTrips, n.Amount()
			t.Over = container(t.Span)
		}
	}
}

// container returns the first value whose length is added into an amount, or nil.
func container(a sliceflow.Amount) *sliceflow.Value {
	for _, t := range a.Terms {
		if t.Atom.Kind == sliceflow.Len && t.Coef > 0 {
			return t.Atom.X
		}
	}
	return nil
}

// Yields returns, for a function that returns an iterator, how often that yields.
func Yields(f *sliceflow.Func) formal.Bound {
	if len(f.Returns) != 1 || len(f.Returns[0].Results) != 1 {
		return formal.Bound{}
	}
	ret := f.Returns[0]
	seq := ret.Operand(0)
	if converted, ok := seq.(*ssa.ChangeType); ok {
		seq = converted.X
	}
	t := &Trips{Step: 1}
	switch seq := seq.(type) {
	case *ssa.MakeClosure:
		if fn := seq.Fn.(*ssa.Function); sliceflow.IsIterator(fn) && f.Pkg.FuncOf(fn) != nil && f.Pkg.SummaryOf(f.Pkg.FuncOf(fn), f) != nil {
			literalTrips(f, t, f.Pkg.FuncOf(fn), ret)
		}
	case *ssa.Call:
		if typeview.IsNamed(seq.Type(), "iter", "Seq") || typeview.IsNamed(seq.Type(), "iter", "Seq2") {
			iteratorTrips(f, t, seq)
		}
	}
	if b := f.BoundOf(t.Span); t.Kind == ExactTrips && t.Step == 1 && t.Stride == nil && b.State == formal.Exact {
		return b
	}
	return formal.Bound{}
}

// literalTrips counts the yields of an iterator that f returns, in f's terms.
// It must be one loop that yields in each turn, and stops only when told to.
func literalTrips(f *sliceflow.Func, t *Trips, inner *sliceflow.Func, ret *sliceflow.Op) {
	yield := inner.Params[0]
	ops := slices.DeleteFunc(slices.Clone(yield.Ops), func(op *sliceflow.Op) bool { return op.Kind != sliceflow.OpCall })
	if len(ops) != 1 || ops[0].Call.Value != yield || len(inner.Loops) != 1 {
		return
	}
	call, l := ops[0], inner.Loops[0]
	trips := TripsOf(inner, l)
	stopped := func(e Exit) bool { return e.From.Cond() == call.Instr.(ssa.CallInstruction).Value() }
	if trips.Kind < BoundedTrips || call.Block.Loop != l || !EveryTurn(l, call.Block) || trips.Stride != nil ||
		len(trips.Exits) != 1 || !stopped(trips.Exits[0]) || trips.Runes || trips.Uneven || l.Header.Idom != inner.Blocks[0] {
		return
	}
	outer, span := &sliceflow.Call{Op: ret}, sliceflow.Number(trips.Span.Const)
	for _, term := range trips.Span.Terms {
		of := term.Atom
		if of.Kind == sliceflow.Len {
			of = of.X
		}
		ref, ok := inner.RefOf(of)
		if !ok || ref.Root != formal.InCaptured {
			return
		}
		v := outer.Resolve(ref)
		if v == nil {
			return
		}
		if of != term.Atom {
			v = f.Measure(sliceflow.Len, v)
		}
		span = span.Plus(v.Amount().Times(term.Coef))
	}
	t.Kind, t.Span, t.Step = ExactTrips, span, trips.Step
}
