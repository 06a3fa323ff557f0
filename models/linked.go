package models

import (
	"math/bits"

	"github.com/listlint/listlint/internal/sat"
)

// ConsList is Erlang's immutable list: cells of two words, a value and the
// rest. A value wider than a word lies in a box under a header word. An edit
// copies the cells before it and shares those after.
type ConsList struct{}

// Name implements [Model].
func (ConsList) Name() string { return "cons list" }

// Footprint implements [Model].
func (l ConsList) Footprint(e Elem, n int64) int64 {
	return sat.Add(sat.Mul(max(n, 0), sat.Add(2*e.word(), l.box(e))), e.pointees(n))
}

func (ConsList) box(e Elem) int64 {
	if e.Size <= e.word() {
		return 0
	}
	return sat.Mul(1+sat.CeilDiv(e.Size, e.word()), e.word())
}

// Cost implements [Model].
func (l ConsList) Cost(e Elem, w Work) Cost {
	w = w.filled()
	cell := alloc(2 * e.word())
	c := Cost{Hops: w.Op.before(w.bystanders())}
	copies, kept := c.Hops, w.end()
	switch w.Op {
	case Index:
		copies = 0
	case Slice:
		copies, kept = w.total(), w.total()
	}
	if w.Op.Adds() {
		c = c.Then(cell.Then(alloc(l.box(e))).Times(w.total()))
	}
	cell.CopiedBytes = cell.AllocBytes
	return c.Then(cell.Times(copies)).retaining(l.Footprint(e, kept))
}

// Tree is an immutable balanced binary tree, each node an element, two
// children and a count. The first edit converts the array that the list starts
// as; each edit copies one path from the root, and shares the rest.
type Tree struct{}

// Name implements [Model].
func (Tree) Name() string { return "tree list" }

// Footprint implements [Model].
func (t Tree) Footprint(e Elem, n int64) int64 {
	return sat.Add(sat.Mul(max(n, 0), t.node(e)), e.pointees(n))
}

func (Tree) node(e Elem) int64 { return sat.Add(3*e.word(), e.bytes(1)) }

// Cost implements [Model]. Every path is charged the depth of the tree at its
// largest.
func (t Tree) Cost(e Elem, w Work) Cost {
	w = w.filled()
	depth := int64(bits.Len64(uint64(w.Peak())))
	c := Cost{Hops: sat.Mul(depth, w.Times)}
	if w.Op == Index {
		return c.retaining(t.Footprint(e, w.Len))
	}
	node := alloc(t.node(e))
	if w.Op.Adds() {
		c = c.Then(node.Times(w.total()))
	}
	node.CopiedBytes = e.bytes(1)
	c = c.Then(node.Times(w.Len))
	node.CopiedBytes = node.AllocBytes
	c = c.Then(node.Times(c.Hops))
	if w.Op == Slice {
		return c.retaining(t.Footprint(e, min(w.total(), w.Len)))
	}
	return c.retaining(t.Footprint(e, w.end()))
}
