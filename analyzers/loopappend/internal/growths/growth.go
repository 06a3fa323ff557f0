// Package growths counts what loops append to a slice, and how its array grows.
package growths

import (
	"cmp"
	"slices"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/locks"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/ssaview"
)

// A Growth is a slice that gains a number of elements, in one loop or in
// several, that could be known before the first begins.
type Growth struct {
	// Tally runs from the start of Laps[0] to the last append that is certain.
	Tally
	// Entry is the slice as the first loop finds it, and Last as the tally leaves it.
	Entry, Last *sliceflow.Value
	// Root is what Entry is made from, by the appends of Lead.
	Root *sliceflow.Value
	Lead []*sliceflow.Op
}

// A Tally is a number of appended elements: an amount, and what some loops add.
type Tally struct {
	Amount sliceflow.Amount
	// Appends are those that make up Amount. One arm of a branch stands for all.
	Appends []*sliceflow.Op
	Laps    []*Lap
}

// A Lap is a loop that appends the same in each turn, or else what the turn's
// own element says.
type Lap struct {
	*loops.Trips
	Loop *ssaview.Loop
	Each Tally
	// Ragged says that Each differs from turn to turn.
	Ragged bool
	// Slice is the φ-node that each turn starts with.
	Slice *sliceflow.Value
}

// All returns the laps of a tally, each before those inside it.
func (t Tally) All() (laps []*Lap) {
	for _, lap := range t.Laps {
		laps = append(append(laps, lap), lap.Each.All()...)
	}
	return laps
}

func (t Tally) isEmpty() bool { return len(t.Appends)+len(t.Laps) == 0 }

// Of returns the function's growths, in order.
func Of(f *sliceflow.Func) (growths []*Growth) {
	if len(f.Loops) == 0 || f.Irreducible {
		return nil
	}
	c := counter{Func: f, counted: map[*sliceflow.Value]bool{}, laps: map[*sliceflow.Value]*Lap{}}
	for _, op := range f.Ops {
		if op.Kind != sliceflow.OpAppend || op.Block.Loop == nil || c.counted[op.Result] || op.Y.Length().Is(0) {
			continue
		}
		if phi := c.accumulator(op); phi != nil {
			if g := c.growth(phi); g != nil {
				growths = append(growths, g)
			}
		}
	}
	return growths
}

// Ancestry returns v, and each value that it extends or may be, nearest first.
// If a loop is given, it goes back no further than the loop's header.
func Ancestry(v *sliceflow.Value, within *ssaview.Loop) []*sliceflow.Value {
	list, seen := []*sliceflow.Value{v}, map[*sliceflow.Value]bool{v: true}
	for i := 0; i < len(list) && i < sliceflow.MostForms; i++ {
		if v := list[i]; within == nil || within.Contains(v.At.Block) && !starts(v, within) {
			for _, from := range v.Forebears() {
				if !seen[from] {
					seen[from], list = true, append(list, from)
				}
			}
		}
	}
	return list
}

func starts(v *sliceflow.Value, l *ssaview.Loop) bool {
	return v.Kind == sliceflow.Phi && v.At.Block == l.Header
}

// carrier returns the φ-node of a loop's header that v is made from, or nil.
func carrier(v *sliceflow.Value, l *ssaview.Loop) *sliceflow.Value {
	for _, from := range Ancestry(v, l) {
		if starts(from, l) {
			return from
		}
	}
	return nil
}

// sides returns the operands of a header's φ-node that come from before the loop, and from its turns.
func sides(v *sliceflow.Value) (entries, turns []int) {
	for i, pred := range v.At.Block.Preds {
		if v.At.Block.Loop.Contains(pred) {
			turns = append(turns, i)
		} else {
			entries = append(entries, i)
		}
	}
	return entries, turns
}

type counter struct {
	*sliceflow.Func
	counted map[*sliceflow.Value]bool // the values of each slice that has been dealt with
	laps    map[*sliceflow.Value]*Lap // by φ-node; nil if the loop cannot be counted
}

// accumulator returns the φ-node of the outermost loop whose next turn goes on
// from the result of an append, or nil.
func (c *counter) accumulator(op *sliceflow.Op) (outermost *sliceflow.Value) {
	for l := op.Block.Loop; l != nil; l = l.Parent {
		phi := carrier(op.X, l)
		if phi == nil {
			break
		}
		_, turns := sides(phi)
		var cycle []*sliceflow.Value
		for _, i := range turns {
			cycle = append(cycle, Ancestry(phi.Args[i], l)...)
		}
		if !slices.Contains(cycle, op.Result) {
			break
		}
		outermost = phi
		for _, v := range cycle {
			c.counted[v] = true
		}
	}
	return outermost
}

func (c *counter) growth(phi *sliceflow.Value) *Growth {
	first := c.lap(phi)
	if first == nil {
		return nil
	}
	g := &Growth{Tally: Tally{Laps: []*Lap{first}}, Entry: c.entry(phi), Last: phi}
	for g.Root = g.Entry; g.Root.Kind == sliceflow.Append && g.Root.At.Block.Loop == first.Loop.Parent; g.Root = g.Root.X {
		g.Lead = slices.Insert(g.Lead, 0, g.Root.AppendOp())
	}

	// Of what is made from the slice later, take the latest that can be counted.
	w := tallier{counter: c, level: first.Loop.Parent, first: first, tallies: map[*sliceflow.Value]*Tally{}}
	for _, v := range slices.Backward(c.sequels(first)) {
		if t := w.tally(v); t != nil && !t.isEmpty() && c.isForeseen(t, v) {
			g.Tally, g.Last = *t, v
			break
		}
	}
	for _, v := range Ancestry(g.Last, nil) {
		c.counted[v] = c.counted[v] || slices.ContainsFunc(g.Laps, func(lap *Lap) bool { return lap.Loop.Contains(v.At.Block) })
	}
	return g
}

