package models

import (
	"math/bits"
	"slices"
	"testing"
)

var (
	oneByte = Elem{Size: 1}
	word    = Elem{Size: 8}
)

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func appends(m Model, n int64) Cost { return m.Cost(word, Work{Op: Append, Times: n}) }

func TestGoSliceAppends(t *testing.T) {
	type pair [2]int64 // allocations and bytes
	lengths := []int64{3, 4, 10, 100, 1000}
	for stack, row := range map[Stack][]pair{
		ReturnedBuffer: {{1, 24}, {1, 32}, {2, 192}, {5, 1984}, {9, 25152}},
		SteppedBuffer:  {{1, 24}, {1, 32}, {2, 192}, {5, 1984}, {9, 25152}},
		LocalBuffer:    {{0, 0}, {0, 0}, {2, 192}, {5, 1984}, {9, 25152}},
		NoBuffer:       {{3, 56}, {3, 56}, {5, 248}, {8, 2040}, {12, 25208}},
	} {
		for i, n := range lengths {
			c := appends(GoSlice{Stack: stack}, n)
			equal(t, stack.String(), pair{c.Allocs, c.AllocBytes}, row[i])
		}
	}
	for i, bytes := range []int64{24, 32, 80, 896, 8192} {
		c := GoSlice{}.Make(word, lengths[i]).Then(appends(GoSlice{Cap: lengths[i]}, lengths[i]))
		equal(t, "presized", pair{c.Allocs, c.AllocBytes}, pair{1, bytes})
	}
	tenTurns := appends(GoSlice{Stack: LocalBuffer}, 4).Then(appends(GoSlice{}, 4).Times(9))
	equal(t, "allocations of a local that gets the buffer in one turn of ten", tenTurns.Allocs, 27)
}

func TestGoSliceReleases(t *testing.T) {
	// The allocations of 1000 appends to a local and to a returned slice, and of a local make of 4.
	for release, want := range map[Release][3]int64{24: {12, 12, 1}, 25: {9, 12, 0}, 26: {9, 9, 0}, 27: {9, 9, 0}, 0: {9, 9, 0}} {
		local, returned := GoSlice{Stack: LocalBuffer, Go: release}, GoSlice{Stack: ReturnedBuffer, Go: release}
		equal(t, release.String(), [3]int64{appends(local, 1000).Allocs, appends(returned, 1000).Allocs, local.Make(word, 4).Allocs}, want)
		equal(t, "allocations of a constant make", local.MakeConstant(word, 100).Allocs, 0)
	}
}

func TestGoSliceGrowth(t *testing.T) {
	pointer, pointer32 := Elem{Size: 8, Pointers: true}, Elem{Size: 4, Word: 4, Pointers: true}
	for _, c := range []struct {
		rule                 string
		elem                 Elem
		capacity, need, want int64
	}{
		{"doubling", word, 128, 129, 256},
		{"a quarter and 192 more, then a size class", word, 512, 513, 848},
		{"a need above double", word, 2, 5, 6},
		{"no header at 512 B", pointer, 32, 33, 64},
		{"a header above 512 B", pointer, 64, 65, 143},
		{"no header at 128 B, 32 bits", pointer32, 16, 17, 32},
		{"a header above 128 B, 32 bits", pointer32, 32, 33, 70},
		{"the last size class", oneByte, 0, 32760, 32768},
		{"pages", oneByte, 0, 32769, 40960},
		{"pages have no header", pointer, 0, 4096, 4096},
	} {
		equal(t, c.rule, GoSlice{}.Grown(c.elem, c.capacity, c.need), c.want)
	}
}

func TestStaticArray(t *testing.T) {
	equal(t, "5 ints", StaticArray{}.Footprint(Elem{Size: 4}, 5), 20)
	equal(t, "offset of element 99", StaticArray{}.Offset(Elem{Size: 4}, 99), 396)
}

func TestFixedStep(t *testing.T) {
	m := FixedStep{Start: 16, Step: 16}
	equal(t, "first array", m.Footprint(word, 1), 16*8)
	equal(t, "second array", m.Footprint(word, 17), 32*8)
	for _, n := range []int64{16, 1600, 160_000, 16_000_000} {
		equal(t, "elements copied", appends(m, n).CopiedBytes/8, n*n/32-n/2)
	}
}

func TestGeometric(t *testing.T) {
	for _, n := range []int64{1, 2, 3, 1000, 1024, 1025, 1<<30 + 1} {
		if copies := appends(Geometric{}, n).CopiedBytes / 8; copies >= 2*n || copies < n-1 {
			t.Errorf("%d appends copy %d elements", n, copies)
		}
	}
}

