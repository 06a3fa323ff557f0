package appendalias

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/sliceflow/locks"
	"github.com/listlint/listlint/internal/sliceflow/place"
	"github.com/listlint/listlint/internal/sliceflow/witness"
	"github.com/listlint/listlint/internal/typeview"
)

// This file gives each hazard its name, its words and its severity.

// Rules are the kinds of finding that the check makes.
var Rules = []check.Rule{
	{Name: "twin-append", Summary: "two appends to one base, with the first result still in use"},
	{Name: "fixed-base", Summary: "an append to the same base on every turn, with the results kept"},
	{Name: "append-to-piece", Summary: "an append to a piece of a slice, which runs into what follows"},
	{Name: "edit-shared", Summary: "an edit in place of an array that another slice still shows"},
	{Name: "edit-while-ranging", Summary: "an edit in place of a slice that a loop ranges over"},
	{Name: "scratch-reused", Summary: "a buffer that is emptied and written while an earlier result is held"},
	{Name: "buffer-refilled", Summary: "a buffer that is read into again while an earlier result is held"},
	{Name: "pooled", Summary: "a buffer whose contents are used after it goes back to its pool"},
	{Name: "derived", Summary: "an append to a lasting slice, whose result is kept and not written back"},
	{Name: "shared-base", Summary: "a write to a lasting slice's array by calls that may overlap"},
	{Name: "edit-held", Summary: "an edit in place of a slice that its holder keeps at its old length"},
	{Name: "variadic", Summary: "an append to, or an edit of, a variadic parameter"},
	{Name: "input", Summary: "an append to bytes, or to a field of a struct, that a function is given only to read"},
	{Name: "escaped", Summary: "a view that is given away, or used after an unlock, while its holder writes on"},
	{Name: "copied-header", Summary: "a copy of an object that shares its original's spare capacity"},
}

func (v *verdict) say(rule string, severity finding.Severity, advice, format string, args ...any) {
	v.Rule, v.Severity, v.Advice, v.Summary = rule, severity, advice, fmt.Sprintf(format, args...)
}

func warningIf(evidence bool) finding.Severity {
	if evidence {
		return finding.Warning
	}
	return finding.Info
}

// lost words a whole witness.
func (v *verdict) lost() {
	write, victim := v.code(), v.victim()
	switch {
	case v.Write == witness.Recycle:
		v.say("pooled", finding.Warning, "keep a clone", "%s is used after its array goes back to the pool: the next Get overwrites it", v.subject())
	case v.Write == witness.Refill:
		v.say("buffer-refilled", finding.Error, "keep a clone", "%s shares a buffer that %s overwrites before it is used", v.subject(), v.codeAt(v.Writing))
	case v.Write == witness.Shift && v.Looped && v.Use == witness.Read:
		// A loop that matches once is none the worse, and nothing shows how often it does.
		v.say("edit-while-ranging", warningIf(!v.seeksOne()), "use slices.DeleteFunc, or range over a clone", "%s shifts %s while a loop reads it, so the loop skips elements or sees them twice", write, v.Name)
	case v.Write == witness.Shift:
		v.say("edit-shared", finding.Error, "edit a clone", "%s rearranges %s in place, and %s is used afterwards", write, v.Name, victim)
	case v.Emptied:
		v.say("scratch-reused", finding.Error, "keep a clone", "%s reuses the array of %s, and overwrites %s", write, v.Name, victim)
	case v.Cut:
		v.say("append-to-piece", finding.Error, v.clip(), "%s runs past the end of %s, and overwrites %s", write, v.Name, victim)
	case v.Again:
		v.say("fixed-base", finding.Error, v.clip(), "%s writes to %s's spare capacity each time, and overwrites %s", write, v.Name, victim)
	default:
		v.say("twin-append", finding.Error, v.clip(), "%s overwrites %s: both share %s's spare capacity", write, victim, v.Name)
	}
}

