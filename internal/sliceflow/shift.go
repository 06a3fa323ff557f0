package sliceflow

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file says what a function shifts. Every spelling comes down to a run of
// a slice's elements that lands at some offset in the slice that succeeds it.

// A Shift is work in proportion to a slice's length, done for one edit to it,
// by a function itself or by a callee.
type Shift struct {
	Traits
	// Point is where the shift begins: for one made by a loop, just before that loop.
	Point
	Op    *Op
	Slice *Value
	// Call is the call whose callee shifts, and Cause the callee's shift if it
	// is in this package.
	Call  *Call
	Cause *Shift
	// Loop is the loop that moves the elements one by one, if any.
	Loop *ssaview.Loop
	// Limit is the length that the code keeps the slice to, or nil.
	Limit *Value

	// Count elements, from index from on, end up gap places further on.
	from, gap, count Amount
	// into is the slice that they are put in, or nil if that is Slice itself,
	// wherever that is kept. size is the capacity of a new one, if it is known.
	into    *Value
	size    *Amount
	intoNew bool

	lent      bool // the callee is a helper that edits any slice
	signalled int  // the Signal of the callee's Move

	lineage []*Value // Slice, and all that it is a view of
	sequel  sequel
	// repetition is nil unless the function itself repeats the shift.
	repetition *Repetition
	// move is nil unless callers can repeat it.
	move *Move
}

// Traits are what a shift is, whichever function it is seen from.
type Traits struct {
	Work finding.Work // from Prepend to Resort
	// Copies says that it builds a new array.
	Copies bool
	// Step is the number of elements added or removed, or of those that a Regrow gains room for; 0 if unknown.
	Step int64
	// Routine says that it runs when the slice has filled up, which takes many calls.
	Routine bool
	// Ordered says that it keeps the slice sorted, and Resizes that it changes the length.
	Ordered, Resizes bool
	Doubt            Doubt
	// Hops counts the calls between the function and the edit, and Conditions
	// the tests in those callees that the edit depends on.
	Hops, Conditions int
}

// A Doubt is a reason to think that a shift costs little.
type Doubt uint8

// The doubts.
const (
	NoDoubt   Doubt = iota
	Short           // the slice is kept short
	Limited         // a run-time limit keeps it short
	Batched         // each shift drops many elements
	Unedited        // a copy is made, and no edit is in sight
	Unrelated       // the new size does not follow from the old
	Rotated         // elements change places, and the length stays
	Presized        // the slice starts with the room that it is thought to need
	Failing         // it is on an error path
)

func (d Doubt) String() string {
	return [...]string{
		Short:     "the slice is kept short",
		Limited:   "the slice is kept to a limit",
		Batched:   "each shift may drop many elements",
		Unedited:  "the copy may be rare",
		Unrelated: "the size may grow in large steps",
		Rotated:   "only a part of the slice may move",
		Presized:  "the slice is sized beforehand",
		Failing:   "it runs only after an error",
	}[d]
}

// mostHops is the longest chain of calls that a shift is followed through.
const mostHops = 4

// shiftState is what a Func remembers of its shifts.
type shiftState struct {
	list     []*Shift
	sorts    []Move // with no append before them
	searched bool
	iterated *uint64
}

// Shifts returns f's shifts that may be made again to the slice that they
// leave. It may be called once the package is analysed.
func (f *Func) Shifts() []*Shift {
	if f.shifts.searched || f.state == failed {
		return f.shifts.list
	}
	f.shifts.searched = true
	// A callee that calls back finds the function's own shifts.
	for _, op := range f.Ops {
		if op.Call == nil && op.Kind <= OpSet {
			f.addShift(f.spelledShift(op))
		}
	}
	for _, c := range f.Calls {
		f.calledShifts(c)
	}
	return f.shifts.list
}

// addShift completes a shift, and lists it unless it is harmless.
func (f *Func) addShift(s *Shift) {
	const mostShifts = 64
	if s == nil || len(f.shifts.list) >= mostShifts {
		return
	}
	if n, fixed := s.count.Constant(); fixed && s.isShort(n) {
		return
	}
	// Offsets count from the start of the whole slice.
	for ; s.Slice.Kind == Slice && !s.Slice.Length().Is(0); s.Slice = s.Slice.X {
		if s.from = s.from.Plus(s.Slice.Offset()); s.into != nil {
			s.gap = s.gap.Minus(s.Slice.Offset())
		}
	}
	s.lineage = lineageOf(s.Slice, false)
	if s.into == nil {
		s.sequel.views = s.follow(s.Slice).views
	} else if s.sequel = s.follow(s.into); !s.sequel.settles() && s.sequel.result.Root != InResult {
		return
	}
	s.gap = s.gap.Plus(s.sequel.offset)
	if !s.classify() || s.isAmortised() || s.isFlushed() {
		return
	}
	s.findLimit()
	s.Ordered = s.Ordered || s.Work == finding.Resort || s.Work == finding.Insert && s.isSearchedFor()
	s.Resizes = s.Resizes || s.into != nil || s.Call == nil && s.resizes()
	if _, failing := f.ErrorPath(s.Block); failing && !f.MarkedHot() {
		s.doubt(Failing)
	}
	if s.repetition = s.repeated(); s.repetition == nil || s.repetition.Weak != "" {
		s.move = s.asMove()
	}
	f.shifts.list = append(f.shifts.list, s)
}

