package appendalias

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/locks"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/sliceflow/overlap"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file finds buffers that are reused while an earlier result is held.

// scratch reports a lasting buffer whose contents outlive the call that wrote
// them, or that readers write to side by side.
func (c *checker) scratch(w *sliceflow.Op, root *sliceflow.Value) bool {
	name := root.Text()
	f := c.draft(w, finding.Warning)
	if lock := sharedLock(w, root); lock != nil {
		f.Rule, f.Advice = "scratch-unlocked", "use a local buffer"
		f.Summary = fmt.Sprintf("%s writes to the scratch space %s without an exclusive lock: concurrent calls overwrite each other", c.describe(w), name)
		c.Evidence(&f, lock.Pos(), "%s takes a read lock here, so its calls may overlap", c.fn.Name())
	} else if fate := keptElsewhere(w, root); fate != nil && !w.Managed && !isElement(root) {
		f.Rule, f.Advice = "scratch-kept", "clone what is kept"
		f.Summary = fmt.Sprintf("%s reuses the scratch space %s, and the result is kept: the next call overwrites it", c.describe(w), name)
		c.explainFate(&f, "the result", *fate, "")
	} else {
		return false
	}
	c.explainCause(&f, w)
	c.blame(w, f)
	c.add(root, w.Pos(), f, nil)
	return true
}

// sharedLock returns the read lock of a buffer's own object, if a write is made under no stronger one.
func sharedLock(w *sliceflow.Op, buffer *sliceflow.Value) *sliceflow.Call {
	lock := locks.ReadLock(w.Func)
	if lock == nil || w.Calls > 1 || locks.LockAt(w.Func, w.Point) == locks.Exclusively || !inOneObject(lock.Arg(0), buffer) {
		return nil
	}
	return lock
}

// inOneObject reports whether a mutex and a buffer are fields of one struct.
func inOneObject(mutex, buffer *sliceflow.Value) bool {
	return mutex != nil && mutex.Object() == cmp.Or(buffer.Address(), buffer).Object()
}

// keptElsewhere returns the list or channel that a write's result joins.
func keptElsewhere(w *sliceflow.Op, root *sliceflow.Value) *sliceflow.Fate {
	for fate := range w.Func.Follow(w.Result) {
		if isGathered(fate) && isHeldApart(w, fate.Holder) && root.Source().Owner()&sliceflow.Local == 0 {
			return &fate
		}
	}
	return nil
}

// isHeldApart reports whether a write's result is stored outside the buffer's
// object, which may well keep its own small buffer in a field.
func isHeldApart(w, holder *sliceflow.Op) bool {
	if holder == nil {
		return true
	}
	asElement := holder.X.Kind == sliceflow.ElemAddr && holder.Y.Whole() == w.Result
	return asElement || holder.Call == nil && holder.X.Owner() == sliceflow.Local
}

// isGathered reports whether a fate keeps a value beside those of earlier calls.
func isGathered(fate sliceflow.Fate) bool {
	switch fate.Kind {
	case sliceflow.IsStored:
		return fate.Listed
	case sliceflow.IsKept:
		return fate.Op.Keeper == sliceflow.ByChannel || fate.Op.Keeper == sliceflow.ByGoroutine
	}
	return false
}

// refilled reports a loop that fills one buffer on every turn, and gathers
// views of it as if each turn had its own.
func (c *checker) refilled(w *sliceflow.Op) {
	whole := w.X.Whole()
	if c.Blamed[w.Cause] || !refillsEachTurn(w) {
		return
	}
	for _, o := range overlap.Of(c.fn, w) {
		if !startsFixed(o.Victim) || w.Kind == sliceflow.OpSet && o.Victim != whole {
			continue
		}
		for fate := range c.fn.FollowPast(o.Victim, o.Damage) {
			keep := keptEachTurn(w, o, fate)
			if keep == nil {
				continue
			}
			name := o.Victim.Text()
			f := c.draft(w, finding.Error)
			f.Rule, f.Advice = "buffer-refilled", "clone what is kept"
			f.Summary = fmt.Sprintf("%s is kept on each turn, but shares one array that %s overwrites on the next", name, c.describe(w))
			c.Evidence(&f, w.Pos(), "the array is overwritten here")
			c.explainFate(&f, name, fate, ", after the overwrite")
			c.blame(w, f)
			c.add(whole, keep.Pos(), f, nil)
			return
		}
	}
}

// refillsEachTurn reports whether a loop writes new data to the same stretch of one array.
func refillsEachTurn(w *sliceflow.Op) bool {
	l, whole := w.Block.Loop, w.X.Whole()
	if l == nil || w.Moves {
		return false
	}
	newEachTurn := w.Kind == sliceflow.OpFill && l.Contains(whole.At.Block)
	neverStored := w.Kind == sliceflow.OpSet && !whole.IsStored()
	return !newEachTurn && !neverStored && startsFixed(w.X)
}

