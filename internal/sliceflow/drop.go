package sliceflow

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/ssaview"
)

// This file finds the cuts that drop slots without clearing them.

// A DropKind says which slots a cut drops, and how.
type DropKind uint8

// The kinds of drop.
const (
	DropsFront DropKind = iota // s[k:]
	DropsBack                  // s[:n]
	DropsAll                   // s[:0]
	Shifts                     // append(s[:i], s[j:]...), or a cut after elements were moved
	Filters                    // s[:0], and then some of the elements of s again
	Refills                    // s[:0], and then other elements
)

// A Drop is a cut after which slots that the slice no longer shows still hold pointers.
type Drop struct {
	Kind DropKind
	Cut  *Value
	// Refill is the append that follows the cut, for all but a plain one.
	Refill *Value
	// Count is the number of slots, if Counted.
	Count   Amount
	Counted bool
	// Missed is a clearing of other slots than the dropped ones, or nil.
	Missed *Op
}

// Drop reports whether the Slice v leaves pointers behind in its array.
func (v *Value) Drop() (Drop, bool) {
	if v.Kind != Slice || !IsSlice(v.X.Type) || !HasPointers(ElemType(v.X.Type)) || v.Call != nil && !v.IsStale() {
		return Drop{}, false
	}
	whole := v.X.Length()
	d := Drop{Kind: DropsBack, Cut: v, Count: whole.Minus(v.Length()), Counted: true}
	from := v.Length()
	switch {
	case whole.Is(0) || v.Max != nil && v.Lo == nil && slices.ContainsFunc(v.Derived, func(d *Value) bool { return d.Kind == Append }) || d.Count.AtMost(0) || v.Hi != nil && v.Lo == nil && (!v.IsCut() || v.fitsCapacity()):
		return Drop{}, false
	case v.Lo != nil:
		d.Kind, d.Count, from = DropsFront, v.Offset(), Amount{}
	case !d.follow():
		return Drop{}, false
	case d.Kind == Shifts && d.Refill != nil:
		from = d.Refill.Length()
	}
	return d, v.Call != nil || !d.isCleared(from)
}

// fitsCapacity reports whether a Slice is made once its operand is found to
// have the capacity, and so may as well lengthen it.
func (v *Value) fitsCapacity() bool {
	return slices.ContainsFunc(v.X.Predecessors(), func(p *Value) bool { return p.Kind == Make && p.Max != nil && p.Max.Amount().Equals(v.Hi.Amount()) }) ||
		v.Func.GuardedBy(v.At, func(g Guard) bool {
			larger, _ := g.Order()
			return larger != nil && larger.Amount().Equals(v.X.Capacity())
		})
}

// follow tells a plain cut of the back from the start of an edit, and reports
// whether the slice may end up shorter.
func (d *Drop) follow() bool {
	v := d.Cut
	if v.Length().Is(0) {
		d.Kind = DropsAll
	}
	var refill *Value
	for _, later := range v.Successors(false) {
		if later.Kind == Append && refill == nil {
			refill = later
		}
	}
	switch {
	case refill == nil:
		if slices.ContainsFunc(v.X.Relatives(), func(r *Value) bool {
			return slices.ContainsFunc(r.Ops, func(op *Op) bool { return op.Kind == OpEdit && op.Before(v.At) })
		}) {
			d.Kind = Shifts
		}
	case refill.X == v && refill.Y.Whole() == v.Whole() || refill.AppendOp().Shifted:
		d.Kind, d.Refill, d.Count = Shifts, refill, v.X.Length().Minus(refill.Length())
		d.Counted = refill.Call == nil
	case d.Kind == DropsAll:
		d.Kind, d.Refill, d.Counted = Refills, refill, false
		if v.Call != nil || slices.ContainsFunc(refill.AppendOp().Elements(), func(e *Value) bool { return e.isElementOf(v.Whole()) }) {
			d.Kind = Filters
		}
	case refill.X == v && !refill.Length().Minus(v.X.Length()).AtMost(-1) && refill.At.Block == v.At.Block:
		return false // an insert, or a replacement of the last
	}
	return !d.Count.AtMost(0)
}

func (v *Value) isElementOf(list *Value) bool {
	for v.Kind == Snapshot && len(v.X.stores) == 1 {
		v = v.X.stores[0].Y
	}
	return (v.Kind == Load || v.Kind == Snapshot) && v.X.Kind == ElemAddr && v.X.X.Whole() == list
}

// mostRelatives bounds the search among the views of one array.
const mostRelatives = 64

// Successors returns v and the views made from it. Unless again is set, it
// leaves out those of a later turn of a loop around v.
func (v *Value) Successors(again bool) []*Value {
	list := []*Value{v}
	for i := 0; i < len(list) && len(list) < mostRelatives; i++ {
		for _, d := range list[i].Derived {
			nextTurn := d.isCarried() && d.At.Block.Loop.Contains(v.At.Block)
			if d.Kind != Snapshot && d.Kind != Closure && (again || !nextTurn) && !slices.Contains(list, d) {
				list = append(list, d)
			}
		}
	}
	return list
}

