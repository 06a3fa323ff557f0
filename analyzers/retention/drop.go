package retention

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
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
	// Shift is the append that moves the later elements down, or nil.
	Shift *sliceflow.Value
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
	d := drop{Kind: dropsBack, Cut: v, Count: v.X.Length().Minus(v.Length()), Counted: true}
	from := v.Length()
	switch {
	case v.Lo != nil:
		d.Kind, d.Count, from = dropsFront, v.Offset(), sliceflow.Amount{}
	case v.Max != nil || !v.IsCut() || fitsCapacity(v) || !d.follow():
		return drop{}, false
	case d.Shift != nil:
		from = d.Shift.Length()
	}
	return d, v.Call != nil || !d.isCleared(from)
}

// fitsCapacity reports whether a Slice is made once its operand is found to
// have the capacity, and so may as well lengthen it.
func fitsCapacity(v *sliceflow.Value) bool {
	return v.Func.GuardedBy(v.At, func(g sliceflow.Guard) bool {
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
	refill := first(v.Successors(false), isAppend)
	switch {
	case d.Kind == dropsAll && v.Call != nil && slices.ContainsFunc(v.Successors(false), func(result *sliceflow.Value) bool { return result.Call == v.Call && !result.Length().Is(0) }):
		d.Kind, d.Counted = filters, false // the helper puts some back
	case refill == nil:
		if slices.ContainsFunc(v.X.Relatives(), func(r *sliceflow.Value) bool {
			return slices.ContainsFunc(r.Ops, func(op *sliceflow.Op) bool { return op.Kind == sliceflow.OpEdit && op.Before(v.At) })
		}) {
			d.Kind = shifts
		}
	case refill.X == v && refill.Y.Whole() == v.Whole() || refill.AppendOp().Shifted:
		d.Kind, d.Shift, d.Count = shifts, refill, v.X.Length().Minus(refill.Length())
		d.Counted = refill.Call == nil
		// An element that is deleted and appended again has only moved.
		if slices.ContainsFunc(refill.Successors(false), func(next *sliceflow.Value) bool {
			return next.At.Block == refill.At.Block && next.Length().Minus(v.X.Length()).AtLeast(0)
		}) {
			return false
		}
	case d.Kind == dropsAll:
		d.Kind, d.Counted = refills, false
		if slices.ContainsFunc(refill.AppendOp().Elements(), func(e *sliceflow.Value) bool { return isElementOf(e, v.Whole()) }) {
			d.Kind = filters
		}
	case refill.X == v && refill.At.Block == v.At.Block:
		return d.rewinds(refill) // or else an insert, or a replacement of the last
	}
	return !d.Count.AtMost(0)
}

// rewinds reports whether a cut goes back to a position that is kept or given,
// and new elements take the place of all that followed, as in a history or log.
func (d *drop) rewinds(refill *sliceflow.Value) bool {
	return d.Cut.Hi.IsSetting() && (refill.Y.Length().IsFixed() || refill.Y.Whole().Kind == sliceflow.Param) &&
		!slices.ContainsFunc(refill.Derived, isAppend)
}

func isAppend(v *sliceflow.Value) bool { return v.Kind == sliceflow.Append }

// first returns the first value that passes a test, or nil.
func first(values []*sliceflow.Value, test func(*sliceflow.Value) bool) *sliceflow.Value {
	if i := slices.IndexFunc(values, test); i >= 0 {
		return values[i]
	}
	return nil
}

func isElementOf(v *sliceflow.Value, list *sliceflow.Value) bool {
	for v.Kind == sliceflow.Snapshot && len(v.X.Stores()) == 1 {
		v = v.X.Stores()[0].Y
	}
	return (v.Kind == sliceflow.Load || v.Kind == sliceflow.Snapshot) && v.X.Kind == sliceflow.ElemAddr && v.X.X.Whole() == list
}

// A clearing sets elements of a view to zero, or may.
type clearing struct {
	op *sliceflow.Op
	// index is that of the element, if it sets just one, and through the view itself; else nil.
	index *sliceflow.Value
}

// clearings returns the operations that may clear slots of v's array.
func clearings(v *sliceflow.Value) (list []clearing) {
	for _, r := range v.Relatives() {
		for _, op := range r.Ops {
			if op.X == r && !r.Length().Is(0) && (op.Kind == sliceflow.OpFill || op.Kind == sliceflow.OpSet && op.Call != nil) {
				list = append(list, clearing{op: op})
			}
		}
		for elem := range r.Parts() {
			for _, op := range zeroings(elem) {
				c := clearing{op: op}
				if r == v {
					c.index = elem.Y
				}
				list = append(list, c)
			}
		}
	}
	return list
}

// zeroings returns the stores of a zero value to an address, or to a pointer in one of its
// fields. A field or package variable may be there to hold the zero value.
func zeroings(v *sliceflow.Value) (ops []*sliceflow.Op) {
	for _, op := range v.Stores() {
		y := op.Y
		if y.Kind == sliceflow.Zero || y.Kind == sliceflow.Snapshot && y.X.IsLocal() && y.X.Stores() == nil && !y.X.IsPartlyStored() ||
			y.Kind == sliceflow.Load && y.Var != nil && !y.X.IsEntry() {
			ops = append(ops, op)
		}
	}
	for field := range v.Parts() {
		if typeview.HasPointers(typeview.Pointee(field.Type)) {
			ops = append(ops, zeroings(field)...)
		}
	}
	return ops
}

// isCleared reports whether the dropped slots, which start at from, may be cleared.
func (d *drop) isCleared(from sliceflow.Amount) bool {
	cut, f := d.Cut, d.Cut.Func
	for _, c := range clearings(cut.X) {
		switch l := c.op.Block.Loop; {
		case !f.Reaches(c.op.Point, cut.At) && !f.Reaches(cut.At, c.op.Point):
			continue
		case c.index == nil || !d.Counted:
			return true
		case l != nil && !l.Contains(cut.At.Block):
			return true // a loop of its own
		case c.index.Amount().Equals(from) && (d.Count.IsFixed() || d.Kind != dropsFront):
			return true
		}
		d.Missed = c.op
	}
	return false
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
