package appendalias

import (
	"fmt"
	"slices"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/overlap"
)

// overwrites reports a write that lands in a view which is used afterwards.
func (c *checker) overwrites(w *sliceflow.Op) bool {
	if w.Call != nil && w.Call.Mode >= sliceflow.Started && !w.Rearranges() {
		return false // nothing says when it runs
	}
	for _, o := range overlap.Of(c.fn, w) {
		if isSameData(w, o) {
			continue
		}
		for fate := range c.fn.FollowPast(o.Victim, o.Damage) {
			if !harms(w, o, fate) {
				continue
			}
			spare := sliceflow.Spare{Room: sliceflow.SureRoom, Source: o.Cut}
			if w.Kind == sliceflow.OpAppend && o.Cut == nil {
				if spare = w.X.Spare(); spare.Room == sliceflow.NoRoom || o.Anchor.Spare().Room == sliceflow.NoRoom {
					break
				}
			}
			if w.IsDeliberate() {
				return false
			}
			c.reportOverwrite(w, o, fate, spare)
			return true
		}
	}
	return false
}

// harms reports whether a use of the victim after the write shows a fault, as
// opposed to one of the ways in which Go code overwrites on purpose.
func harms(w *sliceflow.Op, o overlap.Overlap, fate sliceflow.Fate) bool {
	held := fate.Holder != nil && !fate.Holder.X.IsVariable() || fate.Kind == sliceflow.IsKept
	own := o.Victim == o.Anchor // the write is made through a piece of the victim
	switch {
	case fate.Kind == sliceflow.IsKept && fate.Op.Keeper == sliceflow.ByPool:
		return false
	case fate.Kind == sliceflow.IsPassed && overwrites(fate.Op.Call, fate.Carrier):
		return false
	case fate.Kind == sliceflow.IsPassed && fate.Op.Instr == w.Instr && own && o.Cut != nil && o.Cut.Length().Is(0):
		return false // it is passed to be reused again
	case w.Rearranges() && !held && w.Calls > 1 && !w.Before(fate.Op.Point) && !isRangedOver(w, fate):
		return false // by the next turn, a callee may have put other data there
	case fate.Kind == sliceflow.IsPassed && fate.Op.Call.Mode == sliceflow.Deferred && own:
		return false // it is given back, not read
	case w.InField && !isRangedOver(w, fate) && !isHandedOut(w, o, fate), w.Call != nil && w.Call.Mode >= sliceflow.Started && !isRangedOver(w, fate):
		return false
	case held && fate.Holder != nil && !fate.Listed && (fate.Holder.Call != nil && fate.Holder.X.Source() == w.X.Source() && !w.InField || own && w.Updates(fate.Holder.X)):
		return false
	case own && o.Cut != nil && o.Cut.Call != nil && o.Cut.Length().Is(0) && (fate.Holder != nil && fate.Holder.Call != nil || !o.Cut.X.Offset().Is(0)):
		return false // an object lends the unused part of its buffer
	case o.Victim.IsAddress():
		return false // an array is written through its slices
	case own && sliceflow.IsBytes(o.Victim.Type) && o.Victim.Kind == sliceflow.Make && o.Victim.Origin == sliceflow.Zeroed && !isFilledBefore(o.Victim, w):
		return false // there is nothing in it to lose
	case own && !held && o.Cut != nil && sliceflow.IsBytes(o.Victim.Type) && !w.Rearranges() && (o.First.Is(0) && !isBuilt(o.Victim) || isRefilled(o.Victim)):
		return false // a buffer is reused
	case !held && o.Sweep != nil && o.Cut != nil && (o.Sweep.Contains(fate.Op.Block) || slices.ContainsFunc(fate.Carrier.Bases(), func(b sliceflow.Base) bool { return b.Skips })):
		// A filter writes behind the element that it reads, unless it adds more than it takes.
		return w.Y.Length().AtLeast(2) && isRangedOver(w, fate)
	case !held && fate.Op.Kind == sliceflow.OpRead && fate.Op.Y != nil && descends(fate.Op.Y):
		return false // so does a loop that deletes backwards
	case w.Kind == sliceflow.OpEdit && (!replaces(w) || w.Call == nil && w.Result == nil):
		// The same slice goes on, changed as it was meant to be.
		return isRangedOver(w, fate)
	}
	return true
}

// isHandedOut reports whether the victim of a callee's write to its own field
// is outside that callee's care: a result that the user holds, a slice that
// the user took from the field, or the same field of a copy of the object.
func isHandedOut(w *sliceflow.Op, o overlap.Overlap, fate sliceflow.Fate) bool {
	victim, holder := o.Victim, fate.Holder
	home := victim.Home()
	inCopy := o.Cut == nil && home != nil && victim.Call.Instr != w.Instr && !isElement(home) &&
		!slices.ContainsFunc(w.Call.Args, func(arg *sliceflow.Value) bool { return arg != nil && arg.Source() == home.Source() })
	if byCallee := holder != nil && holder.Call != nil || fate.Kind == sliceflow.IsKept && fate.Op.Call != nil; byCallee && !victim.IsInResult() {
		return inCopy && holder != nil && holder.X == home && !fate.Listed
	}
	switch {
	case o.Cut == nil:
		return victim.Kind == sliceflow.Append && (victim.Call == nil || victim.IsInResult() || holder != nil || inCopy)
	case w.Rearranges():
		return w.Calls <= 2 && victim.Call == nil && fate.Carrier == victim
	}
	// The cut has to be the user's, or what a callee always does, as a reset is.
	return o.Cut.Call == nil || isCertain(o.Cut) && (o.Cut.Length().Is(0) || o.Cut.IsInResult())
}

