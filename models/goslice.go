package models

import (
	"strconv"

	"github.com/listlint/listlint/internal/sat"
)

// A Release is a release of Go, by its minor version: 26 is Go 1.26. The zero
// Release is the newest.
type Release int

// The releases that changed the stack buffer.
const (
	Go125 Release = 25 // it serves a slice that never escapes
	Go126 Release = 26 // and one that leaves its function
	Go127 Release = 27 // but more uses of a slice deny it that
)

// Before reports whether r is older than another release.
func (r Release) Before(other Release) bool { return r != 0 && (r < other || other == 0) }

func (r Release) String() string {
	if r == 0 {
		return "the newest Go"
	}
	return "go1." + strconv.Itoa(int(r))
}

// A Stack says how the compiler's 32-byte stack buffer serves a slice that is
// built by appending. The shape of the code decides it.
type Stack int

// The cases of the stack buffer.
const (
	// NoBuffer: every growth allocates.
	NoBuffer Stack = iota
	// LocalBuffer: the slice never escapes. Its first append, if the slice is
	// empty, takes the whole buffer.
	LocalBuffer
	// ReturnedBuffer: as LocalBuffer, but a slice that is still in the buffer
	// when it leaves its function moves to the heap.
	ReturnedBuffer
	// SteppedBuffer: as ReturnedBuffer, but the code can see the capacity, so
	// that the slice takes the buffer one size class at a time.
	SteppedBuffer
)

func (s Stack) String() string {
	switch s {
	case LocalBuffer:
		return "local"
	case ReturnedBuffer:
		return "returned"
	case SteppedBuffer:
		return "stepped"
	}
	return "none"
}

const (
	stackBuffer   = 32       // the bytes set aside for an append, or a make of variable size
	stackConstant = 64 << 10 // the most bytes set aside for a make of constant size
)

// GoSlice is Go's slice: a header, and an array that append replaces when it
// is full. Edits are those of append, slices.Insert and slices.Delete.
type GoSlice struct {
	Cap   int64 // the capacity at the start, if that is more than the length
	Stack Stack // matters to Append alone
	// Copies says that each edit builds a new array. A Prepend then is
	// append([]T{x}, s...), which also allocates the literal.
	Copies bool
	// Go is the release that compiles the code.
	Go Release
}

// Buffer returns the case of the stack buffer that g's release gives to g.Stack.
func (g GoSlice) Buffer() Stack {
	if g.Go.Before(Go125) || g.Go.Before(Go126) && g.Stack != LocalBuffer {
		return NoBuffer
	}
	return g.Stack
}

// Name implements [Model].
func (GoSlice) Name() string { return "Go slice" }

// Footprint implements [Model]: the header, the array, and the pointees.
func (g GoSlice) Footprint(e Elem, n int64) int64 { return sat.Add(3*e.word(), built(g, e, n)) }

// Cost implements [Model].
func (g GoSlice) Cost(e Elem, w Work) Cost {
	w = w.filled()
	var c Cost
	switch {
	case g.Copies && w.Op.edits():
		c = goArrays(e, w.results())
		c.CopiedBytes = e.bytes(w.bystanders().Sum())
		if w.Op == Prepend {
			// A prepend to an empty slice needs no array but the literal.
			c = g.Make(e, w.Batch).Times(w.Times - 1 + min(w.Len, 1)).Then(c)
		}
	case w.Op.Adds():
		c = g.grow(e, w, func(int64) {})
	default:
		c.CopiedBytes = e.bytes(w.shifted())
		c.RetainedBytes, _ = goBlock(e, e.bytes(max(g.Cap, w.Len)))
	}
	return c.retaining(sat.Add(c.RetainedBytes, e.pointees(w.end())))
}

// Make is the price of make([]T, 0, n), for an n that is not a constant.
func (g GoSlice) Make(e Elem, n int64) Cost {
	g.Stack = g.Buffer()
	return g.make(e, n, stackBuffer)
}

// MakeConstant is the price of make([]T, 0, n), for a constant n.
func (g GoSlice) MakeConstant(e Elem, n int64) Cost { return g.make(e, n, stackConstant) }

func (g GoSlice) make(e Elem, n, onStack int64) Cost {
	if g.Stack == LocalBuffer && e.bytes(n) <= onStack {
		return Cost{RetainedBytes: e.bytes(n)}
	}
	charged, _ := goBlock(e, e.bytes(n))
	return alloc(charged)
}

// Clone is the price of copying n elements to an array of their own.
func (GoSlice) Clone(e Elem, n int64) Cost {
	c := GoSlice{}.Make(e, n)
	c.CopiedBytes = e.bytes(n)
	return c.retaining(sat.Add(c.RetainedBytes, e.pointees(n)))
}

// Grown returns the capacity of the array that append allocates when a slice
// of the given capacity must hold need elements.
func (GoSlice) Grown(e Elem, capacity, need int64) int64 {
	if e.Size <= 0 {
		return need
	}
	capacity = max(capacity, 0)
	switch double := sat.Add(capacity, capacity); {
	case need > double:
		capacity = need
	case capacity < 256:
		capacity = double
	default:
		for capacity < need {
			capacity = sat.Add(capacity, sat.Add(capacity, 768)/4)
		}
	}
	_, usable := goBlock(e, e.bytes(capacity))
	if usable == sat.Max {
		return sat.Max
	}
	return usable / e.Size
}

// Capacities returns the capacity after each growth that w causes in place.
func (g GoSlice) Capacities(e Elem, w Work) []int64 {
	var all []int64
	if w.Op.Adds() {
		g.grow(e, w.filled(), func(capacity int64) { all = append(all, capacity) })
	}
	return all
}

func (g GoSlice) grow(e Elem, w Work, grew func(capacity int64)) Cost {
	if e.Size <= 0 {
		return Cost{}
	}
	capacity := max(g.Cap, w.Len)
	room := stackBuffer / e.Size
	if g.Buffer() == NoBuffer || w.Op != Append {
		room = 0
	}
	// A slice that has an array, and may yet use the buffer, began as a
	// literal, which shows its capacity.
	stepped := g.Stack == SteppedBuffer || g.Stack == ReturnedBuffer && capacity > 0

	c := Cost{RetainedBytes: g.MakeConstant(e, capacity).RetainedBytes}
	onStack := false
	for capacity < w.end() {
		full := w.fullAt(capacity)
		need := sat.Add(full, w.Batch)
		if need <= room && (stepped || full == 0) {
			if !onStack {
				c = c.Then(Cost{CopiedBytes: e.bytes(full), RetainedBytes: stackBuffer})
			}
			capacity, onStack = room, true
			if stepped {
				capacity = g.Grown(e, 0, need)
			}
		} else {
			capacity, onStack = g.Grown(e, capacity, need), false
			c = c.Then(w.carried(e, full)).Then(GoSlice{}.Make(e, capacity))
		}
		grew(capacity)
	}
	if onStack && g.Stack != LocalBuffer {
		e.Pointee = 0 // Cost counts them
		c = c.Then(g.Clone(e, w.end()))
	}
	c.CopiedBytes = sat.Add(c.CopiedBytes, e.bytes(w.shifted()))
	return c
}
