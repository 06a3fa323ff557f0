package sliceflow

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/ssaview"
)

// This file follows the zero elements that make puts in a slice.

// MadeWithLength returns the calls of make, in v's function, whose elements v may start with.
func (v *Value) MadeWithLength() (makes []*Value) {
	for _, b := range v.Bases() {
		if b.Root.Kind == Make && b.Root.Origin == Zeroed && !b.Cut && !b.Skips && !b.Extended {
			makes = append(makes, b.Root)
		}
	}
	return makes
}

// ZeroUses is what a function does with the zeros of a Make.
type ZeroUses struct {
	Filled  bool // something may store to them
	Skipped bool // a view is cut that leaves them out, or ends among them
	Read    bool // they are read before anything is appended
	Appends []*Op
}

// InLoop reports whether an append repeats while the made slice lasts.
func (u ZeroUses) InLoop(made *Value) bool {
	return slices.ContainsFunc(u.Appends, func(op *Op) bool {
		return op.Func != made.Func || op.Call != nil && op.Call.Mode == Callback || op.Block.Loop != nil && !op.Block.Loop.Contains(made.At.Block)
	})
}

// UsesOfZeros returns what becomes of the elements of a Make.
func (v *Value) UsesOfZeros() (u ZeroUses) {
	f := v.Func
	views := []*Value{v}
	add := func(view *Value) {
		if !slices.Contains(views, view) {
			views = append(views, view)
		}
	}
	for i := 0; i < len(views) && !u.Filled && !u.Skipped; i++ {
		view := views[i]
		u.Filled = i > mostForms || slices.ContainsFunc(view.parts, (*Value).isGivenAway)
		for _, d := range view.Derived {
			if d.Kind == Append {
				u.Appends = append(u.Appends, d.AppendOp())
			}
			u.Skipped = u.Skipped || d.Kind == Slice && (d.Lo != nil || d.IsCut())
			add(d)
		}
		for _, op := range view.Ops {
			switch {
			case op.X == view && (op.Kind == OpFill || op.Kind == OpEdit || op.Kind == OpSet && !op.Moves):
				u.Filled = true
			case op.Kind == OpCall:
				// Code that we cannot see may write a header into bytes, and anything into zeros alone.
				u.Filled = u.Filled || !op.Call.extends(view) && (view == v && v.Kind == Make || op.Call.Summary == nil && (IsByteSlice(v.Type) || view == v) && op.Call.mayFill(view))
			case op.Kind == OpRead && view == v:
				u.Read = true
			case op.Kind == OpStore && op.X.Kind == ElemAddr && op.Y == view:
				// It comes back as any element of the container.
				for part := range op.X.X.Parts() {
					if part != op.X && part.Kind == ElemAddr && f.Options(f.initial(part)) != nil {
						add(f.initial(part))
					}
				}
			}
		}
	}
	// A callee may fill a field that has nothing in it yet but the zeros.
	for fate := range f.Follow(v) {
		if fate.Holder != nil && !fate.Holder.X.IsVariable() && fate.Kind == IsPassed && v.Kind == Make && !slices.ContainsFunc(u.Appends, func(op *Op) bool { return op.Call == fate.Op.Call }) {
			u.Filled = u.Filled || IsByteSlice(v.Type) || fate.Holder.Y == v && !fate.Op.Call.isPure()
		}
	}
	return u
}

// UsesOfZerosIn returns what the whole package does with the elements of a
// field or package variable, wherever it reads that.
func (u *Unit) UsesOfZerosIn(variable *types.Var) (all ZeroUses) {
	for _, f := range u.Funcs {
		for _, v := range f.loads {
			if v.Var == variable {
				uses := v.UsesOfZeros()
				all.Filled = all.Filled || uses.Filled || slices.ContainsFunc(v.X.Ops, func(op *Op) bool { return op.Kind != OpStore })
				all.Skipped = all.Skipped || uses.Skipped
				all.Appends = append(all.Appends, uses.Appends...)
			}
		}
	}
	return all
}

func (c *Call) isPure() bool { return c.Summary != nil && c.Summary.Pure }

// extends reports whether the callee appends to v, or leaves it alone.
func (c *Call) extends(v *Value) bool {
	return c.isPure() || slices.ContainsFunc(v.Derived, func(d *Value) bool { return d.Kind == Append && d.Call == c })
}

// mayFill reports whether v is passed as a slice, and not as an operand to print.
func (c *Call) mayFill(v *Value) bool {
	t := c.PassedAs(v)
	return t == nil || IsSlice(t)
}

// isGivenAway reports whether the address of an element, or of a part of it, is
// used for more than reading.
func (v *Value) isGivenAway() bool {
	if v.Kind != ElemAddr && v.Kind != FieldAddr {
		return false
	}
	return slices.ContainsFunc(v.Ops, func(op *Op) bool { return op.Kind != OpStore || op.Y == v }) ||
		slices.ContainsFunc(v.Derived, func(d *Value) bool { return d.Kind != Snapshot }) ||
		slices.ContainsFunc(v.parts, (*Value).isGivenAway) || v.Kind == ElemAddr && v.isArrayWritten()
}

// isArrayWritten reports whether an element that is itself an array is stored to.
func (v *Value) isArrayWritten() bool {
	_, array := arrayLen(v.Type)
	_, addressed := v.SSA.(*ssa.IndexAddr)
	return array && addressed
}

// Appended returns how many elements some appends add while a slice lasts, and
// whether that is exact. If it is not, the sum still has the values that it depends on.
func (f *Func) Appended(appends []*Op, made *Value) (total Amount, exact bool) {
	exact = true
	for _, op := range appends {
		if op.Func != f || op.Call != nil && op.Call.Mode == Callback {
			return Amount{}, false
		}
		count := op.Y.Length()
		b := op.Block
		for l := b.Loop; l != nil && !l.Contains(made.At.Block); b, l = l.Header, l.Parent {
			var known bool
			count, known = f.timesTurns(count, l)
			exact = exact && known && EveryTurn(l, b)
		}
		total = total.Plus(count)
		// Appends in different branches do not add up.
		exact = exact && (op == appends[0] || appends[0].Block.Dominates(b) || appends[0].Block.Loop != nil)
	}
	return total, exact
}

func (f *Func) timesTurns(count Amount, l *ssaview.Loop) (Amount, bool) {
	trips := f.Trips(l)
	if trips.Kind < BoundedTrips {
		return count, false
	}
	if k, ok := count.Constant(); ok {
		return trips.Span.Times(k), trips.Kind == ExactTrips && trips.Step == 1 && trips.Stride == nil && !trips.Runes
	}
	return trips.Span.Plus(count), false
}