// isRangedOver reports whether a range loop around the write goes on to read the victim.
func isRangedOver(w *sliceflow.Op, fate sliceflow.Fate) bool {
	read := fate.Op
	return read.Kind == sliceflow.OpRead && fate.Holder == nil && isRange(read) && read.Block.Loop.Contains(w.Block) && (w.Call != nil || w.X.Whole() != read.X)
}

// isSameData reports whether two appends to one base write the same elements.
func isSameData(w *sliceflow.Op, o overlap.Overlap) bool {
	v := o.Victim
	return w.Kind == sliceflow.OpAppend && v.Kind == sliceflow.Append && v.X == w.X && repeats(w, v.AppendOp())
}

func (c *checker) reportOverwrite(w *sliceflow.Op, o overlap.Overlap, fate sliceflow.Fate, spare sliceflow.Spare) {
	write, base, victim := c.describe(w), o.Anchor.Text(), o.Victim.Text()
	f := c.draft(w, finding.Error)
	again := o.Victim.Pos() == w.Pos() && o.Victim != o.Anchor
	switch {
	case w.Rearranges() && isRange(fate.Op) && fate.Op.Block.Loop.Contains(w.Block):
		f.Rule = "edit-while-ranging"
		f.Summary = fmt.Sprintf("%s shifts the elements of %s while a loop ranges over it, so the loop skips some and sees others twice", write, victim)
		f.Advice = "use slices.DeleteFunc, or range over a clone"
	case w.Rearranges():
		f.Rule = "edit-shared"
		f.Summary = fmt.Sprintf("%s rearranges %s in place, and %s is still used afterwards", write, base, victim)
		f.Advice = "edit a clone"
	case o.Cut != nil && o.Cut.Length().Is(0):
		f.Rule = "scratch-reused"
		f.Summary = fmt.Sprintf("%s reuses the array of %s while %s is still held", write, base, earlier(victim, base, again))
		f.Advice = "clone what is kept"
	case o.Cut != nil:
		f.Rule = "append-to-piece"
		f.Summary = fmt.Sprintf("%s overwrites %s: it appends to a piece of %s, and runs into what follows", write, cell(o), base)
		f.Advice = "clip the piece"
	case again:
		f.Rule = "fixed-base"
		f.Summary = fmt.Sprintf("%s overwrites its own earlier result, which is kept: every turn writes to %s's spare capacity", write, base)
		f.Advice = "clip " + base
	default:
		f.Rule = "twin-append"
		f.Summary = fmt.Sprintf("%s overwrites %s: both share %s's spare capacity", write, cell(o), base)
		f.Advice = "clip " + base
	}
	if !w.Rearranges() {
		c.explainRoom(&f, base, spare)
	}
	if !again && o.Victim != o.Anchor {
		c.Evidence(&f, o.Victim.Pos(), "%s is made here", victim)
	}
	c.explainFate(&f, victim, fate, ", after the overwrite")
	c.explainCause(&f, w)
	if w.Calls > 2 && o.Cut != nil && o.Cut.Call == w.Call || w.Calls > 5 && w.InField {
		f.Weak = "the write lies several calls down, under conditions that are not followed"
	}
	if c.fn.InTest && (w.Call != nil && w.Cause == nil || spare.Room == sliceflow.UnknownRoom && spare.Source.Kind != sliceflow.Param) {
		f.Weak = "a test may be examining just this"
	}
	f.Picture = picture(w, o, again)
	c.blame(w, f)
	if w.Rearranges() || o.Cut != nil && (o.Cut.Length().Is(0) || w.Call != nil && o.Cut.Call == w.Call) {
		c.add(o.Anchor, w.Pos(), f, nil)
	} else if w.Cause != nil && !w.Call.Yields(w.Result) {
		c.add(o.Anchor, w.Pos(), f, w.Cause) // the callee has no need of its caller's room
	} else {
		c.add(o.Anchor, w.Pos(), f, w)
	}
}

func earlier(victim, base string, again bool) string {
	if again || victim == base {
		return "an earlier result"
	}
	return victim
}

// cell names the first element that is lost.
func cell(o overlap.Overlap) string {
	if i, ok := o.First.Constant(); ok && isName(o.Victim.Text()) {
		return fmt.Sprintf("%s[%d]", o.Victim.Text(), max(i, 0))
	}
	if o.Victim.Kind == sliceflow.Append && o.Cut == nil {
		return "the end of " + o.Victim.Text()
	}
	return "part of " + o.Victim.Text()
}
