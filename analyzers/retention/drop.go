package retention

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file finds the cuts that drop slots without clearing them.

// A dropKind says which slots a cut drops, and how.
type dropKind uint8

// The kinds of drop.
const (
	dropsFront dropKind = iota // s[k:]
	dropsBack                  // s[:n]
	dropsAll                   // s[:0]
	shifts                     // append(s[:i], s[j:]...), or a cut after elements were moved
	filters                    // s[:0], and then some of the elements of s again
	refills                    // s[:0], and then other elements
)

// A drop is a cut after which slots that the slice no longer shows still hold pointers.
type drop struct {
	Kind dropKind
	Cut  *sliceflow.Value
	// Refill is the append that follows the cut, for all but a plain one.
	Refill *sliceflow.Value
	// Count is the number of slots, if Counted.
	Count   sliceflow.Amount
	Counted bool
	// Missed is a clearing of other slots than the dropped ones, or nil.
	Missed *sliceflow.Op
}

// dropOf reports whether the Slice v leaves pointers behind in its array.
func dropOf(v *sliceflow.Value) (drop, bool) {
	if v.Kind != sliceflow.Slice || !typeview.IsSlice(v.X.Type) || !typeview.HasPointers(typeview.ElemType(v.X.Type)) || v.Call != nil && !slices.ContainsFunc(v.Call.Targets, leavesPointers) {
		return drop{}, false
	}
	whole := v.X.Length()
	d := drop{Kind: dropsBack, Cut: v, Count: whole.Minus(v.Length()), Counted: true}
	from := v.Length()
	switch {
	case whole.Is(0) || v.Max != nil && v.Lo == nil && slices.ContainsFunc(v.Derived, func(d *sliceflow.Value) bool { return d.Kind == sliceflow.Append }) || d.Count.AtMost(0) || v.Hi != nil && v.Lo == nil && (!v.IsCut() || fitsCapacity(v)):
		return drop{}, false
	case v.Lo != nil:
		d.Kind, d.Count, from = dropsFront, v.Offset(), sliceflow.Amount{}
	case !d.follow():
		return drop{}, false
	case d.Kind == shifts && d.Refill != nil:
		from = d.Refill.Length()
	}
	return d, v.Call != nil || !d.isCleared(from)
}

// fitsCapacity reports whether a Slice is made once its operand is found to
// have the capacity, and so may as well lengthen it.
func fitsCapacity(v *sliceflow.Value) bool {
	return slices.ContainsFunc(v.X.Predecessors(), func(p *sliceflow.Value) bool {
		return p.Kind == sliceflow.Make && p.Max != nil && p.Max.Amount().Equals(v.Hi.Amount())
	}) ||
		v.Func.GuardedBy(v.At, func(g sliceflow.Guard) bool {
			larger, _ := g.Order()
			return larger != nil && larger.Amount().Equals(v.X.Capacity())
		})
}

// follow tells a plain cut of the back from the start of an edit, and reports
// whether the slice may end up shorter.
func (d *drop) follow() bool {
	v := d.Cut
	if v.Length().Is(0) {
		d.Kind = dropsAll
	}
	var refill *sliceflow.Value
	for _, later := range v.Successors(false) {
		if later.Kind == sliceflow.Append && refill == nil {
			refill = later
		}
	}
	switch {
	case refill == nil:
		if slices.ContainsFunc(v.X.Relatives(), func(r *sliceflow.Value) bool {
			return slices.ContainsFunc(r.Ops, func(op *sliceflow.Op) bool { return op.Kind == sliceflow.OpEdit && op.Before(v.At) })
		}) {
			d.Kind = shifts
		}
	case refill.X == v && refill.Y.Whole() == v.Whole() || refill.AppendOp().Shifted:
		d.Kind, d.Refill, d.Count = shifts, refill, v.X.Length().Minus(refill.Length())
		d.Counted = refill.Call == nil
		// An element that is deleted and appended again has only moved.
		if slices.ContainsFunc(refill.Successors(false), func(next *sliceflow.Value) bool {
			return next.At.Block == refill.At.Block && next.Length().Minus(v.X.Length()).AtLeast(0)
		}) {
			return false
		}
	case d.Kind == dropsAll:
		d.Kind, d.Refill, d.Counted = refills, refill, false
		if v.Call != nil || slices.ContainsFunc(refill.AppendOp().Elements(), func(e *sliceflow.Value) bool { return isElementOf(e, v.Whole()) }) {
			d.Kind = filters
		}
	case refill.X == v && !refill.Length().Minus(v.X.Length()).AtMost(-1) && refill.At.Block == v.At.Block:
		return d.rewinds(refill) // or else an insert, or a replacement of the last
	}
	return !d.Count.AtMost(0)
}

// rewinds reports whether a cut goes back to a position that is kept or given,
// and new elements take the place of all that followed, as in a history or log.
func (d *drop) rewinds(refill *sliceflow.Value) bool {
	v := d.Cut
	return v.Call == nil && !d.Count.IsFixed() && v.Hi.IsSetting() && (refill.Y.Length().IsFixed() || refill.Y.Whole().Kind == sliceflow.Param) &&
		!slices.ContainsFunc(refill.Derived, func(next *sliceflow.Value) bool { return next.Kind == sliceflow.Append }) &&
		!slices.ContainsFunc(v.X.Derived, func(rest *sliceflow.Value) bool { return rest.Kind == sliceflow.Slice && rest.Lo != nil })
}

