package models

import "github.com/listlint/listlint/internal/sat"

// whole is the cost of work that touches no memory, and keeps all of the list.
func whole(e Elem, w Work) Cost {
	return Cost{RetainedBytes: sat.Add(e.bytes(w.Len), e.pointees(w.Len))}
}

// rebuilt is the cost of edits that each make a new array.
func rebuilt(e Elem, w Work) Cost {
	c := exactArrays(e, w.results())
	c.CopiedBytes = e.bytes(w.bystanders().Sum())
	return c.retaining(StaticArray{}.Footprint(e, w.end()))
}

// SubBinary is an immutable array, as the BEAM's binary. A short slice of it is
// a copy; a longer one keeps its whole parent alive. Go slices by the same rule
// with a threshold of 0.
type SubBinary struct {
	Threshold int64 // the most bytes that a slice copies: 64 on the BEAM
}

// Name implements [Model].
func (SubBinary) Name() string { return "sub-binary" }

// Footprint implements [Model].
func (SubBinary) Footprint(e Elem, n int64) int64 { return StaticArray{}.Footprint(e, n) }

// Cost implements [Model].
func (s SubBinary) Cost(e Elem, w Work) Cost {
	w = w.filled()
	switch {
	case w.Op == Slice && s.Threshold > 0 && e.bytes(w.Batch) <= s.Threshold:
		return StaticArray{}.Cost(e, w)
	case w.Op.edits() && w.Op != DeleteFront:
		return rebuilt(e, w)
	}
	return whole(e, w)
}

// SharedView is an immutable window on a doubling array, as in calcit-js; see
// [View]. Slices and deletes at the front share the array, and so does an
// append to the newest view. Any other edit copies.
type SharedView struct{}

// Name implements [Model].
func (SharedView) Name() string { return "shared view" }

// Footprint implements [Model]: the array, and a view of three words.
func (SharedView) Footprint(e Elem, n int64) int64 { return Inline{}.Footprint(e, n) }

// Cost implements [Model].
func (SharedView) Cost(e Elem, w Work) Cost {
	if w.Op == Append {
		return Geometric{}.Cost(e, w)
	}
	return SubBinary{}.Cost(e, w)
}

// TwoEnded is a [SharedView] with a second, reversed array that takes the
// prepends. It stands for a deque.
type TwoEnded struct{}

// Name implements [Model].
func (TwoEnded) Name() string { return "two-ended view" }

// Footprint implements [Model]: the view has a word more, for the second array.
func (TwoEnded) Footprint(e Elem, n int64) int64 {
	return sat.Add(e.word(), SharedView{}.Footprint(e, n))
}

// Cost implements [Model].
func (TwoEnded) Cost(e Elem, w Work) Cost {
	if w.Op != Prepend {
		return SharedView{}.Cost(e, w)
	}
	c := Geometric{}.Cost(e, Work{Op: Append, Times: w.Times, Batch: w.Batch})
	return c.retaining(sat.Add(c.RetainedBytes, whole(e, w).RetainedBytes))
}
