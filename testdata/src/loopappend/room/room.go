// Package room has slices that were given room, which get no finding, and their like which were not.
package room

import "slices"

func fill(dst, xs []int) []int {
	for _, x := range xs {
		dst = append(dst, -x)
	}
	return dst
}

func CallerGrows(dst, xs []int) []int { return fill(slices.Grow(dst, len(xs)), xs) }

func Tail(dst, xs []int) []int {
	dst = dst[1:]
	for _, x := range xs {
		dst = append(dst, -x) // want `grows by`
	}
	return dst
}

func Clipped(dst, xs []int) []int {
	dst = dst[:1:1]
	for _, x := range xs {
		dst = append(dst, -x) // want `grows to`
	}
	return dst
}

type list struct{ items []int }

func (l *list) Clear() { l.items = nil }

func (l *list) Add(xs []int) {
	for _, x := range xs {
		l.items = append(l.items, -x) // want `grows by`
	}
}

func First(xs []int) []int {
	out := make([]int, 1)
	out[0] = len(xs)
	for i := 1; i <= len(xs); i++ {
		out = append(out, i) // want `grows to len\(xs\) \+ 1 one`
	}
	return out
}

func newList() *list { return &list{items: make([]int, 0)} }

func Constructed(xs []int) *list {
	l := newList()
	for _, x := range xs {
		l.items = append(l.items, -x) // want `grows`
	}
	return l
}

// A buffer that is passed round in a circle is followed only so far.
func circle(dst, xs []int) []int {
	for _, x := range xs {
		dst = append(dst, -x) // weak: many calls
	}
	if len(xs) > 1 {
		return circle(dst, xs[1:])
	}
	return dst
}

func Circle(dst, xs []int) []int { return circle(dst, xs) }

func negate(dst, xs []int) []int {
	for _, x := range xs {
		dst = append(dst, -x) // want `grows by`
	}
	return dst
}

func CallerDoesNot(dst, xs []int) []int { return negate(dst, xs) }
