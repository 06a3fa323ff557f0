package appendalias

import (
	"fmt"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/locks"
)

// lasting reports a write to the array of a field, package variable or
// captured variable that the function does not then update. The array is still
// its holder's, and the next call writes to the same place.
func (c *checker) lasting(w *sliceflow.Op, base sliceflow.Base) bool {
	root := base.Root
	switch {
	case !root.IsHeld() || root.Owner()&sliceflow.Lasting == 0:
		return false
	case root.IsAddress() || base.Emptied && !w.Rearranges():
		return c.scratch(w, root)
	case writesBack(w, root):
		return false
	}
	if isEmptyAt(w.X, w.Point) {
		c.Blamed[w] = true
		return true // an empty slice that is given a default is nil, in practice
	}
	use := outcome(w)
	if use.returned && callersDecide(c.fn, root) {
		return false
	}
	switch {
	case w.Rearranges():
		return c.editsHeld(w, root, use)
	case base.Cut:
		return false
	}
	spare := root.Spare()
	if spare.Room == sliceflow.NoRoom {
		return false
	}

	name, site := root.Text(), w
	if w.Inner && w.Cause != nil {
		name, site = w.Cause.X.Text(), w.Cause // the callee picks the base, and is the one to mend
	}
	f := c.draft(site, finding.Warning)
	f.Advice = "clip " + name
	c.explainRoom(&f, name, spare)
	f.Room = roomOf(w, name, spare)
	if use.kept != nil {
		f.Rule = "derived"
		f.Summary = fmt.Sprintf("%s may share %s's spare capacity, and the result is kept: the next call overwrites it", c.describe(site), name)
		c.explainFate(&f, "the result", *use.kept, "")
		f.Weak = c.onceOnly()
	} else {
		f.Rule = "shared-base"
		f.Summary = fmt.Sprintf("%s writes to %s's spare capacity: concurrent calls overwrite each other's elements", c.describe(site), name)
		f.Weak = c.notConcurrent(&f, w, root)
	}
	if f.Weak == "" && (!varies(w, root) || w.Cause != nil && !varies(w.Cause, w.Cause.X)) {
		f.Weak = "every call appends the same elements"
	}
	if site != w {
		c.Evidence(&f, w.Pos(), "%s is called here, and nothing puts the result back", site.Func.Name())
	} else {
		c.explainCause(&f, w)
	}
	c.blame(site, f)
	c.add(root, site.Pos(), f, site)
	return true
}

// racesItself reports a loop that starts goroutines which all append to one base.
func (c *checker) racesItself(w *sliceflow.Op) bool {
	loop := w.Block.Loop
	if w.Kind != sliceflow.OpAppend || w.Call == nil || w.Call.Mode != sliceflow.Started || w.Managed || w.Inner || loop == nil || loop.Contains(w.X.At.Block) {
		return false
	}
	spare := w.X.Spare()
	if spare.Room == sliceflow.NoRoom || w.Cause != nil && !varies(w.Cause, w.Cause.X) {
		return false
	}
	name := w.X.Text()
	f := c.draft(w, finding.Warning)
	f.Rule, f.Advice = "shared-base", "clip "+name
	f.Summary = fmt.Sprintf("every goroutine that this loop starts appends to %s's spare capacity: they overwrite each other's elements", name)
	c.explainRoom(&f, name, spare)
	f.Room = roomOf(w, name, spare)
	c.explainCause(&f, w)
	c.add(w.X, w.Pos(), f, w)
	return true
}

// A use is what becomes of the result of a write.
type use struct {
	kept     *sliceflow.Fate // it outlives the call
	returned bool
}

func outcome(w *sliceflow.Op) (u use) {
	for _, result := range w.Outcomes() {
		for fate := range w.Func.Follow(result) {
			if fate.Kind >= sliceflow.IsReturned && (fate.Kind != sliceflow.IsKept || isGathered(fate)) {
				u.returned = u.returned || fate.Kind == sliceflow.IsReturned
				if u.kept == nil {
					u.kept = &fate
				}
			}
		}
	}
	return u
}

// callersDecide reports whether every caller of fn is in sight, and knows the
// base. Each is then examined with the write as its own: it may put the result back.
func callersDecide(fn *sliceflow.Func, root *sliceflow.Value) bool {
	return !fn.Exported() && len(fn.Callers) > 0 && root.Owner()&(sliceflow.Caller|sliceflow.Enclosing) != 0
}

// defersToCaller reports whether a callee left its write for its caller to judge.
func defersToCaller(w *sliceflow.Op) bool {
	return !w.Managed && len(w.Call.Targets) > 0 && !w.Call.Targets[0].Exported() && w.Result != nil && w.Call.Yields(w.Result)
}

// onceOnly returns why a second call is not to be expected, or "".
func (c *checker) onceOnly() string {
	if runsOnce(c.fn) {
		return "it runs once"
	}
	if c.fn.InTest {
		return "it is in a test"
	}
	return ""
}

// notConcurrent returns why two calls are not to be expected at once, or else
// adds the evidence that they are.
func (c *checker) notConcurrent(f *finding.Finding, w *sliceflow.Op, root *sliceflow.Value) string {
	if locks.LockedAt(c.fn, w.Point) {
		return "a lock is held"
	}
	step, ok := concurrent(c.fn, root)
	if !ok {
		return "nothing shows that calls overlap"
	}
	c.Evidence(f, step.Pos, "%s", step.Text)
	return ""
}

// editsHeld reports an in-place edit that leaves its holder with a damaged slice.
func (c *checker) editsHeld(w *sliceflow.Op, root *sliceflow.Value, use use) bool {
	name := root.Text()
	f := c.draft(w, finding.Warning)
	f.Rule, f.Advice = "edit-held", "edit a clone"
	f.Summary = fmt.Sprintf("%s rearranges the array of %s, which keeps its old length: its elements are shifted, repeated or zeroed", c.describe(w), name)
	c.Evidence(&f, root.Pos(), "%s is read here, and never replaced", name)
	if use.kept != nil {
		c.explainFate(&f, "the result", *use.kept, "")
	}
	if outlives := use.kept != nil && use.kept.Op.Call == nil; c.fn.InTest || !outlives && !c.fn.IsAPI() && root.Owner() != sliceflow.Program {
		f.Weak = "nothing shows that " + name + " is used again"
	} else if root.SSA == nil && len(w.X.Bases()) > 1 && !isElement(root) {
		f.Weak = name + " is only one of the slices that a callee may return"
	}
	c.explainCause(&f, w)
	c.blame(w, f)
	c.add(root, w.Pos(), f, nil)
	return true
}
