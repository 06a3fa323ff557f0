// Package silent has loops that get no finding, not even a weak one.
package silent

import (
	"bufio"
	"encoding/binary"
	"io"
	"iter"
	"slices"
	"strings"
	"sync"

	"cases/loopappend/dep"
)

func Skips(xs []int) (out []int) {
	for _, x := range xs {
		if x < 0 {
			continue
		}
		out = append(out, x)
	}
	return out
}

func NoDefault(xs []int) (out []int) {
	for _, x := range xs {
		switch x {
		case 1:
			out = append(out, 10)
		case 2:
			out = append(out, 20)
		}
	}
	return out
}

func keepEven(out []int, x int) []int {
	if x%2 != 0 {
		return out
	}
	return append(out, x)
}

func FilteringHelper(xs []int) (out []int) {
	for _, x := range xs {
		out = keepEven(out, x)
	}
	return out
}

func FilteredRows(rows [][]int) (out []int) {
	for i, row := range rows {
		if i%7 == 0 {
			for _, v := range row {
				out = append(out, v)
			}
		}
	}
	return out
}

func Until(xs []int) (out []int, err error) {
	for _, x := range xs {
		if x == 0 {
			return out, nil
		}
		out = append(out, x)
	}
	return out, nil
}

func Limited(xs []int) (out []int) {
	for i := 0; i < len(xs) && xs[i] > 0; i++ {
		out = append(out, xs[i])
	}
	return out
}

func Drain(c chan int) (out []int) {
	for i := 0; i < len(c); i++ {
		out = append(out, <-c)
	}
	return out
}

func Iterator(seq iter.Seq[int], r *dep.Ring) (a, b []int) {
	for v := range seq {
		a = append(a, v)
	}
	for v := range r.Odd() {
		b = append(b, v)
	}
	return a, b
}

func Lines(s *bufio.Scanner) (out []string) {
	for s.Scan() {
		out = append(out, s.Text())
	}
	return out
}

func Worklist(queue []int) (seen []int) {
	for i := 0; i < len(queue); i++ {
		seen = append(seen, queue[i])
		if queue[i] > 1 {
			queue = append(queue, queue[i]/2)
		}
	}
	return seen
}

func Shrinks(n int) (out []int) {
	for i := 0; i < n; i++ {
		out = append(out, i)
		n -= i
	}
	return out
}

func Jumps(xs []int) (out []int) {
	for i := 0; i < len(xs); i++ {
		out = append(out, xs[i])
		if xs[i] < 0 {
			i++
		}
	}
	return out
}

func Halves(n int) (out []int) {
	for ; n > 0; n /= 2 {
		out = append(out, n%2)
	}
	return out
}

func Spreads(m map[int]int) (out []int) {
	for k := range m {
		m[k+1] = 0
		out = append(out, k)
	}
	return out
}

func Empties(m map[int]int) (out []int) {
	for i := 0; i < len(m); i++ {
		delete(m, i)
		out = append(out, i)
	}
	return out
}

type budget struct{ left int }

func (b *budget) spend() int {
	b.left--
	return b.left
}

func Spends(b *budget) (out []int) {
	for i := 0; i < b.left; i++ {
		out = append(out, b.spend())
	}
	return out
}

type queue interface {
	Len() int
	Pop() int
}

func Pops(q queue) (out []int) {
	for i := 0; i < q.Len(); i++ {
		out = append(out, q.Pop())
	}
	return out
}

func Sized(xs []int) (a, b, c []int) {
	a = make([]int, 0, 64)
	b = slices.Grow(b, len(xs))
	if cap(c) < len(xs) {
		c = make([]int, 0, len(xs))
	}
	for _, x := range xs {
		a, b, c = append(a, x), append(b, x), append(c, x)
	}
	return a, b, c
}

func Reserves(dst, xs []int) []int {
	dst = slices.Grow(dst, len(xs))
	for _, x := range xs {
		dst = append(dst, -x)
	}
	return dst
}

func OnStack(xs []int) int {
	var array [64]int
	out := array[:0]
	for _, x := range xs {
		out = append(out, -x)
	}
	return len(out)
}

var pool = sync.Pool{New: func() any { return new([]int) }}

