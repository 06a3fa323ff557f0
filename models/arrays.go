package models

import "github.com/listlint/listlint/internal/sat"

// built is the storage of a list of n elements, made by appending to an empty one.
func built(m Model, e Elem, n int64) int64 {
	if n <= 0 {
		return 0
	}
	return m.Cost(e, Work{Op: Append, Times: n}).RetainedBytes
}

// fullAt is the length at which the next batch no longer fits the capacity.
func (w Work) fullAt(capacity int64) int64 { return capacity - (capacity-w.Len)%w.Batch }

// carried is the price of moving to a new array the elements, of a list of the
// given length, that the edit would not have shifted anyway.
func (w Work) carried(e Elem, length int64) Cost {
	return Cost{CopiedBytes: e.bytes(w.Op.before(sat.Series{First: length, N: 1}))}
}

// inArray completes the cost of w on a contiguous array that cannot be shared,
// given the cost of its growth: edits shift, and slices are copies.
func inArray(e Elem, w Work, growth Cost) Cost {
	if w.Op == Slice {
		c := alloc(e.bytes(w.Batch))
		c.CopiedBytes = c.AllocBytes
		c = c.Times(w.Times)
		return c.retaining(sat.Add(c.AllocBytes, e.pointees(min(w.total(), w.Len))))
	}
	return growth.Then(Cost{
		CopiedBytes:   e.bytes(w.shifted()),
		RetainedBytes: sat.Add(growth.RetainedBytes, e.pointees(w.end())),
	})
}

// StaticArray is C's array: contiguous, and allocated once, large enough for
// all the work. It is the ideal that a presized slice approaches.
type StaticArray struct{}

// Name implements [Model].
func (StaticArray) Name() string { return "static array" }

// Footprint implements [Model].
func (a StaticArray) Footprint(e Elem, n int64) int64 { return built(a, e, n) }

// Offset is where element i lies, in bytes from the start.
func (StaticArray) Offset(e Elem, i int64) int64 { return e.bytes(i) }

// Cost implements [Model].
func (StaticArray) Cost(e Elem, w Work) Cost {
	w = w.filled()
	if w.Len == 0 {
		return inArray(e, w, alloc(e.bytes(w.end())))
	}
	return inArray(e, w, Cost{RetainedBytes: e.bytes(w.Peak())})
}

// FixedStep is a dynamic array that gains the same room each time it is full,
// so that its copies grow with the square of its length.
type FixedStep struct {
	Start int64 // the capacity of the first array; 0 means Step
	Step  int64 // at least the batch is gained, so 0 is an exact fit
	// GoHeap charges each array as Go's allocator does, for Go code that
	// regrows a slice with make and copy.
	GoHeap bool
}

// Name implements [Model].
func (FixedStep) Name() string { return "fixed-step array" }

// Footprint implements [Model].
func (f FixedStep) Footprint(e Elem, n int64) int64 { return built(f, e, n) }

// Cost implements [Model]. The list starts full, unless it is shorter than Start.
func (f FixedStep) Cost(e Elem, w Work) Cost {
	w = w.filled()
	arrays := exactArrays
	if f.GoHeap {
		arrays = goArrays
	}
	capacity, step := max(w.Len, f.Start), max(f.Step, w.Batch)
	growth := arrays(e, sat.Series{First: capacity, N: 1})
	if w.Len > 0 || !w.Op.Adds() {
		growth = Cost{RetainedBytes: growth.RetainedBytes}
	}
	if w.end() > capacity {
		outgrown := sat.Series{First: capacity, Step: step, N: sat.CeilDiv(w.end()-capacity, step)}
		growth = growth.Then(Cost{CopiedBytes: e.bytes(w.Op.before(outgrown))}).Then(arrays(e, outgrown.Plus(step)))
	}
	return inArray(e, w, growth)
}

// Geometric is a dynamic array whose capacity doubles each time it is full, so
// that it copies each element less than twice on average.
type Geometric struct{}

// Name implements [Model].
func (Geometric) Name() string { return "doubling array" }

// Footprint implements [Model].
func (g Geometric) Footprint(e Elem, n int64) int64 { return built(g, e, n) }

// Cost implements [Model]. The list starts full.
func (Geometric) Cost(e Elem, w Work) Cost {
	w = w.filled()
	growth := Cost{RetainedBytes: e.bytes(w.Len)}
	for capacity := w.Len; capacity < w.end(); {
		full := w.fullAt(capacity)
		capacity = max(sat.Add(capacity, capacity), sat.Add(full, w.Batch))
		growth = growth.Then(w.carried(e, full)).Then(alloc(e.bytes(capacity)))
	}
	return inArray(e, w, growth)
}

// Inline is a doubling array of values under a header of three words, as in
// Mojo. It stands for []T.
type Inline struct{ Geometric }

// Name implements [Model].
func (Inline) Name() string { return "inline list" }

// Footprint implements [Model].
func (l Inline) Footprint(e Elem, n int64) int64 { return sat.Add(3*e.word(), built(l, e, n)) }

// Boxed is a doubling array of pointers to elements that are allocated one by
// one, as in Python. It stands for []*T: a shift moves one word per element,
// and a slot keeps a whole object alive.
type Boxed struct{}

// Name implements [Model].
func (Boxed) Name() string { return "boxed list" }

// Footprint implements [Model].
func (b Boxed) Footprint(e Elem, n int64) int64 { return built(b, e, n) }

// Pinned is what slots that were dropped, but not cleared, keep alive.
func (Boxed) Pinned(e Elem, slots int64) int64 { return sat.Add(e.bytes(slots), e.pointees(slots)) }

// Cost implements [Model].
func (b Boxed) Cost(e Elem, w Work) Cost {
	w = w.filled()
	c := Geometric{}.Cost(Elem{Size: e.word(), Word: e.Word, Pointee: b.Pinned(e, 1)}, w)
	if w.Op == Index {
		c.Hops = w.Times
	}
	if w.Op.Adds() {
		c = alloc(e.bytes(1)).Times(w.total()).Then(c)
	}
	return c
}
