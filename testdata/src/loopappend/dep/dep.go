// Package dep has collections and helpers for other packages to loop over.
package dep

import (
	"iter"
	"slices"
)

type Ring struct {
	slots []int
	Marks []int
}

func (r *Ring) Len() int     { return len(r.slots) }
func (r *Ring) At(i int) int { return r.slots[i] }
func (r *Ring) Push(v int)   { r.slots = append(r.slots, v) }
func (r *Ring) Mark(v int)   { r.Marks = append(r.Marks, v) }

func (r *Ring) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, v := range r.slots {
			if !yield(v) {
				return
			}
		}
	}
}

func (r *Ring) Marked() iter.Seq[int] { return slices.Values(r.Marks) }

func (r *Ring) Odd() iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, v := range r.slots {
			if v%2 == 1 && !yield(v) {
				return
			}
		}
	}
}

func Upto(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				break
			}
		}
	}
}

func Pair(dst []int, v int) []int { return append(dst, v, -v) }

type Relay struct{ ring *Ring }

func (r *Relay) Mark(v int) { r.ring.Mark(v) }

// Spans is a handle of a list that only this package can name.
type Spans struct{ orig *[]int }

func NewSpans() Spans { return Spans{new([]int)} }

func (s Spans) Add(n int) { *s.orig = append(*s.orig, n) }
