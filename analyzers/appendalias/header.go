package appendalias

import (
	"fmt"
	"strings"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/locks"
)

// This file finds a slice header that is copied here, and written through elsewhere.

// copiedHeaders reports a new object that starts with its parent's slice in a
// field that an exported method appends to. Two children then share their spare capacity.
func (c *checker) copiedHeaders() {
	if c.fn.InTest || !c.fn.IsAPI() {
		return
	}
	for _, share := range c.fn.Shares() {
		root := share.From
		field := c.fn.FieldOf(share.To)
		if field == nil || strings.Contains(share.To.Path, "[") || !root.IsHeld() || root.Owner()&sliceflow.Lasting == 0 || c.fn.Releases(root, c.fn.Entry()) {
			continue
		}
		grower := c.mutator(c.fn.Pkg.StoresTo(field))
		spare := root.Spare()
		if grower == nil || spare.Room < sliceflow.MaybeRoom {
			continue
		}
		name := root.Text()
		f := c.draftFor(root, finding.Warning)
		f.Rule, f.Advice = "copied-header", "clip or clone "+name+" in the copy"
		f.Summary = fmt.Sprintf("the result of %s shares the array of %s, and %s appends to it: two copies overwrite each other's elements",
			c.fn.Name(), name, grower.Func.Name())
		c.explainRoom(&f, name, spare)
		c.Evidence(&f, grower.Pos(), "%s is appended to here", grower.X.Text())
		c.add(root, copyPos(c.fn, root), f, nil)
		return
	}
}

// mutator returns a store by which the API extends a field of an object that it is given.
func (c *checker) mutator(stores []*sliceflow.Op) *sliceflow.Op {
	for _, store := range stores {
		if store.X.Object().Kind == sliceflow.Param && store.Func.IsAPI() && store.Extends() {
			return store
		}
	}
	return nil
}

// staleSnapshot reports a slice that is taken under a lock and ranged over
// after it, while another function edits the same array in place.
func (c *checker) staleSnapshot(read *sliceflow.Op) {
	v := read.X
	if !isRange(read) || v.Kind != sliceflow.Load || v.Var == nil {
		return
	}
	taken, ok := read.TakenAt()
	object := v.X.Object()
	if !ok || locks.LockOn(c.fn, object, taken) == locks.Unlocked || locks.LockOn(c.fn, object, read.Point) != locks.Unlocked || c.fn.Releases(v, taken) {
		return
	}
	edit := c.editor(v)
	if edit == nil {
		return
	}
	name := v.Text()
	f := c.draftFor(v, finding.Warning)
	f.Rule, f.Advice = "stale-snapshot", "clone it under the lock"
	f.Summary = fmt.Sprintf("%s is taken under a lock but ranged over after it, while %s rearranges the same array in place", name, edit.Func.Name())
	c.Evidence(&f, edit.Pos(), "%s is edited in place here", name)
	c.Evidence(&f, c.fn.LoopPos(read.Block.Loop), "this loop holds no lock")
	c.add(v, read.TakenPos(), f, nil)
}

// editor returns an in-place edit of the field or variable that v is read from.
func (c *checker) editor(v *sliceflow.Value) *sliceflow.Op {
	for _, store := range c.fn.Pkg.StoresTo(v.Var) {
		for _, op := range store.Func.Ops {
			if (op.Kind == sliceflow.OpEdit || op.Kind == sliceflow.OpAppend) && op.Rearranges() && op.X.ComesFrom(store.X) {
				return op
			}
		}
	}
	return nil
}
