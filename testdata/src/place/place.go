// Package place has slices that last for each span, and are written in each way.
package place

import "sync"

func probe([]int) {}

var global []int

func Global(v int) {
	probe(global) // want `^enduring; extended true; edited false; rewound false`
	global = append(global, v)
}

type Shared struct {
	mu   sync.Mutex
	list []int
	part *part
}

func (s *Shared) Delete(i int) {
	probe(s.list) // want `^enduring; extended .*; edited true`
	s.list = append(s.list[:i], s.list[i+1:]...)
}

type part struct{ list []int }

func (p *part) show() { probe(p.list) } // want `^enduring; extended false`

type Batch struct{ list []int }

func (b *Batch) Add(v int) { b.list = append(b.list, v) }

func (b *Batch) Reset() {
	probe(b.list) // want `^open; extended true; edited false; rewound true`
	b.list = b.list[:0]
}

type walker struct{ list []int }

func (w *walker) walk() { probe(w.list) } // want `^brief`

func Walk() { new(walker).walk() }

type scratch struct{ list []int }

var pool sync.Pool

func (s *scratch) free() {
	probe(s.list) // want `^enduring`
	pool.Put(s)
}

func Given(list []int) { probe(list) } // want `^unseen`