// seeksOne reports whether a loop does nothing but edit where an element equals a key, which is mostly unique.
func (v *verdict) seeksOne() bool {
	i := slices.IndexFunc(v.Fn.Ops, func(op *sliceflow.Op) bool { return op.Pos() == v.At })
	if i < 0 || v.Fn.Ops[i].Block.Loop == nil {
		return false
	}
	edit := v.Fn.Ops[i]
	isKey := func(x *sliceflow.Value) bool {
		return x.Kind != sliceflow.Const && x.Kind != sliceflow.Zero && !edit.Block.Loop.Contains(x.At.Block)
	}
	return v.Fn.GuardedBy(edit.Point, func(g sliceflow.Guard) bool {
		return g.Is && g.Cond.Token == token.EQL && isKey(g.Cond.X) != isKey(g.Cond.Y) &&
			!slices.ContainsFunc(v.Fn.OpsIn(edit.Block.Loop), func(op *sliceflow.Op) bool { return op.Kind == sliceflow.OpCall && op.Block != edit.Block })
	})
}

// extends judges an append to a slice that its holder still has: the next call writes to the same cells.
func (v *verdict) extends(fn *sliceflow.Func) {
	kept := v.Use != witness.Unused
	switch {
	case v.Base == nil || v.isLeftToCallers(fn):
	case v.Holder.Direct && !v.isVariadic(fn):
		if !kept && fn.IsAPI() && typeview.IsBytes(fn.Params[v.Holder.Param].Type) && v.target() != v.Name && !fn.Summary.Returns(v.Holder.Param) {
			v.say("input", finding.Info, v.clip(), "%s writes to the caller's array if %s has spare capacity, though %s only seems to read it", v.code(), v.Name, fn.Name())
		}
	case !v.Varies:
	case v.isVariadic(fn):
		v.say("variadic", finding.Info, v.clip(), "%s writes to the caller's array when a slice is passed with ...", v.code())
	case v.Spare.Room < formal.MaybeRoom && !kept, v.isOwnRoom():
	case kept && !v.isHandedBack(fn):
		shown := (v.Holder.Root.Lasts() || fn.IsAPI() && !v.Holder.ByValue) && v.Spare.Room >= formal.MaybeRoom
		// Two results are sure to live side by side only if they are gathered, or are each a caller's own.
		twice := v.Holder.Root.Lasts() && (v.isGathered() || v.Use == witness.Returned && fn.Outermost().IsAPI())
		v.say("derived", warningIf(shown && twice), v.clip(), "%s shares %s's spare capacity, and the result is kept: the next call overwrites it", v.code(), v.Name)
		if (!shown || v.Doubt > witness.Sure) && !v.isOpenToCallers(fn) {
			v.Weak = "nothing shows a second call with the same slice"
		}
	case !kept && v.Holder.ByValue && v.Holder.Root == witness.Param && fn.IsAPI():
		v.say("input", finding.Info, v.clip(), "%s writes to the caller's array if %s has spare capacity, though %s is given a copy of the struct", v.code(), v.Name, fn.Name())
	case !kept:
		v.race(fn, v.clip(), "spare capacity")
	}
}

// race judges a write that leaves nothing behind, and so harms only a call that is under way.
func (v *verdict) race(fn *sliceflow.Func, advice, what string) {
	if !v.Holder.Root.Lasts() || v.Locked {
		return
	}
	sign, shown := overlapping(fn, &v.Hazard)
	if v.sign = sign; sign.Pos.IsValid() {
		v.say("shared-base", warningIf(shown), advice, "%s writes to %s's %s: calls that overlap overwrite each other's elements", v.code(), v.Name, what)
	}
}