// Predecessors returns v and the views that it is made from.
func (v *Value) Predecessors() []*Value {
	list := []*Value{v}
	for i := 0; i < len(list) && len(list) < mostRelatives; i++ {
		from := list[i].Args
		if kind := list[i].Kind; kind == Slice || kind == Append {
			from = []*Value{list[i].X}
		}
		for _, p := range from {
			if p.Kind != Const && !slices.Contains(list, p) {
				list = append(list, p)
			}
		}
	}
	return list
}

// Relatives returns the views that may share v's array.
func (v *Value) Relatives() (list []*Value) {
	for _, p := range slices.Backward(v.Predecessors()) {
		if p.Kind != Zero && !slices.Contains(list, p) {
			for _, s := range p.Successors(true) {
				if !slices.Contains(list, s) {
					list = append(list, s)
				}
			}
		}
	}
	return list
}

// A clearing sets elements of a view to zero, or may.
type clearing struct {
	op   *Op
	view *Value
	// from and to bound the elements, if exact.
	from, to Amount
	exact    bool
}

// clearings returns the operations that may clear slots of v's array.
func (v *Value) clearings() (list []clearing) {
	for _, r := range v.Relatives() {
		for _, op := range r.Ops {
			if op.X == r && (op.Kind == OpFill || op.Kind == OpSet && op.Call != nil) {
				call, _ := op.Instr.(*ssa.Call)
				list = append(list, clearing{op, r, Amount{}, r.Length(), call != nil && ssaview.Builtin(&call.Call) == "clear"})
			}
		}
		for elem := range r.Parts() {
			if op := elem.zeroing(); op != nil && elem.Y == nil {
				list = append(list, clearing{op: op, view: r})
			} else if op != nil {
				at := elem.Y.Amount()
				list = append(list, clearing{op, r, at, at.Plus(Number(1)), true})
			}
		}
	}
	return list
}

// zeroing returns a store of a zero value to an address or to a field of it, or nil.
func (v *Value) zeroing() *Op {
	for _, op := range v.stores {
		y := op.Y
		if y.Kind == Zero || y.Kind == Const || y.Kind == Snapshot && y.X.isLocal() && y.X.stores == nil && !y.X.partial ||
			y.Kind == Load && (y.X.Kind == Global || y.X.Kind == Alloc || y.Var != nil && y.X.Object().Kind == Param) {
			return op
		}
	}
	if !isStruct(pointee(v.Type)) {
		return nil
	}
	for field := range v.Parts() {
		if op := field.zeroing(); op != nil && HasPointers(op.Y.Type) {
			return op
		}
	}
	return nil
}

// IsCleared reports whether the function clears any slot of v's array.
func (v *Value) IsCleared() bool { return len(v.clearings()) > 0 }

// isCleared reports whether the dropped slots, which start at from, may be cleared.
func (d *Drop) isCleared(from Amount) bool {
	cut, f := d.Cut, d.Cut.Func
	start, base := cut.X.start()
	from = from.Plus(start)
	to := from.Plus(d.Count)
	for _, c := range cut.X.clearings() {
		if !f.Reaches(c.op.Point, cut.At) && !f.Reaches(cut.At, c.op.Point) {
			continue
		}
		offset, other := c.view.start()
		lo, hi := c.from.Plus(offset), c.to.Plus(offset)
		switch {
		case c.exact && c.to.Minus(c.from).Is(0):
		case !c.exact || other != base:
			return true
		case c.op.Kind == OpStore && variableOf(c.op.X).Y.variesByTurn() && c.op.Block.Loop != nil && !c.op.Block.Loop.Contains(cut.At.Block):
			return true // a loop of its own
		case c.op.Kind == OpStore:
			if lo.Equals(from) && d.Counted && d.Count.Is(1) || !d.Counted || f.isTested(lo, from, c.op.Block) {
				return true
			}
		case !d.Counted || !hi.Minus(from).AtMost(0) && !to.Minus(lo).AtMost(0):
			return true
		}
		d.Missed = c.op
	}
	return false
}

// isTested reports whether a block runs under a test of a slice's length, by
// which two indices that look different may be the same.
func (f *Func) isTested(a, b Amount, block *ssaview.Block) bool {
	diff := a.Minus(b)
	for g := range f.Guards(block) {
		if g.Is && g.Cond.Token == token.EQL {
			if d := g.Cond.X.Amount().Minus(g.Cond.Y.Amount()); d.Equals(diff) || d.Times(-1).Equals(diff) {
				return true
			}
		}
	}
	return false
}

// start returns where a view starts in the one that it was resliced from, or
// shortened from by a shift.
func (v *Value) start() (offset Amount, base *Value) {
	for v.Kind == Slice || v.Kind == Append && v.Y.Whole() == v.X.Whole() {
		if v.Kind == Slice {
			offset = offset.Plus(v.Offset())
		}
		v = v.X
	}
	return offset, v
}

// LeavesPointers reports whether a cut drops pointers that no refill is meant to replace.
func LeavesPointers(cut *Value) bool {
	d, stale := cut.Drop()
	return stale && d.Kind != Refills
}
