package shifts

import (
	"go/token"
	"slices"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/sliceflow/heat"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/sliceflow/size"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file says what repeats a shift on one and the same slice.

// A Repetition is what makes a function do a shift again and again.
type Repetition struct {
	sliceflow.Step
	// Loop is nil for a recursion, an iterating call, or a Driven function.
	Loop *ssaview.Loop
	// Times is how often, and Tests how many conditions lie between it and the edit.
	Times size.Size
	Tests int
	// When words any other repetition than a loop, such as "on each request".
	When string
	// Same says that each time comes to the same slice, and not to one of several, and that there may be many times.
	Same bool
	// own says so by the function's own code, which alone may decide its fact.
	own bool
}

// Repetition returns what repeats the shift in its own function, or nil.
func (s *Shift) Repetition() *Repetition { return s.repetition }

// A sameness says whether two turns of a loop come to one slice.
type sameness uint8

const (
	distinct  sameness = iota // a new one, the next of a collection, or whatever unknown code returns
	among                     // one of a collection, by a key
	identical                 //
)

func (s *Shift) repeated() (best *Repetition) {
	f := s.Func()
	for l := s.Block.Loop; l != nil; l = l.Parent {
		same, trips := s.samenessIn(l), loops.TripsOf(f, l)
		if same == among && s.keepsKey(l) {
			same = identical
		}
		// Only a sorted list is sure to be come to again by its key.
		if same == distinct || same == among && !s.Ordered || s.ends(l) || s.picksTurn(l, trips) || s.expectsOneMatch(trips) {
			continue
		}
		r := &Repetition{
			Step: sliceflow.Step{Pos: f.LoopPos(l), Text: "this loop repeats it"}, Loop: l,
			Times: size.Turns(f, l), Tests: s.Tests(l),
		}
		turns, fixed := trips.Most()
		r.own = best != nil && best.own || same == identical && trips.Kind != loops.LogTrips && (!fixed || turns > Short/2)
		if r.Same = same == identical && !r.Times.Within(Short/2); r.Same {
			return r
		}
		if best == nil || best.Times.Within(Short/2) {
			best = r
		}
	}
	by := func(step sliceflow.Step, when string) *Repetition {
		return &Repetition{Step: step, When: when, Tests: s.Tests(nil), Same: true, own: true}
	}
	newEachTime := s.Cause != nil && s.Cause.move.Of.Root == formal.InParam
	if s.Call != nil && heat.Iterates(s.Call) && s.into == nil && !newEachTime && !s.IsOneOfMany() {
		return by(sliceflow.Step{Pos: s.Call.Pos(), Text: "this call repeats it"}, "on each call of a callback")
	}
	if c := s.recursion(); c != nil {
		return by(sliceflow.Step{Pos: c.Pos(), Text: "this recursion repeats it"}, "at each step of a recursion")
	}
	if driven, ok := heat.Driven(f); ok && s.outlastsCall() {
		if heat.MarkedHot(f) {
			return by(driven.Steps[0], "on a hot path")
		}
		return by(driven.Steps[0], "on each request")
	}
	return best
}

// samenessIn says whether the next turn of a loop shifts what this turn leaves.
func (s *Shift) samenessIn(l *ssaview.Loop) sameness {
	if s.into != nil {
		if slices.Contains(s.sequel.loops, l) {
			return identical
		}
		if s.sequel.store == nil || !l.Contains(s.sequel.store.Block) {
			return distinct
		}
	}
	best := distinct
	line := []*sliceflow.Value{s.Slice}
	for i := 0; i < len(line) && i < mostLineage; i++ {
		switch v := line[i]; {
		case v.Kind == sliceflow.Phi && v.At.Block == l.Header:
			if s.comesRound(v) {
				return identical
			}
		case !l.Contains(v.At.Block) && !v.IsHeld():
			// A slice that is lengthened from the same start on each turn is a new one.
			if _, fixed := v.Length().Constant(); (v == s.Slice.Whole() || !fixed) && v.Kind != sliceflow.Zero {
				return identical
			}
		case v.IsHeld():
			best = max(best, holderSameness(v, l, 0))
		default:
			line = addParents(line, v)
		}
	}
	return best
}

// keepsKey reports whether the callee picks the slice by an argument that a loop does not change.
func (s *Shift) keepsKey(l *ssaview.Loop) bool {
	if s.Cause == nil || s.Call.Mode != sliceflow.Direct {
		return false
	}
	entry := s.Cause.Subject().Address()
	return entry != nil && entry.Y != nil && entry.Y.Kind == sliceflow.Param && loops.Invariant(s.Func(), s.Call.Arg(int(entry.Y.Int)), l)
}

// comesRound reports whether a loop's φ-node may still have the shifted elements on the next turn.
func (s *Shift) comesRound(phi *sliceflow.Value) bool {
	header := phi.At.Block
	for i, arg := range phi.Args {
		if !header.Loop.Contains(header.Preds[i]) {
			continue
		}
		line := []*sliceflow.Value{arg}
		for j := 0; j < len(line) && j < mostLineage; j++ {
			v := line[j]
			if v == phi || s.Call != nil && v.Call == s.Call && !v.Length().Is(0) || slices.Contains(s.sequel.views, v) {
				return true
			}
			if header.Loop.Contains(v.At.Block) {
				line = addParents(line, v)
			}
		}
	}
	return false
}

// holderSameness says whether two turns of a loop come to one object or address.
func holderSameness(v *sliceflow.Value, l *ssaview.Loop, depth int) (best sameness) {
	if !l.Contains(v.At.Block) && !isAnyElement(v) {
		return identical
	}
	if depth > 2*sliceflow.LongestPath {
		return distinct
	}
	switch v.Kind {
	case sliceflow.Load, sliceflow.Snapshot, sliceflow.Member, sliceflow.FieldAddr, sliceflow.Slice:
		return holderSameness(v.X, l, depth+1)
	case sliceflow.ElemAddr:
		best = holderSameness(v.X, l, depth+1)
		if v.Y != nil && (isCursor(v.Y, l) || v.At.Block.Loop != nil && isCursor(v.Y, v.At.Block.Loop)) {
			return distinct
		}
		if isAnyElement(v) || v.Y != nil && !loops.Invariant(v.Func, v.Y, l) {
			return min(best, among)
		}
	case sliceflow.Phi, sliceflow.Choice:
		if v.Kind == sliceflow.Phi && v.At.Block == l.Header {
			if typeview.Pointee(v.Type) == nil || mayStay(v) {
				return identical
			}
			return distinct // a cursor
		}
		for _, arg := range v.Args[:min(len(v.Args), 4)] {
			best = max(best, holderSameness(arg, l, depth+3))
		}
		if v.Call != nil {
			return min(best, among) // the callee chooses anew on each turn
		}
	}
	return best
}

// isAnyElement reports whether v lies in an element that a callee picks from a slice or a map.
func isAnyElement(v *sliceflow.Value) bool {
	for ; v.IsHeld() && v.X != nil; v = v.X {
		if v.Kind == sliceflow.ElemAddr && v.Y == nil && !typeview.IsStruct(typeview.Pointee(v.X.Type)) {
			return true
		}
	}
	return false
}

// mayStay reports whether a turn of a loop may leave a φ-node of its header as
// it is, or as a callee has renewed it.
func mayStay(v *sliceflow.Value) bool {
	next := slices.Clone(v.Args[1:])
	for i := 0; i < len(next) && i < mostLineage; i++ {
		if next[i] == v || next[i].Kind == sliceflow.Alloc && next[i].Call != nil && next[i].IsStored() {
			return true
		}
		if (next[i].Kind == sliceflow.Phi || next[i].Kind == sliceflow.Choice) && !slices.Contains(next[:i], next[i]) {
			next = append(next, next[i].Args...)
		}
	}
	return false
}

// isCursor reports whether an index or key takes each value once as a loop turns.
func isCursor(v *sliceflow.Value, l *ssaview.Loop) bool {
	if loops.CountsTurns(v, l) {
		return true
	}
	terms := v.Amount().Terms
	return len(terms) == 1 && terms[0].Atom.Kind == sliceflow.Phi && terms[0].Atom.At.Block == l.Header
}

// ends reports whether a loop is left as soon as the callee says that it made the shift.
func (s *Shift) ends(l *ssaview.Loop) bool {
	if s.signalled == 0 {
		return false
	}
	f, said := s.Func(), s.Call.ResultAt(formal.Ref{Index: s.signalled - 1})
	for _, next := range s.Block.Succs {
		if g, ok := f.EdgeGuard(s.Block, next); ok && g.Is && (g.Cond == said || g.Cond.Token == token.EQL && g.Cond.X == said && g.Cond.Y.Kind == sliceflow.Zero) {
			return !l.Contains(next)
		}
	}
	return false
}

// expectsOneMatch reports whether a loop deletes at its index and goes on as if
// nothing had moved, which is right only if that happens once.
func (s *Shift) expectsOneMatch(trips *loops.Trips) bool {
	if s.Work != finding.Delete || trips.Index == nil || trips.Down || trips.Kind < loops.BoundedTrips {
		return false
	}
	return len(s.from.Minus(trips.Index.Amount()).Terms) == 0 && !loops.EveryTurn(s.Block.Loop, s.Block)
}

// outlastsCall reports whether the next call of a Driven function finds the shifted slice.
func (s *Shift) outlastsCall() bool {
	f, m := s.Func(), s.asMove()
	return m != nil && (heat.MarkedHot(f) || m.Into.Root != formal.InResult && (m.Of.Root != formal.InParam || m.Of.Index == 0 && f.Receiver() != nil))
}

// recursion returns the call by which the function comes to shift the same slice again, or nil.
func (s *Shift) recursion() *sliceflow.Call {
	f := s.Func()
	if !f.Recursive || s.Work == finding.Rebuild && s.sequel.store == nil && s.into != nil {
		return nil // a copy for each branch of a search is no edit to one slice
	}
	m := s.asMove()
	for _, c := range f.Calls {
		if !slices.Contains(c.Targets, f) || c.Mode != sliceflow.Direct || c.Instr.Common().IsInvoke() {
			continue
		}
		switch {
		case m == nil:
		case m.Into.Root != formal.InResult:
			if (m.Of.Root != formal.InParam || c.Arg(m.Of.Index) == f.Params[m.Of.Index]) && (f.Reaches(s.Point, c.Op.Point) || f.Reaches(c.Op.Point, s.Point)) {
				return c
			}
		case m.Of.Path == "" && m.Of.Root == formal.InParam && slices.Contains(s.sequel.views, c.Arg(m.Of.Index)) && (!s.Copies || s.Work == finding.Prepend):
			return c
		}
		// The recursion's result is shifted on the way back up.
		if s.sequel.result.Root == formal.InResult && s.Step > 0 && slices.Contains(s.lineage, c.ResultAt(s.sequel.result)) {
			return c
		}
	}
	return nil
}
