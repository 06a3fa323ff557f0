package unfixed

import (
	"errors"
	"math/bits"
)

type page [4096]byte

var errBad = errors.New("bad")

// The first byte may end the loop, long before it needs a page for each.
func Pages(data []byte) ([]page, error) {
	var pages []page
	for _, b := range data {
		if b == 0 {
			return nil, errBad
		}
		pages = append(pages, page{b}) // want `grows`
	}
	return pages, nil
}

// A list of empty structs takes no memory, however long it is.
func Ticks(ticks []struct{}, next func() int) []int {
	var out []int
	for range ticks {
		out = append(out, next()) // want `grows`
	}
	return out
}

func Many(next func() (int, error)) ([]int, error) {
	var out []int
	for range 2000000000 {
		n, err := next()
		if err != nil {
			return nil, err
		}
		out = append(out, n) /* warning */ // want `grows`
	}
	return out, nil
}

func Mapped[T, U any](in []T, f func(T) (U, error)) ([]U, error) {
	var out []U
	for _, x := range in {
		y, err := f(x)
		if err != nil {
			return nil, err
		}
		out = append(out, y) // want `grows`
	}
	return out, nil
}

// The constant is negative on a 32-bit platform.
const spare = 10 * (bits.UintSize - 40)

func Spare() []int {
	var out []int
	for i := 0; i < spare; i++ {
		out = append(out, i) // want `grows`
	}
	return out
}

// A loop that may stop is allowed less room than one that runs on.
func Stops(xs []int, f func(int) error) (a, b [][5]int, d [][20]int) {
	for _, x := range xs {
		a = append(a, [5]int{x}) // want `grows`
		if f(x) != nil {
			break
		}
	}
	for _, x := range xs {
		if x < 0 {
			panic(x)
		}
		b = append(b, [5]int{x}) // want `grows`
	}
rounds:
	for range 2 {
		var c [][5]int
		for _, x := range xs {
			c = append(c, [5]int{x}) // want `grows`
			if f(x) != nil {
				continue rounds
			}
		}
		f(len(c))
	}
	for _, x := range xs {
		d = append(d, [20]int{x}) // want `grows`
		f(x)
	}
	return
}

func Parsed[T any](texts []string, f func(string) (T, error)) ([]T, error) {
	var out []T
	for _, text := range texts {
		y, err := f(text)
		if err != nil {
			return nil, err
		}
		out = append(out, y) // want `grows`
	}
	return out, nil
}

func Sizes[T any](in []T, f func(T) (int, error)) ([]int, error) {
	var out []int
	for _, x := range in {
		n, err := f(x)
		if err != nil {
			return nil, err
		}
		out = append(out, n) // want `grows`
	}
	return out, nil
}
