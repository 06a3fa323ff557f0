package appendalias

import (
	"fmt"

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
			if !(laterUse{w, o, fate}).harms() {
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
	case o.Cut != nil && (o.Cut.Length().Is(0) || victim == base && fate.Listed):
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
		f.Room = roomOf(w, base, spare)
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
