// Package spelling has each edit in each of its spellings.
package spelling

import (
	"bufio"
	"iter"
	"slices"
)

func PrependLiteral(in *bufio.Scanner) (lines []string) {
	for in.Scan() {
		lines = append([]string{in.Text()}, lines...) // want `append moves all of lines to prepend, in a loop; append, then reverse once; O\(n²\), 7.6 MiB moved`
		println(lines[0])
	}
	return lines
}

func PrependInsert(out, in []int) []int {
	for _, v := range in {
		out = slices.Insert(out, 0, v) // want `slices.Insert moves all of out to prepend`
	}
	return out
}

func PrependConcat(out []int, pages [][]int) []int {
	for _, page := range pages {
		out = slices.Concat(page, out) // want `slices.Concat moves all of out to prepend`
	}
	return out
}

func PrependBatch(out []int, pages [][]int) []int {
	for _, page := range pages {
		out = append(page, out...) // want `prepend`
	}
	return out
}

func PrependCopy(out, in []int) []int {
	for _, v := range in {
		out = append(out, 0)
		copy(out[1:], out) // want `copy moves all of out to prepend`
		out[0] = v
	}
	return out
}

func PrependMake(out, in []int) []int {
	for _, v := range in {
		next := make([]int, len(out)+1)
		next[0] = v
		copy(next[1:], out) // want `prepend`
		out = next
	}
	return out
}

func PrependSized(out, in []int) []int {
	for _, v := range in {
		next := make([]int, 0, len(out)+1)
		next = append(next, v)
		out = append(next, out...) // want `prepend`
	}
	return out
}

func PrependByHand(out, in []int) []int {
	for _, v := range in {
		out = append(out, 0)
		for j := len(out) - 1; j > 0; j-- {
			out[j] = out[j-1] // want `this loop moves all of out to prepend`
		}
		out[0] = v
	}
	return out
}

func PrependByRefill(out, in []int) []int {
	for _, v := range in {
		next := []int{v}
		for _, old := range out {
			next = append(next, old) // want `this loop moves all of out to prepend`
		}
		out = next
	}
	return out
}

func PrependSeq[T any](out []T, seq iter.Seq[T]) []T {
	for v := range seq {
		out = append([]T{v}, out...) // want `prepend.*1000 elements moved`
	}
	return out
}

type Event struct {
	User string
	At   int
}

func NewestFirst(events <-chan Event) map[string][]Event {
	byUser := map[string][]Event{}
	for e := range events {
		byUser[e.User] = append([]Event{e}, byUser[e.User]...)
	}
	return byUser
}

type node struct{ kids []*node }

func (n *node) Walk(visit func(*node)) {
	for todo := []*node{n}; len(todo) > 0; {
		next := todo[0]
		visit(next)
		todo = append(slices.Clone(next.kids), todo[1:]...) // want `shifts the tail of todo`
	}
}

func Pad(digits []byte, width int) []byte {
	for len(digits) < width {
		digits = append([]byte{'0'}, digits...)
	}
	return digits
}