func TestConsList(t *testing.T) {
	words := func(term *Term, wordBytes int64) int64 {
		stored, _ := term.Words(wordBytes)
		return stored
	}
	equal(t, "[1,2,3]", words(List(nil, nil, nil), 8), 6)
	equal(t, "footprint of [1,2,3]", ConsList{}.Footprint(word, 3), 6*8)
	equal(t, "{1,2}", words(Tuple(nil, nil), 8), 3)
	mixed := List(nil, nil, Float())
	equal(t, "[100, :atom1, 1.5]", words(mixed, 8), 8)
	equal(t, "[100, :atom1, 1.5] and its root, 32 bits", words(mixed, 4)+1, 10)
	equal(t, "footprint of [1.5], 32 bits", ConsList{}.Footprint(Elem{Size: 8, Word: 4}, 1), 4*words(List(Float()), 4))

	for op, cells := range map[Op]int64{Prepend: 0, Append: 101, Insert: 50, Delete: 50, DeleteFront: 0} {
		equal(t, "cells copied by "+op.String(), ConsList{}.Cost(word, Work{Op: op, Len: 101}).CopiedBytes/16, cells)
	}
}

func TestSharedAndFlattened(t *testing.T) {
	list := List(make([]*Term, 1000)...)
	stored, flat := Tuple(list, list).Words(8)
	equal(t, "stored", stored, 2003)
	equal(t, "flat", flat, 4003)

	views := Sharing{Elem: oneByte, Len: 1 << 20, ViewLen: 1000}
	equal(t, "break-even", views.BreakEven(), 1024)
	equal(t, "clones at break-even", views.Flat(1024), views.Stored())
}

func TestSubBinary(t *testing.T) {
	kept := func(m Model, n int64) int64 {
		return m.Cost(oneByte, Work{Op: Slice, Len: 1_000_000, Batch: n}).RetainedBytes
	}
	for n, want := range map[int64]int64{10: 10, 64: 64, 65: 1_000_000, 1000: 1_000_000} {
		equal(t, "kept on the BEAM", kept(SubBinary{Threshold: 64}, n), want)
		equal(t, "kept in Go", kept(SubBinary{}, n), 1_000_000)
	}
	equal(t, "kept by a copy", kept(StaticArray{}, 1000), 1000)
}

func holds(t *testing.T, v View[int], want ...int) {
	t.Helper()
	if got := v.Values(); !slices.Equal(got, want) {
		t.Errorf("view holds %v, want %v", got, want)
	}
}

func TestSharedView(t *testing.T) {
	a0 := NewView(1, 2)
	a1 := a0.Append(3)
	a2 := a0.Append(4)
	equal(t, "the first append shares", a1.Shares(a0), true)
	equal(t, "the second append shares", a2.Shares(a0), false)
	holds(t, a0, 1, 2)
	holds(t, a1, 1, 2, 3)
	holds(t, a2, 1, 2, 4)

	rest, butlast := a1.Slice(1, 3), a1.Slice(0, 2)
	equal(t, "rest and butlast share", rest.Shares(a1) && butlast.Shares(a1), true)
	holds(t, rest.Prepend(9), 9, 2, 3)
	holds(t, butlast.Append(9), 1, 2, 9)
	holds(t, a1, 1, 2, 3)
	holds(t, View[int]{}.Append(2).Prepend(1), 1, 2)
	for _, op := range []Op{Slice, DeleteFront} {
		equal(t, op.String(), SharedView{}.Cost(word, Work{Op: op, Len: 1000}), Cost{RetainedBytes: 8000})
	}
}

func TestTwoEnded(t *testing.T) {
	list := NewView(1, 2, 3, 4)
	longer := list.Prepend(-1).Prepend(-2)
	start, end := longer.Bounds()
	equal(t, "bounds", [2]int{start, end}, [2]int{-2, 4})
	equal(t, "shares", longer.Shares(list), true)
	holds(t, longer, -2, -1, 1, 2, 3, 4)
	for _, n := range []int64{4, 1e9} {
		// The one copy is of -1, when the reversed array doubles.
		equal(t, "copied", TwoEnded{}.Cost(word, Work{Op: Prepend, Len: n, Times: 2}).CopiedBytes, 8)
	}
}

func TestTree(t *testing.T) {
	for _, n := range []int64{1000, 1e6, 1e9} {
		allocs := func(edits int64) int64 { return Tree{}.Cost(word, Work{Op: Insert, Len: n, Times: edits}).Allocs }
		perEdit := int64(bits.Len64(uint64(n))) + 1
		equal(t, "nodes for the conversion and one edit", allocs(1), n+perEdit)
		equal(t, "nodes for ten more edits", allocs(11)-allocs(1), 10*perEdit)
	}
}

func TestBoxedAndInline(t *testing.T) {
	equal(t, "inline", Inline{}.Footprint(word, 5), 24+64)
	equal(t, "boxed", Boxed{}.Footprint(word, 5), 64+5*8)
	equal(t, "objects", appends(Boxed{}, 5).Allocs-appends(Inline{}, 5).Allocs, 5)

	large, shift := Elem{Size: 200}, Work{Op: DeleteFront, Len: 101}
	equal(t, "inline shift", Inline{}.Cost(large, shift).CopiedBytes, 100*200)
	equal(t, "boxed shift", Boxed{}.Cost(large, shift).CopiedBytes, 100*8)
	equal(t, "[]*T", GoSlice{}.Footprint(Elem{Size: 8, Pointers: true, Pointee: 200}, 5), 24+64+5*200)
}
