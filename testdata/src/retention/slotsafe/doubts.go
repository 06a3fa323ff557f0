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
