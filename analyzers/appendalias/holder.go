package appendalias

import (
	"go/token"
	"slices"

	"github.com/listlint/listlint/internal/sliceflow"
)

// This file answers questions about the places that hold a written slice.

// isElement reports whether v is a view of an element of a slice or map, or lies in one.
func isElement(v *sliceflow.Value) bool {
	for source := v.Source(); v != source; v = v.X {
		if v.Kind == sliceflow.ElemAddr {
			return true
		}
	}
	return false
}

// mayBeElement reports whether v is made from something that IsElement.
func mayBeElement(v *sliceflow.Value) bool { return v.MadeFrom(isElement) }

// writesBack reports whether the outcome of a write replaces the slice that it
// was made from, in the place that others get that slice from.
func writesBack(w *sliceflow.Op, held *sliceflow.Value) bool {
	f := w.Func
	outside := func(addr *sliceflow.Value) bool { return addr.Object().Whole().Owner() != sliceflow.Local }
	if f.Releases(held, w.Point) || w.Managed && !slices.ContainsFunc(w.Homes(), func(addr *sliceflow.Value) bool { return !outside(addr) }) {
		return true
	}
	if refetches(w) {
		return true
	}
	// The base may be named as any element of a container that the function also makes.
	return held.Kind == sliceflow.Load && held.X.IsEntry() && slices.ContainsFunc(w.X.MadeOf(), func(v *sliceflow.Value) bool {
		return v != held && v.Kind == sliceflow.Load && outside(v.X) && f.Releases(v, w.Point)
	})
}

// refetches reports whether an append goes back to the field that it came from,
// through a second call of one accessor, as in get().list = append(get().list, x).
func refetches(w *sliceflow.Op) bool {
	from := w.X.Address()
	if from == nil || from.Var == nil || w.Result == nil || from.Object().Call == nil || from.Object().Call.Callee == nil {
		return false
	}
	first := from.Object().Call
	return slices.ContainsFunc(w.Result.Ops, func(store *sliceflow.Op) bool {
		if store.Kind != sliceflow.OpStore || store.X.Var != from.Var {
			return false
		}
		second := store.X.Object().Call
		return second != nil && second.Callee == first.Callee && slices.Equal(second.Args, first.Args)
	})
}

// isEmptyAt reports whether a test shows v to be empty or nil in a block.
func isEmptyAt(v *sliceflow.Value, p sliceflow.Point) bool {
	for g := range v.Func.Guards(p.Block) {
		if c := g.Cond; g.Is && c.Kind == sliceflow.Arith && c.Token == token.EQL && (c.X.Kind == sliceflow.Len && c.X.X == v && c.Y.Amount().Is(0) || c.X == v && c.Y.Kind == sliceflow.Zero) {
			return true
		}
	}
	return false
}

// copyPos returns where f copies a held slice's header, alone or with the struct around it.
func copyPos(f *sliceflow.Func, held *sliceflow.Value) token.Pos {
	for _, op := range f.Ops {
		if op.Kind == sliceflow.OpStore && op.Pos().IsValid() && (op.Y == held || sliceflow.IsStruct(op.Y.Type) && op.Y.Source() == held.Source()) {
			return op.Pos()
		}
	}
	return f.Pos
}