func (s *Shift) doubt(d Doubt) {
	if s.Doubt == NoDoubt {
		s.Doubt = d
	}
}

// classify works out the kind of edit, and reports whether it is one that costs.
func (s *Shift) classify() bool {
	if s.Work == finding.Resort {
		return true
	}
	if s.isNearEnd() || s.sequel.bulk && (s.gap.Is(0) || len(s.gap.Terms) > 0) {
		return false // or the copy is the lesser part of a pass over the whole
	}
	gap, fixed := s.gap.Constant()
	front := s.from.Plus(s.gap).Is(0)
	switch {
	case s.gap.Is(0) && s.Copies:
		return s.classifyCopy()
	case s.gap.Is(0):
		return false
	case s.from.Is(0) && (s.Work != finding.Delete || s.gap.AtLeast(0)):
		s.Work = finding.Prepend
	case front:
		s.Work = finding.DeleteFront
	case s.gap.AtMost(0):
		s.Work = finding.Delete
	case s.Work == 0 || s.gap.AtLeast(0):
		s.Work = finding.Insert
	}
	if s.Step = 0; fixed {
		s.Step = max(gap, -gap)
	}
	if s.Doubt == Batched || s.Doubt == Unedited {
		s.Doubt = NoDoubt
	}
	if front && (!fixed || s.Step > shortest) {
		s.doubt(Batched)
	}
	return true
}

// isSearchedFor reports whether a binary search finds the place of the edit.
func (s *Shift) isSearchedFor() bool {
	return slices.ContainsFunc(s.from.Terms, func(t Term) bool {
		if call, ok := t.Atom.instruction().(*ssa.Call); ok {
			callee := ssaview.Object(&call.Call)
			return callee != nil && strings.Contains(strings.ToLower(callee.Name()), "search")
		}
		l := t.Atom.At.Block.Loop
		return t.Atom.isCarried() && !l.Contains(s.Block) && slices.ContainsFunc(l.Blocks, func(b *ssaview.Block) bool {
			return slices.ContainsFunc(b.Instrs, halves)
		})
	})
}

func halves(instr ssa.Instruction) bool {
	op, ok := instr.(*ssa.BinOp)
	return ok && (op.Op == token.QUO || op.Op == token.SHR)
}

// isNearEnd reports whether what moves is counted from the end, or was added a moment ago.
func (s *Shift) isNearEnd() bool {
	if s.from.Plus(s.gap).Is(0) {
		return false
	}
	ends := false
	for _, t := range s.from.Terms {
		if t.Coef == 1 && t.Atom.Kind == Len && slices.Contains(lineageOf(s.Slice, true), t.Atom.X) {
			ends = true
		} else if t.Coef > 0 || t.Atom.Kind == Phi {
			return false
		}
	}
	return ends
}

// classifyCopy tells a regrowth from a rebuild, and either from amortised growth.
func (s *Shift) classifyCopy() bool {
	if s.Call == nil && !s.intoNew {
		return false // the array comes from a pool, or is used again
	}
	if s.Doubt == Unedited || s.Doubt == Unrelated && s.size != nil {
		s.Doubt = NoDoubt
	}
	if s.Work != finding.Regrow {
		s.Work = finding.Rebuild
	} else if slices.ContainsFunc(s.lineage, func(v *Value) bool {
		return v.Kind == Make && v.Origin == Zeroed && v.Length().Is(0) && len(v.Capacity().Terms) > 0
	}) {
		s.doubt(Presized)
	}
	if s.size == nil {
		if s.Work == finding.Rebuild && !s.sequel.edited && s.Step == 0 {
			s.doubt(Unedited)
		}
		if s.sequel.edited {
			s.Step = max(s.Step, 1)
		}
		return true
	}

	var own int64 // how many times the old size is in the new
	extra := Number(s.size.Const)
	for _, t := range s.size.Terms {
		switch {
		case s.measures(t.Atom):
			own += t.Coef
		case s.isComputed(t.Atom, 0):
			return false
		default:
			extra = extra.Plus(atom(t.Atom).Times(t.Coef))
		}
	}
	full := s.awaitsFull()
	switch {
	case own > 1 || own < 1 && slices.ContainsFunc(extra.Terms, func(t Term) bool { return t.Coef > 1 }):
		return false
	case own < 1:
		s.Work = finding.Regrow
		if l := s.Block.Loop; l == nil || !slices.ContainsFunc(extra.Terms, func(t Term) bool { return t.Atom.Kind == Phi && t.Atom.At.Block == l.Header }) {
			s.doubt(Unrelated)
		}
		return len(extra.Terms) > 0
	case full || s.Work == finding.Regrow:
		s.Work, s.Routine, s.Step = finding.Regrow, s.Routine || full, 0
		if n, fixed := extra.Constant(); fixed && n > 1 {
			s.Step = n
		}
	case !extra.Is(0) || s.sequel.edited:
		s.Step = 1
	case s.Step == 0:
		s.doubt(Unedited)
	}
	return true
}

