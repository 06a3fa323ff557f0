// Package growth has arrays that grow by a share of their size, in several spellings.
package growth

func step(n int) int { return max(n/4, 8) }

func ByCall(in, s []int) []int {
	for _, v := range in {
		if len(s) == cap(s) {
			s = append(make([]int, 0, len(s)+step(len(s))), s...)
		}
		s = append(s, v)
	}
	return s
}

func ByHalf(in, s []int) []int {
	for _, v := range in {
		if len(s) == cap(s) {
			s = append(make([]int, 0, len(s)+len(s)/2+1), s...)
		}
		s = append(s, v)
	}
	return s
}

func ByChoice(in, s []int) []int {
	for _, v := range in {
		if len(s) == cap(s) {
			more := 8
			if len(s) > more {
				more = len(s)
			}
			s = append(make([]int, 0, len(s)+more), s...)
		}
		s = append(s, v)
	}
	return s
}