func isElementOf(v *sliceflow.Value, list *sliceflow.Value) bool {
	for v.Kind == sliceflow.Snapshot && len(v.X.Stores()) == 1 {
		v = v.X.Stores()[0].Y
	}
	return (v.Kind == sliceflow.Load || v.Kind == sliceflow.Snapshot) && v.X.Kind == sliceflow.ElemAddr && v.X.X.Whole() == list
}

// A clearing sets elements of a view to zero, or may.
type clearing struct {
	op   *sliceflow.Op
	view *sliceflow.Value
	// from and to bound the elements, if exact.
	from, to sliceflow.Amount
	exact    bool
}

// clearings returns the operations that may clear slots of v's array.
func clearings(v *sliceflow.Value) (list []clearing) {
	for _, r := range v.Relatives() {
		for _, op := range r.Ops {
			if op.X == r && !r.Length().Is(0) && (op.Kind == sliceflow.OpFill || op.Kind == sliceflow.OpSet && op.Call != nil) {
				call, _ := op.Instr.(*ssa.Call)
				list = append(list, clearing{op, r, sliceflow.Amount{}, r.Length(), call != nil && ssaview.Builtin(&call.Call) == "clear"})
			}
		}
		for elem := range r.Parts() {
			for _, op := range zeroings(elem) {
				c := clearing{op: op, view: r, exact: elem.Y != nil}
				if c.exact {
					c.from, c.to = elem.Y.Amount(), elem.Y.Amount().Plus(sliceflow.Number(1))
				}
				list = append(list, c)
			}
		}
	}
	return list
}

// zeroings returns the stores of a zero value to an address, or to a pointer in one of its fields.
func zeroings(v *sliceflow.Value) (ops []*sliceflow.Op) {
	for _, op := range v.Stores() {
		y := op.Y
		if y.Kind == sliceflow.Zero || y.Kind == sliceflow.Const || y.Kind == sliceflow.Snapshot && y.X.IsLocal() && y.X.Stores() == nil && !y.X.IsPartlyStored() ||
			y.Kind == sliceflow.Load && (y.X.Kind == sliceflow.Global || y.X.Kind == sliceflow.Alloc || y.Var != nil && y.X.Object().Kind == sliceflow.Param) {
			ops = append(ops, op)
		}
	}
	for field := range v.Parts() {
		if typeview.IsStruct(typeview.Pointee(v.Type)) && typeview.HasPointers(typeview.Pointee(field.Type)) {
			ops = append(ops, zeroings(field)...)
		}
	}
	return ops
}

// isAnyCleared reports whether the function clears any slot of v's array.
func isAnyCleared(v *sliceflow.Value) bool { return len(clearings(v)) > 0 }

// isCleared reports whether the dropped slots, which start at from, may be cleared.
func (d *drop) isCleared(from sliceflow.Amount) bool {
	cut, f := d.Cut, d.Cut.Func
	start, base := startInBase(cut.X)
	from = from.Plus(start)
	to := from.Plus(d.Count)
	all := clearings(cut.X)
	for _, c := range all {
		if !f.Reaches(c.op.Point, cut.At) && !f.Reaches(cut.At, c.op.Point) {
			continue
		}
		offset, other := startInBase(c.view)
		lo, hi := c.from.Plus(offset), c.to.Plus(offset)
		switch {
		case c.exact && c.to.Minus(c.from).Is(0):
		case !c.exact || other != base:
			return true
		case c.op.Kind == sliceflow.OpStore && sliceflow.VariableOf(c.op.X).Y.VariesByTurn() && c.op.Block.Loop != nil && !c.op.Block.Loop.Contains(cut.At.Block):
			return true // a loop of its own
		case c.op.Kind == sliceflow.OpStore:
			if lo.Equals(from) && (d.Count.IsFixed() && d.Count.Const <= int64(len(all)) || d.Kind != dropsFront && !d.Count.IsFixed() && d.Kind != dropsAll) || !d.Counted {
				return true
			}
		case !d.Counted || !hi.Minus(from).AtMost(0) && !to.Minus(lo).AtMost(0):
			return true
		}
		d.Missed = c.op
	}
	return false
}

// startInBase returns where a view starts in the one that it was resliced from, or
// shortened from by a shift.
func startInBase(v *sliceflow.Value) (offset sliceflow.Amount, base *sliceflow.Value) {
	for v.Kind == sliceflow.Slice || v.Kind == sliceflow.Append && v.Y.Whole() == v.X.Whole() {
		if v.Kind == sliceflow.Slice {
			offset = offset.Plus(v.Offset())
		}
		v = v.X
	}
	return offset, v
}

// cutsIn returns a function's own reslicings of slices of pointers.
func cutsIn(fn *sliceflow.Func) (cuts []*sliceflow.Value) {
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			if s, ok := instr.(*ssa.Slice); ok && typeview.IsSlice(s.X.Type()) && typeview.HasPointers(typeview.ElemType(s.Type())) {
				if v := fn.Value(s); v.SSA == s {
					cuts = append(cuts, v)
				}
			}
		}
	}
	return cuts
}

// leavesPointers reports whether a helper drops pointers from a slice that it is lent.
func leavesPointers(helper *sliceflow.Func) bool {
	return !helper.Failed() && slices.ContainsFunc(cutsIn(helper), func(cut *sliceflow.Value) bool {
		d, stale := dropOf(cut)
		return stale && d.Kind != refills && cut.MadeFrom(func(v *sliceflow.Value) bool { return v.Kind == sliceflow.Param })
	})
}
