package lib

import "slices"

// Ladder is always in ascending order.
type Ladder struct{ rungs []int }

func (l *Ladder) Add(v int) {
	at, _ := slices.BinarySearch(l.rungs, v)
	l.rungs = slices.Insert(l.rungs, at, v)
}

func (l *Ladder) Values() []int { return slices.Clone(l.rungs) }
