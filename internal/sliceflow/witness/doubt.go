package witness

import (
	"cmp"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/typeview"
)

// This file tells a loss from a write that is meant, and says how sure a path makes it.

// harms reports whether a write is not meant for a view that shows its cells.
func (m *machine) harms(w *write, victim *view, informed bool, u use) bool {
	if !w.at.isSummarised() && !victim.at.isSummarised() && !mayHoldAlike(w.at.sliceType(), victim.at.sliceType()) {
		return false
	}
	own := w.base.descendsFrom(victim)
	switch w.how {
	case Refill:
		return !own && w.after < victim.born && victim.born < w.before && (!w.byHand || u.listed || u.how >= Sent)
	case Recycle:
		return (victim.first == nil || victim.origin.root == Pooled) && (u.listed || !u.behind || !own)
	}
	return !isDeliberate(w.at) && !(w.fillsZeros() && typeview.IsBytes(m.typeOf(victim))) && (!own || !informed && (w.base.cut != nil && w.base.cut.byOwner && w.base.cut.at.isSummarised() || !m.isWanted(w, victim, u)))
}

// doubtOf says how much of a loss the path leaves open.
func (m *machine) doubtOf(w *write, victim *view, u use) Doubt {
	own, cut := w.base.descendsFrom(victim), w.base.cut
	// What a callee does to its own field is not done through a view that the user took from there.
	if cut != nil && cut.byOwner && u.how != Stored && !u.viaOld && (cut.at.isSummarised() || cut.at.in.depth > meeting(w.at, u.at).depth) {
		own = false
	}
	twin := w.how == Append && cut == nil
	room := formal.SureRoom // only a twin needs any, and the run has seen that of an array which it made
	if twin && victim.first != nil {
		room = m.spare(victim.array).Room
	}
	mayBeFull := room == formal.UnknownRoom
	in := meeting(w.at, victim.at, victim.kept)
	down := w.at.in.depth - in.depth
	ranging := u.how == Read && u.at.in == in && u.isInLoopSince(w.time)
	// A call that returns the changed slice looks as if it left its argument alone.
	looksPure := w.at.within(in).returns(m.typeOf(victim))
	// A callee that is given a struct may want other fields, and nobody is seen to read what a summary says is kept.
	inField := u.how == Passed && (u.behind || u.depth > 1 && !u.listed)
	unread := victim.kept.isSummarised() && (u.behind || u.listed) && (u.how == Stored || u.how == Returned)
	switch {
	// The use may not want the elements.
	case u.behind && victim.kept.in == nil, inField && (u.viaOld || !twin), own && (u.blind || u.how == Stored), u.at.in.depth > in.depth+2:
		return Possible
	// A summary does not say when a callback runs, and callers that are in sight are run for what they read.
	case u.at.isUnder(w.at), u.root == Param && !u.listed && w.how == Recycle && !in.flow.Exported():
		return Possible

	// What orders two goroutines may be out of sight.
	case u.how >= Sent && u.at.in.depth > in.depth+1 && w.thread == 0, u.how == Started && !u.given && (w.thread == 0 || w.how == Shift):
		return Possible
	case w.how == Recycle:
		if down > 2 || u.behind && (victim.kept.in != in || !w.at.isDeferred() && !victim.kept.block().Dominates(w.at.within(in).block())) {
			return Possible // far from the code that counts the buffer's users
		}
	// Bytes are decoded in place, patched, and lent as scratch space on purpose.
	case own && w.how <= Shift && typeview.IsBytes(cmp.Or(m.typeOf(victim), m.typeOf(w.base))) && (w.how == Shift && (!looksPure || cut == nil || cut.emptied && !w.movesTail() || !cut.parent.equals(victim.span)) || w.how == Append && cut != nil && cut.emptied != victim.appended && (cut.emptied || cut.hi.terms != nil)):
		return Possible
	// A part of a batch is edited on purpose, and a filter keeps behind what it reads.
	case own && cut != nil && (w.how == Shift && !looksPure && !cut.parent.equals(victim.span) || (cut.emptied || w.how == Shift && !w.movesTail() && !w.byHand) && (u.isInLoopSince(w.time) || u.computed) && !w.isSeveral()):
		return Possible
	// An edit in a callee leaves many chances to put the result back, or to be done with the slice.
	case w.how == Shift && !ranging && (u.viaOld || !looksPure && down > 1 || own && down > 0 && (!looksPure || u.at.within(in) == w.at.within(in))):
		return Possible
	// An object that is given a piece to write to may first take some of it back.
	case w.how == Append && cut != nil && !cut.emptied && down > 1 && cut.at.in == in && w.base.kept.in != nil:
		return Possible
	// Which one element a callee moves, before the loop's or after it, is not known.
	case ranging && down > 0 && w.byHand && same(w.size(), constant(1)):
		return Possible

	// A list that is built in an array which an object then edits by hand has been handed to it, as by a free list.
	case w.byHand && w.how == Shift && !own && victim.kept.in == nil && victim.appended:
		return Possible
	// A field that only a guessed implementation sets, and nobody reads, is set anew by its next call.
	case w.how == Refill && u.how == Stored && victim.doubt > Sure && isStore(victim.kept.instr):
		return Possible
	// A summary does not say when an object is done with what it keeps.
	case victim.kept.isSummarised() && (u.behind && !u.listed || w.how == Refill && w.byHand && w.at.in == victim.kept.in && victim.doubt > Sure):
		return Possible
	// A test that goes through a callee to overwrite a slice may be examining just that.
	case in.flow.InTest && (down > 0 || w.at.isSummarised() || victim.at.isSummarised() || own && w.how == Shift) && w.how != Refill && (!own || cut == nil || cut.emptied || w.how == Shift):
		return Possible
	// An object that only holds a view of a buffer may be done with it.
	case !twin && u.behind && !u.listed && (own || u.viaOld):
		return Possible
	// What is built on the front of a buffer is not taken to outgrow it.
	case twin && victim.cut != nil:
		return Possible

	// Nobody is seen to read the first of two results, and only a summary shows that it is made, or kept in what may have no room.
	case twin && victim.at.within(in) != w.at.within(in) && (u.how == Stored && victim.at.isSummarised() || unread && mayBeFull):
		return Possible
	// Only a summary says that a piece is kept as it is, and nobody is seen to read it.
	case unread && u.how == Stored && cut != nil && !cut.emptied:
		return Possible
	// A library may well clip what it appends to.
	case mayBeFull && victim.isInsideCall() && w.at.isSummarised():
		return Possible
	// Nothing says that there is room, other than in what a caller passes, that the field of what unknown code returns has an array, or that a cut leaves anything behind.
	case mayBeFull && (victim.origin.behind || victim.origin.root >= Pooled), victim.first != nil && victim.origin.root >= Pooled && victim.origin.field != nil, cut != nil && victim.hi.isGuessed():
		return Likely
	// That some elements of a list have room in a field says little of this one.
	case victim.origin.listed && room < formal.SureRoom:
		return Likely
	case unread && w.how != Refill, inField, u.how == Stored && (u.root == Param || twin && !u.listed):
		return Likely
	}
	return Sure
}

