package appendalias

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
)

// This file finds pieces of one array that are appended to long after they were cut.

// carved reports a piece that is stored, with its neighbour as spare capacity,
// in a place that some function appends to.
func (c *checker) carved(store *sliceflow.Op) {
	piece := store.Y
	if piece.Kind != sliceflow.Slice || piece.Max != nil || !sliceflow.IsSlice(piece.Type) || piece.Call != nil || !piece.IsCut() {
		return
	}
	neighbour := c.neighbour(piece)
	if neighbour == nil || c.hasCause(piece.X) {
		return
	}
	sameField := func(op *sliceflow.Op) bool {
		return op.Kind == sliceflow.OpStore && op.X != store.X && op.X.Var == store.X.Var
	}
	if !isElement(store.X) && store.X.Owner() != sliceflow.Local && !slices.ContainsFunc(neighbour.Ops, sameField) {
		return // one object's cursor, not one piece of many
	}
	grower := c.grower(store.X)
	if grower == nil && !isMultimap(store, neighbour) {
		return
	}
	f := c.draftFor(piece, finding.Warning)
	f.Rule, f.Advice = "carved", "give the piece a capacity, as in s[i:j:j]"
	f.Summary = fmt.Sprintf("%s keeps the rest of %s as spare capacity: appending to %s overwrites the next piece", c.text(piece.Pos()), piece.X.Text(), store.X.Text())
	c.Evidence(&f, neighbour.Pos(), "the next piece is cut here")
	if grower != nil {
		c.Evidence(&f, grower.Pos(), "%s is appended to here", grower.X.Text())
	}
	c.add(piece, piece.Pos(), f, nil)
}

// neighbour returns a view of what follows a piece, if that is kept too.
func (c *checker) neighbour(piece *sliceflow.Value) *sliceflow.Value {
	if piece.Length().Is(0) && piece.Lo == nil {
		return nil
	}
	if piece.Lo != nil && !startsFixed(piece) {
		return piece // on the next turn
	}
	for _, other := range piece.X.Derived {
		if other.Kind != sliceflow.Slice || other == piece || !other.Offset().Minus(piece.Hi.Amount()).AtLeast(0) || c.fn.Exclusive(piece.At.Block, other.At.Block) {
			continue
		}
		for fate := range c.fn.Follow(other) {
			if fate.Kind >= sliceflow.IsReturned {
				return other
			}
		}
	}
	return nil
}

// isMultimap reports whether a piece and its neighbour become values of one map
// that others get. To add to such a map is to append to a value.
func isMultimap(store *sliceflow.Op, neighbour *sliceflow.Value) bool {
	m := store.X.X
	if store.X.Kind != sliceflow.ElemAddr || store.Y.Owner() != sliceflow.Local || store.Func.InTest {
		return false
	}
	if _, isMap := sliceflow.Core(m.Type).(*types.Map); !isMap || sliceflow.IsBytes(store.Y.Type) {
		return false
	}
	for fate := range store.Func.Follow(neighbour) {
		if fate.Kind >= sliceflow.IsReturned && fate.Holder != nil && fate.Holder.X.X == m {
			return true
		}
	}
	return false
}

// grower returns a store that extends what an address of this kind holds.
func (c *checker) grower(addr *sliceflow.Value) *sliceflow.Op {
	stores := c.fn.Pkg.ElementStores()
	if addr.Kind != sliceflow.ElemAddr {
		stores = c.fn.Pkg.StoresTo(addr.Var)
	}
	for _, store := range stores {
		if (addr.Kind != sliceflow.ElemAddr || c.sameContainer(addr.X, store.X.X)) && store.Extends() {
			return store
		}
	}
	return nil
}

// sameContainer reports whether two maps or slices are one, one field, or of one named type.
func (c *checker) sameContainer(a, b *sliceflow.Value) bool {
	if a == b || a.Var != nil && a.Var == b.Var {
		return true
	}
	for _, op := range a.Ops {
		if op.Kind == sliceflow.OpStore && op.X.Var != nil && op.X.Var == b.Var {
			return true
		}
	}
	_, named := types.Unalias(a.Type).(*types.Named)
	return named && b.Type != nil && types.Identical(a.Type, b.Type)
}

// piece reports an append to one of a list of pieces that were cut from one array.
func (c *checker) piece(w *sliceflow.Op, base sliceflow.Base) bool {
	if w.Kind != sliceflow.OpAppend || !base.Cut || !base.Skips || w.X.Kind != sliceflow.Load {
		return false
	}
	name := w.X.Text()
	f := c.draft(w, finding.Warning)
	f.Rule, f.Advice = "append-to-piece", "clip "+name
	f.Summary = fmt.Sprintf("%s overwrites the next piece of %s, which is %s's spare capacity", c.describe(w), base.Root.Text(), name)
	c.explainRoom(&f, name, w.X.Spare())
	c.explainCause(&f, w)
	c.blame(w, f)
	if writesBack(w, w.X) {
		c.add(base.Root, w.Pos(), f, nil) // clipped here, it would copy on every append
	} else {
		c.add(base.Root, w.Pos(), f, w)
	}
	return true
}
