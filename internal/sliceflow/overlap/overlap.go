// Package overlap finds the views whose elements a write may change.
package overlap

import (
	"slices"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/ssaview"
)

// An Overlap is a view that holds elements which a write may change.
type Overlap struct {
	Victim *sliceflow.Value
	// Anchor is the nearest view that both the victim and the written one come from.
	Anchor *sliceflow.Value
	// Cut is the reslice that moves the write in among Anchor's elements. If
	// it is nil, an append lands in Anchor's spare capacity.
	Cut *sliceflow.Value
	// Sweep is the loop that moves the write on from turn to turn, if any.
	Sweep *ssaview.Loop
	// Start is where the victim starts in Anchor.
	Start sliceflow.Amount
	// First is the first element of the victim that is written.
	First sliceflow.Amount
	// Damage is for FollowPast, which says whether the victim is still in use.
	Damage sliceflow.Damage
}

// The search is bounded, so that a function's cost is in step with its size.
const (
	mostAnchors  = 12
	mostOverlaps = 24
	lowestCousin = 4
)

// Of returns the views, made before a write from the same array, whose
// elements it may change.
func Of(f *sliceflow.Func, w *sliceflow.Op) []Overlap {
	s := overlapSearch{f: f, write: w}
	start := ascent{v: w.X, route: []sliceflow.Point{w.Point}, count: new(w.X.Length())}
	switch w.Kind {
	case sliceflow.OpAppend:
		if !w.MayWrite() {
			return nil
		}
		start.pos, start.count, start.atEnd = w.X.Length(), new(w.Y.Length()), true
	case sliceflow.OpEdit:
		start.end, start.shifts = w.X.Length(), true
	case sliceflow.OpSet:
		start.count = nil
	}
	s.todo = []ascent{start}
	for i := 0; i < len(s.todo) && i < mostAnchors; i++ {
		s.visit(s.todo[i])
	}
	return s.found
}

// An ascent is a view that the written one is made from.
type ascent struct {
	v      *sliceflow.Value
	child  *sliceflow.Value  // the view through which the write is reached
	pos    sliceflow.Amount  // where the write starts in v
	count  *sliceflow.Amount // how many elements it has, if that is known
	limit  *sliceflow.Amount // where a full slice expression stops it
	atEnd  bool              // the write starts at v's length
	shifts bool              // the write goes on to the end
	cut    *sliceflow.Value
	end    sliceflow.Amount // the length of the view that was cut
	sweep  *ssaview.Loop
	route  []sliceflow.Point // the edges that lead from v to the write, then the write
	chosen *sliceflow.Call   // a callee whose other outcomes are ruled out on the way
}

type overlapSearch struct {
	f     *sliceflow.Func
	write *sliceflow.Op
	todo  []ascent
	found []Overlap
}

func (s *overlapSearch) visit(a ascent) {
	if a.atEnd && a.v.IsFull() {
		return
	}
	s.descend(a, a.v, sliceflow.Amount{}, a.v.Length(), 0)
	if !a.atEnd {
		s.consider(a, a.v, sliceflow.Amount{}, a.v.Length())
	}

	up := a
	up.child = a.v
	switch v := a.v; v.Kind {
	case sliceflow.Slice:
		up.v, up.pos, up.end = v.X, a.pos.Plus(v.Offset()), a.end.Plus(v.Offset())
		if v.Max != nil {
			up.limit = new(v.Max.Amount())
		} else if a.limit != nil {
			up.limit = new(a.limit.Plus(v.Offset()))
		}
		if s.staysWithin(a, v) {
			return
		} else if v.IsCut() {
			up.atEnd, up.cut, up.end = false, v, v.X.Length()
		} else if v.Hi != nil && !v.Hi.Amount().Equals(v.X.Length()) {
			return // the author grows the view by hand, and knows what is there
		}
		s.push(up)
	case sliceflow.Append:
		if !v.Reallocates() {
			up.v, up.atEnd = v.X, false
			up.cut, up.pos = a.cut, a.pos
			s.push(up)
		}
	case sliceflow.Phi, sliceflow.Choice:
		for i, arg := range v.Args {
			up.v, up.pos, up.end = arg, replace(a.pos, v, arg), replace(a.end, v, arg)
			if v.Kind == sliceflow.Choice {
				up.chosen = v.Call
			} else {
				up.route = append([]sliceflow.Point{sliceflow.End(v.At.Block.Preds[i])}, a.route...)
				if up.sweep, up.count = a.sweep, a.count; v.At.Block.IsHeader() && a.cut == nil && s.write.Kind == sliceflow.OpAppend {
					up.sweep, up.count = v.At.Block.Loop, nil
				}
			}
			s.push(up)
		}
	}
}

// staysWithin reports whether the write keeps to a piece that it is made
// through, as an edit of the piece does, or decoding it in place.
func (s *overlapSearch) staysWithin(a ascent, piece *sliceflow.Value) bool {
	w := s.write
	if a.cut != nil && a.cut.Length().Is(0) && sliceflow.IsByteSlice(piece.Type) && (piece.Lo != nil || piece.IsCut() && !piece.Length().Is(0)) {
		return true
	}
	return piece.IsCut() && (a.cut != nil || w.Kind == sliceflow.OpEdit && piece != w.X) && w.Rearranges() && !grows(w)
}

func (s *overlapSearch) push(a ascent) {
	if !slices.ContainsFunc(s.todo, func(o ascent) bool { return o.v == a.v && (o.cut == nil) == (a.cut == nil) }) {
		s.todo = append(s.todo, a)
	}
}

