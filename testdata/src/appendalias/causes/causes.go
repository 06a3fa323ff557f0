// Package causes has faults that are one finding, and faults side by side that are two.
package causes

import "slices"

func TwoBases(a, b []int) (w, x, y, z []int) {
	a, b = append(a, 0), append(b, 0)
	w = append(a, 1)
	x = append(a, 2) // want `both share`
	y = append(b, 3)
	z = append(b, 4) // want `both share`
	return
}

func OneBase(a []int) (x, y, z []int) {
	a = append(a, 0)
	x = append(a, 1)
	y = append(a, 2) // want `both share`
	z = append(a, 3)
	return
}

func fork(base []int) (x, y []int) {
	x = append(base, 1)
	y = append(base, 2) // want `both share`
	return
}

func Calls() ([]int, []int) { return fork(make([]int, 0, 4)) }

func CallsAndForks(base []int) (x, y, z, w []int) {
	x, y = fork(make([]int, 0, 4))
	z = append(base, 5)
	w = append(base, 6) // want `both share`
	return
}

type Tree struct{ path, tags []string }

func (t *Tree) Enter(s string) { t.path, t.tags = append(t.path, s), append(t.tags, s) }

func (t *Tree) Path(s string) []string { return append(t.path, s) } // want `the result is kept`

func (t *Tree) PathToo(s string) []string { return append(t.path, s) }

func (t *Tree) Tags(s string) []string { return append(t.tags, s) } // want `the result is kept`

func (t *Tree) Below(name string) []string { return append(t.path, name, "") } // want `the result is kept`

func Edits(list []int) int {
	head := list[:2]
	grown := append(head, 7) // want `runs past the end`
	return grown[0] + slices.Max(list)
}
