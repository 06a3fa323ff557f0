// Package copies moves data that has been overwritten, which matters only if it is then used.
package copies

import "slices"

func Cloned(all []int, emit func([]int)) {
	rest := append(all[:0], all[1:]...) // want `rearranges all in place`
	emit(rest)
	emit(slices.Clone(all))
}

func ClonedInVain(all []int, debug bool, emit func([]int)) {
	var before []int
	rest := append(all[:0], all[1:]...)
	if debug {
		before = slices.Clone(all)
	}
	if emit(rest); !debug {
		emit(before)
	}
}

func Skipped(emit func([]int), each func(int)) {
	pair := []int{1, 2}
	emit(append(pair[:1], 3))
	for i, x := range pair {
		if i != 1 {
			each(x)
		}
	}
}

func NotSkipped(emit func([]int), each func(int)) {
	pair := []int{1, 2}
	emit(append(pair[:1], 3)) // want `runs past the end of pair`
	for i, x := range pair {
		if i != 0 {
			each(x)
		}
	}
}
