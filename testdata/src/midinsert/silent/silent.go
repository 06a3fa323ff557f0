// Package silent has shifts that cost little, and code that only looks like one.
package silent

import (
	"container/heap"
	"slices"
	"sort"
	"strconv"
)

func AtEnd(s, in []int) []int {
	for _, v := range in {
		s = slices.Insert(s, len(s), v)
		s = slices.Insert(s, len(s)-1, v)
		s = slices.Delete(s, len(s)-1, len(s))
		s = append(s[:len(s)-2], s[len(s)-1:]...)
	}
	return s
}

func Fresh(rows [][]string, base []string, use func([]string)) {
	for i, row := range rows {
		use(append([]string{"id"}, row...))
		use(append([]string{row[0]}, base...))
		rows[i] = slices.Insert(rows[i], 0, "id")
		mine := slices.Clone(base)
		mine = slices.Delete(mine, i, i+1)
		use(mine)
	}
}

func EachKey(m map[string][]int) {
	for k, v := range m {
		m[k] = append([]int{0}, v...)
	}
}

func Scratch(rows [][]int, use func([]int)) {
	var buf []int
	for _, row := range rows {
		buf = append(buf[:0], row...)
		buf = slices.Insert(buf, 0, len(row))
		sort.Ints(buf)
		use(buf)
	}
}

func ResetAfter(rows [][]int, use func([]int)) {
	var buf []int
	for _, row := range rows {
		buf = append(buf, row...)
		buf = slices.Insert(buf, 0, len(row))
		use(buf)
		buf = buf[:0]
	}
}

func Flagged(s []int, v int) []int {
	found := false
	for i := 0; i < len(s) && !found; i++ {
		if s[i] == v {
			s = slices.Delete(s, i, i+1)
			found = true
		}
	}
	return s
}

func OneMatch(s []string, name string) []string {
	for i, v := range s {
		if v == name {
			s = append(s[:i], s[i+1:]...)
		}
	}
	return s
}

func FewTurns(s []int, n uint) []int {
	for i := range 4 {
		s = slices.Insert(s, 0, i)
	}
	for ; n > 0; n /= 10 {
		s = append([]int{int(n % 10)}, s...)
	}
	return s
}

func LastTen(in []int) (last []int) {
	for _, v := range in {
		last = append([]int{v}, last...)
		last = last[:min(len(last), 10)]
	}
	return last
}

func SmallWindow(in []int, use func([]int)) {
	window := make([]int, 8)
	var recent []int
	for _, v := range in {
		copy(window, window[1:])
		window[7] = v
		if len(recent) == 20 {
			recent = slices.Delete(recent, 0, 1)
		}
		recent = append(recent, v)
		use(window)
		use(recent)
	}
}

func TopThree(in []int) (top []int) {
	for _, v := range in {
		top = append(top, v)
		slices.Sort(top)
		if len(top) > 3 {
			top = top[1:]
		}
	}
	return top
}

type page struct {
	keys []int
	next *page
}

func (p *page) put(k int) { p.keys = slices.Insert(p.keys, sort.SearchInts(p.keys, k), k) }

func (p *page) split() {
	p.next = &page{keys: slices.Clone(p.keys[16:]), next: p.next}
	p.keys = p.keys[:16]
}

func Load(p *page, keys []int) {
	for _, k := range keys {
		if len(p.keys) == 32 {
			p.split()
		}
		p.put(k)
	}
}

type queue struct {
	items []int
	head  int
}

func (q *queue) pop() int {
	v := q.items[q.head]
	if q.head++; q.head > len(q.items)/2 {
		q.items = q.items[:copy(q.items, q.items[q.head:])]
		q.head = 0
	}
	return v
}

func (q *queue) shrink() {
	if len(q.items)*4 < cap(q.items) {
		q.items = append(make([]int, 0, len(q.items)+1), q.items...)
	}
}

func (q *queue) reserve(n int) {
	if need := len(q.items) + n; need > cap(q.items) {
		size := cap(q.items) + cap(q.items)/2
		if size < need {
			size = need
		}
		q.items = append(make([]int, 0, size), q.items...)
	}
}

func roundUp(n int) (size int) {
	for size = 1; size < n; size *= 2 {
	}
	return size
}

func (q *queue) reserveRounded(n int) {
	if len(q.items)+n > cap(q.items) {
		q.items = append(make([]int, 0, roundUp(len(q.items)+n)), q.items...)
	}
}

func (q *queue) resize(n int) { q.items = append(make([]int, 0, n), q.items...) }

