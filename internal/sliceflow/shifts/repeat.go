package shifts

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/heat"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file says what repeats a shift on one and the same slice.

// A Repetition is what makes a function do a shift again and again.
type Repetition struct {
	sliceflow.Step
	// Loop is nil for a recursion, an iterating call, or a Driven function.
	Loop  *ssaview.Loop
	Count finding.Size
	// When words any other repetition than a loop, such as "on each request".
	When string
	// Weak, if it is set, says why the shift may not be repeated often.
	Weak string
}

// Repetition returns what repeats the shift in its own function, or nil.
func (s *Shift) Repetition() *Repetition { return s.repetition }

// A sameness says whether two turns of a loop come to one slice.
type sameness uint8

const (
	distinct  sameness = iota // a new one, or the next of a collection
	unseen                    // whatever unknown code returns
	among                     // one of a collection, by a key
	identical                 //
)

func (s *Shift) repeated() *Repetition {
	f := s.Func()
	var weak *Repetition
	for l := s.Block.Loop; l != nil; l = l.Parent {
		same := s.samenessIn(l)
		if same == distinct || s.ends(l) {
			continue
		}
		trips := loops.TripsOf(f, l)
		if s.picksTurn(l, trips) {
			continue
		}
		r := &Repetition{Step: sliceflow.Step{Pos: f.LoopPos(l), Text: "this loop repeats it"}, Loop: l, Count: finding.Assumed("")}
		if trips.Kind >= loops.BoundedTrips {
			r.Count = trips.Size()
		} else if trips.Kind == loops.LogTrips {
			r.Count = finding.Size{Poly: []int64{10}, Guessed: true}
		}
		turns, fixed := trips.Most()
		switch {
		case !heat.Repeats(f, l) || fixed && turns <= shortest/2:
			r.Weak = "the loop has few turns"
		case same == unseen && (!s.Ordered || s.Work != finding.Insert), same == among && (!s.isTelling() || s.Work == finding.Rebuild && s.Call != nil && !s.keepsKey(l) || !s.Ordered && s.tests(l) > 2):
			r.Weak = "each turn may come to another slice"
		case s.expectsOneMatch(trips):
			r.Weak = "the loop seems to expect one match"
		case s.isIncidental(l):
			r.Weak = incidental
		default:
			return r
		}
		if weak == nil {
			weak = r
		}
	}
	if s.Call != nil && heat.Iterates(s.Call) && s.into == nil && !s.isNewEachTime() {
		return s.repeatedBy(sliceflow.Step{Pos: s.Call.Pos(), Text: "this call repeats it"}, "on each call of a callback")
	}
	if c := s.recursion(); c != nil {
		return s.repeatedBy(sliceflow.Step{Pos: c.Pos(), Text: "this recursion repeats it"}, "at each step of a recursion")
	}
	if driven, ok := heat.Driven(f); ok && s.outlastsCall() {
		if heat.MarkedHot(f) {
			return &Repetition{Step: driven.Steps[0], When: "on a hot path", Count: finding.Assumed("")}
		}
		return s.repeatedBy(driven.Steps[0], "on each request")
	}
	return weak
}

func (s *Shift) repeatedBy(step sliceflow.Step, when string) *Repetition {
	r := &Repetition{Step: step, When: when, Count: finding.Assumed("")}
	if s.isIncidental(nil) {
		r.Weak = incidental
	}
	return r
}

func (s *Shift) isNewEachTime() bool {
	return s.Cause != nil && s.Cause.move.Of.Root == sliceflow.InParam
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
			if _, fixed := v.Length().Constant(); (v == s.Slice.Whole() || !fixed) && v.Kind != sliceflow.Zero || v.Kind == sliceflow.Zero && s.Call != nil {
				return identical
			}
		case v.IsHeld():
			best = max(best, holderSameness(v, l, 0))
		default:
			line = addParents(line, v, false)
		}
	}
	return best
}

// keepsKey reports whether the callee picks the slice by an argument that a loop does not change.
func (s *Shift) keepsKey(l *ssaview.Loop) bool {
	if s.Cause == nil || s.Call.Mode != sliceflow.Direct {
		return false
	}
	held := s.Cause.Subject()
	if held.Kind != sliceflow.Load || held.X.Kind != sliceflow.ElemAddr || held.X.Y == nil || held.X.Y.Kind != sliceflow.Param {
		return false
	}
	key := s.Call.Arg(int(held.X.Y.Int))
	return key != nil && loops.Invariant(s.Func(), key, l)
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
			if v == phi || isForgotten(v) || s.Call != nil && v.Call == s.Call && v.Kind != sliceflow.Zero && !v.Length().Is(0) || slices.Contains(s.sequel.views, v) {
				return true
			}
			if header.Loop.Contains(v.At.Block) {
				line = addParents(line, v, true)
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
	case sliceflow.Load, sliceflow.Snapshot, sliceflow.Member:
		best = holderSameness(v.X, l, depth+1)
		if best == distinct && v.Var != nil && sliceflow.Pointee(v.Type) != nil && v.Source().Kind != sliceflow.Alloc {
			return unseen // many objects may point to one
		}
	case sliceflow.FieldAddr, sliceflow.Slice:
		return holderSameness(v.X, l, depth+1)
	case sliceflow.ElemAddr:
		best = holderSameness(v.X, l, depth+1)
		if v.Y != nil && (isCursor(v.Y, l) || best == unseen && v.Y.At.Block.IsHeader()) {
			return distinct
		}
		if inner := v.At.Block.Loop; v.Y != nil && inner != nil && inner != l && isCursor(v.Y, inner) && !isSteady(v.Func, loops.TripsOf(v.Func, inner).First, l) {
			return unseen // each turn may take the next stretch
		}
		if v.X.HasDeletes() && v.Y != nil && !loops.Invariant(v.Func, v.Y, l) && !sliceflow.IsSlice(sliceflow.Pointee(v.Type)) {
			return unseen // each key may be used up
		}
		if isAnyElement(v) || v.Y != nil && !loops.Invariant(v.Func, v.Y, l) {
			return min(best, among)
		}
	case sliceflow.Phi, sliceflow.Choice:
		if v.Kind == sliceflow.Phi && v.At.Block == l.Header {
			if sliceflow.Pointee(v.Type) == nil || mayStay(v) {
				return identical
			}
			return distinct // a cursor
		}
		for _, arg := range v.Args[:min(len(v.Args), 4)] {
			best = max(best, holderSameness(arg, l, depth+3))
		}
		if v.Call != nil {
			return min(best, among)
		}
	case sliceflow.Opaque:
		if _, called := v.Instruction().(*ssa.Call); called {
			return unseen
		}
	}
	return best
}

