package sliceflow

import (
	"slices"

	"github.com/listlint/listlint/internal/ssaview"
)

// An Overlap is a view that holds elements which a write may change.
type Overlap struct {
	Victim *Value
	// Anchor is the nearest view that both the victim and the written one come from.
	Anchor *Value
	// Cut is the reslice that moves the write in among Anchor's elements. If
	// it is nil, an append lands in Anchor's spare capacity.
	Cut *Value
	// Sweep is the loop that moves the write on from turn to turn, if any.
	Sweep *ssaview.Loop
	// Start is where the victim starts in Anchor.
	Start Amount
	// First is the first element of the victim that is written.
	First Amount
	// Damage is for FollowPast, which says whether the victim is still in use.
	Damage Damage
}

// The search is bounded, so that a function's cost is in step with its size.
const (
	mostAnchors  = 12
	mostOverlaps = 24
	lowestCousin = 4
)

// Overlaps returns the views, made before a write from the same array, whose
// elements it may change.
func (f *Func) Overlaps(w *Op) []Overlap {
	s := overlapSearch{f: f, write: w}
	start := ascent{v: w.X, route: []Point{w.Point}, count: new(w.X.Length())}
	switch w.Kind {
	case OpAppend:
		if !w.MayWrite() {
			return nil
		}
		start.pos, start.count, start.atEnd = w.X.Length(), new(w.Y.Length()), true
	case OpEdit:
		start.end, start.shifts = w.X.Length(), true
	case OpSet:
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
	v      *Value
	child  *Value  // the view through which the write is reached
	pos    Amount  // where the write starts in v
	count  *Amount // how many elements it has, if that is known
	limit  *Amount // where a full slice expression stops it
	atEnd  bool    // the write starts at v's length
	shifts bool    // the write goes on to the end
	cut    *Value
	end    Amount // the length of the view that was cut
	sweep  *ssaview.Loop
	route  []Point // the edges that lead from v to the write, then the write
	chosen *Call   // a callee whose other outcomes are ruled out on the way
}

type overlapSearch struct {
	f     *Func
	write *Op
	todo  []ascent
	found []Overlap
}

func (s *overlapSearch) visit(a ascent) {
	if a.atEnd && a.v.isFull() {
		return
	}
	s.descend(a, a.v, Amount{}, a.v.Length(), 0)
	if !a.atEnd {
		s.consider(a, a.v, Amount{}, a.v.Length())
	}

	up := a
	up.child = a.v
	switch v := a.v; v.Kind {
	case Slice:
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
	case Append:
		if !v.Reallocates() {
			up.v, up.atEnd = v.X, false
			up.cut, up.pos = a.cut, a.pos
			s.push(up)
		}
	case Phi, Choice:
		for i, arg := range v.Args {
			up.v, up.pos, up.end = arg, a.pos.replace(v, arg), a.end.replace(v, arg)
			if v.Kind == Choice {
				up.chosen = v.Call
			} else {
				up.route = append([]Point{End(v.At.Block.Preds[i])}, a.route...)
				if up.sweep, up.count = a.sweep, a.count; v.At.Block.IsHeader() && a.cut == nil && s.write.Kind == OpAppend {
					up.sweep, up.count = v.At.Block.Loop, nil
				}
			}
			s.push(up)
		}
	}
}

// staysWithin reports whether the write keeps to a piece that it is made
// through, as an edit of the piece does, or decoding it in place.
func (s *overlapSearch) staysWithin(a ascent, piece *Value) bool {
	w := s.write
	if a.cut != nil && a.cut.Length().Is(0) && IsByteSlice(piece.Type) && (piece.Lo != nil || piece.IsCut() && !piece.Length().Is(0)) {
		return true
	}
	return piece.IsCut() && (a.cut != nil || w.Kind == OpEdit && piece != w.X) && w.Rearranges() && !w.Grows()
}

func (s *overlapSearch) push(a ascent) {
	if !slices.ContainsFunc(s.todo, func(o ascent) bool { return o.v == a.v && (o.cut == nil) == (a.cut == nil) }) {
		s.todo = append(s.todo, a)
	}
}

// replace restates an amount for the case that a φ-node or Choice is one of its operands.
func (a Amount) replace(merged, operand *Value) Amount {
	for _, t := range a.Terms {
		if t.Atom.Kind == Len && t.Atom.X == merged {
			return a.Minus(Amount{Terms: []Term{t}}).Plus(operand.Length().Times(t.Coef))
		}
	}
	return a
}

// descend considers the views made from v, which lies from lo up to hi in the anchor.
func (s *overlapSearch) descend(a ascent, v *Value, lo, hi Amount, depth int) {
	if depth == lowestCousin {
		return
	}
	for _, d := range nearest(v.Derived, mostOverlaps, func(d *Value) bool { return s.write.Before(d.At) }) {
		// What leads to the write is an anchor in its turn, unless it comes round a loop.
		if d == a.child && d.Kind != Append || d.At.Block.Loop == nil && !s.f.Irreducible && s.write.Before(d.At) {
			continue
		}
		switch d.Kind {
		case Slice:
			from := lo.Plus(d.Offset())
			to := hi
			if d.Hi != nil {
				to = from.Plus(d.Length())
			}
			if d != a.child {
				s.consider(a, d, from, to)
				s.descend(a, d, from, to, depth+1)
			}
		case Append:
			if to := hi.Plus(d.Y.Length()); !d.Reallocates() && d != a.child {
				// Up to hi it is only v again.
				s.consider(a, d, lo, to)
				s.descend(a, d, lo, to, depth+1)
			}
		case Phi, Choice:
			onTheWay := slices.ContainsFunc(s.todo, func(o ascent) bool { return o.v == d })
			if !onTheWay && (d.Kind == Choice || !d.At.Block.IsHeader()) {
				s.descend(a, d, lo, hi, depth+1)
			}
		}
	}
}

// consider adds v, which lies from lo up to hi in the anchor, if the write lands in it.
func (s *overlapSearch) consider(a ascent, v *Value, lo, hi Amount) {
	if len(s.found) >= mostOverlaps || !a.hits(lo, hi) {
		return
	}
	if v.Call != nil && v != a.v && (v.Call == a.chosen || v.Call == s.write.Call && v != s.write.Result) {
		return // another outcome of the same call
	}
	f, first := s.f, a.pos.Minus(lo)
	damage := Damage{Op: s.write, from: &first, route: a.route, origin: a.v.At, reslices: v == a.v}
	if a.count != nil {
		damage.to = new(first.Plus(*a.count))
	}
	if a.limit != nil && a.count == nil {
		damage.to = new(a.limit.Minus(lo))
	}
	if container := a.revisited(); container != nil {
		damage.origin = container.At
	}
	// The victim may also be made after control has set out on the route.
	for v != a.v && !f.Reaches(v.At, damage.route[0], damage.origin) {
		edge := damage.route[0]
		if damage.route = damage.route[1:]; len(damage.route) == 0 || !leadsTo(edge, v.At) {
			return
		}
	}
	if !f.Exclusive(v.At.Block, s.write.Block) {
		damage.homes = s.write.homes()
		s.found = append(s.found, Overlap{Victim: v, Anchor: a.v, Cut: a.cut, Sweep: a.sweep, Start: lo, First: first, Damage: damage})
	}
}

// leadsTo reports whether a forward edge enters a join that comes before p on every path.
func leadsTo(edge, p Point) bool {
	return slices.ContainsFunc(edge.Block.Succs, func(join *ssaview.Block) bool {
		return len(join.Preds) > 1 && join.Index > edge.Block.Index && join.Dominates(p.Block)
	})
}

// homes returns the addresses at which the outcome of a write takes the place of what was there.
func (w *Op) homes() (homes []*Value) {
	const mostViews = 12
	views := w.Outcomes()
	for i := 0; i < len(views) && i < mostViews; i++ {
		for _, op := range views[i].Ops {
			if op.Kind == OpStore && op.Y == views[i] && w.isHome(op.X) {
				homes = append(homes, op.X)
			}
		}
		for _, d := range views[i].Derived {
			if !slices.Contains(views, d) && (d.Kind != Slice || d.Call != nil && d.Call == w.Call) {
				views = append(views, d)
			}
		}
	}
	return homes
}

// isHome reports whether an address is the same place each time that a write's outcome is stored there.
func (w *Op) isHome(addr *Value) bool {
	if object := addr.Object(); !addr.IsEntry() && (object.At.Block.Loop == nil || object.Kind == Phi) || w.Updates(addr) {
		return true
	}
	object := addr.enclosing()
	return object != nil && slices.ContainsFunc(object.parts, func(p *Value) bool { return p.Kind == FieldAddr && IsSlice(pointee(p.Type)) && w.Updates(p) })
}

// Updates reports whether a write starts from what an address holds.
func (w *Op) Updates(addr *Value) bool {
	at := w.Point
	if w.Call != nil {
		at = w.Call.Op.Point
	}
	if !addr.At.Dominates(at) {
		return false
	}
	held := w.Func.Load(addr, at)
	for v := w.X; v != nil; v = v.X {
		if v == held {
			return true
		}
		if v.Kind != Slice && v.Kind != Append {
			break
		}
	}
	return false
}

// hits reports whether the code shows the write to touch the elements from lo up to hi.
func (a ascent) hits(lo, hi Amount) bool {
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
func (a ascent) revisited() *Value {
	if a.v.Kind != Load {
		return nil
	}
	elem := variableOf(a.v.X)
	if elem.Kind != ElemAddr || elem.Y == nil || elem.At.Block.Loop == nil || a.v.Func.Releases(a.v, a.v.At) {
		return nil
	}
	l := elem.At.Block.Loop
	if elem.Y.CountsTurns(l) {
		l = l.Parent
	}
	container := elem.X
	if l != nil && container.Kind == Phi && container.At.Block == l.Header && container.Args[len(container.Args)-1].IsMadeFrom(container) {
		container = container.Args[0] // a list that grows keeps its old elements
	}
	if l == nil || l.Contains(container.At.Block) {
		return nil
	}
	return container
}

// CountsTurns reports whether an index or key differs on each turn of a loop.
func (v *Value) CountsTurns(l *ssaview.Loop) bool {
	if v.At.Block != l.Header {
		return false
	}
	return v.Kind == Opaque || slices.ContainsFunc(v.Amount().Terms, func(t Term) bool { return t.Atom.Kind == Phi })
}
