// Package params writes to a caller's slice.
package params

import (
	"fmt"
	"slices"
)

func Log(msg string, fields ...any) {
	fmt.Println(append(fields, msg)...) // want `writes to the caller's array when a slice is passed with \.\.\.`
}

func Positive(numbers ...int) (sum int) {
	numbers = slices.DeleteFunc(numbers, func(n int) bool { return n < 0 }) // want `overwrites the caller's elements when a slice is passed with \.\.\.`
	for _, n := range numbers {
		sum += n
	}
	return sum
}

func logTagged(fields ...string) { fmt.Println(append(fields, "tag")) }

func Literal() { logTagged("a", "b") }

func Halves(all []string) {
	logTagged(all[:1]...) // want `overwrites`
	fmt.Println(all[1:])
}

func pad(block []byte, size int) []byte {
	for len(block) < size {
		block = append(block, 0)
	}
	return block
}

func Padded(data []byte) (head, rest []byte) {
	return pad(data[:3], 8), data[3:] // want `overwrites what data held before`
}

func Whole(data []byte) []byte { return pad(data, 8) }

func Twice(base []int) (a, b []int) {
	return append(base, 1), append(base, 2) // want `overwrites append\(base`
}

func twice(base []int) (a, b []int) { return append(base, 1), append(base, 2) }

func OnlyLiterals() (a, b []int) { return twice([]int{1, 2, 3}) }

func Same(base []int) (a, b []int) { return append(base, 0), append(base, 0) }

func Three(base []int) (a, b, c []int) {
	a = append(base, 1)
	b = append(base, 2) // want `overwrites a`
	c = append(base, 3)
	return a, b, c
}

func Sum(key []byte, hash func([]byte) uint32) uint32 {
	return hash(append(key, 0)) // want `writes to the caller's array if key has spare capacity`
}
