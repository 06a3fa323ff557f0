//go:build go1.27

package main

func init() { extra = func() { sink = List[[]int]{}.Map[map[int][2]int](30_000) } }

type List[T any] struct{}

func (List[T]) Map[U any](n int) (s []int) {
	for i := range n {
		s = append(s, i)
	}
	return s
}
