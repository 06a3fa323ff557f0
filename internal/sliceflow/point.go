package sliceflow

import (
	"go/token"
	"iter"
	"math"

	"github.com/listlint/listlint/internal/ssaview"
)

// A Point is a moment in a function.
type Point struct {
	Block *ssaview.Block
	// Seq orders the points of a block. An instruction has many, for the
	// things that its callee does.
	Seq int64
}

const instrShift = 24

func instrPoint(b *ssaview.Block, index int) Point { return Point{b, int64(index+1) << instrShift} }

// End returns the last point of a block.
func End(b *ssaview.Block) Point { return Point{b, math.MaxInt64} }

// Entry returns the first point of f.
func (f *Func) Entry() Point { return Point{Block: f.Blocks[0]} }

// Before reports whether p comes earlier than q in the order of the blocks.
func (p Point) Before(q Point) bool {
	if p.Block == q.Block {
		return p.Seq < q.Seq
	}
	return p.Block.Index < q.Block.Index
}

// Dominates reports whether every path to q passes through p.
func (p Point) Dominates(q Point) bool {
	if p.Block == q.Block {
		return p.Seq <= q.Seq
	}
	return p.Block.Dominates(q.Block)
}

// Reaches reports whether control can go from one point to another without
// passing any of those to avoid. A point reaches itself only round a loop.
func (f *Func) Reaches(from, to Point, avoid ...Point) bool {
	straight := from.Block == to.Block && from.Seq < to.Seq
	for _, a := range avoid {
		afterFrom := a.Block == from.Block && a.Seq > from.Seq
		beforeTo := a.Block == to.Block && a.Seq < to.Seq
		if afterFrom && beforeTo || !straight && (afterFrom || beforeTo) {
			return false
		}
	}
	if straight {
		return true
	}

	// Search backwards: what is avoided is mostly a definition that
	// dominates the goal, so that the search stays in its live range.
	first := from.Block.Index
	if f.Irreducible {
		first = 0
	} else if from.Block.Loop != nil {
		first = from.Block.Loop.Outermost().Header.Index
	}
	if to.Block.Index < first {
		return false
	}
	if f.visited == nil {
		f.visited, f.todo = make([]int32, len(f.Blocks)), make([]*ssaview.Block, 0, len(f.Blocks)+1)
	}
	f.search++
	for _, a := range avoid {
		f.visited[a.Block.Index] = f.search
	}
	todo := append(f.todo[:0], to.Block)
	for len(todo) > 0 {
		b := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		for _, p := range b.Preds {
			if p == from.Block {
				return true
			}
			if p.Index >= first && f.visited[p.Index] != f.search {
				f.visited[p.Index] = f.search
				todo = append(todo, p)
			}
		}
	}
	return false
}

// A Guard is a condition, and the answer that it had.
type Guard struct {
	Cond *Value
	Is   bool
	At   *ssaview.Block // where it was tested
}

// Guards yields conditions that hold whenever b runs, the nearest first.
func (f *Func) Guards(b *ssaview.Block) iter.Seq[Guard] {
	const farthest = 64
	return func(yield func(Guard) bool) {
		for n := 0; b.Idom != nil && n < farthest; b, n = b.Idom, n+1 {
			entries := 0
			for _, p := range b.Preds {
				if !b.Dominates(p) {
					entries++
				}
			}
			if g, ok := f.EdgeGuard(b.Idom, b); ok && entries == 1 && !yield(g) {
				return
			}
		}
	}
}

// EdgeGuard returns the condition under which control goes from one block to the next.
func (f *Func) EdgeGuard(from, to *ssaview.Block) (Guard, bool) {
	cond := from.Cond()
	if cond == nil || (from.Succs[0] == to) == (from.Succs[1] == to) {
		return Guard{}, false
	}
	g := Guard{f.Value(cond), from.Succs[0] == to, from}
	for g.Cond.Kind == Arith && g.Cond.Token == token.NOT {
		g.Cond, g.Is = g.Cond.X, !g.Is
	}
	if g.Cond.Kind == Arith && g.Cond.Token == token.NEQ {
		g.Cond, g.Is = f.arith(token.EQL, g.Cond.X, g.Cond.Y, g.Cond.Type), !g.Is
	}
	return g, true
}

// Exclusive reports whether two blocks run under conditions that contradict
// each other, and that cannot change between them.
func (f *Func) Exclusive(a, b *ssaview.Block) bool {
	for ga := range f.Guards(a) {
		if l := ga.Cond.At.Block.Loop; l != nil && l.Contains(a) && l.Contains(b) && a.Index >= b.Index {
			continue // b runs on a later turn
		}
		for gb := range f.Guards(b) {
			if contradict(ga, gb) {
				return true
			}
		}
	}
	return false
}

func contradict(a, b Guard) bool {
	x, y := a.Cond, b.Cond
	if x == y {
		return a.Is != b.Is
	}
	// One value cannot equal two constants.
	return a.Is && b.Is && x.Kind == Arith && y.Kind == Arith && x.Token == token.EQL && y.Token == token.EQL &&
		x.X == y.X && x.Y.Kind == Const && y.Y.Kind == Const
}