func Churn(q *queue, in []int) {
	for _, v := range in {
		q.reserve(1)
		q.reserveRounded(1)
		if len(q.items) == cap(q.items) {
			q.resize(2 * cap(q.items))
		}
		q.items = append(slices.Grow(q.items, 1), v)
		q.pop()
		q.shrink()
	}
}

func HalveWhenFull(in []int, most int) (log []int) {
	for _, v := range in {
		if len(log) >= 2*most {
			log = append(log[:0], log[most:]...)
		}
		log = append(log, v)
	}
	return log
}

func SortNowAndThen(in []int) (s []int) {
	pending := 0
	for i, v := range in {
		s = append(s, v)
		if i%4096 == 0 {
			slices.Sort(s)
		}
		if pending++; pending >= 1000 {
			sort.Ints(s)
			pending = 0
		}
	}
	return s
}

func CopyOnce(s []int) []int {
	copied := false
	for i := range s {
		if s[i] < 0 {
			if !copied {
				s, copied = slices.Clone(s), true
			}
			s[i] = 0
		}
	}
	return s
}

func Generations(cells []int, n int) []int {
	for range n {
		next := slices.Clone(cells)
		for i := 1; i < len(next); i++ {
			next[i] += cells[i-1]
		}
		cells = next
	}
	return cells
}

func Rounds(pending []int, done func(int) bool) {
	for len(pending) > 0 {
		var next []int
		for _, v := range pending {
			if !done(v) {
				next = append(next, v)
			}
		}
		pending = slices.DeleteFunc(next, done)
	}
}

func InsertionSort(s []int) {
	for i := 1; i < len(s); i++ {
		for j := i; j > 0 && s[j] < s[j-1]; j-- {
			s[j], s[j-1] = s[j-1], s[j]
		}
	}
}

func Heaps(h heap.Interface, s, in []int) []int {
	for _, v := range in {
		heap.Push(h, v)
		s = append(s, v)
		for i := len(s) - 1; i > 0 && s[i] < s[(i-1)/2]; i = (i - 1) / 2 {
			s[i], s[(i-1)/2] = s[(i-1)/2], s[i]
		}
	}
	return s
}

func Compact(s []int, runs [][2]int) []int {
	n := 0
	for _, r := range runs {
		n += copy(s[n:], s[r[0]:r[1]])
	}
	return s[:n]
}

func Frames(bodies []string) (out []byte) {
	for _, body := range bodies {
		start := len(out)
		out = append(out, body...)
		out = slices.Insert(out, start, byte(len(body)))
	}
	return out
}

func Repeat(out []byte, back []int) []byte {
	for _, n := range back {
		out = append(out, out[len(out)-n:]...)
	}
	return out
}

func Quicksort(s []int) []int {
	if len(s) < 2 {
		return s
	}
	var low, high []int
	for _, v := range s[1:] {
		if v < s[0] {
			low = append(low, v)
		} else {
			high = append(high, v)
		}
	}
	return append(append(Quicksort(low), s[0]), Quicksort(high)...)
}

type batch struct{ rows []int }

func (b *batch) add(v int, send func([]int)) {
	b.rows = append(b.rows, v)
	if len(b.rows) > 5000 {
		slices.Sort(b.rows)
		send(b.rows)
		b.rows = nil
	}
}

func Batches(b *batch, in []int, send func([]int)) {
	for _, v := range in {
		b.add(v, send)
	}
}

func Quoted(b []byte, words []string) []byte {
	for _, w := range words {
		b = strconv.AppendQuote(b, w)
	}
	return b
}

func merge(a, b []int) (out []int) {
	for len(a) > 0 && len(b) > 0 {
		if a[0] < b[0] {
			out, a = append(out, a[0]), a[1:]
		} else {
			out, b = append(out, b[0]), b[1:]
		}
	}
	return append(append(out, b...), a...)
}

func MergeAll(lists [][]int) (all []int) {
	for _, list := range lists {
		all = merge(all, list)
	}
	return all
}

func Paths(path []int, n int, visit func([]int)) {
	for i := range n {
		path = slices.Clone(path)
		visit(append(path, i))
	}
}

func Stretches(rows [][]int, ends []int) {
	start := 0
	for _, end := range ends {
		for i := start; i < end; i++ {
			rows[i] = slices.Delete(rows[i], 0, 1)
		}
		start = end
	}
}

func Options(options ...int) []int {
	for i := len(options) - 1; i >= 0; i-- {
		if options[i] == 0 {
			options = slices.Delete(options, i, i+1)
		}
	}
	return options
}
