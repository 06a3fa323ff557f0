package makeappend

import (
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/typeview"
)

// This file follows the zero elements that make puts in a slice.

// zeroUses is what a function does with the zeros of a Make.
type zeroUses struct {
	Meant   bool // something may store to them, or a view is cut that leaves them out or ends among them
	Read    bool // they are read before anything is appended
	Appends []*sliceflow.Op
}

// InLoop reports whether an append repeats while the made slice lasts.
func (u zeroUses) InLoop(made *sliceflow.Value) bool {
	return slices.ContainsFunc(u.Appends, func(op *sliceflow.Op) bool {
		return isUncounted(op, made) || op.Block.Loop != nil && !op.Block.Loop.Contains(made.At.Block)
	})
}

// isUncounted reports whether the function of a make does not show how often an append runs.
func isUncounted(op *sliceflow.Op, made *sliceflow.Value) bool {
	return op.Func != made.Func || op.Call != nil && op.Call.Mode == sliceflow.Callback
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
	for i := 0; i < len(views) && !u.Meant; i++ {
		view := views[i]
		u.Meant = i > sliceflow.MostForms || slices.ContainsFunc(view.Dependents(), isGivenAway)
		for _, d := range view.Derived {
			if d.Kind == sliceflow.Append {
				u.Appends = append(u.Appends, d.AppendOp())
			}
			u.Meant = u.Meant || d.Lo != nil || d.IsCut()
			add(d)
		}
		for _, op := range view.Ops {
			switch {
			case op.X == view && (op.Kind == sliceflow.OpFill || op.Kind == sliceflow.OpEdit || op.Kind == sliceflow.OpSet && !op.Moves):
				u.Meant = true
			case op.Kind == sliceflow.OpCall:
				// Code that we cannot see may write a header into bytes, and anything into zeros alone.
				u.Meant = u.Meant || !extends(op.Call, view) && (view == v && v.Kind == sliceflow.Make || op.Call.Summary == nil && (typeview.IsByteSlice(v.Type) || view == v) && mayFill(op.Call, view))
			case op.Kind == sliceflow.OpRead && view == v:
				u.Read = true
			case op.Kind == sliceflow.OpStore && op.X.Kind == sliceflow.ElemAddr && op.Y == view:
				// It comes back as any element of the container.
				for part := range op.X.X.Parts() {
					if part.Kind == sliceflow.ElemAddr && f.Options(f.Initial(part)) != nil {
						add(f.Initial(part))
					}
				}
			}
		}
	}
	// A callee may fill a field that has nothing in it yet but the zeros.
	for fate := range f.Follow(v) {
		if fate.Holder != nil && !fate.Holder.X.IsVariable() && fate.Kind == sliceflow.IsPassed && v.Kind == sliceflow.Make && !slices.ContainsFunc(u.Appends, func(op *sliceflow.Op) bool { return op.Call == fate.Op.Call }) {
			u.Meant = u.Meant || typeview.IsByteSlice(v.Type) || fate.Holder.Y == v && !hasPureSummary(fate.Op.Call)
		}
	}
	return u
}

// usesOfZerosIn returns what the whole package does with the elements of a
// field or package variable, wherever it reads that.
func usesOfZerosIn(u *sliceflow.Unit, variable *types.Var) (all zeroUses) {
	isAddress := func(v *sliceflow.Value) bool { return v != nil && v.Var == variable && v.Kind != sliceflow.Load }
	for _, f := range u.Funcs {
		all.Meant = all.Meant || slices.ContainsFunc(f.Calls, func(c *sliceflow.Call) bool { return slices.ContainsFunc(c.Args, isAddress) })
		for _, v := range f.Loads() {
			if v.Var == variable {
				uses := usesOfZeros(v)
				all.Meant = all.Meant || uses.Meant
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
		slices.ContainsFunc(v.Dependents(), isGivenAway)
}

// appended returns how many elements some appends add while a slice lasts, and
// whether that is exact. If it is not, the sum still has the values that it depends on.
func appended(made *sliceflow.Value, appends []*sliceflow.Op) (total sliceflow.Amount, exact bool) {
	exact = true
	for _, op := range appends {
		if isUncounted(op, made) {
			return sliceflow.Amount{}, false
		}
		count, b := op.Y.Length(), op.Block
		for l := b.Loop; l != nil && !l.Contains(made.At.Block); b, l = l.Header, l.Parent {
			trips := loops.TripsOf(made.Func, l)
			each, fixed := count.Constant()
			if fixed {
				count = trips.Span.Times(each)
			} else {
				count = trips.Span.Plus(count)
			}
			exact = exact && fixed && trips.Kind == loops.ExactTrips && trips.Step == 1 && trips.Stride == nil && !trips.Runes && loops.EveryTurn(l, b)
		}
		total = total.Plus(count)
		// Appends in different branches do not add up.
		exact = exact && (appends[0].Block.Dominates(b) || appends[0].Block.Loop != nil)
	}
	return total, exact
}