// measures reports whether v is the length or the capacity of the slice.
func (s *Shift) measures(v *Value) bool {
	return (v.Kind == Len || v.Kind == Cap) && (slices.Contains(s.lineage, v.X) || slices.Contains(s.sequel.views, v.X))
}

// isComputed reports whether a size may be a multiple of the slice's, by way of
// arithmetic, a choice or a call.
func (s *Shift) isComputed(v *Value, depth int) bool {
	switch {
	case depth > 6 || s.measures(v):
		return true
	case v.Kind == Arith && v.Token != token.ADD && v.Token != token.SUB && v.Token != token.QUO && v.Token != token.SHR && depth == 0:
		return v.Token == token.SHL || v.Y != nil && (s.isComputed(v.X, depth+1) || s.isComputed(v.Y, depth+1))
	case v.Kind == Arith:
		return s.isComputed(v.X, depth+1) || v.Y != nil && s.isComputed(v.Y, depth+1)
	case v.isCarried():
		return v.Func.induction(v.At.Block.Loop, v).kind < BoundedTrips
	case v.Kind == Phi || v.Kind == Choice:
		return slices.ContainsFunc(v.Args, func(arg *Value) bool { return arg.Amount().isScaled() || s.isComputed(arg, depth+1) })
	case v.Kind == Load || v.Kind == Member || v.Kind == Opaque:
		// A function of the size, or a field that keeps it, may double it.
		return slices.ContainsFunc(v.inputs(), func(in *Value) bool {
			return isInteger(in.Type) && (in.Amount().isScaled() || s.isComputed(in, depth+1)) || slices.Contains(s.lineage, in)
		})
	}
	return false
}

func (a Amount) isScaled() bool {
	return slices.ContainsFunc(a.Terms, func(t Term) bool { return t.Coef > 1 || t.Coef < -1 })
}

// Func returns the function that makes the shift, or the call that leads to it.
func (s *Shift) Func() *Func { return s.Op.Func }

// Edit returns the innermost shift of this package that s stands for.
func (s *Shift) Edit() *Shift {
	for s.Cause != nil {
		s = s.Cause
	}
	return s
}

// Subject returns the variable, field or parameter by which the function knows the slice.
func (s *Shift) Subject() *Value {
	for _, v := range s.lineage {
		if v.IsHeld() || v.Kind == Param || v.isCarried() {
			return v
		}
	}
	return s.Slice
}

// Holder returns the field or package variable that the slice is kept in, as the function read it, or nil.
func (s *Shift) Holder() *Value {
	for _, v := range s.lineage {
		if v.IsHeld() && v.Var != nil {
			return v
		}
	}
	return nil
}

// IsLent reports whether the slice is simply whatever a caller passes.
func (s *Shift) IsLent() bool {
	return s.move != nil && s.move.lends()
}

// Lasts reports whether a later call of the function finds the slice as the shift leaves it.
func (s *Shift) Lasts() bool { return s.move != nil && s.move.Into.Root != InResult }

// Echoes returns what the shift is in each caller in the package.
func (s *Shift) Echoes() (echoes []*Shift) {
	var seen []*Func
	for _, c := range s.Func().Callers {
		if caller := c.Op.Func; s.move != nil && !slices.Contains(seen, caller) {
			seen = append(seen, caller)
			for _, o := range caller.Shifts() {
				if o.Cause == s {
					echoes = append(echoes, o)
				}
			}
		}
	}
	return echoes
}

// SameSlice reports whether two shifts of a function edit the same variable or field.
func (s *Shift) SameSlice(o *Shift) bool {
	return slices.ContainsFunc(s.lineage, func(v *Value) bool {
		return v.Kind != Zero && (slices.Contains(o.lineage, v) || slices.Contains(o.sequel.views, v) || v.IsHeld() && spotOf(v) == spotOf(o.Subject()))
	}) || slices.Contains(s.sequel.views, o.Slice)
}

// StartsEmpty reports whether the function builds the slice up from nothing, or next to it.
func (s *Shift) StartsEmpty() bool {
	return !slices.ContainsFunc(s.lineage, func(v *Value) bool {
		_, fixed := v.Length().Constant()
		return v.Kind == Param || v.Kind == Opaque || v.Kind == Make && !fixed && v.At.Block.Loop == nil
	})
}
