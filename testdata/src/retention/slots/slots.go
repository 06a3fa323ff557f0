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

type Shift struct{ jobs []*Job }

func (q *Shift) Add(j *Job) { q.jobs = append(q.jobs, j) }

func (q *Shift) Drop() *Job {
	j := q.jobs[0]
	q.jobs = q.jobs[1:] // want `q.jobs\[1:\] leaves the first slot of q.jobs pointing`
	return j
}

type Skip struct{ jobs []*Job }

func (q *Skip) Add(j *Job) { q.jobs = append(q.jobs, j) }

func (q *Skip) Drop(n int) {
	q.jobs = q.jobs[n:] // want `the first slots`
}

type Pop struct{ jobs []*Job }

func (q *Pop) Add(j *Job) { q.jobs = append(q.jobs, j) }

func (q *Pop) Drop() *Job {
	j := q.jobs[len(q.jobs)-1]
	q.jobs = q.jobs[:len(q.jobs)-1] // want `the last slot`
	return j
}

type Truncate struct{ jobs []*Job }

func (q *Truncate) Add(j *Job) { q.jobs = append(q.jobs, j) }

func (q *Truncate) Drop(n int) {
	q.jobs = q.jobs[:n] // want `the last slots`
}

type Reset struct{ jobs []*Job }

func (q *Reset) Add(j *Job) { q.jobs = append(q.jobs, j) }

func (q *Reset) Drop() {
	q.jobs = q.jobs[:0] // want `every slot`
}

type SwapDelete struct{ jobs []*Job }

func (q *SwapDelete) Add(j *Job) { q.jobs = append(q.jobs, j) }

func (q *SwapDelete) Drop(i int) {
	last := len(q.jobs) - 1
	q.jobs[i] = q.jobs[last]
	q.jobs = q.jobs[:last] // want `leaves a pointer behind in the last slot`
}

type ShiftDelete struct{ jobs []*Job }

func (q *ShiftDelete) Add(j *Job) { q.jobs = append(q.jobs, j) }

func (q *ShiftDelete) Drop(i int) {
	q.jobs = append(q.jobs[:i], q.jobs[i+1:]...) // want `leaves a pointer behind in the last slot`
}

type CopyDown struct{ jobs []*Job }

func (q *CopyDown) Add(j *Job) { q.jobs = append(q.jobs, j) }

func (q *CopyDown) Drop(n int) {
	q.jobs = q.jobs[:copy(q.jobs, q.jobs[n:])] // want `leaves a pointer behind`
}

type AppendDown struct{ jobs []*Job }

func (q *AppendDown) Add(j *Job) { q.jobs = append(q.jobs, j) }

func (q *AppendDown) Drop(n int) {
	q.jobs = append(q.jobs[:0], q.jobs[n:]...) // want `leaves a pointer behind`
}

type Filter struct{ jobs []*Job }

func (q *Filter) Add(j *Job) { q.jobs = append(q.jobs, j) }

func (q *Filter) Drop(id int) {
	kept := q.jobs[:0]
	for _, j := range q.jobs {
		if j.ID != id {
			kept = append(kept, j)
		}
	}
	q.jobs = kept // want `filtering q.jobs in place`
}

type Compact struct{ jobs []*Job }

func (q *Compact) Add(j *Job) { q.jobs = append(q.jobs, j) }

func (q *Compact) Drop(id int) {
	n := 0
	for _, j := range q.jobs {
		if j.ID != id {
			q.jobs[n] = j
			n++
		}
	}
	q.jobs = q.jobs[:n] // want `leaves a pointer behind`
}

type Window struct{ jobs []*Job }

func (q *Window) Add(j *Job) { q.jobs = append(q.jobs, j) }

func (q *Window) Drop(j *Job) {
	if q.jobs = append(q.jobs, j); len(q.jobs) > 1000 {
		q.jobs = q.jobs[len(q.jobs)-1000:] // want `the first slots`
	}
}

type WrongSlot struct{ jobs []*Job }

func (q *WrongSlot) Add(j *Job) { q.jobs = append(q.jobs, j) }

func (q *WrongSlot) Drop(i int) {
	q.jobs[i] = nil
	q.jobs = append(q.jobs[:i], q.jobs[i+1:]...) // want `leaves a pointer behind`
}

type ClearedTooLate struct{ jobs []*Job }

func (q *ClearedTooLate) Add(j *Job) { q.jobs = append(q.jobs, j) }

func (q *ClearedTooLate) Drop() {
	q.jobs = q.jobs[:0] // want `every slot`
	clear(q.jobs)
}

type OnlyTheFirst struct{ jobs []*Job }

func (q *OnlyTheFirst) Add(j *Job) { q.jobs = append(q.jobs, j) }

func (q *OnlyTheFirst) Drop(n int) {
	q.jobs[0] = nil
	q.jobs = q.jobs[n:] // want `the first slots`
}

type Shared struct{ jobs []*Job }

func (s *Shared) Add(j *Job) { s.jobs = append(s.jobs, j) }

// Jobs hands out a view, which a cleared slot would show.
func (s *Shared) Jobs() []*Job { return s.jobs }

func (s *Shared) Drop() {
	s.jobs = s.jobs[1:] // want `the first slot.*; move what is left to a new array`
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
			b.topics[topic] = append(list[:i], list[i+1:]...)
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
	*list = (*list)[:len(*list)-1]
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
		h.lines = h.lines[1:]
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

// One list is one finding, however many methods drop from it.
func (t *Tidy) Pop()   { t.jobs = t.jobs[:len(t.jobs)-1] }
func (t *Tidy) Reset() { t.jobs = t.jobs[:0] }
