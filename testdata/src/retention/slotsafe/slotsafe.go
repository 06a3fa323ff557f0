// Package slotsafe shortens slices without leaving anything behind for long.
package slotsafe

import "slices"

type Job struct {
	ID      int
	Payload []byte
}

type Queue struct {
	jobs   []*Job
	values []Job
	points []struct{ x, y float64 }
	args   []any
}

func (q *Queue) Push(j *Job) { q.jobs, q.values = append(q.jobs, j), append(q.values, *j) }

func (q *Queue) Shift() {
	q.jobs[0] = nil
	q.jobs = q.jobs[1:]
}

func (q *Queue) ShiftValue() {
	q.values[0] = Job{}
	q.values = q.values[1:]
}

func (q *Queue) ShiftField() {
	q.values[0].Payload = nil
	q.values = q.values[1:]
}

func (q *Queue) Skip(n int) {
	for i := range n {
		q.jobs[i] = nil
	}
	q.jobs = q.jobs[n:]
}

func (q *Queue) Truncate(n int) {
	clear(q.jobs[n:])
	q.jobs = q.jobs[:n]
}

func (q *Queue) TruncateFirst(n int) {
	old := q.jobs
	q.jobs = old[:n]
	clear(old[n:])
}

func (q *Queue) Drain(run func(*Job)) {
	for i, j := range q.jobs {
		run(j)
		q.jobs[i] = nil
	}
	q.jobs = q.jobs[:0]
}

func (q *Queue) SwapDelete(i int) {
	last := len(q.jobs) - 1
	q.jobs[i], q.jobs[last] = q.jobs[last], nil
	q.jobs = q.jobs[:last]
}

func (q *Queue) ShiftDelete(i int) {
	old := q.jobs
	q.jobs = append(old[:i], old[i+1:]...)
	old[len(old)-1] = nil
}

func (q *Queue) Library(i int) {
	q.jobs = slices.Delete(q.jobs, i, i+1)
	q.jobs = slices.DeleteFunc(q.jobs, func(j *Job) bool { return j.ID == i })
	q.jobs = slices.Compact(q.jobs)
	q.jobs = slices.Insert(q.jobs, i, nil)
	q.jobs = slices.Clip(slices.Grow(q.jobs, i))
}

func (q *Queue) Filter(id int) {
	kept := q.jobs[:0]
	for _, j := range q.jobs {
		if j.ID != id {
			kept = append(kept, j)
		}
	}
	for i := len(kept); i < len(q.jobs); i++ {
		q.jobs[i] = nil
	}
	q.jobs = kept
}

func wipe[T any](list []T) {
	var zero T
	for i := range list {
		list[i] = zero
	}
}

func (q *Queue) Wiped() {
	wipe(q.jobs)
	q.jobs = q.jobs[:0]
}

func (q *Queue) Insert(i int, j *Job) {
	q.jobs = append(q.jobs[:i], append([]*Job{j}, q.jobs[i:]...)...)
}

func (q *Queue) Copied(n int) { q.jobs = append([]*Job(nil), q.jobs[n:]...) }

func (q *Queue) CopiedWithout(i int) { q.jobs = append(q.jobs[:i:i], q.jobs[i+1:]...) }

func (q *Queue) Replace(jobs []*Job) { q.jobs = append(q.jobs[:0], jobs...) }

func (q *Queue) NoPointers() { q.points = q.points[1:] }

func NewCursor(args []any) *Queue { return &Queue{args: args} }

func (q *Queue) Next() { q.args = q.args[1:] }

type Stack[T any] struct{ items []T }

func (s *Stack[T]) Push(v T) { s.items = append(s.items, v) }

func (s *Stack[T]) Pop() T {
	var zero T
	n := len(s.items) - 1
	v := s.items[n]
	s.items[n] = zero
	s.items = s.items[:n]
	return v
}

func (s *Stack[T]) Shift() {
	s.items[0] = *new(T)
	s.items = s.items[1:]
}

type Tree struct{ Kids []*Tree }

type walker struct{ path []*Tree }

func (w *walker) enter(t *Tree) { w.path = append(w.path, t) }
func (w *walker) leave()        { w.path = w.path[:len(w.path)-1] }

func (w *walker) walk(t *Tree) {
	w.enter(t)
	for _, kid := range t.Kids {
		w.walk(kid)
	}
	w.leave()
}

func Walk(t *Tree) { new(walker).walk(t) }

type Printer struct{ path []*Tree }

func (p *Printer) Print(t *Tree) {
	p.path = append(p.path, t)
	for _, kid := range t.Kids {
		p.Print(kid)
	}
	p.path = p.path[:len(p.path)-1]
}

func Serve(trees <-chan *Tree, visit func(*Tree)) {
	for root := range trees {
		for todo := []*Tree{root}; len(todo) > 0; {
			visit(todo[0])
			todo = append(todo[1:], todo[0].Kids...)
		}
	}
}

func Dispatch(jobs []*Job, out chan<- *Job, stop <-chan bool) {
	for len(jobs) > 0 {
		select {
		case out <- jobs[0]:
			jobs = jobs[1:]
		case <-stop:
			return
		}
	}
}

type Operands struct{ stack []any }

func (o *Operands) Push(v any) { o.stack = append(o.stack, v) }

func (o *Operands) PopTwo() (a, b any) {
	n := len(o.stack)
	a, b = o.stack[n-2], o.stack[n-1]
	o.stack[n-2], o.stack[n-1] = nil, nil
	o.stack = o.stack[:n-2]
	return a, b
}
