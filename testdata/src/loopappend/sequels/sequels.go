// Package sequels has appends around a loop, which count only if they are certain and known beforehand.
package sequels

import (
	"errors"
	"sync"
)

func Unknown(xs []int, more func() []int) (out []int) {
	for i := 1; i < len(xs); i++ {
		out = append(out, i) // want `to len\(xs\)-1 one`
	}
	return append(out, more()...)
}

func Returns(xs, ys []int, done bool) (out []int) {
	for i := 1; i < len(xs); i++ {
		out = append(out, i) // want `to len\(xs\)-1 one`
	}
	if done {
		return out
	}
	return append(out, ys...)
}

func Fails(xs, ys []int, bad bool) (out []int, err error) {
	for _, x := range xs {
		out = append(out, x) // want `to len\(xs\) \+ len\(ys\) one`
	}
	if bad {
		return nil, errors.New("bad")
	}
	return append(out, ys...), nil
}

func Locks(mu *sync.Mutex, xs, ys []int) (out []int) {
	for i := 1; i < len(xs); i++ {
		out = append(out, i) // want `to len\(xs\)-1 one`
	}
	mu.Lock()
	defer mu.Unlock()
	return append(out, ys...)
}

func LocksAround(a, b *sync.Mutex, rows [][]int, ys []int) (out []int) {
	a.Lock()
	for _, row := range rows {
		out = append(out, row...) // want `to the sum of len\(row\) \+ len\(ys\) one`
	}
	out = append(out, ys...)
	b.Lock()
	return out
}

func Filtered(xs, ys []int) (out []int) {
	for i := 1; i < len(xs); i++ {
		out = append(out, i) // want `to len\(xs\)-1 one`
	}
	for _, y := range ys {
		if y > 0 {
			out = append(out, y)
		}
	}
	return append(out, 0)
}

// Only a test that the next loop would not turn lets it count.
func Guarded(xs, ys []int, n int) (a, b, c, d []int) {
	for _, x := range xs {
		a = append(a, x) // want `to len\(xs\) \+ len\(ys\) one`
	}
	if len(ys) != 0 {
		for _, y := range ys {
			a = append(a, y)
		}
	}
	for i := 1; i < len(xs); i++ {
		b = append(b, i) // want `to len\(xs\)-1 one`
	}
	if n != 0 {
		for _, y := range ys {
			b = append(b, y) // weak: earlier loop
		}
	}
	for i := 1; i < len(xs); i++ {
		c = append(c, i) // want `to len\(xs\)-1 one`
	}
	if len(ys) > 3 {
		for _, y := range ys {
			c = append(c, y) // weak: earlier loop
		}
	}
	for i := 1; i < len(xs); i++ {
		d = append(d, i) // want `to len\(xs\)-1 one`
	}
	if xs != nil {
		for _, y := range ys {
			d = append(d, y) // weak: earlier loop
		}
	}
	return
}

// The append runs once more than the loop turns, and so gets no finding.
func TestedLate(n int, f func(int)) (out []int) {
	for i := 0; ; i++ {
		out = append(out, i)
		if i >= n {
			return
		}
		f(i)
	}
}