func Pooled(xs []int) int {
	p := pool.Get().(*[]int)
	defer pool.Put(p)
	for _, x := range xs {
		*p = append(*p, -x)
	}
	return len(*p)
}

type batch struct{ rows []int }

func (b *batch) Reset() { b.rows = b.rows[:0] }

func (b *batch) Add(xs []int) {
	for _, x := range xs {
		b.rows = append(b.rows, -x)
	}
}

func fill(dst, xs []int) []int {
	for _, x := range xs {
		dst = append(dst, -x)
	}
	return dst
}

func CallerSizes(xs []int) []int { return fill(make([]int, 0, len(xs)), xs) }

func Reused(rows [][]int, emit func([]int)) {
	var line []int
	for _, row := range rows {
		line = line[:0]
		for _, v := range row {
			line = append(line, -v)
		}
		emit(line)
	}
}

func Claimed(r io.Reader) (out []uint32, err error) {
	var n uint32
	if err := binary.Read(r, binary.BigEndian, &n); err != nil {
		return nil, err
	}
	for i := uint32(0); i < n; i++ {
		var v uint32
		if err := binary.Read(r, binary.BigEndian, &v); err != nil {
			return nil, err
		}
		out = append(out, v)
	}
	return out, nil
}

type decoder struct{ data []byte }

func (d *decoder) next() int {
	v, n := binary.Uvarint(d.data)
	d.data = d.data[n:]
	return int(v)
}

func (d *decoder) List() (out []int) {
	for range d.next() {
		out = append(out, d.next())
	}
	return out
}

func (d *decoder) Take(n int) (out []int) {
	for range n {
		out = append(out, d.next())
	}
	return out
}

func Groups(words []string) map[int][]string {
	groups := map[int][]string{}
	for _, w := range words {
		groups[len(w)] = append(groups[len(w)], w)
	}
	return groups
}

func Hidden(xs []byte) (string, *dep.Ring) {
	var text strings.Builder
	r := new(dep.Ring)
	for _, x := range xs {
		text.WriteByte(x)
		r.Push(int(x))
	}
	return text.String(), r
}

type shard struct {
	sync.Mutex
	keys []string
}

func Locked(shards []*shard) (out []string) {
	for _, s := range shards {
		s.Lock()
		out = append(out, s.keys...)
		s.Unlock()
	}
	return out
}

func Computed(lines []string) (out []string) {
	for _, line := range lines {
		out = append(out, strings.Fields(line)...)
	}
	return out
}

func Prepends(xs []int) (out []int) {
	for _, x := range xs {
		out = append([]int{x}, out...)
	}
	return out
}

func Zeros(xs []int) []int {
	out := make([]int, len(xs))
	for _, x := range xs {
		out = append(out, x)
	}
	return out
}

var byGroup map[string][]int

func group(name string) []int { return byGroup[name] }

func Fetched(names []string) (out []int) {
	for _, name := range names {
		out = append(out, group(name)...)
	}
	return out
}

type tokens struct{ rest []int }

func (t *tokens) take() int {
	first := t.rest[0]
	t.rest = t.rest[1:]
	return first
}

func (t *tokens) List() (out []int) {
	for n := t.take(); n > 0; n-- {
		out = append(out, t.take())
	}
	return out
}

func Limit(xs []int, limit int) (out []int) {
	for _, x := range xs {
		out = append(out, x)
		if len(out) >= limit {
			break
		}
	}
	return
}

func Flushes(xs []int, flush func([]int)) {
	var batch []int
	for _, x := range xs {
		batch = append(batch, x)
		if len(batch) == 10 {
			flush(batch)
			batch = nil
		}
	}
}

func Callbacks(xs []int) (out []int) {
	var wg sync.WaitGroup
	var mu sync.Mutex
	for _, x := range xs {
		wg.Go(func() { mu.Lock(); out = append(out, x); mu.Unlock() })
	}
	wg.Wait()
	return
}

func SkipsErrors(xs []int, f func(int) (int, error)) (out []int) {
	for _, x := range xs {
		v, err := f(x)
		if err != nil {
			continue
		}
		out = append(out, v)
	}
	return
}

func DropsOthers(m map[int]int) (out []int) {
	for k := range m {
		delete(m, k+1)
		out = append(out, k)
	}
	return out
}