// edits judges a write over the elements of a slice that its holder still has.
func (v *verdict) edits(fn *sliceflow.Func) {
	switch {
	case v.isLeftToCallers(fn):
	case v.isVariadic(fn):
		v.say("variadic", finding.Info, "edit a clone", "%s overwrites the caller's elements when a slice is passed with ...", v.code())
	case v.Holder.Direct && v.Holder.Root == witness.Receiver && fn.IsAPI() && v.Use == witness.Returned:
		v.say("edit-held", finding.Info, "edit a clone", "%s returns a new slice, but %s also rearranges the caller's", fn.Name(), v.code())
	case v.Holder.Direct, v.isHandedBack(fn), v.Base == nil && !v.Holder.Root.Lasts():
	default:
		// A holder that is emptied between uses is scratch space.
		severity := warningIf(!place.Of(fn.Pkg, v.Holder.Field).Empties)
		if v.Write == witness.Shift {
			v.say("edit-held", severity, "edit a clone", "%s rearranges the array of %s, whose holder keeps it at its old length", v.code(), v.Name)
		} else {
			v.say("edit-held", severity, v.clip(), "%s overwrites what follows %s, in a slice that its holder keeps", v.code(), v.Name)
		}
		if !fn.IsAPI() && v.Holder.Root != witness.Global && v.Base != nil {
			v.Weak = "its callers are in sight, and none is seen to read the slice again"
		}
	}
}

// scratch judges a buffer that each call writes from its start.
func (v *verdict) scratch(fn *sliceflow.Func) {
	switch {
	case v.isVariadic(fn):
		v.edits(fn)
	case !v.Holder.Root.Lasts() || v.Base == nil:
	case v.isGathered():
		// Whoever empties a buffer mostly knows that what was stored is done with, but not what was sent.
		v.say("escaped", warningIf(v.Use >= witness.Sent), "keep a clone", "%s reuses the array of %s, and the result is kept: the next call overwrites it", v.code(), v.Name)
	case takesReadLock(fn):
		v.race(fn, "use a local buffer", "array")
	}
}

// escapes judges a view that outlasts its holder's hold on it: some write must be able to hit it.
func (v *verdict) escapes(fn *sliceflow.Func) {
	p, how := place.Of(fn.Pkg, v.Holder.Field), "is given away"
	switch {
	case v.isGathered():
	case v.Unlocking.IsValid():
		how = "is used after the unlock"
	case !v.IsWrapped || !v.Rewinding.IsValid() || p.Extend == nil:
		return // a result may be good only until the next call, but a new object is meant to last
	}
	switch {
	case v.Rewinding.IsValid():
		v.say("escaped", finding.Warning, "use a clone", "%s %s, but its holder is cut back and keeps the array: the next append overwrites it", v.subject(), how)
	case v.Holder.Listed && !v.Unlocking.IsValid():
		// Nothing says that the write is ever made to the same one of a list's objects.
	case v.collides(p.Edit):
		v.sign = sliceflow.Step{Pos: p.Edit.Pos(), Text: p.Edit.Func.Name() + " moves the elements here"}
		v.say("escaped", warningIf(v.Use != witness.Returned), "use a clone", "%s %s, while %s rearranges the same array in place", v.subject(), how, p.Edit.Func.Name())
	case v.collides(p.Rewind) && (v.Use != witness.Stored || !p.Empties): // a reset mostly drops what was stored, too
		v.sign = sliceflow.Step{Pos: p.Rewind.Pos(), Text: p.Rewind.Func.Name() + " cuts it back here, and keeps the array"}
		v.say("escaped", warningIf(v.Use != witness.Returned), "use a clone", "%s %s, but %s cuts it back: the next append overwrites it", v.subject(), how, p.Rewind.Func.Name())
	}
}

// collides reports whether a write, which may be nil, can run while an escaped view is
// used. If a lock guards the holder, code that does not take it has the holder to itself.
func (v *verdict) collides(write *sliceflow.Op) bool {
	return write != nil && (!v.Unlocking.IsValid() || locks.LockedAt(write.Func, write.Point))
}

