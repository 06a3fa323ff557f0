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
		out = append(out, n) // want `grows`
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
