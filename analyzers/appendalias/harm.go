package appendalias

import (
	"slices"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/overlap"
)

// This file tells a fault from the ways in which Go code overwrites on purpose.

// A laterUse is what becomes of a victim after a write has landed in it.
type laterUse struct {
	w *sliceflow.Op
	overlap.Overlap
	fate sliceflow.Fate
}

// harms reports whether the use shows a fault.
func (u laterUse) harms() bool {
	switch {
	case u.ignoresContents(), u.isStaleByNextTurn(), u.isCalleesAffair(), u.isOwnUpdate(), u.isLentRoom():
		return false
	case u.Victim.IsAddress():
		return false // an array is written through its slices
	case u.hasNothingToLose(), u.isBufferReuse():
		return false
	case u.isFilter():
		// A filter writes behind the element that it reads, unless it adds more than it takes.
		return u.w.Y.Length().AtLeast(2) && u.isRangedOver()
	case u.readsBackwards():
		return false // so does a loop that deletes backwards
	case u.isEditInPlace():
		// The same slice goes on, changed as it was meant to be.
		return u.isRangedOver()
	}
	return true
}

// isHeld reports whether more than a local variable has the victim.
func (u laterUse) isHeld() bool {
	return u.fate.Holder != nil && !u.fate.Holder.X.IsVariable() || u.fate.Kind == sliceflow.IsKept
}

// isStoredByCallee reports whether a callee put the victim in its holder.
func (u laterUse) isStoredByCallee() bool { return u.fate.Holder != nil && u.fate.Holder.Call != nil }

// isOwn reports whether the write is made through a piece of the victim.
func (u laterUse) isOwn() bool { return u.Victim == u.Anchor }

// isReset reports whether the write starts from an emptied view, as in s[:0].
func (u laterUse) isReset() bool { return u.Cut != nil && u.Cut.Length().Is(0) }

// ignoresContents reports whether the victim is handed on only for its memory.
func (u laterUse) ignoresContents() bool {
	op := u.fate.Op
	switch u.fate.Kind {
	case sliceflow.IsKept:
		return op.Keeper == sliceflow.ByPool
	case sliceflow.IsPassed:
		reusedAgain := op.Instr == u.w.Instr && u.isReset()
		givenBack := op.Call.Mode == sliceflow.Deferred
		return fills(op.Call, u.fate.Carrier) || u.isOwn() && (reusedAgain || givenBack)
	}
	return false
}

// isStaleByNextTurn reports whether the use comes a turn after an edit deep in
// a callee, which may have put other data there by then.
func (u laterUse) isStaleByNextTurn() bool {
	deepEdit := u.w.Calls > 1 && u.w.Rearranges()
	return deepEdit && !u.isHeld() && !u.w.Before(u.fate.Op.Point) && !u.isRangedOver()
}

// isCalleesAffair reports whether a callee writes to a slice in its own care,
// or at a time that nothing shows.
func (u laterUse) isCalleesAffair() bool {
	anyTime := u.w.Call != nil && u.w.Call.Mode >= sliceflow.Started
	return !u.isRangedOver() && (u.w.InField && !u.isHandedOut() || anyTime)
}

// isOwnUpdate reports whether the victim's holder is the object or the place that the write updates.
func (u laterUse) isOwnUpdate() bool {
	holder := u.fate.Holder
	if holder == nil || !u.isHeld() || u.fate.Listed {
		return false
	}
	inSameObject := u.isStoredByCallee() && !u.w.InField && holder.X.Source() == u.w.X.Source()
	return inSameObject || u.isOwn() && u.w.Updates(holder.X)
}

// isLentRoom reports whether an object lends the unused part of its buffer.
func (u laterUse) isLentRoom() bool {
	calleeResets := u.isOwn() && u.isReset() && u.Cut.Call != nil
	return calleeResets && (u.isStoredByCallee() || !u.Cut.X.Offset().Is(0))
}

// hasNothingToLose reports whether the victim is still the zero bytes that it was made with.
func (u laterUse) hasNothingToLose() bool {
	v := u.Victim
	zeros := v.Kind == sliceflow.Make && v.Origin == sliceflow.Zeroed && sliceflow.IsBytes(v.Type)
	return zeros && u.isOwn() && !isFilledBefore(v, u.w)
}

// isBufferReuse reports whether a local byte buffer is given new contents.
func (u laterUse) isBufferReuse() bool {
	localBuffer := u.isOwn() && !u.isHeld() && sliceflow.IsBytes(u.Victim.Type)
	if !localBuffer || u.Cut == nil || u.w.Rearranges() {
		return false
	}
	return u.First.Is(0) && !isBuilt(u.Victim) || isRefilled(u.Victim)
}

// isFilter reports whether a loop refills a cut slice while the elements ahead are read.
func (u laterUse) isFilter() bool {
	if u.isHeld() || u.Sweep == nil || u.Cut == nil {
		return false
	}
	skips := func(b sliceflow.Base) bool { return b.Skips }
	return u.Sweep.Contains(u.fate.Op.Block) || slices.ContainsFunc(u.fate.Carrier.Bases(), skips)
}

func (u laterUse) readsBackwards() bool {
	read := u.fate.Op
	return !u.isHeld() && read.Kind == sliceflow.OpRead && read.Y != nil && descends(read.Y)
}

// isEditInPlace reports whether an edit has no result of its own to use in place of the slice.
func (u laterUse) isEditInPlace() bool {
	ownCopy := u.w.Call == nil && u.w.Result == nil
	return u.w.Kind == sliceflow.OpEdit && (ownCopy || !replaces(u.w))
}

// isHandedOut reports whether the victim of a callee's write to its own field
// is outside that callee's care: a result that the user holds, a slice that
// the user took from the field, or the same field of a copy of the object.
func (u laterUse) isHandedOut() bool {
	victim, holder := u.Victim, u.fate.Holder
	keptByCallee := u.isStoredByCallee() || u.fate.Kind == sliceflow.IsKept && u.fate.Op.Call != nil
	switch {
	case keptByCallee && !victim.IsInResult():
		return u.isInCopy() && holder != nil && holder.X == victim.Home() && !u.fate.Listed
	case u.Cut == nil:
		userHas := victim.Call == nil || victim.IsInResult() || holder != nil
		return victim.Kind == sliceflow.Append && (userHas || u.isInCopy())
	case u.w.Rearranges():
		return u.w.Calls <= 2 && victim.Call == nil && u.fate.Carrier == victim
	}
	// The cut has to be the user's, or what a callee always does, as a reset is.
	return u.Cut.Call == nil || isCertain(u.Cut) && (u.isReset() || u.Cut.IsInResult())
}

// isInCopy reports whether another call left the victim in an object that the writing call is not given.
func (u laterUse) isInCopy() bool {
	home := u.Victim.Home()
	if u.Cut != nil || home == nil || u.Victim.Call.Instr == u.w.Instr || isElement(home) {
		return false
	}
	return !slices.ContainsFunc(u.w.Call.Args, func(arg *sliceflow.Value) bool { return arg != nil && arg.Source() == home.Source() })
}

// isRangedOver reports whether a range loop around the write goes on to read the victim.
func (u laterUse) isRangedOver() bool {
	read := u.fate.Op
	inRange := u.fate.Holder == nil && isRange(read) && read.Block.Loop.Contains(u.w.Block)
	return inRange && (u.w.Call != nil || u.w.X.Whole() != read.X)
}
