package shifts

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file recognises the ways to move a run of elements: append, copy, and a loop.

func shiftAt(op *sliceflow.Op, slice *sliceflow.Value) *Shift {
	return &Shift{Point: op.Point, Op: op, Slice: slice, count: slice.Length()}
}

// spelledShift returns the shift that one of f's own writes may be, or nil.
func spelledShift(f *sliceflow.Func, op *sliceflow.Op) *Shift {
	switch {
	case op.Kind == sliceflow.OpSet:
		return loopShift(f, op)
	case op.Y == nil || !typeview.IsSlice(op.X.Type):
		return nil
	case op.Kind == sliceflow.OpAppend && op.X.Kind == sliceflow.Slice && op.X.Max != nil && !op.X.Length().Is(0) && op.Result.Reallocates():
		// A clipped slice is copied by the first element that is appended.
		s := shiftAt(op, op.X)
		if rest := op.Y; rest.Kind == sliceflow.Slice && rest.Whole() == op.X.Whole() {
			s = shiftAt(op, rest)
			s.gap = op.X.Length()
		}
		s.into, s.intoNew, s.Copies, s.Step = op.Result, true, true, 1
		return s
	case op.Kind == sliceflow.OpAppend && op.Y.Kind == sliceflow.Make && op.Y.Origin == sliceflow.Arguments:
		if clipped := clipOf(op.Result); clipped != nil {
			// The room that this append makes is given up, so the next one copies again.
			s := shiftAt(op, op.X)
			s.into, s.intoNew, s.Copies, s.Step = clipped, true, true, 1
			return s
		}
		return loopShift(f, op)
	case !typeview.IsSlice(op.Y.Type) || op.Y.IsNew() && op.Y.Origin != sliceflow.Returned:
		return nil
	}

	s := shiftAt(op, op.Y)
	inPlace := sharesArray(op.X, op.Y)
	if op.Kind == sliceflow.OpAppend {
		s.into, s.gap, s.Copies = op.Result, op.X.Length(), !inPlace
		s.sizeBy(op.X)
		switch {
		case inPlace && op.X.Kind == sliceflow.Slice:
			s.Work = finding.Delete
		case inPlace && op.X.Kind != sliceflow.Append:
			return nil // elements are repeated at the end
		case !inPlace && isBuiltUp(op.X):
			return nil // one piece of a merge
		}
		return s
	}
	if room, fixed := op.X.Length().Constant(); fixed {
		s.count = sliceflow.Number(room)
	}
	if !inPlace {
		s.into, s.gap, s.Copies = op.X.Whole(), startOf(op.X), true
		s.sizeBy(op.X)
		return s
	}
	s.gap = startOf(op.X).Minus(startOf(op.Y))
	if _, fixed := s.gap.Constant(); !fixed && !startOf(op.X).Is(0) && !endsWhole(op.Y) {
		return nil // one piece of a compaction, or a repeat of earlier elements
	}
	if !s.lengthens() {
		s.Work = finding.Delete
	}
	return s
}

// clipOf returns all of v with no spare capacity, if that is made straight after v, or else nil.
func clipOf(v *sliceflow.Value) *sliceflow.Value {
	for _, d := range v.Derived {
		if d.Kind == sliceflow.Slice && d.Max != nil && d.At.Block == v.At.Block && d.IsFull() && d.Length().Equals(v.Length()) {
			return d
		}
	}
	return nil
}

// sizeBy notes the capacity of the array that a view lies in, if the function makes it.
func (s *Shift) sizeBy(view *sliceflow.Value) {
	for view.Kind == sliceflow.Slice || view.Kind == sliceflow.Append {
		s.intoNew = s.intoNew || view.Kind == sliceflow.Slice && view.IsFull()
		view = view.X
	}
	s.intoNew = view.Kind == sliceflow.Zero || view.Kind == sliceflow.Make && view.Origin != sliceflow.Returned || s.intoNew
	if view.Kind == sliceflow.Make && view.Origin == sliceflow.Zeroed && !view.Capacity().Is(0) {
		s.size = new(view.Capacity())
	}
}

