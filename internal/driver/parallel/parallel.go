// Package parallel spreads work over the processors.
package parallel

import (
	"container/heap"
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls do for each index below n. Its few goroutines grow their stacks
// once, where a goroutine for each index would do so each time.
func For(n int, do func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			do(i)
		}
	}
	var wg sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		wg.Go(work)
	}
	work()
	wg.Wait()
}

// Slots lets one job run on each processor, the most urgent first.
// The zero value is ready for use.
type Slots struct {
	mu      sync.Mutex
	busy    int
	waiting queue
}

// Do runs job once a slot is free and no job of higher priority waits.
func (s *Slots) Do(priority int, job func()) {
	s.mu.Lock()
	if s.busy < runtime.GOMAXPROCS(0) {
		s.busy++
		s.mu.Unlock()
	} else {
		turn := make(chan struct{})
		heap.Push(&s.waiting, waiter{priority, turn})
		s.mu.Unlock()
		<-turn
	}
	defer s.release()
	job()
}

func (s *Slots) release() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.waiting) > 0 {
		close(heap.Pop(&s.waiting).(waiter).turn)
	} else {
		s.busy--
	}
}

type waiter struct {
	priority int
	turn     chan struct{}
}

type queue []waiter

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].priority > q[j].priority }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(x any)        { *q = append(*q, x.(waiter)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	(*q)[len(*q)-1] = waiter{}
	*q = (*q)[:len(*q)-1]
	return last
}
