// Package unusual is legal code that a pass could stumble over.
package unusual

import (
	"iter"
	"log"
	. "slices"
	str "strings"
)

func Irreducible(base []int, n int) (all [][]int) {
	if n > 5 {
		goto second
	}
first:
	all = append(all, append(base, n)) // want `overwrites`
	n--
second:
	if n--; n > 0 {
		goto first
	}
	return all
}

func even(s []int, n int) []int {
	if n == 0 {
		return s
	}
	return odd(append(s, n), n-1)
}

func odd(s []int, n int) []int {
	if n == 0 {
		return s
	}
	return even(append(s, -n), n-1)
}

func Mutual(base []int) (a, b []int) {
	return even(base, 4), odd(base, 3) // missed: the appends are in a mutual recursion
}

type Tree[T any] struct {
	kids []*Tree[T]
	next *Tree[T]
	path []T
}

func (t Tree[T]) Under(v T) Tree[T] {
	t.path = append(t.path, v) // want `shares t\.path's spare capacity`
	return t
}

type List []List

func Nested(l List) List {
	for len(l) > 0 {
		l = l[0]
	}
	return append(Clip(l), l)
}

type boxed struct {
	next any
	s    []int
}

func Unbox(b boxed) []int {
	for b.next != nil {
		b = b.next.(boxed)
	}
	return b.s
}

func ZeroSize(base []struct{}) (a, b []struct{}) {
	return append(base, struct{}{}), append(base, struct{}{}, struct{}{})
}

func Dotted(line string) (a, b []string) {
	base := Clip(append(str.Fields(line), "x"))
	return append(base, "a"), append(base, "b")
}

func Shadowed(base []int) (a, b []int) {
	append := func(s []int, n int) []int { return Concat(s, []int{n}) }
	return append(base, 1), append(base, 2)
}

func Fatal(base []int, bad bool) (a, b []int) {
	if bad {
		a = append(base, 1)
		log.Fatal(a)
	}
	return a, append(base, 2)
}

func Jumps(base []int, outer, inner iter.Seq[int]) (found []int) {
search:
	for i := range outer {
		for j := range inner {
			switch {
			case i == j:
				continue search
			case i > j:
				found = append(base, i)
				break search
			case j < 0:
				goto done
			case i < 0:
				return append(base, j)
			}
			defer log.Print(j)
		}
	}
done:
	return found
}

func Forever(base []int, out chan []int) {
	for range out {
		select {}
	}
	for {
	}
}

func Text[S ~string | ~[]byte](s S, base []byte) ([]byte, S) { return append(base, s[1:]...), s[:1] }

var _ = func() []int { return append([]int{}, 1) }()

func _() {}