// keptEachTurn returns the store or send that gathers a victim between one write and the next, or nil.
func keptEachTurn(w *sliceflow.Op, o overlap.Overlap, fate sliceflow.Fate) *sliceflow.Op {
	keep := fate.Holder
	if fate.Kind == sliceflow.IsKept && keep == nil {
		keep = fate.Op
	}
	gathered := fate.Listed || fate.Kind == sliceflow.IsKept && fate.Op.Keeper == sliceflow.ByChannel
	if !gathered || keep == nil {
		return nil
	}
	alternate := w.Func.Reaches(w.Point, keep.Point, o.Anchor.At) && w.Func.Reaches(keep.Point, w.Point, o.Anchor.At)
	if !alternate || keepsOnlyLast(keep) || setsAnotherEachTurn(w, keep.Block.Loop) {
		return nil
	}
	return keep
}

// keepsOnlyLast reports whether a callee stores to a field, and not to an element.
func keepsOnlyLast(keep *sliceflow.Op) bool {
	byCallee := keep.Kind == sliceflow.OpStore && keep.Call != nil
	return byCallee && (keep.X.Kind != sliceflow.ElemAddr || sliceflow.ElemType(keep.X.X.Type) == nil)
}

// setsAnotherEachTurn reports whether each turn of a loop fills another element of the one array.
func setsAnotherEachTurn(w *sliceflow.Op, l *ssaview.Loop) bool {
	return w.Kind == sliceflow.OpSet && w.Y != nil && l != nil && loops.CountsTurns(w.Y, l)
}

// pooled reports a view of a buffer that outlives the buffer's return to its pool.
func (c *checker) pooled(put *sliceflow.Op) {
	if put.Keeper != sliceflow.ByPool || put.Y.Source().Kind != sliceflow.Pooled && mayBeElement(put.Y) {
		return
	}
	for _, view := range c.fn.ViewsIn(put.Y, put.Point) {
		for _, base := range view.Bases() {
			if base.Root.Kind == sliceflow.Zero {
				continue
			}
			for fate := range c.fn.Follow(base.Root) {
				if c.outlivesPut(put, base.Root, fate) {
					name := put.Y.Text()
					f := c.draftFor(view, finding.Warning)
					f.Rule, f.Advice = "pooled", "return a clone"
					f.Summary = fmt.Sprintf("%s outlives the return of %s to its pool: the next Get overwrites it", fate.Carrier.Text(), name)
					c.Evidence(&f, put.Pos(), "%s goes back to the pool here", name)
					c.add(put.Y, fate.Op.Pos(), f, nil)
					return
				}
			}
		}
	}
}

func (c *checker) outlivesPut(put *sliceflow.Op, root *sliceflow.Value, fate sliceflow.Fate) bool {
	if holder := fate.Holder; holder != nil {
		inPooled := holder.X.Source() == put.Y.Source() || holder.X.Object() == put.Y
		if inPooled || !c.fn.Reaches(holder.Point, put.Point, root.At) && !c.fn.Reaches(put.Point, holder.Point, root.At) {
			return false // the pooled object holds it, or no path has both the store and the Put
		}
	}
	switch {
	case fate.Carrier == put.Y:
		return false
	case fate.Kind == sliceflow.IsReturned:
		return c.fn.Reaches(put.Point, fate.Op.Point, root.At) && !c.fn.Exclusive(put.Block, fate.Op.Block) && !isReplacedAfter(put, fate.Carrier)
	case fate.Kind <= sliceflow.IsPassed:
		late := put.Dominates(fate.Op.Point) && fate.Carrier.At.Before(put.Point) && (fate.Op.Call == nil || fate.Op.Call.Mode != sliceflow.Deferred)
		return late && fate.Holder == nil && put.Call != fate.Op.Call
	case fate.Kind == sliceflow.IsStored || isGathered(fate):
		return fate.Op.Dominates(put.Point) && fate.Op.Call == nil
	}
	return false
}

// isReplacedAfter reports whether a view is of another array on every path from a Put.
func isReplacedAfter(put *sliceflow.Op, view *sliceflow.Value) bool {
	merged := view.Whole()
	if merged.Kind != sliceflow.Phi || !put.Before(merged.At) {
		return false
	}
	for i, arg := range merged.Args {
		if put.Func.Reaches(put.Point, sliceflow.End(merged.At.Block.Preds[i])) && arg.IsMadeFrom(put.Y) && !isReplacedAfter(put, arg) {
			return false
		}
	}
	return !slices.ContainsFunc(merged.Args, func(arg *sliceflow.Value) bool { return arg.Owner()&sliceflow.Pool != 0 && !arg.IsMadeFrom(put.Y) })
}