// isWanted reports whether a write through a piece of a slice is made for the slice to show.
func (m *machine) isWanted(w *write, whole *view, u use) bool {
	if w.byHand {
		l := w.at.block().Loop
		return typeview.IsBytes(m.typeOf(whole)) || u.at.in == w.at.in && (l == nil || !l.Contains(u.at.block()))
	}
	return w.isDeliberateIn(meeting(w.at, u.at))
}

// isDeliberateIn reports whether a write, or a call that leads to it from a frame, is deliberate.
func (w *write) isDeliberateIn(in *frame) bool {
	for at := w.at; at.in != nil && at.in.depth >= in.depth; at = at.in.caller {
		if isDeliberate(at) {
			return true
		}
	}
	return false
}

// fillsZeros reports whether an append to a piece starts in cells that make has set aside.
func (w *write) fillsZeros() bool {
	cut := w.base.cut
	return cut != nil && cut.blank && !slices.ContainsFunc(cut.writes, func(old *write) bool { return old.time < cut.born && !below(cut.hi, old.lo) })
}

// isDeliberate reports whether nothing wants the slice that a call returns, so that it is made for what it writes.
func isDeliberate(at site) bool {
	call, ok := at.instr.(*ssa.Call)
	if !ok || !typeview.IsSlice(call.Type()) || slices.ContainsFunc(*call.Referrers(), wantsElements) {
		return false
	}
	variable, assigned := at.in.flow.Pkg.Target(at.pos(), 0).(*ast.Ident)
	return !assigned || variable.Name == "_" || len(*call.Referrers()) > 0
}

// isInLoopSince reports whether a use is in a loop that was running at a time.
func (u use) isInLoopSince(time int) bool {
	l, laps := u.at.block().Loop, u.at.in.route.laps
	return l != nil && l.Depth < len(laps) && laps[l.Depth].since < time
}

func wantsElements(user ssa.Instruction) bool {
	call, ok := user.(*ssa.Call)
	if !ok {
		return true
	}
	builtin, ok := call.Call.Value.(*ssa.Builtin)
	return !ok || builtin.Name() != "len"
}

func isStore(instr ssa.Instruction) bool {
	_, ok := instr.(*ssa.Store)
	return ok
}