// isBuiltUp reports whether a loop has been appending to v.
func isBuiltUp(v *sliceflow.Value) bool {
	line := recentLineage(v)
	return !slices.ContainsFunc(line, func(u *sliceflow.Value) bool { return u.Kind == sliceflow.Slice }) && slices.ContainsFunc(line, (*sliceflow.Value).IsCarried)
}

// startOf returns where a view starts in its Whole.
func startOf(v *sliceflow.Value) (start sliceflow.Amount) {
	for ; v.Kind == sliceflow.Slice; v = v.X {
		start = start.Plus(v.Offset())
	}
	return start
}

// endsWhole reports whether a view runs to the end of its Whole, give or take a constant.
func endsWhole(v *sliceflow.Value) bool {
	_, fixed := v.Whole().Length().Minus(startOf(v)).Minus(v.Length()).Constant()
	return fixed
}

// sharesArray reports whether a write through dst may land in src's own array.
func sharesArray(dst, src *sliceflow.Value) bool {
	if dst.Whole() == src.Whole() {
		return dst.Max == nil
	}
	theirs := recentLineage(src)
	return slices.ContainsFunc(recentLineage(dst), func(v *sliceflow.Value) bool { return v.Kind != sliceflow.Zero && slices.Contains(theirs, v) })
}

// lengthens reports whether the slice was made longer just before the shift.
func (s *Shift) lengthens() bool {
	for _, view := range []*sliceflow.Value{s.Op.X, s.Op.Y} {
		if view == nil || !typeview.IsSlice(view.Type) {
			continue
		}
		for _, v := range recentLineage(view) {
			if v.Kind == sliceflow.Slice && v.Hi != nil && v.Hi.Amount().Minus(v.X.Length()).AtLeast(0) && !v.Hi.Amount().Equals(v.X.Length()) {
				return true
			}
		}
	}
	grown := lastAppend(s.Slice.Whole(), nil)
	return grown != nil && (s.Block.Loop == nil || s.Block.Loop.Contains(grown.At.Block))
}

// resizes reports whether the slice was just lengthened, or is cut short afterwards.
func (s *Shift) resizes() bool {
	return s.lengthens() || slices.ContainsFunc(s.Slice.Whole().Derived, func(d *sliceflow.Value) bool {
		return d.Kind == sliceflow.Slice && d.Lo == nil && s.Before(d.At) && d != s.Op.X && d != s.Op.Y && d.IsCut()
	})
}

// lastAppend returns the append that v may come straight from. If a loop is
// given, it may be one of that loop's own, on the turn before.
func lastAppend(v *sliceflow.Value, l *ssaview.Loop) *sliceflow.Value {
	seen := []*sliceflow.Value{v}
	turned := false
	for i := 0; i < len(seen) && i < mostLineage; i++ {
		switch v := seen[i]; {
		case v.Kind == sliceflow.Append:
			if !turned || v.Call == nil && v.At.Block.Loop == l {
				return v
			}
		case !v.IsCarried():
			seen = addParents(seen, v)
		case v.At.Block.Loop == l:
			seen, turned = addParents(seen, v), true
		}
	}
	return nil
}

// loopShift returns the shift of a loop that sets or appends, on each turn, the
// next element of a slice.
func loopShift(f *sliceflow.Func, op *sliceflow.Op) *Shift {
	l := op.Block.Loop
	if l == nil {
		return nil
	}
	src := copiedElement(f, op)
	if src == nil || !loops.Invariant(f, src.X.Whole(), l) || !typeview.IsSlice(src.X.Type) && typeview.Pointee(src.X.Type) == nil {
		return nil
	}
	trips := loops.TripsOf(f, l)
	index, at := trips.Index, src.Y.Amount()
	if index == nil || trips.Step != 1 || trips.Kind < loops.BoundedTrips {
		return nil
	}
	skew := at.Minus(index.Amount())
	if !isSteady(f, skew, l) {
		return nil
	}
	s := &Shift{Point: sliceflow.End(l.Header.Idom), Op: op, Slice: src.X, Loop: l, count: trips.Span, from: trips.First.Plus(skew)}
	if trips.Down {
		s.from = s.from.Minus(trips.Span).Plus(sliceflow.Number(1))
	}
	if op.Kind == sliceflow.OpAppend {
		if trips.Down || trips.Kind != loops.ExactTrips {
			return nil
		}
		return s.asRefill()
	}
	s.gap = op.Y.Amount().Minus(at)
	switch {
	case !isSteady(f, s.gap, l) || !loops.EveryTurn(l, op.Block):
		return nil
	case !sharesArray(op.X, src.X):
		s.into, s.gap, s.Copies = op.X.Whole(), s.gap.Plus(startOf(op.X)), true
		s.sizeBy(op.X)
	case !trips.Down && s.gap.AtLeast(0):
		return nil // each turn repeats what an earlier one has set
	case trips.Kind == loops.ExactTrips && !swaps(op):
	case !s.resizes(), swaps(op) && !s.lengthens():
		return nil // a sort
	case s.lengthens():
		// The new element sinks to its place, wherever that is.
		s.from, s.gap, s.Ordered = sliceflow.Atom(src.Y), sliceflow.Number(1), true
	}
	return s
}

