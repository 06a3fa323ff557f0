package calls

import (
	"bytes"
	"container/list"
	"io"
	"slices"
	"sort"
	"strconv"
	"sync"
)

type element struct{ children []*element }

func (e *element) Children() []*element     { return e.children }
func (e *element) SetChildren(c []*element) { e.children = c }

func Adopt(parent *element, l *list.List) {
	for e := l.Front(); e != nil; e = e.Next() {
		parent.SetChildren(append([]*element{e.Value.(*element)}, parent.Children()...)) // want `prepend`
	}
}

type framer struct{ pending []byte }

func (f *framer) next() ([]byte, bool) {
	i := bytes.IndexByte(f.pending, '\n')
	if i < 0 {
		return nil, false
	}
	line := bytes.Clone(f.pending[:i])
	f.pending = f.pending[:copy(f.pending, f.pending[i+1:])] // want `drop its front`
	return line, true
}

func (f *framer) Write(p []byte, emit func([]byte)) {
	f.pending = append(f.pending, p...)
	for line, ok := f.next(); ok; line, ok = f.next() {
		emit(line)
	}
}

func Split(buf []byte, size int, emit func([]byte)) {
	for len(buf) >= size {
		emit(buf[:size])
		buf = append(buf[:0], buf[size:]...) // want `drop its front`
	}
}

type reader struct {
	from io.Reader
	buf  []byte
	r, w int
}

func (b *reader) fill() error {
	copy(b.buf, b.buf[b.r:b.w])
	b.w -= b.r
	b.r = 0
	n, err := b.from.Read(b.buf[b.w:])
	b.w += n
	return err
}

func (b *reader) Skip() {
	for b.fill() == nil {
		b.r = b.w
	}
}

func Chunks(in <-chan []byte, parse func([]byte) int) {
	var buf []byte
	for chunk := range in {
		buf = append(buf, chunk...)
		buf = append(buf[:0], buf[parse(buf):]...)
	}
}

type job struct{ due int }

type timers struct {
	sync.Mutex
	jobs []*job
}

type scheduler struct{ timers }

func (t *timers) schedule(j *job) {
	t.Lock()
	defer t.Unlock()
	for i, other := range t.jobs {
		if other.due > j.due {
			t.jobs = append(t.jobs[:i], append([]*job{j}, t.jobs[i:]...)...) // want `to insert,`
			return
		}
	}
	t.jobs = append(t.jobs, j)
}

func (s *scheduler) Load(fields []string) error {
	for _, field := range fields {
		due, err := strconv.Atoi(field)
		if err != nil {
			return err
		}
		s.schedule(&job{due})
	}
	return nil
}

type series struct{ times []int }

type store struct{ byName map[string]*series }

func (s *store) get(name string) *series {
	if s.byName[name] == nil {
		s.byName[name] = new(series)
	}
	return s.byName[name]
}

func (s *store) Ingest(names []string, times []int) {
	for i, name := range names {
		one := s.get(name)
		one.times = append(one.times, times[i])
		sort.Ints(one.times) // want `sorts all of`
	}
}

type ids []int

func (s ids) Len() int           { return len(s) }
func (s ids) Less(i, j int) bool { return s[i] < s[j] }
func (s ids) Swap(i, j int)      { s[i], s[j] = s[j], s[i] }

func (s *ids) add(v int) {
	*s = append(*s, v)
	sort.Sort(s)
}

func Collect(in []int) (s ids) {
	for _, v := range in {
		s.add(v) // want `s.add sorts all of s`
	}
	return s
}

func without(s []string, name string) []string {
	out := make([]string, 0, len(s))
	for _, v := range s {
		if v == name {
			continue
		}
		out = append(out, v)
	}
	return out
}

func removeAt[T any](s []T, i int) []T {
	out := make([]T, 0, len(s)-1)
	out = append(out, s[:i]...)
	return append(out, s[i+1:]...)
}

type room struct{ guests, seats []string }

func (r *room) Clear(names []string) {
	for _, name := range names {
		r.guests = without(r.guests, name) // want `without copies all of r.guests to delete`
	}
	for len(r.seats) > 0 {
		r.seats = removeAt(r.seats, 0) // want `removeAt shifts all of r.seats to drop`
	}
}

func pop(q []int) (int, []int) {
	first := q[0]
	return first, append(q[:0], q[1:]...)
}

func Search(start int, next func(int) []int) {
	for q := []int{start}; len(q) > 0; {
		var at int
		at, q = pop(q) // want `pop shifts all of q to drop`
		q = append(q, next(at)...)
	}
}

type deque[T any] struct{ items []T }

func (d *deque[T]) PushFront(vs ...T) {
	d.items = append(vs, d.items...) // want `prepend.*3.8 MiB`
}

func Mirror(in []int) *deque[int] {
	d := &deque[int]{}
	for i := 0; i < len(in); i++ {
		d.PushFront(in[i])
	}
	return d
}

type bits struct{ words []uint64 }

func (b *bits) set(i int) {
	if word := i / 64; word >= len(b.words) {
		grown := make([]uint64, word+1)
		copy(grown, b.words) // want `just enough room`
		b.words = grown
	}
	b.words[i/64] |= 1 << (i % 64)
}

func All(n int) (b bits) {
	for i := range n {
		b.set(i)
	}
	return b
}

type snapshot struct{ routes []string }

type router struct{ current *snapshot }

func (r *router) add(route string) {
	old := r.current
	next := &snapshot{routes: make([]string, len(old.routes), len(old.routes)+1)}
	copy(next.routes, old.routes) // want `copies all of`
	next.routes = append(next.routes, route)
	r.current = next
}

func (r *router) AddAll(routes []string) {
	for _, route := range routes {
		r.add(route)
	}
}

var flags = []string{"-q", "-x"}

func Defaults(args []string, mask uint32) []string {
	for _, flag := range flags {
		args = append([]string{flag}, args...)
	}
	for bit := range 32 {
		args = slices.Insert(args, 0, strconv.Itoa(int(mask>>bit&1)))
	}
	return args
}

const kept = 10

type history struct{ entries []string }

func (h *history) trim() {
	if len(h.entries) > kept {
		h.entries = h.entries[:kept]
	}
}

func (h *history) Replay(lines []string) {
	for _, line := range lines {
		h.entries = slices.Insert(h.entries, 0, line)
		h.trim()
	}
}

type slots struct{ taken []int }

func (s *slots) full() bool { return len(s.taken) >= 16 }

func (s *slots) Take(in []int) {
	for _, v := range in {
		if s.full() {
			s.taken = s.taken[:8]
		}
		s.taken = slices.Insert(s.taken, 0, v)
	}
}

func (r *room) evict(name string) error {
	for i, guest := range r.guests {
		if guest == name {
			r.guests = slices.Delete(r.guests, i, i+1)
			return nil
		}
	}
	return io.EOF
}

func (r *room) EvictOne(names []string) {
	for _, name := range names {
		if r.evict(name) == nil {
			return
		}
	}
}
