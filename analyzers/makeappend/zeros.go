package makeappend

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file follows the zero elements that make puts in a slice.

// madeWithLength returns the calls of make, in v's function, whose elements v may start with.
func madeWithLength(v *sliceflow.Value) (makes []*sliceflow.Value) {
	for _, b := range v.Bases() {
		if b.Root.Kind == sliceflow.Make && b.Root.Origin == sliceflow.Zeroed && !b.Cut && !b.Skips && !b.Extended {
			makes = append(makes, b.Root)
		}
	}
	return makes
}

// zeroUses is what a function does with the zeros of a Make.
type zeroUses struct {
	Filled  bool // something may store to them
	Skipped bool // a view is cut that leaves them out, or ends among them
	Read    bool // they are read before anything is appended
	Appends []*sliceflow.Op
}

// InLoop reports whether an append repeats while the made slice lasts.
func (u zeroUses) InLoop(made *sliceflow.Value) bool {
	return slices.ContainsFunc(u.Appends, func(op *sliceflow.Op) bool {
		return op.Func != made.Func || op.Call != nil && op.Call.Mode == sliceflow.Callback || op.Block.Loop != nil && !op.Block.Loop.Contains(made.At.Block)
	})
}

// usesOfZeros returns what becomes of the elements of a Make.
func usesOfZeros(v *sliceflow.Value) (u zeroUses) {
	f := v.Func
	views := []*sliceflow.Value{v}
	add := func(view *sliceflow.Value) {
		if !slices.Contains(views, view) {
			views = append(views, view)
		}
	}
	for i := 0; i < len(views) && !u.Filled && !u.Skipped; i++ {
		view := views[i]
		u.Filled = i > sliceflow.MostForms || slices.ContainsFunc(view.Dependents(), isGivenAway)
		for _, d := range view.Derived {
			if d.Kind == sliceflow.Append {
				u.Appends = append(u.Appends, d.AppendOp())
			}
			u.Skipped = u.Skipped || d.Kind == sliceflow.Slice && (d.Lo != nil || d.IsCut())
			add(d)
		}
		for _, op := range view.Ops {
			switch {
			case op.X == view && (op.Kind == sliceflow.OpFill || op.Kind == sliceflow.OpEdit || op.Kind == sliceflow.OpSet && !op.Moves):
				u.Filled = true
			case op.Kind == sliceflow.OpCall:
				// Code that we cannot see may write a header into bytes, and anything into zeros alone.
				u.Filled = u.Filled || !extends(op.Call, view) && (view == v && v.Kind == sliceflow.Make || op.Call.Summary == nil && (typeview.IsByteSlice(v.Type) || view == v) && mayFill(op.Call, view))
			case op.Kind == sliceflow.OpRead && view == v:
				u.Read = true
			case op.Kind == sliceflow.OpStore && op.X.Kind == sliceflow.ElemAddr && op.Y == view:
				// It comes back as any element of the container.
				for part := range op.X.X.Parts() {
					if part != op.X && part.Kind == sliceflow.ElemAddr && f.Options(f.Initial(part)) != nil {
						add(f.Initial(part))
					}
				}
			}
		}
	}
	// A callee may fill a field that has nothing in it yet but the zeros.
	for fate := range f.Follow(v) {
		if fate.Holder != nil && !fate.Holder.X.IsVariable() && fate.Kind == sliceflow.IsPassed && v.Kind == sliceflow.Make && !slices.ContainsFunc(u.Appends, func(op *sliceflow.Op) bool { return op.Call == fate.Op.Call }) {
			u.Filled = u.Filled || typeview.IsByteSlice(v.Type) || fate.Holder.Y == v && !hasPureSummary(fate.Op.Call)
		}
	}
	return u
}

// usesOfZerosIn returns what the whole package does with the elements of a
// field or package variable, wherever it reads that.
func usesOfZerosIn(u *sliceflow.Unit, variable *types.Var) (all zeroUses) {
	for _, f := range u.Funcs {
		for _, v := range f.Loads() {
			if v.Var == variable {
				uses := usesOfZeros(v)
				all.Filled = all.Filled || uses.Filled || slices.ContainsFunc(v.X.Ops, func(op *sliceflow.Op) bool { return op.Kind != sliceflow.OpStore })
				all.Skipped = all.Skipped || uses.Skipped
				all.Appends = append(all.Appends, uses.Appends...)
			}
		}
	}
	return all
}

func hasPureSummary(c *sliceflow.Call) bool { return c.Summary != nil && c.Summary.Pure }

// extends reports whether the callee appends to v, or leaves it alone.
func extends(c *sliceflow.Call, v *sliceflow.Value) bool {
	return hasPureSummary(c) || slices.ContainsFunc(v.Derived, func(d *sliceflow.Value) bool { return d.Kind == sliceflow.Append && d.Call == c })
}

// mayFill reports whether v is passed as a slice, and not as an operand to print.
func mayFill(c *sliceflow.Call, v *sliceflow.Value) bool {
	t := c.PassedAs(v)
	return t == nil || typeview.IsSlice(t)
}

// isGivenAway reports whether the address of an element, or of a part of it, is
// used for more than reading.
func isGivenAway(v *sliceflow.Value) bool {
	if v.Kind != sliceflow.ElemAddr && v.Kind != sliceflow.FieldAddr {
		return false
	}
	return slices.ContainsFunc(v.Ops, func(op *sliceflow.Op) bool { return op.Kind != sliceflow.OpStore || op.Y == v }) ||
		slices.ContainsFunc(v.Derived, func(d *sliceflow.Value) bool { return d.Kind != sliceflow.Snapshot }) ||
		slices.ContainsFunc(v.Dependents(), isGivenAway) || v.Kind == sliceflow.ElemAddr && isArrayWritten(v)
}

// isArrayWritten reports whether an element that is itself an array is stored to.
func isArrayWritten(v *sliceflow.Value) bool {
	_, array := typeview.ArrayLen(v.Type)
	_, addressed := v.SSA.(*ssa.IndexAddr)
	return array && addressed
}

// appended returns how many elements some appends add while a slice lasts, and
// whether that is exact. If it is not, the sum still has the values that it depends on.
func appended(f *sliceflow.Func, appends []*sliceflow.Op, made *sliceflow.Value) (total sliceflow.Amount, exact bool) {
	exact = true
	for _, op := range appends {
		if op.Func != f || op.Call != nil && op.Call.Mode == sliceflow.Callback {
			return sliceflow.Amount{}, false
		}
		count := op.Y.Length()
		b := op.Block
		for l := b.Loop; l != nil && !l.Contains(made.At.Block); b, l = l.Header, l.Parent {
			var known bool
			count, known = timesTurns(f, count, l)
			exact = exact && known && loops.EveryTurn(l, b)
		}
		total = total.Plus(count)
		// Appends in different branches do not add up.
		exact = exact && (op == appends[0] || appends[0].Block.Dominates(b) || appends[0].Block.Loop != nil)
	}
	return total, exact
}

func timesTurns(f *sliceflow.Func, count sliceflow.Amount, l *ssaview.Loop) (sliceflow.Amount, bool) {
	trips := loops.TripsOf(f, l)
	if trips.Kind < loops.BoundedTrips {
		return count, false
	}
	if k, ok := count.Constant(); ok {
		return trips.Span.Times(k), trips.Kind == loops.ExactTrips && trips.Step == 1 && trips.Stride == nil && !trips.Runes
	}
	return trips.Span.Plus(count), false
}
