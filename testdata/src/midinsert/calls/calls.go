// Package calls has the edit in one function and the loop in another.
package calls

import (
	"slices"
	"sort"
	"sync"
	"sync/atomic"

	"cases/midinsert/calls/ledger"
)

func PostAll(b *ledger.Book, in []int) {
	for _, v := range in {
		b.Post(v) // want `b.Post shifts the tail of b.entries to insert`
	}
}

func PostThrough(p ledger.Poster, in []int) {
	for _, v := range in {
		p.Post(v)
	}
}

func PostFrom(from, to *ledger.Book) {
	from.Each(func(v int) {
		to.Post(v)
	})
}

func VoidAll(b *ledger.Book, in []int) {
	for _, v := range in {
		b.Void(v) // want `to delete,`
	}
}

func VoidFirst(b *ledger.Book, in []int) {
	for _, v := range in {
		if b.Void(v) {
			break
		}
	}
}

func PostToEach(books []*ledger.Book, byName map[string]*ledger.Book) {
	for _, b := range books {
		b.Post(1)
	}
	for _, b := range byName {
		b.Post(1)
	}
}

func PostToNew(in []int, use func(*ledger.Book)) {
	for _, v := range in {
		var b ledger.Book
		b.Post(v)
		use(&b)
	}
}

func Front(s, in []int) []int {
	for _, v := range in {
		s = ledger.InsertAt(s, 0, v) // want `ledger.InsertAt moves all of s to prepend`
	}
	return s
}

func Back(s, in []int) []int {
	for _, v := range in {
		s = ledger.InsertAt(s, len(s), v)
	}
	return s
}

func ConsAll(in []int) (s []int) {
	for _, v := range in {
		s = ledger.Cons(v, s) // want `ledger.Cons moves all of s`
	}
	return s
}

func ConsEach(s, in []int, use func([]int)) {
	for _, v := range in {
		use(ledger.Cons(v, s))
	}
}

func AuditAll(lines []string) {
	for _, line := range lines {
		ledger.Audit(line) // want `prepend`
	}
}

type stack []int

func (s *stack) push(v int) { *s = append(stack{v}, *s...) }

func Stack(in []int) (s stack) {
	for _, v := range in {
		s.push(v) // want `s.push moves all of s`
	}
	return s
}

func Closure(in []int) (s []int) {
	add := func(v int) {
		s = slices.Insert(s, sort.SearchInts(s, v), v) // want `insert, in a loop in Closure`
	}
	for _, v := range in {
		add(v)
	}
	return s
}

type shelf struct{ items []int }

func (l shelf) with(v int) shelf { return shelf{items: append(slices.Clone(l.items), v)} }

func (l *shelf) plus(v int) *shelf {
	next := &shelf{items: make([]int, len(l.items)+1)}
	copy(next.items, l.items)
	next.items[len(l.items)] = v
	return next
}

func Persistent(l shelf, p *shelf, in []int) (shelf, *shelf) {
	for _, v := range in {
		l = l.with(v) // want `l.with copies all of`
	}
	for _, v := range in {
		p = p.plus(v) // want `p.plus copies all of`
	}
	return l, p
}

type registry struct {
	mu    sync.Mutex
	names atomic.Pointer[[]string]
}

func (r *registry) add(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	next := append(slices.Clone(*r.names.Load()), name) // want `copies all of`
	r.names.Store(&next)
}

func Register(r *registry, names []string) {
	for _, name := range names {
		r.add(name)
	}
}

type schedule struct{ due []int }

func (s *schedule) order() { sort.Slice(s.due, func(i, j int) bool { return s.due[i] < s.due[j] }) }

func (s *schedule) add(at int) {
	s.due = append(s.due, at)
	s.order() // want `s.order sorts all of s.due`
}

// Two loops have one cause, and so one finding.
func Plan(s *schedule, times []int) {
	for _, at := range times {
		s.add(at)
	}
}

func Replan(s *schedule, times <-chan int) {
	for at := range times {
		go s.add(at)
	}
}

type buffer struct{ data []byte }

func (b *buffer) resize(n int) {
	data := make([]byte, len(b.data), n)
	copy(data, b.data) // want `copies all of b.data to make`
	b.data = data
}

func (b *buffer) put(p []byte) {
	if len(b.data)+len(p) > cap(b.data) {
		b.resize(len(b.data) + len(p))
	}
	b.data = append(b.data, p...)
}

func Fill(b *buffer, chunks [][]byte) {
	for _, p := range chunks {
		b.put(p)
	}
}

type set[T comparable] struct{ members []T }

func (s *set[T]) remove(v T) {
	for i, m := range s.members {
		if m == v {
			s.members = append(s.members[:i], s.members[i+1:]...) // want `delete, in a loop in Subtract`
			return
		}
	}
}

func Subtract(s *set[string], gone map[string]bool) {
	for name := range gone {
		s.remove(name)
	}
}

type inbox struct{ waiting []string }

func (q *inbox) take() (string, error) {
	first := q.waiting[0]
	q.waiting = append(q.waiting[:0], q.waiting[1:]...) // want `drop its front`
	return first, nil
}

type source interface{ take() (string, error) }

type pump struct{ from source }

func (p *pump) Run(stop <-chan bool, out chan<- string) error {
	for {
		line, err := p.from.take()
		if err != nil {
			return err
		}
		select {
		case <-stop:
			return nil
		case out <- line:
		}
	}
}
