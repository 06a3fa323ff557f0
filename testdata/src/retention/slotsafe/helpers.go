package slotsafe

// Each type here has one list, which a helper or a zero value clears.

func cutCleanly(list []*Job) []*Job {
	list[len(list)-1] = nil
	return list[:len(list)-1]
}

type Helped struct{ jobs []*Job }

func (h *Helped) Add(j *Job) { h.jobs = append(h.jobs, j) }
func (h *Helped) Pop()       { h.jobs = cutCleanly(h.jobs) }

func wipeRest(old, kept []*Job) { clear(old[len(kept):]) }

func (h *Helped) Filter(id int) {
	old := h.jobs
	kept := old[:0]
	for _, j := range old {
		if j.ID != id {
			kept = append(kept, j)
		}
	}
	wipeRest(old, kept)
	h.jobs = kept
}

func (h *Helped) ClearAfter() {
	old := h.jobs
	h.jobs = old[1:]
	old[0] = nil
}

func (h *Helped) SkipBackwards(n int) {
	for i := n - 1; i >= 0; i-- {
		h.jobs[i] = nil
	}
	h.jobs = h.jobs[n:]
}

type Ring[T any] struct {
	items []T
	zero  T
}

func (r *Ring[T]) Add(v T) { r.items = append(r.items, v) }

func (r *Ring[T]) Shift() {
	r.items[0] = r.zero
	r.items = r.items[1:]
}

// The helper drops a slot that each of its callers has cleared.
type Line struct{ jobs []*Job }

func (l *Line) Add(j *Job) { l.jobs = append(l.jobs, j) }
func (l *Line) advance()   { l.jobs = l.jobs[1:] }

func (l *Line) Next() {
	l.jobs[0] = nil
	l.advance()
}
