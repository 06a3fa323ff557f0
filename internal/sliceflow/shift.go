package sliceflow

import (
	"slices"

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
	// Refills says that a callee that drops the front also adds at the end.
	Refills bool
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
		Unedited:  "the edit may be rare",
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
}

func stateOf(f *Func) *shiftState { return StateOf[shiftState](&f.Memo) }

// Shifts returns f's shifts that may be made again to the slice that they
// leave. It may be called once the package is analysed.
func (f *Func) Shifts() []*Shift {
	if stateOf(f).searched || f.Failed() {
		return stateOf(f).list
	}
	stateOf(f).searched = true
	// A callee that calls back finds the function's own shifts.
	for _, op := range f.Ops {
		if op.Call == nil && op.Kind <= OpSet {
			f.addShift(f.spelledShift(op))
		}
	}
	for _, c := range f.Calls {
		f.calledShifts(c)
	}
	return stateOf(f).list
}

// addShift completes a shift, and lists it unless it is harmless.
func (f *Func) addShift(s *Shift) {
	const mostShifts = 64
	if s == nil || len(stateOf(f).list) >= mostShifts {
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
	if l := s.Block.Loop; s.Doubt == Batched && s.Work == finding.DeleteFront && l != nil && !s.Refills && !s.refills(l) && s.samenessIn(l) == identical {
		s.Doubt = NoDoubt // the loop slides the rest down for each piece that it takes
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
	stateOf(f).list = append(stateOf(f).list, s)
}

func (s *Shift) doubt(d Doubt) {
	if s.Doubt == NoDoubt {
		s.Doubt = d
	}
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
		if v.IsHeld() || v.Kind == Param || v.isCarried() || v.Kind == Choice {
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

// IsRoutine reports whether an exported function makes the shift whenever a
// lasting slice has filled up, which shows by itself that there are many calls.
func (s *Shift) IsRoutine() bool {
	f := s.Func()
	foreign := s.Edit().Call != nil && !s.Edit().lent
	return s.Routine && s.Lasts() && !s.IsLent() && !foreign && f.Object != nil && f.Object.Exported() && s.Hops <= 2 && s.move.Conditions <= mostTests
}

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

// Initial returns what the slice is when a loop that carries it begins, or nil.
func (s *Shift) Initial(l *ssaview.Loop) *Value {
	for _, v := range s.lineage {
		if v.Kind == Phi && v.At.Block == l.Header && entersOnce(l.Header) {
			return v.entering()
		}
	}
	return nil
}

// HasOneName reports whether v, and each slice that it is made from, was given
// to no variable but the named one, and was neither stored nor appended to twice.
func (v *Value) HasOneName(name string) bool {
	line := lineageOf(v, false)
	return !slices.ContainsFunc(line, func(u *Value) bool {
		if u.Kind == Zero || u.Call != nil && !slices.Contains(u.Call.Results, u) {
			return false
		}
		return u.IsStored() && u.Func.Pkg.Target(u.Pos(), 0) == nil || u.Text() != name || u != v && slices.ContainsFunc(u.Derived, func(d *Value) bool {
			return d.Kind == Append && !slices.Contains(line, d)
		})
	})
}