// entry returns the slice as it comes into a loop, by one edge or by several.
func (c *counter) entry(phi *sliceflow.Value) *sliceflow.Value {
	entries, _ := sides(phi)
	var ways []*sliceflow.Value
	for _, i := range entries {
		ways = append(ways, phi.Args[i])
	}
	return c.AnyOf(ways, phi.Type, sliceflow.End(phi.At.Block.Idom))
}

// sequels returns the values that extend a lap's slice after the loop, in order.
func (c *counter) sequels(first *Lap) (later []*sliceflow.Value) {
	const most = 200
	list := first.Slice.Walk(most, func(v *sliceflow.Value) []*sliceflow.Value {
		return v.DerivedIf(func(d *sliceflow.Value) bool { return d.Forebears() != nil && !d.At.Before(first.Slice.At) })
	})
	for _, v := range list {
		l := v.At.Block.Loop
		if l == first.Loop.Parent || l != nil && l.Parent == first.Loop.Parent && starts(v, l) {
			later = append(later, v)
		}
	}
	slices.SortStableFunc(later, func(a, b *sliceflow.Value) int {
		return cmp.Or(cmp.Compare(a.At.Block.Index, b.At.Block.Index), cmp.Compare(a.At.Seq, b.At.Seq))
	})
	return later
}

// isForeseen reports whether a tally that ends in last is known when its first
// loop starts, and holds unless the function fails.
func (c *counter) isForeseen(t *Tally, last *sliceflow.Value) bool {
	first := t.Laps[0].Loop
	if !c.isKnown(Tally{Amount: t.Amount, Laps: t.Laps[1:]}, nil, first) {
		return false
	}
	end := last.At
	if l := end.Block.Loop; l != first.Parent {
		end = sliceflow.End(l.Header.Idom)
	}
	for _, ret := range c.Returns {
		if !ret.IsFailure() && c.Reaches(sliceflow.End(t.Laps[0].Test), ret.Point, end) {
			return false
		}
	}
	return !c.waits(func(at sliceflow.Point) bool {
		return !at.Before(sliceflow.Point{Block: first.Header}) && at.Before(last.At)
	})
}

// lap counts what a loop appends to the slice of a φ-node, or returns nil.
func (c *counter) lap(phi *sliceflow.Value) *Lap {
	lap, ok := c.laps[phi]
	if ok {
		return lap
	}
	c.laps[phi] = nil
	l := phi.At.Block.Loop
	_, turns := sides(phi)
	w := tallier{counter: c, level: l, tallies: map[*sliceflow.Value]*Tally{phi: {}}}
	each := w.merge(phi, turns)
	if each == nil {
		return nil
	}
	lap = &Lap{Trips: loops.TripsOf(c.Func, l), Loop: l, Each: *each, Slice: phi}
	if !each.isEmpty() {
		// What comes before a test in the middle runs once more than the loop turns.
		early := lap.Test != nil && !slices.Contains(l.Latches, lap.Test) && slices.ContainsFunc(each.Appends, func(op *sliceflow.Op) bool { return op.Block.Dominates(lap.Test) })
		if lap.Kind != loops.ExactTrips || early {
			return nil
		}
		inLoop := func(at sliceflow.Point) bool { return l.Contains(at.Block) }
		if lap.Ragged = !c.isKnown(*each, nil, l); lap.Ragged && (!c.isKnown(*each, []*Lap{lap}, l) || c.waits(inLoop)) {
			return nil
		}
	}
	c.laps[phi] = lap
	return lap
}

// waits reports whether a stretch of code takes a lock, and so reads what cannot be read ahead of it.
func (c *counter) waits(within func(sliceflow.Point) bool) bool {
	return slices.ContainsFunc(c.Calls, func(call *sliceflow.Call) bool { return locks.Locks(call) && within(call.Op.Point) })
}

// isKnown reports whether a tally can be worked out before a loop starts, by
// going through the turns of the given laps with no other effect.
func (c *counter) isKnown(t Tally, turning []*Lap, before *ssaview.Loop) bool {
	var known func(v *sliceflow.Value) bool
	known = func(v *sliceflow.Value) bool {
		if loops.Invariant(c.Func, v, before) || slices.ContainsFunc(turning, func(lap *Lap) bool { return lap.gives(v) }) {
			return true
		}
		operands := loops.Operands(c.Func, v)
		return operands != nil && !slices.ContainsFunc(operands, func(x *sliceflow.Value) bool { return !known(x) })
	}
	unknown := func(term sliceflow.Term) bool { return !known(term.Atom) || !loops.Steady(c.Func, term.Atom, before) }
	return !slices.ContainsFunc(t.Amount.Terms, unknown) && !slices.ContainsFunc(t.Laps, func(lap *Lap) bool {
		return slices.ContainsFunc(lap.Span.Terms, unknown) || lap.Stride != nil && unknown(sliceflow.Term{Coef: 1, Atom: lap.Stride}) ||
			!c.isKnown(lap.Each, append(slices.Clip(turning), lap), before)
	})
}

// gives reports whether v is the index or key of a lap's turn.
func (lap *Lap) gives(v *sliceflow.Value) bool {
	if lap.Index != nil {
		return lap.Index.Amount().Coef(v) != 0
	}
	return v.Kind == sliceflow.Opaque && v.At.Block == lap.Loop.Header
}
