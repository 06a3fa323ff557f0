package sliceflow

import (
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

// surelyLeads reports whether dominators and loops alone show a way from the end of one block to the start of another.
func surelyLeads(from, to *ssaview.Block) bool {
	return from != to && from.Dominates(to) || from.Loop != nil && from.Loop.Outermost().Contains(to)
}

// Reaches reports whether control can go from one point to another without
// passing any of those to avoid. A point reaches itself only round a loop.
func (f *Func) Reaches(from, to Point, avoid ...Point) bool {
	f.Spend(1 + len(avoid))
	straight := from.Block == to.Block && from.Seq < to.Seq
	for _, a := range avoid {
		afterFrom := a.Block == from.Block && a.Seq > from.Seq
		beforeTo := a.Block == to.Block && a.Seq < to.Seq
		if afterFrom && beforeTo || !straight && (afterFrom || beforeTo) {
			return false
		}
	}
	if straight || len(avoid) == 0 && surelyLeads(from.Block, to.Block) {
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
		f.Spend(len(b.Preds))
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
