package main

import "slices"

var (
	header []byte
	stack  [][]byte
	extra  = func() {}
)

func work() {
	for range 3 {
		sink = Squares(20_000)
	}
	for _, n := range []int{4, 6, 8} {
		sink = Few(make([]int, n))
	}
	sink = Grid([][]int{make([]int, 70), make([]int, 30)})
	sink = Spread([][]int{make([]int, 1024), make([]int, 1024)})
	sink = Backwards(2048)
	sink = Filter(make([]int, 900))
	sink = Drain(make([]int, 700))
	sink = Window(make([]int, 10), 5000)
	sink = Churn(5000)
	sink = Flush(5000)
	sink = Paged(10, 50)
	Keep(8 << 20)
	Push(1 << 20)
	Pop()
	extra()
}

func Squares(n int) (s []int) {
	for i := range n {
		// A comment may split a block.

		s = append(s, i*i)
	}
	return s
}

func Few(in []int) []int {
	s := []int{1}
	for _, v := range in {
		if v > 0 {
			s = append(s, v, v)
		} else {
			s = append(s, -v, -v)
		}
	}
	return append(s, 0)
}

func Grid(rows [][]int) (s []int) {
	for _, row := range rows {
		for _, v := range row {
			s = append(s, v+1)
		}
	}
	return s
}

func Spread(rows [][]int) (s []int) {
	for _, row := range rows {
		s = append(s, row...)
	}
	return s
}

func Idle(n int) (s []int) {
	for i := range n {
		s = append(s, i)
	}
	return s
}

func Backwards(n int) (s []int) {
	for i := range n {
		s = append([]int{i}, s...)
	}
	return s
}

func Filter(s []int) []int {
	for i := len(s) - 1; i >= 0; i-- {
		if i%3 == 0 {
			s = slices.Delete(s, i, i+1)
		}
	}
	return s
}

func Drain(s []int) []int {
	for ; len(s) > 0; s = append(s[:0], s[1:]...) {
		sink = nil
	}
	return s
}

// In the next three, the edits say nothing of the length.

func Window(s []int, n int) []int {
	for i := range n {
		s = slices.Delete(s, 0, 1)
		s = append(s, i)
	}
	return s
}

func Churn(n int) (s []int) {
	for i := range n {
		s = slices.Insert(s, 0, i)
		if i%2 == 0 || s[0] > 3 {
			s = s[:len(s)-1]
		}
	}
	return s
}

func Flush(n int) (s []int) {
	for i := range n {
		s = slices.Insert(s, 0, i)
		if i%7 == 0 {
			s = nil
		}
	}
	return s
}

func Paged(pages, size int) (s []int) {
	for range pages {
		for i := range size {
			s = push(s, i)
		}
	}
	return s
}

func push(s []int, v int) []int { return slices.Insert(s, 0, v) }

func Keep(n int) {
	all := make([]byte, n)
	header = all[:16]
}

func Push(n int) {
	item := make([]byte, n)
	stack = append(stack, item)
}

func Pop() { stack = stack[:len(stack)-1] }
