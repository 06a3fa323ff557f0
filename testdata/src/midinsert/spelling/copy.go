package spelling

import "slices"

func CloneAppend(s, in []int, publish func([]int)) {
	for _, v := range in {
		s = append(slices.Clone(s), v) // want `slices.Clone copies all of s for one edit`
		publish(s)
	}
}

func CloneSet(s, at []int, publish func([]int)) {
	for _, i := range at {
		s = append([]int(nil), s...) // want `copies all of s for one edit`
		s[i]++
		publish(s)
	}
}

func ClipAppend(s, in []int) []int {
	for _, v := range in {
		s = append(slices.Clip(s), v) // want `copies all of s for one edit`
	}
	return s
}

func FullSliceAppend(s, in []int) []int {
	for _, v := range in {
		s = append(s[:len(s):len(s)], v) // want `copies all of s for one edit`
	}
	return s
}

func ConcatChunks(chunks [][]byte) (all []byte) {
	for _, c := range chunks {
		all = slices.Concat(all, c) // want `copies all of all for one edit`
	}
	return all
}

func JoinByMake(chunks [][]byte) (all []byte) {
	for _, c := range chunks {
		next := make([]byte, len(all)+len(c))
		n := copy(next, all) // want `copies all of all for one edit`
		copy(next[n:], c)
		all = next
	}
	return all
}

func CopyByHand(s, in []int) []int {
	for _, v := range in {
		next := make([]int, len(s)+1)
		for i, old := range s {
			next[i] = old // want `this loop copies all of s`
		}
		next[len(s)] = v
		s = next
	}
	return s
}

func GrowByStep(s, in []int) []int {
	for _, v := range in {
		if len(s) == cap(s) {
			bigger := make([]int, len(s), cap(s)+64)
			copy(bigger, s) // want `copies all of s to make room for only 64 more`
			s = bigger
		}
		s = append(s, v)
	}
	return s
}

func GrowCounted(next func() (int, bool)) []int {
	s, n := make([]int, 16), 0
	for v, ok := next(); ok; v, ok = next() {
		if n == len(s) {
			bigger := make([]int, len(s)+16)
			copy(bigger, s) // want `room for only 16 more`
			s = bigger
		}
		s[n] = v
		n++
	}
	return s[:n]
}

func GrowToIndex(in []int) (s []int) {
	for i, v := range in {
		if i >= len(s) {
			bigger := make([]int, i+1)
			copy(bigger, s) // want `copies all of s to make just enough room`
			s = bigger
		}
		s[i] = v
	}
	return s
}
