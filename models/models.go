// Package models says what work on a list costs in memory, for Go's slice and
// for other ways to hold a list.
//
// A [Model] counts allocations and bytes, never time. [GoSlice] follows the Go
// runtime exactly; each of the others is an idealised rule, named for that rule
// and charged the bytes that it asks for.
//
// Every cost takes time logarithmic in the lengths. A negative input counts
// as zero, and a figure too large for an int64 is [math.MaxInt64].
package models

import "github.com/listlint/listlint/internal/sat"

// A Model is one way to hold a list.
type Model interface {
	// Name names the model for its rule.
	Name() string
	// Footprint is the bytes that hold a list of n elements, built by appending.
	Footprint(e Elem, n int64) int64
	// Cost is the price of doing w.
	Cost(e Elem, w Work) Cost
}

// All returns every model in its usual setting, Go's slice first.
func All() []Model {
	return []Model{
		GoSlice{}, StaticArray{}, FixedStep{Start: 16, Step: 16}, Geometric{}, ConsList{},
		SubBinary{Threshold: 64}, SharedView{}, TwoEnded{}, Tree{}, Boxed{}, Inline{},
	}
}

// Cheapest returns the model that allocates and copies the fewest bytes to do
// w, the earliest on a tie, or nil if there is none.
func Cheapest(e Elem, w Work, among ...Model) Model {
	var best Model
	var least int64
	for _, m := range among {
		c := m.Cost(e, w)
		if bytes := sat.Add(c.AllocBytes, c.CopiedBytes); best == nil || bytes < least {
			best, least = m, bytes
		}
	}
	return best
}

// An Elem is the layout of a list's element on some machine.
type Elem struct {
	Size     int64 // in bytes
	Word     int64 // the machine's word: 4, or else taken to be 8
	Pointers bool  // the element holds a pointer, which Go's allocator must know
	// Pointee is the bytes that each element keeps alive outside the list, as
	// the T of a []*T. They count as retained, and are never copied.
	Pointee int64
}

func (e Elem) word() int64 {
	if e.Word == 4 {
		return 4
	}
	return 8
}

// bytes is the size of n elements side by side.
func (e Elem) bytes(n int64) int64 { return sat.Mul(max(n, 0), max(e.Size, 0)) }

// pointees is the size of what n elements refer to.
func (e Elem) pointees(n int64) int64 { return sat.Mul(max(n, 0), max(e.Pointee, 0)) }

// A Cost is the price of some work. The list that it starts from is free.
type Cost struct {
	Allocs      int64
	AllocBytes  int64
	CopiedBytes int64 // of elements already in the list, moved or duplicated
	// RetainedBytes is the storage alive afterwards, without a list's header.
	// After a Slice it is what the slices keep once the original is dropped.
	RetainedBytes int64
	Hops          int64 // links followed to reach an element
}

// Then returns the price of c's work followed by d's.
func (c Cost) Then(d Cost) Cost {
	return Cost{
		Allocs:        sat.Add(c.Allocs, d.Allocs),
		AllocBytes:    sat.Add(c.AllocBytes, d.AllocBytes),
		CopiedBytes:   sat.Add(c.CopiedBytes, d.CopiedBytes),
		RetainedBytes: d.RetainedBytes,
		Hops:          sat.Add(c.Hops, d.Hops),
	}
}

// Times returns the price of doing the same work n times, keeping only the
// last result.
func (c Cost) Times(n int64) Cost {
	n = max(n, 0)
	return Cost{
		Allocs:        sat.Mul(c.Allocs, n),
		AllocBytes:    sat.Mul(c.AllocBytes, n),
		CopiedBytes:   sat.Mul(c.CopiedBytes, n),
		RetainedBytes: c.RetainedBytes,
		Hops:          sat.Mul(c.Hops, n),
	}
}

func (c Cost) retaining(bytes int64) Cost {
	c.RetainedBytes = bytes
	return c
}

// alloc is the price of one new object. An empty one is free.
func alloc(bytes int64) Cost {
	return Cost{Allocs: min(bytes, 1), AllocBytes: bytes, RetainedBytes: bytes}
}
