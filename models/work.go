package models

import (
	"fmt"

	"github.com/listlint/listlint/internal/sat"
)

// An Op is an operation on a list.
type Op int

// The operations. The middle is the average of all positions.
const (
	Append      Op = iota // add at the end
	Prepend               // add in front
	Insert                // add in the middle
	Delete                // remove from the middle
	DeleteFront           // remove from the front
	Slice                 // take a run of elements from the middle, and keep it
	Index                 // read the middle element
)

var opNames = [...]string{"append", "prepend", "insert", "delete", "delete-front", "slice", "index"}

// Ops returns every operation.
func Ops() []Op { return []Op{Append, Prepend, Insert, Delete, DeleteFront, Slice, Index} }

func (op Op) String() string {
	if op < 0 || int(op) >= len(opNames) {
		return fmt.Sprintf("Op(%d)", int(op))
	}
	return opNames[op]
}

// Adds reports whether the operation makes the list longer.
func (op Op) Adds() bool { return op == Append || op == Prepend || op == Insert }

func (op Op) removes() bool { return op == Delete || op == DeleteFront }
func (op Op) edits() bool   { return op.Adds() || op.removes() }

// Work is one operation, repeated. Each edit works on the result of the one
// before; a list too short for all its deletes is taken to be refilled after
// each, for free.
type Work struct {
	Op    Op
	Len   int64 // the list's length at the start
	Times int64 // 0 means 1
	Batch int64 // the elements added, removed or sliced each time; 0 means 1
}

// filled replaces zeros with their meanings.
func (w Work) filled() Work {
	w.Len, w.Times, w.Batch = max(w.Len, 0), max(w.Times, 1), max(w.Batch, 1)
	if !w.Op.Adds() {
		w.Batch = min(w.Batch, w.Len)
	}
	return w
}

// total is the number of elements added, removed or sliced.
func (w Work) total() int64 { return sat.Mul(w.Times, w.Batch) }

// end is the list's length afterwards.
func (w Work) end() int64 {
	switch {
	case w.Op.Adds():
		return sat.Add(w.Len, w.total())
	case w.Op.removes() && w.total() <= w.Len:
		return w.Len - w.total()
	}
	return w.Len
}

// Peak is the list's greatest length.
func (w Work) Peak() int64 { return max(w.Len, w.filled().end()) }

// bystanders gives, for each repetition, the number of elements that it
// neither adds nor removes, least first.
func (w Work) bystanders() sat.Series {
	switch {
	case w.Op.Adds():
		return sat.Series{First: w.Len, Step: w.Batch, N: w.Times}
	case w.end() < w.Len:
		return sat.Series{First: w.end(), Step: w.Batch, N: w.Times}
	case w.Op == Index:
		return sat.Series{First: w.Len, N: w.Times}
	}
	return sat.Series{First: w.Len - w.Batch, N: w.Times}
}

// results gives the list's length after each edit, least first.
func (w Work) results() sat.Series {
	if w.Op.Adds() {
		return w.bystanders().Plus(w.Batch)
	}
	return w.bystanders()
}

// before sums the bystanders in front of the place where op works.
func (op Op) before(bystanders sat.Series) int64 {
	switch op {
	case Append:
		return bystanders.Sum()
	case Prepend, DeleteFront:
		return 0
	}
	return bystanders.SumDiv(2)
}

// shifted is the number of elements that move when the edits are made in place.
func (w Work) shifted() int64 {
	switch w.Op {
	case Prepend, DeleteFront:
		return w.bystanders().Sum()
	case Insert, Delete:
		return w.bystanders().Plus(1).SumDiv(2)
	}
	return 0
}
