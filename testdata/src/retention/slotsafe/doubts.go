package slotsafe

import (
	"sync"
	"time"
)

type event struct {
	text string
	at   time.Time
	err  error
}

// A Journal lasts, but an event refers to little.
type Journal struct {
	mu     sync.Mutex
	events []*event
	pages  []*Job
}

func (j *Journal) Note(e *event) { j.events = append(j.events[1:], e) }

// The pages are the Journal's own, and the next takes the slot of the last.
func (j *Journal) Grow()          { j.pages = append(j.pages, new(Job)) }
func (j *Journal) Truncate(n int) { j.pages = j.pages[:n] }

// Nothing shows that a Draft outlasts its work, and no caller gives it a job.
type Draft struct{ own, given []*Job }

func (d *Draft) Grow()       { d.own = append(d.own, new(Job)) }
func (d *Draft) give(j *Job) { d.given = append(d.given, j) }

func (d *Draft) Reset(times int) {
	for range times {
		d.own, d.given = d.own[:0], d.given[:0]
	}
}

// The queue is let go once it has run low.
type Backlog struct {
	mu   sync.Mutex
	jobs []*Job
}

func (b *Backlog) add(j *Job) { b.jobs = append(b.jobs, j) }

func (b *Backlog) next(done int) {
	if b.jobs = b.jobs[1:]; len(b.jobs) < done {
		b.jobs = nil
	}
}

// The slots that are dropped go to another owner.
type Handover struct{ jobs, taken []*Job }

func (h *Handover) Add(j *Job) { h.jobs = append(h.jobs, j) }

func (h *Handover) Take(n int) {
	h.taken = h.jobs[:n]
	h.jobs = h.jobs[n:]
}

func (h *Handover) Send(out chan<- []*Job, n int) {
	out <- h.jobs[:n]
	h.jobs = h.jobs[n:]
}

// A list that is emptied into another object is no spare of this one.
func (h *Handover) Lend(to *Handover) { to.jobs = h.taken[:0] }

type Numbers struct{ list []int }

func dropFirst[T any](list []T) []T { return list[1:] }

func (n *Numbers) Add(v int) { n.list = append(n.list, v) }
func (n *Numbers) Shift()    { n.list = dropFirst(n.list) }

// A list that is let go under a test of its length, or of something else, is let go.
type Retries struct {
	mu            sync.Mutex
	low, off, set []*Job
	last          *Job
}

func (r *Retries) add(j *Job) {
	r.low, r.off, r.set = append(r.low, j), append(r.off, j), append(r.set, j)
}

func (r *Retries) next(n int) {
	r.low, r.off, r.set = r.low[1:], r.off[1:], r.set[1:]
	if len(r.low) < n {
		r.low = nil
	}
	if r.last == nil {
		r.off = nil
	}
	if r.set == nil {
		return
	}
	r.set = nil
}

// A list that is filled only when it is made is an array that is there anyway.
type Script struct {
	mu            sync.Mutex
	made, written []*Job
}

func NewScript(n int, first *Job, rest []*Job) *Script {
	s := &Script{made: make([]*Job, n)}
	s.written = append(append(s.written, first), rest...)
	return s
}

func (s *Script) Step() { s.made, s.written = s.made[1:], s.written[1:] }

// Replacing the last element, or the rest from a place that was found, is no rewind.
type Path struct{ steps []*Job }

func (p *Path) Add(j *Job) { p.steps = append(p.steps, j) }

func (p *Path) Replace(find func() int, j *Job) { p.steps = append(p.steps[:find()], j) }

// A slot that is cleared in the turn that drops it, or behind a filter, is cleared.
func (p *Path) Unwind() {
	for len(p.steps) > 0 {
		p.steps[len(p.steps)-1] = nil
		p.steps = p.steps[:len(p.steps)-1]
	}
}

func (p *Path) Remove(j *Job) {
	old := p.steps
	kept := old[:0]
	for _, step := range old {
		if step != j {
			kept = append(kept, step)
		}
	}
	old[len(old)-1] = nil
	p.steps = kept
}

// A local list lasts only as long as the loop that uses it.
func Batches(jobs []*Job, send func([]*Job)) {
	var batch []*Job
	flush := func() {
		send(batch)
		batch = batch[:0]
	}
	for _, j := range jobs {
		batch = append(batch, j)
		flush()
	}
}

var builtins []*Job

func Register(j *Job) { builtins = append(builtins, j) }

// What is dropped once, at the start, is little.
func init() { builtins = builtins[1:] }

// A scope is the Scopes' own, though an exported method has it added.
type Scopes struct{ open []map[string]int }

func (s *Scopes) push()  { s.open = append(s.open, map[string]int{}) }
func (s *Scopes) pop()   { s.open = s.open[:len(s.open)-1] }
func (s *Scopes) Enter() { s.push() }

type Tasks struct{ open []*Tasks }

func (t *Tasks) Enter() { t.open = append(t.open, t) }
func (t *Tasks) Leave() { t.open = t.open[:len(t.open)-1] }