// shares judges a copy of an object: it and the original then append to the same cells.
func (v *verdict) shares(fn *sliceflow.Func) {
	extend := place.Of(fn.Pkg, v.Holder.Field).Extend
	if extend == nil || !extend.Func.IsAPI() || extend.X.Object() != extend.Func.Receiver() || !fn.IsAPI() || v.Holder.ByValue {
		v.escapes(fn)
		return
	}
	v.sign = sliceflow.Step{Pos: extend.Pos(), Text: extend.Func.Name() + " appends to it here"}
	v.say("copied-header", finding.Info, "clip or clone it in the copy", "the result of %s shares the spare capacity of its original's %s, and %s appends to either", fn.Name(), v.Holder.Field.Name(), extend.Func.Name())
}

// isOpenToCallers reports whether callers that are out of sight can make two
// results from one slice, and have both.
func (v *verdict) isOpenToCallers(fn *sliceflow.Func) bool {
	switch v.Holder.Root {
	case witness.Captured:
		return fn.Parent != nil && fn.Parent.IsAPI() && v.Holder.Field == nil
	case witness.Receiver:
		return fn.IsAPI() && (v.Use == witness.Returned || v.Doubt == witness.Sure)
	}
	return fn.IsAPI() && (v.Use == witness.Returned || v.Holder.ByValue)
}

// isGathered reports whether a view is kept beside those of other calls.
func (v *verdict) isGathered() bool {
	return v.Use >= witness.Sent || v.Use == witness.Stored && v.Listed
}

// isVariadic reports whether the array is that of a caller that is out of sight,
// which nothing in the signature warns.
func (v *verdict) isVariadic(fn *sliceflow.Func) bool {
	return v.Holder.Direct && fn.IsAPI() && fn.SSA.Signature.Variadic() && v.Holder.Param == len(fn.Params)-1 && !isOwnMethod(fn)
}

// isOwnMethod reports whether a method is of an unexported type, and its package calls it, but through no interface.
func isOwnMethod(fn *sliceflow.Func) bool {
	return fn.Receiver() != nil && !typeview.NamedOf(fn.Receiver().Type).Obj().Exported() && len(fn.Callers) > 0 &&
		!slices.ContainsFunc(fn.Callers, func(c *sliceflow.Call) bool { return c.Instr.Common().IsInvoke() })
}

// isLeftToCallers reports whether each caller is in sight, and is run with this
// write as its own: it may put the result back, or be done with the holder.
func (v *verdict) isLeftToCallers(fn *sliceflow.Func) bool {
	if v.Use == witness.Returned && !v.IsWrapped && fn.Escapes && v.Holder.Root != witness.Captured && v.Holder.Root != witness.Global {
		return true // whoever calls a function value may put its result back too
	}
	given := v.Holder.Root == witness.Captured || v.Use == witness.Returned && v.Holder.Root != witness.Global && (!v.IsWrapped || v.Holder.Root != witness.Param)
	return given && !fn.Exported() && len(fn.Callers) > 0
}

// isHandedBack reports whether a function takes a struct and returns it changed, as
// append does a slice. A method is taken to make a new one, unless it sets the old one's elements.
func (v *verdict) isHandedBack(fn *sliceflow.Func) bool {
	sets := func(op *sliceflow.Op) bool {
		return op.Kind == sliceflow.OpSet && op.X.Var == v.Holder.Field && op.X.Source() == fn.Receiver()
	}
	return v.Holder.ByValue && (v.Holder.Root == witness.Param || v.Holder.Root == witness.Receiver && slices.ContainsFunc(fn.Ops, sets)) && v.Use == witness.Returned &&
		typeview.HasResult(fn.SSA.Signature, func(result types.Type) bool { return types.Identical(result, fn.Params[v.Holder.Param].Type) })
}

// isOwnRoom reports whether nothing but this append is seen to leave the room,
// and its result never becomes such a holder.
func (v *verdict) isOwnRoom() bool {
	return v.Spare.Source != nil && v.Spare.Source.Pos() == v.Writing && v.Holder.Root != witness.Context && (!v.IsWrapped || v.Holder.Root != witness.Receiver)
}
