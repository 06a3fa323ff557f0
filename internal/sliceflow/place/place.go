// Package place is the table of what a package does to the arrays that its
// fields and variables hold. A view that escapes from a place comes to harm
// only if one of these writes can hit it.
package place

import (
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/sliceflow"
)

// A Place has one write of each kind to a field or package variable, or nil where there is none.
type Place struct {
	// Extend appends to it and stores the result back. It is one that the API makes, if there is such.
	Extend *sliceflow.Op
	// Edit moves its elements within their array.
	Edit *sliceflow.Op
	// Rewind stores back its front, so that the next append lands on what was behind.
	Rewind *sliceflow.Op
	// Empties says that Rewind leaves nothing, as a reset does.
	Empties bool
}

// Of returns the place of a field or package variable, which may be nil.
func Of(u *sliceflow.Unit, v *types.Var) Place {
	table := sliceflow.StateOf[map[*types.Var]Place](&u.Memo)
	p, ok := (*table)[v]
	if ok || v == nil {
		return p
	}
	const mostStores = 64
	stores, seen := u.StoresTo(v), map[*sliceflow.Value]bool{}
	for _, store := range stores[:min(len(stores), mostStores)] {
		p.add(store, seen)
	}
	if p.Extend == nil {
		p.Rewind = nil
	}
	if *table == nil {
		*table = map[*types.Var]Place{}
	}
	(*table)[v] = p
	return p
}

func (p *Place) add(store *sliceflow.Op, seen map[*sliceflow.Value]bool) {
	if store.X.IsLocal() || store.Func.IsInitialiser() {
		return // there are no readers yet
	}
	if store.Extends() && (p.Extend == nil || store.Func.IsAPI() && !p.Extend.Func.IsAPI()) {
		p.Extend = store
	}
	for _, v := range store.Y.MadeOf() {
		if seen[v] || !v.IsCut() || v.Lo != nil || !v.X.ComesFrom(store.X) {
			continue
		}
		seen[v] = true
		if edit := editOf(v); edit != nil && p.Edit == nil {
			p.Edit = edit
		} else if edit == nil && p.Rewind == nil && v.Max == nil && v.X.Kind != sliceflow.Append {
			p.Rewind, p.Empties = store, v.Length().Is(0)
		}
	}
}

// editOf returns the write that moves elements before a cut, or into the room behind it, or nil.
func editOf(cut *sliceflow.Value) *sliceflow.Op {
	views := slices.Concat([]*sliceflow.Value{cut.X}, cut.Derived, cut.X.Derived, cut.Successors(false))
	const mostViews = 16
	for _, v := range views[:min(len(views), mostViews)] {
		for _, op := range v.Ops {
			if op.X == v && op.Kind <= sliceflow.OpEdit && op.Rearranges() {
				return op
			}
		}
	}
	return nil
}
