// Package slots drops slots in each way.
package slots

import (
	"sync"
	"time"
)

type Job struct {
	ID      int
	Payload []byte
}

type Queue struct{ jobs []*Job }

func (q *Queue) Push(j *Job) { q.jobs = append(q.jobs, j) }

func (q *Queue) Shift() *Job {
	j := q.jobs[0]
	q.jobs = q.jobs[1:] // want `q.jobs\[1:\] leaves the first slot of q.jobs pointing`
	return j
}

func (q *Queue) Skip(n int) {
	q.jobs = q.jobs[n:] // want `the first slots`
}

func (q *Queue) Pop() *Job {
	j := q.jobs[len(q.jobs)-1]
	q.jobs = q.jobs[:len(q.jobs)-1] // want `the last slot`
	return j
}

func (q *Queue) Truncate(n int) {
	q.jobs = q.jobs[:n] // want `the last slots`
}

func (q *Queue) Reset() {
	q.jobs = q.jobs[:0] // want `every slot`
}

func (q *Queue) SwapDelete(i int) {
	last := len(q.jobs) - 1
	q.jobs[i] = q.jobs[last]
	q.jobs = q.jobs[:last] // want `leaves a pointer behind in the last slot`
}

func (q *Queue) ShiftDelete(i int) {
	q.jobs = append(q.jobs[:i], q.jobs[i+1:]...) // want `leaves a pointer behind in the last slot`
}

func (q *Queue) CopyDown(n int) {
	q.jobs = q.jobs[:copy(q.jobs, q.jobs[n:])] // want `leaves a pointer behind`
}

func (q *Queue) AppendDown(n int) {
	q.jobs = append(q.jobs[:0], q.jobs[n:]...) // want `leaves a pointer behind`
}

func (q *Queue) Filter(id int) {
	kept := q.jobs[:0]
	for _, j := range q.jobs {
		if j.ID != id {
			kept = append(kept, j)
		}
	}
	q.jobs = kept // want `filtering q.jobs in place`
}

func (q *Queue) Compact(id int) {
	n := 0
	for _, j := range q.jobs {
		if j.ID != id {
			q.jobs[n] = j
			n++
		}
	}
	q.jobs = q.jobs[:n] // want `leaves a pointer behind`
}

func (q *Queue) Window(j *Job) {
	if q.jobs = append(q.jobs, j); len(q.jobs) > 100 {
		q.jobs = q.jobs[len(q.jobs)-100:] // want `the first slots`
	}
}

func (q *Queue) WrongSlot(i int) {
	q.jobs[i] = nil
	q.jobs = append(q.jobs[:i], q.jobs[i+1:]...) // want `leaves a pointer behind`
}

func (q *Queue) ClearedTooLate() {
	q.jobs = q.jobs[:0] // want `every slot`
	clear(q.jobs)
}

func (q *Queue) OnlyTheFirst(n int) {
	q.jobs[0] = nil
	q.jobs = q.jobs[n:] // want `the first slots`
}

type Shared struct{ jobs []*Job }

func (s *Shared) Add(j *Job) { s.jobs = append(s.jobs, j) }

// Jobs hands out a view, which a cleared slot would show.
func (s *Shared) Jobs() []*Job { return s.jobs }

func (s *Shared) Drop() {
	s.jobs = s.jobs[1:] // want `the first slot`
}

type Notifier struct{ listeners []func() }

func (n *Notifier) Add(f func()) { n.listeners = append(n.listeners, f) }

// Notify may be under way when a listener calls Drop.
func (n *Notifier) Notify() {
	for _, f := range n.listeners {
		f()
	}
}

func (n *Notifier) Drop() {
	n.listeners = n.listeners[:len(n.listeners)-1] // want `the last slot`
}

type Heap []*Job

func (h *Heap) Push(x any) { *h = append(*h, x.(*Job)) }

func (h *Heap) Pop() any {
	old := *h
	n := len(old)
	x := old[n-1]
	*h = old[0 : n-1] // want `the last slot`
	return x
}

type broker struct {
	mu     sync.Mutex
	topics map[string][]chan Job
	values []Job
	batch  [][]byte
	idle   []*Job
}

