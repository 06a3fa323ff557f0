package sliceflow

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file recognises the ways to move a run of elements: append, copy, and a loop.

func shiftAt(op *Op, slice *Value) *Shift {
	return &Shift{Point: op.Point, Op: op, Slice: slice, count: slice.Length()}
}

// spelledShift returns the shift that one of f's own writes may be, or nil.
func (f *Func) spelledShift(op *Op) *Shift {
	switch {
	case op.Kind == OpSet:
		return f.loopShift(op)
	case op.Y == nil || !IsSlice(op.X.Type):
		return nil
	case op.Kind == OpAppend && op.X.Kind == Slice && op.X.Max != nil && !op.X.Length().Is(0) && op.Result.Reallocates():
		// A clipped slice is copied by the first element that is appended.
		s := shiftAt(op, op.X)
		if rest := op.Y; rest.Kind == Slice && rest.Whole() == op.X.Whole() {
			s = shiftAt(op, rest)
			s.gap = op.X.Length()
		}
		s.into, s.intoNew, s.Copies, s.Step = op.Result, true, true, 1
		return s
	case op.Kind == OpAppend && op.Y.Kind == Make && op.Y.Origin == Arguments:
		return f.loopShift(op)
	case !IsSlice(op.Y.Type) || op.Y.isNew() && op.Y.Origin != Returned:
		return nil
	}

	s := shiftAt(op, op.Y)
	inPlace := sharesArray(op.X, op.Y)
	if op.Kind == OpAppend {
		s.into, s.gap, s.Copies = op.Result, op.X.Length(), !inPlace
		s.sizeBy(op.X)
		switch {
		case inPlace && op.X.Kind == Slice:
			s.Work = finding.Delete
		case inPlace && op.X.Kind != Append:
			return nil // elements are repeated at the end
		case !inPlace && op.X.isBuiltUp():
			return nil // one piece of a merge
		}
		return s
	}
	if room, fixed := op.X.Length().Constant(); fixed {
		s.count = Number(room)
	}
	if !inPlace {
		s.into, s.gap, s.Copies = op.X.Whole(), startOf(op.X), true
		s.sizeBy(op.X)
		return s
	}
	s.gap = startOf(op.X).Minus(startOf(op.Y))
	if _, fixed := s.gap.Constant(); !fixed && !startOf(op.X).Is(0) && !(endsWhole(op.Y) && IsSlice(op.Y.Whole().Type)) && !s.lengthens() {
		return nil // one piece of a compaction
	}
	if !s.lengthens() {
		s.Work = finding.Delete
	}
	if !s.resizes() && !endsWhole(op.Y) && startOf(op.Y).Is(0) && IsByteSlice(op.Y.Type) {
		s.doubt(Rotated) // a move-to-front list, which has at most one of each byte
	}
	return s
}

// sizeBy notes the capacity of the array that a view lies in, if the function makes it.
func (s *Shift) sizeBy(view *Value) {
	for view.Kind == Slice || view.Kind == Append {
		s.intoNew = s.intoNew || view.Kind == Slice && view.isFull()
		view = view.X
	}
	s.intoNew = view.Kind == Zero || view.Kind == Make && view.Origin != Returned || s.intoNew
	if view.Kind == Make && view.Origin == Zeroed && !view.Capacity().Is(0) {
		s.size = new(view.Capacity())
	}
}

// isBuiltUp reports whether a loop has been appending to v.
func (v *Value) isBuiltUp() bool {
	line := recentLineage(v)
	return !slices.ContainsFunc(line, func(u *Value) bool { return u.Kind == Slice }) && slices.ContainsFunc(line, (*Value).isCarried)
}

// startOf returns where a view starts in its Whole.
func startOf(v *Value) (start Amount) {
	for ; v.Kind == Slice; v = v.X {
		start = start.Plus(v.Offset())
	}
	return start
}

// endsWhole reports whether a view runs to the end of its Whole, give or take a constant.
func endsWhole(v *Value) bool {
	_, fixed := v.Whole().Length().Minus(startOf(v)).Minus(v.Length()).Constant()
	return fixed
}

// sharesArray reports whether a write through dst may land in src's own array.
func sharesArray(dst, src *Value) bool {
	if dst.Whole() == src.Whole() {
		return dst.Max == nil
	}
	theirs := recentLineage(src)
	return slices.ContainsFunc(recentLineage(dst), func(v *Value) bool { return v.Kind != Zero && slices.Contains(theirs, v) })
}

// lengthens reports whether the slice was made longer just before the shift.
func (s *Shift) lengthens() bool {
	for _, view := range []*Value{s.Op.X, s.Op.Y} {
		if view == nil || !IsSlice(view.Type) {
			continue
		}
		for _, v := range recentLineage(view) {
			if v.Kind == Slice && v.Hi != nil && v.Hi.Amount().Minus(v.X.Length()).AtLeast(0) && !v.Hi.Amount().Equals(v.X.Length()) {
				return true
			}
		}
	}
	grown := s.Slice.Whole().lastAppend(nil)
	return grown != nil && (s.Block.Loop == nil || s.Block.Loop.Contains(grown.At.Block))
}

// resizes reports whether the slice was just lengthened, or is cut short afterwards.
func (s *Shift) resizes() bool {
	return s.lengthens() || slices.ContainsFunc(s.Slice.Whole().Derived, func(d *Value) bool {
		return d.Kind == Slice && d.Lo == nil && s.Before(d.At) && d != s.Op.X && d != s.Op.Y && d.IsCut()
	})
}

