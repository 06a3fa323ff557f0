// Package sites drops elements whose allocations are, or are not, all in sight.
package sites

import "sync"

type job struct{ payload []byte }

type queue struct {
	mu                         sync.Mutex
	made, passed, given, mixed []*job
}

func (q *queue) push(j *job) { q.passed = append(q.passed, j) }

func (q *queue) Give(j *job) { q.given = append(q.given, j) }

func (q *queue) dropMade() {
	q.made = q.made[1:] // want `the first slot`
}

func (q *queue) addMade() { q.made = append(q.made, &job{}) }

func (q *queue) dropPassed() {
	q.passed = q.passed[1:] // want `the first slot`
}

func (q *queue) addPassed() { q.push(&job{}) }

func (q *queue) dropGiven() {
	q.given = q.given[1:] // want `the first slot`
}

func (q *queue) addGiven() { q.Give(&job{}) }

func (q *queue) mix(j *job) { q.mixed = append(q.mixed, j) }

func (q *queue) dropMixed() {
	q.mixed = q.mixed[1:] // want `the first slot`
}

func (q *queue) addMixed(next func() *job) {
	q.mix(&job{})
	q.mix(next())
}
