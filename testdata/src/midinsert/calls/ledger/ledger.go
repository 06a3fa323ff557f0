// Package ledger shifts, and leaves the loops to its importers.
package ledger

import (
	"slices"
	"sort"
)

type Book struct{ entries []int }

func (b *Book) Post(v int) {
	i := sort.SearchInts(b.entries, v)
	b.entries = slices.Insert(b.entries, i, v)
}

func (b *Book) Void(v int) bool {
	i := slices.Index(b.entries, v)
	if i < 0 {
		return false
	}
	b.entries = slices.Delete(b.entries, i, i+1)
	return true
}

func (b *Book) Each(do func(int)) {
	for _, v := range b.entries {
		do(v)
	}
}

type Poster interface{ Post(int) }

func InsertAt[T any](s []T, i int, v T) []T {
	var zero T
	s = append(s, zero)
	copy(s[i+1:], s[i:])
	s[i] = v
	return s
}

func Cons[T any](v T, s []T) []T { return append([]T{v}, s...) }

var audit []string

func Audit(line string) { audit = append([]string{line}, audit...) }
