// Package shifts finds the edits that move a slice's elements, and what repeats them.
package shifts

import (
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/sliceflow/heat"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file says what a function shifts. Every spelling comes down to a run of
// a slice's elements that lands at some offset in the slice that succeeds it.

// A Shift is work in proportion to a slice's length, done for one edit to it,
// by a function itself or by a callee.
type Shift struct {
	Traits
	// Point is where the shift begins: for one made by a loop, just before that loop.
	sliceflow.Point
	Op    *sliceflow.Op
	Slice *sliceflow.Value
	// Call is the call whose callee shifts, and Cause the callee's shift if it
	// is in this package.
	Call  *sliceflow.Call
	Cause *Shift
	// Loop is the loop that moves the elements one by one, if any.
	Loop *ssaview.Loop

	// Count elements, from index from on, end up gap places further on.
	from, gap, count sliceflow.Amount
	// into is the slice that they are put in, or nil if that is Slice itself,
	// wherever that is kept. size is the capacity of a new one, if it is known.
	into    *sliceflow.Value
	size    *sliceflow.Amount
	intoNew bool

	Lent      bool // the callee is a helper that edits any slice
	signalled int  // the Signal of the callee's move

	lineage []*sliceflow.Value // Slice, and all that it is a view of
	sequel  sequel
	// repetition is nil unless the function itself repeats the shift.
	repetition *Repetition
	// move is nil unless callers can repeat it.
	move *move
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
	// Full says that it runs when the slice has filled up, which takes many calls.
	Full bool
	// Ordered says that it keeps the slice sorted, and Resizes that it changes the length.
	Ordered, Resizes bool
	Doubt            Doubt
	// Hops counts the calls between the function and the edit, and Conditions
	// the tests in those callees that the edit depends on.
	Hops, Conditions int
}

// A Doubt is a reason to think that a shift is not made for each edit, or is empty.
type Doubt string

// The doubts.
const (
	batched   Doubt = "each shift may serve many elements"
	unedited  Doubt = "a copy is made, and no edit is in sight"
	presized  Doubt = "the slice is sized beforehand"
	unrelated Doubt = "the size may grow in large steps"
)

// Short is the most elements that are moved in a few dozen nanoseconds.
const Short = 128

// mostHops is the longest chain of calls that a shift is followed through.
const mostHops = 4

// shiftState is what a Func remembers of its shifts.
type shiftState struct {
	list     []*Shift
	sorts    []move // with no append before them
	searched bool
}

func stateOf(f *sliceflow.Func) *shiftState { return sliceflow.StateOf[shiftState](&f.Memo) }

// Of returns f's shifts that may be made again to the slice that they
// leave. It may be called once the package is analysed.
func Of(f *sliceflow.Func) []*Shift {
	if stateOf(f).searched || f.Failed() {
		return stateOf(f).list
	}
	stateOf(f).searched = true
	f.Bounded(func() {
		// A callee that calls back finds the function's own shifts.
		for _, op := range f.Ops {
			if op.Call == nil && op.Kind <= sliceflow.OpSet {
				addShift(f, spelledShift(f, op))
			}
		}
		for _, c := range f.Calls {
			calledShifts(f, c)
		}
	})
	return stateOf(f).list
}

// addShift completes a shift, and lists it unless it is harmless.
func addShift(f *sliceflow.Func, s *Shift) {
	const mostShifts = 64
	if s == nil || len(stateOf(f).list) >= mostShifts {
		return
	}
	if n, fixed := s.count.Constant(); fixed && n <= Short {
		return
	}
	// Offsets count from the start of the whole slice.
	for ; s.Slice.Kind == sliceflow.Slice && !s.Slice.Length().Is(0); s.Slice = s.Slice.X {
		if s.from = s.from.Plus(s.Slice.Offset()); s.into != nil {
			s.gap = s.gap.Minus(s.Slice.Offset())
		}
	}
	s.lineage = lineageOf(s.Slice)
	if s.into == nil {
		s.sequel.views = s.follow(s.Slice).views
	} else if s.sequel = s.follow(s.into); !s.sequel.settles() && s.sequel.result.Root != formal.InResult {
		return
	}
	s.gap = s.gap.Plus(s.sequel.offset)
	if !s.classify() || s.isAmortised() || s.isFlushed() {
		return
	}
	if l := s.Block.Loop; s.Doubt == batched && s.Work == finding.DeleteFront && l != nil && !s.Refills && !s.refills(l) && s.samenessIn(l) == identical {
		s.Doubt = "" // the loop slides the rest down for each piece that it takes
	}
	s.Ordered = s.Ordered || s.Work == finding.Resort || s.Work == finding.Insert && s.isSearchedFor()
	s.Resizes = s.Resizes || s.into != nil || s.resizes()
	if s.repetition = s.repeated(); s.repetition == nil || !s.repetition.own {
		s.move = s.asMove()
	}
	stateOf(f).list = append(stateOf(f).list, s)
}

func (s *Shift) doubt(d Doubt) {
	if s.Doubt == "" {
		s.Doubt = d
	}
}

// Func returns the function that makes the shift, or the call that leads to it.
func (s *Shift) Func() *sliceflow.Func { return s.Op.Func }

// Edit returns the innermost shift of this package that s stands for.
func (s *Shift) Edit() *Shift {
	for s.Cause != nil {
		s = s.Cause
	}
	return s
}

// Subject returns the variable, field or parameter by which the function knows the slice.
func (s *Shift) Subject() *sliceflow.Value {
	for _, v := range s.lineage {
		if v.IsHeld() || v.Kind == sliceflow.Param || v.IsCarried() || v.Kind == sliceflow.Choice {
			return v
		}
	}
	return s.Slice
}

// Tests counts the conditions between the edit and a loop around the shift or, given nil, the function's start.
func (s *Shift) Tests(l *ssaview.Loop) int { return s.Conditions + heat.Tests(s.Func(), s.Block, l) }

// IsOneOfMany reports whether the slice lies in an element of a map or of another slice.
func (s *Shift) IsOneOfMany() bool { return strings.Contains(spotOf(s.Subject()).path, "[") }

// IsLent reports whether the slice is simply whatever a caller passes.
func (s *Shift) IsLent() bool {
	return s.move != nil && lends(s.move)
}

// Lasts reports whether a later call of the function finds the slice as the shift leaves it.
func (s *Shift) Lasts() bool { return s.move != nil && s.move.Into.Root != formal.InResult }

// Echoes returns what the shift is in each caller in the package.
func (s *Shift) Echoes() (echoes []*Shift) {
	if s.move == nil {
		return nil
	}
	var last *sliceflow.Func // the calls of one caller are listed together
	for _, c := range s.Func().Callers {
		if caller := c.Op.Func; caller != last {
			last = caller
			caller.Spend(10 + len(Of(caller)))
			for _, o := range Of(caller) {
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
	return slices.ContainsFunc(s.lineage, func(v *sliceflow.Value) bool {
		return v.Kind != sliceflow.Zero && (slices.Contains(o.lineage, v) || slices.Contains(o.sequel.views, v))
	}) || slices.Contains(s.sequel.views, o.Slice)
}

// StartsEmpty reports whether the function builds the slice up from nothing, or next to it.
func (s *Shift) StartsEmpty() bool {
	return !slices.ContainsFunc(s.lineage, func(v *sliceflow.Value) bool {
		_, fixed := v.Length().Constant()
		return v.Kind == sliceflow.Param || v.Kind == sliceflow.Opaque || v.Kind == sliceflow.Make && !fixed && v.At.Block.Loop == nil
	})
}

// Initial returns what the slice is when a loop that carries it begins, or nil.
func (s *Shift) Initial(l *ssaview.Loop) *sliceflow.Value {
	for _, v := range s.lineage {
		if v.Kind == sliceflow.Phi && v.At.Block == l.Header && sliceflow.EntersOnce(l.Header) {
			return entering(v)
		}
	}
	return nil
}