// replace restates an amount for the case that a φ-node or Choice is one of its operands.
func replace(a sliceflow.Amount, merged, operand *sliceflow.Value) sliceflow.Amount {
	for _, t := range a.Terms {
		if t.Atom.Kind == sliceflow.Len && t.Atom.X == merged {
			return a.Minus(sliceflow.Amount{Terms: []sliceflow.Term{t}}).Plus(operand.Length().Times(t.Coef))
		}
	}
	return a
}

// descend considers the views made from v, which lies from lo up to hi in the anchor.
func (s *overlapSearch) descend(a ascent, v *sliceflow.Value, lo, hi sliceflow.Amount, depth int) {
	if depth == lowestCousin {
		return
	}
	for _, d := range sliceflow.Nearest(v.Derived, mostOverlaps, func(d *sliceflow.Value) bool { return s.write.Before(d.At) }) {
		// What leads to the write is an anchor in its turn, unless it comes round a loop.
		if d == a.child && d.Kind != sliceflow.Append || d.At.Block.Loop == nil && !s.f.Irreducible && s.write.Before(d.At) {
			continue
		}
		switch d.Kind {
		case sliceflow.Slice:
			from := lo.Plus(d.Offset())
			to := hi
			if d.Hi != nil {
				to = from.Plus(d.Length())
			}
			if d != a.child {
				s.consider(a, d, from, to)
				s.descend(a, d, from, to, depth+1)
			}
		case sliceflow.Append:
			if to := hi.Plus(d.Y.Length()); !d.Reallocates() && d != a.child {
				// Up to hi it is only v again.
				s.consider(a, d, lo, to)
				s.descend(a, d, lo, to, depth+1)
			}
		case sliceflow.Phi, sliceflow.Choice:
			onTheWay := slices.ContainsFunc(s.todo, func(o ascent) bool { return o.v == d })
			if !onTheWay && (d.Kind == sliceflow.Choice || !d.At.Block.IsHeader()) {
				s.descend(a, d, lo, hi, depth+1)
			}
		}
	}
}

// consider adds v, which lies from lo up to hi in the anchor, if the write lands in it.
func (s *overlapSearch) consider(a ascent, v *sliceflow.Value, lo, hi sliceflow.Amount) {
	if len(s.found) >= mostOverlaps || !a.hits(lo, hi) {
		return
	}
	if v.Call != nil && v != a.v && (v.Call == a.chosen || v.Call == s.write.Call && v != s.write.Result) {
		return // another outcome of the same call
	}
	f, first := s.f, a.pos.Minus(lo)
	damage := sliceflow.Damage{Op: s.write, From: &first, Route: a.route, Origin: a.v.At, Reslices: v == a.v}
	if a.count != nil {
		damage.To = new(first.Plus(*a.count))
	}
	if a.limit != nil && a.count == nil {
		damage.To = new(a.limit.Minus(lo))
	}
	if container := a.revisited(); container != nil {
		damage.Origin = container.At
	}
	// The victim may also be made after control has set out on the route.
	for v != a.v && !f.Reaches(v.At, damage.Route[0], damage.Origin) {
		edge := damage.Route[0]
		if damage.Route = damage.Route[1:]; len(damage.Route) == 0 || !leadsTo(edge, v.At) {
			return
		}
	}
	if !f.Exclusive(v.At.Block, s.write.Block) {
		damage.Homes = s.write.Homes()
		s.found = append(s.found, Overlap{Victim: v, Anchor: a.v, Cut: a.cut, Sweep: a.sweep, Start: lo, First: first, Damage: damage})
	}
}

// leadsTo reports whether a forward edge enters a join that comes before p on every path.
func leadsTo(edge, p sliceflow.Point) bool {
	return slices.ContainsFunc(edge.Block.Succs, func(join *ssaview.Block) bool {
		return len(join.Preds) > 1 && join.Index > edge.Block.Index && join.Dominates(p.Block)
	})
}

// hits reports whether the code shows the write to touch the elements from lo up to hi.
func (a ascent) hits(lo, hi sliceflow.Amount) bool {
	before := lo.Minus(a.pos) // the distance to the victim
	switch {
	case hi.Minus(a.pos).AtMost(0), hi.Minus(lo).AtMost(0), a.limit != nil && a.limit.Minus(lo).AtMost(0):
		return false
	case a.count != nil && a.count.Minus(before).AtMost(0):
		return false
	case a.count != nil && a.count.Is(1) && !lo.Is(0) && !before.AtMost(0):
		return false // one element may well fall into a gap
	}
	return a.pos.Is(0) || before.Is(0) || hi.Minus(a.pos).AtLeast(0) || (a.cut != nil || a.shifts) && hi.Minus(a.end).AtLeast(0)
}

// revisited returns the container of an anchor that is an element which a loop
// may come to twice, and that nothing replaces.
func (a ascent) revisited() *sliceflow.Value {
	if a.v.Kind != sliceflow.Load {
		return nil
	}
	elem := sliceflow.VariableOf(a.v.X)
	if elem.Kind != sliceflow.ElemAddr || elem.Y == nil || elem.At.Block.Loop == nil || a.v.Func.Releases(a.v, a.v.At) {
		return nil
	}
	l := elem.At.Block.Loop
	if loops.CountsTurns(elem.Y, l) {
		l = l.Parent
	}
	container := elem.X
	if l != nil && container.Kind == sliceflow.Phi && container.At.Block == l.Header && container.Args[len(container.Args)-1].IsMadeFrom(container) {
		container = container.Args[0] // a list that grows keeps its old elements
	}
	if l == nil || l.Contains(container.At.Block) {
		return nil
	}
	return container
}

// grows reports whether an append to a cut slice may leave it longer than it was.
func grows(w *sliceflow.Op) bool {
	return w.Kind == sliceflow.OpAppend && w.Call == nil && w.Y.Origin != sliceflow.Arguments && w.Y.Whole() != w.X.Whole()
}
