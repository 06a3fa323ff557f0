package models

import (
	"math"
	"math/rand/v2"
	"testing"
)

// TestRepeatedIsTheSumOfSingles holds the closed forms to a loop.
func TestRepeatedIsTheSumOfSingles(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		e := Elem{Size: 1 + r.Int64N(700), Word: 4 << r.IntN(2), Pointers: r.IntN(2) == 0}
		w := Work{Op: Op(r.IntN(int(DeleteFront) + 1)), Len: r.Int64N(2000), Times: 1 + r.Int64N(200), Batch: 1 + r.Int64N(4)}
		ms := []Model{GoSlice{Copies: true}, ConsList{}, SubBinary{}, FixedStep{GoHeap: true}}
		if w.Op.removes() {
			w.Len += w.total()
			ms = append(ms, GoSlice{}, Geometric{}, Boxed{})
		}
		for _, m := range ms {
			var sum Cost
			one := Work{Op: w.Op, Len: w.Len, Times: 1, Batch: w.Batch}
			for range w.Times {
				sum = sum.Then(m.Cost(e, one))
				one.Len = one.end()
			}
			if got := m.Cost(e, w); got.retaining(0) != sum.retaining(0) {
				t.Fatalf("%s, %+v, %+v: %+v, but the singles sum to %+v", m.Name(), e, w, got, sum)
			}
		}
	}
}

func TestGoSliceShifts(t *testing.T) {
	for _, c := range []struct {
		work Work
		want int64 // elements
	}{
		{Work{Op: Prepend, Times: 1000}, 999 * 1000 / 2},
		{Work{Op: DeleteFront, Len: 1000, Times: 1000}, 999 * 1000 / 2},
		{Work{Op: DeleteFront, Len: 10, Times: 1000}, 9 * 1000},
		{Work{Op: Delete, Len: 1001}, 500},
		{Work{Op: Insert, Len: 1000}, 1000}, // full, so that all of it moves
		{Work{Op: Insert, Len: 1000, Times: 2}, 1000 + 501},
		{Work{Op: Index, Len: 1000}, 0},
	} {
		equal(t, c.work.Op.String(), GoSlice{}.Cost(oneByte, c.work).CopiedBytes, c.want)
	}
}

func TestExtremes(t *testing.T) {
	sizes := []int64{-1, 0, 1, 3, 1e9, math.MaxInt64}
	ms := append(All(), GoSlice{Copies: true}, GoSlice{Stack: SteppedBuffer}, GoSlice{Stack: LocalBuffer, Cap: 2}, FixedStep{GoHeap: true})
	for _, m := range ms {
		for _, size := range sizes {
			e := Elem{Size: size, Pointers: true, Pointee: size}
			for _, n := range sizes {
				if m.Footprint(e, n) < 0 {
					t.Fatalf("%s: the footprint of %d × %+v is negative", m.Name(), n, e)
				}
				for _, op := range Ops() {
					for _, batch := range sizes {
						var less Cost
						for _, times := range sizes {
							w := Work{Op: op, Len: n, Times: times, Batch: batch}
							c := m.Cost(e, w)
							if min(c.Allocs, c.AllocBytes, c.CopiedBytes, c.RetainedBytes, c.Hops) < 0 ||
								op.Adds() && times >= 1e9 && (c.AllocBytes < less.AllocBytes || c.CopiedBytes < less.CopiedBytes) {
								t.Fatalf("%#v, %+v, %+v: %+v, after %+v", m, e, w, c, less)
							}
							less = c
						}
					}
				}
			}
		}
	}
}

func TestBillion(t *testing.T) {
	const n = 1e9
	c := GoSlice{Copies: true}.Cost(word, Work{Op: Prepend, Times: n})
	equal(t, "copied", c.CopiedBytes, 8*n*(n-1)/2)
	equal(t, "allocations", c.Allocs, 2*n-1)
	if waste := c.AllocBytes - c.CopiedBytes; waste <= 0 || waste > n*pageSize {
		t.Errorf("rounding wastes %d bytes", waste)
	}
}
