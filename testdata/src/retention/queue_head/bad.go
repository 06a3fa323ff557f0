package queue_head

import (
	"sync"
)

type Inbox[T any] struct {
	mu      sync.Mutex
	waiting []T
}

func (q *Inbox[T]) Post(v T) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, v)
}

func (q *Inbox[T]) Take() (v T, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting) == 0 {
		return v, false
	}
	v = q.waiting[0]
	q.waiting = q.waiting[1:] // want `leaves .* slot`
	return v, true
}