func isSteady(f *sliceflow.Func, a sliceflow.Amount, l *ssaview.Loop) bool {
	return !slices.ContainsFunc(a.Terms, func(t sliceflow.Term) bool { return !loops.Invariant(f, t.Atom, l) })
}

func swaps(set *sliceflow.Op) bool {
	return slices.ContainsFunc(set.X.Ops, func(op *sliceflow.Op) bool { return op != set && op.Moves && op.Block == set.Block })
}

// copiedElement returns the address of the element that an operation sets or appends a copy of, or nil.
func copiedElement(f *sliceflow.Func, op *sliceflow.Op) *sliceflow.Value {
	var v *sliceflow.Value
	if store, ok := op.Instr.(*ssa.Store); ok {
		_, whole := store.Addr.(*ssa.IndexAddr)
		if _, loaded := store.Val.(*ssa.UnOp); whole && loaded && op.Y != nil {
			v = f.Value(store.Val)
		}
	} else if op.Kind == sliceflow.OpAppend && op.X.Kind == sliceflow.Phi && op.Y.Length().Is(1) {
		if added := op.Elements(); len(added) == 1 {
			v = added[0]
		}
	}
	if v == nil || v.Kind != sliceflow.Load && v.Kind != sliceflow.Snapshot || v.X.Kind != sliceflow.ElemAddr || v.X.Y == nil {
		return nil
	}
	return v.X
}

// asRefill completes the shift of a loop that appends a slice's elements to
// another: all of them, or all but the one that equals something.
func (s *Shift) asRefill() *Shift {
	f, l, op := s.Func(), s.Loop, s.Op
	i := slices.IndexFunc(lineageOf(op.X), func(v *sliceflow.Value) bool { return v.Kind == sliceflow.Phi && v.At.Block == l.Header })
	if i < 0 {
		return nil
	}
	built := lineageOf(op.X)[i]
	first := entering(built)
	s.into, s.gap, s.Copies = built, first.Length().Minus(s.from), first.Whole() != s.Slice.Whole()
	if loops.EveryTurn(l, op.Block) {
		s.sizeBy(first)
		return s
	}
	if slices.ContainsFunc(f.Ops, func(o *sliceflow.Op) bool {
		return o != op && o.Kind == sliceflow.OpAppend && o.Block.Loop == l && slices.Equal(o.Elements(), op.Elements())
	}) {
		return nil // a partition keeps both kinds, of which there may be many
	}
	for g := range f.Guards(op.Block) {
		if g.At == l.Header || !l.Contains(g.At) {
			break
		}
		if g.Is || !picksOne(f, g, l) {
			return nil
		}
		s.from, s.gap = sliceflow.Atom(built), sliceflow.Number(-1)
	}
	if !s.gap.Is(-1) {
		return nil
	}
	return s
}

// picksOne reports whether a guard compares what a loop comes to with one thing that it looks for.
func picksOne(f *sliceflow.Func, g sliceflow.Guard, l *ssaview.Loop) bool {
	c := g.Cond
	if c.Kind != sliceflow.Arith || c.Token != token.EQL {
		return false
	}
	sought := func(v *sliceflow.Value) bool {
		_, constant := v.SSA.(*ssa.Const)
		return loops.Invariant(f, v, l) && v.Kind != sliceflow.Const && v.Kind != sliceflow.Zero && !constant
	}
	return sought(c.X) != sought(c.Y)
}