func (b *broker) subscribe(topic string, c chan Job) { b.topics[topic] = append(b.topics[topic], c) }

func (b *broker) unsubscribe(topic string, c chan Job) {
	list := b.topics[topic]
	for i := range list {
		if list[i] == c {
			b.topics[topic] = append(list[:i], list[i+1:]...) // want `leaves a pointer behind`
			return
		}
	}
}

func (b *broker) put(j Job) { b.values = append(b.values, j) }

func (b *broker) take() (j Job) {
	j, b.values = b.values[0], b.values[1:] // want `the first slot`
	return j
}

func (b *broker) write(p []byte, flush func([][]byte)) {
	if b.batch = append(b.batch, p); len(b.batch) >= 1000 {
		flush(b.batch)
		b.batch = b.batch[:0] // want `every slot`
	}
}

func without[T any](list []T, i int) []T { return append(list[:i], list[i+1:]...) }

func (b *broker) retire(i int) {
	b.idle = without(b.idle, i) // want `leaves a pointer behind`
}

func popFrom(list *[]*Job) {
	*list = (*list)[:len(*list)-1] // want `the last slot`
}

func (b *broker) shrink() { popFrom(&b.idle) }

var undo []any

func Do(step any) { undo = append(undo, step) }

func Undo() {
	undo = undo[:len(undo)-1] // want `the last slot of undo`
}

var lists sync.Pool

func Release(list []*Job) {
	if cap(list) <= 1024 {
		lists.Put(list[:0]) // want `every slot`
	}
}

func Batch(in <-chan *Job, tick <-chan time.Time, send func([]*Job)) {
	batch := make([]*Job, 0, 512)
	for {
		select {
		case j := <-in:
			batch = append(batch, j)
		case <-tick:
			send(batch)
			batch = batch[:0] // want `every slot of batch`
		}
	}
}

func BatchInClosure(in <-chan *Job, tick <-chan time.Time, send func([]*Job)) {
	var batch []*Job
	flush := func() {
		send(batch)
		batch = batch[:0] // want `every slot of batch`
	}
	for {
		select {
		case j := <-in:
			batch = append(batch, j)
		case <-tick:
			flush()
		}
	}
}

type History struct{ lines []string }

func (h *History) Add(line string) {
	if h.lines = append(h.lines, line); len(h.lines) > 1000 {
		h.lines = h.lines[1:] // want `the first slot`
	}
}

type point struct{ x, y int }

type Trail struct{ points []*point }

func (t *Trail) Add(x, y int) { t.points = append(t.points[1:], &point{x, y}) }

type scratch struct{ jobs []*Job }

func Use(jobs []*Job, run func([]*Job)) {
	s := lists.Get().(*scratch)
	s.jobs = append(s.jobs, jobs...)
	run(s.jobs)
	s.jobs = s.jobs[:0] // want `every slot`
	lists.Put(s)
}

type Tidy struct{ jobs []*Job }

func (t *Tidy) Add(j *Job) { t.jobs = append(t.jobs, j) }

func (t *Tidy) Shift() *Job {
	j := t.jobs[0]
	t.jobs = t.jobs[1:] // want `the first slot`
	return j
}

// Late reads the slot after it is dropped.
func (t *Tidy) Late() *Job {
	old := t.jobs
	t.jobs = old[1:] // want `the first slot`
	return old[0]
}

func (t *Tidy) Pop() {
	t.jobs = t.jobs[:len(t.jobs)-1] // want `the last slot`
}

// Resize may lengthen the slice, and clearing would then panic.
func (t *Tidy) Resize(n int) {
	t.jobs = t.jobs[:n] // want `the last slots`
}

func (t *Tidy) Next(count func() int) {
	t.jobs = t.jobs[count():] // want `the first slots`
}

func (t *Tidy) Reset() {
	t.jobs = t.jobs[:0] // want `every slot`
}

func (t *Tidy) Delete(i int) {
	t.jobs = append(t.jobs[:i], t.jobs[i+1:]...) // want `leaves a pointer behind`
}

func (t *Tidy) Filter(id int) {
	kept := t.jobs[:0]
	for _, j := range t.jobs {
		if j.ID != id {
			kept = append(kept, j)
		}
	}
	t.jobs = kept // want `filtering`
}
