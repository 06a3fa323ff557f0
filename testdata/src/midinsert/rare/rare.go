// Package rare has edits under several conditions, and edits that no loop in sight repeats.
package rare

import (
	"slices"
	"sort"

	"cases/midinsert/calls/ledger"
)

func Prepended(in, out []int, a, b func(int) bool) []int {
	for _, v := range in {
		if a(v) && b(v) {
			out = slices.Insert(out, 0, v) // want `to prepend`
		}
	}
	return out
}

func Seldom(in, out []int, a, b, c, d func(int) bool) []int {
	for _, v := range in {
		if a(v) && b(v) && c(v) && d(v) {
			out = slices.Insert(out, 0, v)
		}
	}
	return out
}

func Patched(at, out []int, a, b func(int) bool) []int {
	for _, i := range at {
		if a(i) && b(i) {
			out = slices.Insert(out, i, 0)
		}
	}
	return out
}

func Sorted(in, out []int, a, b func(int) bool) []int {
	for _, v := range in {
		if a(v) && b(v) {
			out = slices.Insert(out, sort.SearchInts(out, v), v) // want `to insert`
		}
	}
	return out
}

func Lent(in, out []int, a, b func(int) bool) []int {
	for _, v := range in {
		if a(v) && b(v) {
			out = ledger.Cons(v, out) // want `to prepend`
		}
	}
	return out
}

func Audited(lines []string, a, b func(string) bool) {
	for _, line := range lines {
		if a(line) && b(line) {
			ledger.Audit(line)
		}
	}
}

type Index struct {
	keys, spare []int
	parts       map[int][]int
}

func (x *Index) Add(key int) {
	x.keys = append(x.keys, key)
	sort.Ints(x.keys) // want `on each call`
}

// A short loop does not outweigh the function's other callers.
func Seed(x *Index) {
	for key := range 3 {
		x.Add(key)
	}
}

func (x *Index) AddNew(key int, a, b func(int) bool) {
	if a(key) && b(key) {
		x.keys = append(x.keys, key)
		sort.Ints(x.keys) // want `on each call`
	}
}

func (x *Index) AddTo(part, key int) {
	x.parts[part] = append(x.parts[part], key)
	sort.Ints(x.parts[part])
}

func (x *Index) Spare(key int) {
	if n := len(x.spare); n == cap(x.spare) {
		x.spare = append(make([]int, 0, n+8), x.spare...) // want `room for only 8 more, each time that it is full`
	}
	x.spare = append(x.spare, key)
}

func (x *Index) Drop(n int, a, b func(int) bool) {
	if a(n) && b(n) {
		x.keys = slices.Delete(x.keys, 0, 1)
	}
}

func (x *Index) DropTwo() { x.keys = slices.Delete(x.keys, 0, 2) }

func AddToAny(keys *[]int, key int) {
	*keys = append(*keys, key)
	sort.Ints(*keys)
}

type Table struct{ rows []int }

func (t *Table) Title() {
	if len(t.rows) > 1<<16 {
		t.rows = slices.Insert(t.rows, 0, 0)
	}
}

type Sum struct{ left, right *Sum }

func Terms(s *Sum) []*Sum {
	if s.left == nil {
		return []*Sum{s}
	}
	before := Terms(s.left)
	return append(append([]*Sum(nil), before...), s.right)
}

type Shards struct{ all map[int]*Index }

func (s *Shards) Add(shard, key int) {
	x := s.all[shard]
	x.keys = append(x.keys, key)
	sort.Ints(x.keys)
}

func (x *Index) add(key int) {
	x.keys = append(x.keys, key)
	sort.Ints(x.keys)
}

// Each call has an index of its own.
func Load(read func() *Index, key int) *Index {
	x := read()
	x.add(key)
	return x
}