// lastAppend returns the append that v may come straight from. If a loop is
// given, it may be one of that loop's own, on the turn before.
func (v *Value) lastAppend(l *ssaview.Loop) *Value {
	seen := []*Value{v}
	turned := false
	for i := 0; i < len(seen) && i < mostLineage; i++ {
		switch v := seen[i]; {
		case v.Kind == Append && v.Call != nil && v.Call.Mode == Callback:
		case v.Kind == Append:
			if !turned || v.Call == nil && v.At.Block.Loop == l {
				return v
			}
		case !v.isCarried():
			seen = addParents(seen, v, false)
		case v.At.Block.Loop == l:
			seen, turned = addParents(seen, v, false), true
		}
	}
	return nil
}

// loopShift returns the shift of a loop that sets or appends, on each turn, the
// next element of a slice.
func (f *Func) loopShift(op *Op) *Shift {
	l := op.Block.Loop
	if l == nil {
		return nil
	}
	src := f.copiedElement(op)
	if src == nil || !f.Invariant(src.X.Whole(), l) || !IsSlice(src.X.Type) && pointee(src.X.Type) == nil {
		return nil
	}
	trips := f.Trips(l)
	index, at := trips.Index, src.Y.Amount()
	if index == nil || trips.Step != 1 || trips.Kind < BoundedTrips {
		return nil
	}
	skew := at.Minus(index.Amount())
	if !f.isSteady(skew, l) {
		return nil
	}
	s := &Shift{Point: End(l.Header.Idom), Op: op, Slice: src.X, Loop: l, count: trips.Span, from: trips.First.Plus(skew)}
	if trips.Down {
		s.from = s.from.Minus(trips.Span).Plus(Number(1))
	}
	if op.Kind == OpAppend {
		if trips.Down || trips.Kind != ExactTrips {
			return nil
		}
		return s.asRefill()
	}
	s.gap = op.Y.Amount().Minus(at)
	switch {
	case !f.isSteady(s.gap, l) || !EveryTurn(l, op.Block):
		return nil
	case !sharesArray(op.X, src.X):
		s.into, s.gap, s.Copies = op.X.Whole(), s.gap.Plus(startOf(op.X)), true
		s.sizeBy(op.X)
	case trips.Kind == ExactTrips && !swaps(op):
	case !s.resizes():
		return nil // a sort
	case trips.Kind == BoundedTrips && s.lengthens():
		// The new element sinks to its place, wherever that is.
		s.from, s.gap, s.Ordered = atom(src.Y), Number(1), true
	}
	return s
}

func (f *Func) isSteady(a Amount, l *ssaview.Loop) bool {
	return !slices.ContainsFunc(a.Terms, func(t Term) bool { return !f.Invariant(t.Atom, l) })
}

func swaps(set *Op) bool {
	return slices.ContainsFunc(set.X.Ops, func(op *Op) bool { return op != set && op.Moves && op.Block == set.Block })
}

// copiedElement returns the address of the element that an operation sets or appends a copy of, or nil.
func (f *Func) copiedElement(op *Op) *Value {
	var v *Value
	if store, ok := op.Instr.(*ssa.Store); ok {
		_, whole := store.Addr.(*ssa.IndexAddr)
		if _, loaded := store.Val.(*ssa.UnOp); whole && loaded && op.Y != nil {
			v = f.Value(store.Val)
		}
	} else if op.Kind == OpAppend && op.X.Kind == Phi && op.Y.Length().Is(1) {
		if added := op.Elements(); len(added) == 1 {
			v = added[0]
		}
	}
	if v == nil || v.Kind != Load && v.Kind != Snapshot || v.X.Kind != ElemAddr || v.X.Y == nil {
		return nil
	}
	return v.X
}

// asRefill completes the shift of a loop that appends a slice's elements to
// another: all of them, or all but the one that equals something.
func (s *Shift) asRefill() *Shift {
	f, l, op := s.Func(), s.Loop, s.Op
	i := slices.IndexFunc(lineageOf(op.X, false), func(v *Value) bool { return v.Kind == Phi && v.At.Block == l.Header })
	if i < 0 {
		return nil
	}
	built := lineageOf(op.X, false)[i]
	first := built.entering()
	s.into, s.gap, s.Copies = built, first.Length().Minus(s.from), first.Whole() != s.Slice.Whole()
	if EveryTurn(l, op.Block) {
		s.sizeBy(first)
		return s
	}
	for g := range f.Guards(op.Block) {
		if g.At == l.Header || !l.Contains(g.At) {
			break
		}
		if g.Is || !f.picksOne(g, l) {
			return nil
		}
		s.from, s.gap = atom(built), Number(-1)
	}
	if !s.gap.Is(-1) {
		return nil
	}
	return s
}

// picksOne reports whether a guard compares what a loop comes to with one thing that it looks for.
func (f *Func) picksOne(g Guard, l *ssaview.Loop) bool {
	c := g.Cond
	if c.Kind != Arith || c.Token != token.EQL {
		return false
	}
	sought := func(v *Value) bool {
		_, constant := v.SSA.(*ssa.Const)
		return f.Invariant(v, l) && v.Kind != Const && v.Kind != Zero && !constant
	}
	return sought(c.X) != sought(c.Y)
}