// isAnyElement reports whether v lies in an element that a callee picks from a slice or a map.
func isAnyElement(v *sliceflow.Value) bool {
	for ; v.IsHeld() && v.X != nil; v = v.X {
		if v.Kind == sliceflow.ElemAddr && v.Y == nil && !sliceflow.IsStruct(sliceflow.Pointee(v.X.Type)) {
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
		if next[i] == v || isForgotten(next[i]) || next[i].Kind == sliceflow.Alloc && next[i].Call != nil && next[i].IsStored() {
			return true
		}
		if (next[i].Kind == sliceflow.Phi || next[i].Kind == sliceflow.Choice) && !slices.Contains(next[:i], next[i]) {
			next = append(next, next[i].Args...)
		}
	}
	return false
}

// isForgotten reports whether v is what a variable holds after unknown code had its address.
func isForgotten(v *sliceflow.Value) bool {
	for v.Kind == sliceflow.Member {
		v = v.X
	}
	return v.Kind == sliceflow.Opaque && v.Call != nil && v.SSA == nil && !slices.Contains(v.Call.Results, v) && (sliceflow.IsStruct(v.Type) || v.IsStored())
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
	f, said := s.Func(), s.Call.ResultAt(sliceflow.Ref{Index: s.signalled - 1})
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
	switch {
	case m == nil:
		return false
	case heat.MarkedHot(f):
		return m.Into.Root != sliceflow.InResult || s.Work != finding.Rebuild || s.Doubt == sliceflow.NoDoubt
	}
	return m.Into.Root != sliceflow.InResult && (m.Of.Root != sliceflow.InParam || m.Of.Index == 0 && f.Receiver() != nil)
}

// recursion returns the call by which the function comes to shift the same slice again, or nil.
func (s *Shift) recursion() *sliceflow.Call {
	f := s.Func()
	if !f.Recursive || s.Work == finding.Rebuild && s.sequel.store == nil && s.into != nil {
		return nil // a copy for each branch of a search is no edit to one slice
	}
	m := s.asMove()
	for _, c := range f.Calls {
		direct := slices.Contains(c.Targets, f) && c.Mode == sliceflow.Direct
		switch {
		case m != nil && m.Into.Root != sliceflow.InResult:
			if recurs(c, f, m.Of, rootOf(f, m.Of), 0) && (f.Reaches(s.Point, c.Op.Point) || f.Reaches(c.Op.Point, s.Point) || c.Op.Block.Loop != nil) {
				return c
			}
		case !direct:
		case m != nil && m.Of.Path == "" && m.Of.Root == sliceflow.InParam && slices.Contains(s.sequel.views, c.Arg(m.Of.Index)):
			if !s.Copies || s.Work == finding.Prepend {
				return c
			}
		}
		// The recursion's result is shifted on the way back up.
		if direct && s.sequel.result.Root == sliceflow.InResult && s.Step > 0 && slices.Contains(s.lineage, c.ResultAt(s.sequel.result)) {
			return c
		}
	}
	return nil
}

func rootOf(f *sliceflow.Func, ref sliceflow.Ref) *sliceflow.Value {
	if ref.Root == sliceflow.InParam {
		return f.Params[ref.Index]
	}
	return nil
}

// recurs reports whether a call leads back to f with root, the caller's value
// for the parameter that a Ref starts at, in that same place.
func recurs(c *sliceflow.Call, f *sliceflow.Func, ref sliceflow.Ref, root *sliceflow.Value, depth int) bool {
	i := slices.Index(c.Args, root)
	if root != nil && i < 0 || depth > mostHops || c.Mode == sliceflow.Started {
		return false
	}
	for _, target := range c.Targets {
		if target == f {
			return root == nil || i == ref.Index
		}
		if len(c.Targets) > 1 || len(target.Calls) > mostLineage || root == nil && depth > 1 || root != nil && i >= len(target.Params) {
			continue
		}
		var passed *sliceflow.Value
		if root != nil {
			passed = target.Params[i]
		}
		if slices.ContainsFunc(target.Calls, func(next *sliceflow.Call) bool { return depth < 2 && recurs(next, f, ref, passed, depth+1) }) {
			return true
		}
	}
	return false
}
