package spelling

import (
	"bytes"
	"slices"
	"sort"
)

func InsertNested(s, in []int) []int {
	for _, v := range in {
		i := sort.SearchInts(s, v)
		s = append(s[:i], append([]int{v}, s[i:]...)...) // want `append shifts the tail of s to insert`
	}
	return s
}

func InsertOverlap(s, in []int) []int {
	for _, v := range in {
		i := sort.SearchInts(s, v)
		if i == len(s) {
			s = append(s, v)
			continue
		}
		s = append(s[:i+1], s[i:]...) // want `to insert,`
		s[i] = v
	}
	return s
}

func InsertSavedTail(s, in []int) []int {
	for _, v := range in {
		i := sort.SearchInts(s, v)
		tail := slices.Clone(s[i:]) // want `to insert,`
		s = append(append(s[:i], v), tail...)
	}
	return s
}

func InsertCopiedTail(s, in []int) []int {
	for _, v := range in {
		i := sort.SearchInts(s, v)
		tail := make([]int, len(s)-i)
		copy(tail, s[i:]) // want `to insert,`
		s = append(s[:i], v)
		s = append(s, tail...)
	}
	return s
}

func InsertConcat(s, in []int) []int {
	for _, v := range in {
		i, _ := slices.BinarySearch(s, v)
		s = slices.Concat(s[:i], []int{v}, s[i:]) // want `to insert,`
	}
	return s
}

func InsertReslice(in []int) []int {
	s := make([]int, 0, len(in))
	for _, v := range in {
		i, _ := slices.BinarySearch(s, v)
		s = s[:len(s)+1]
		copy(s[i+1:], s[i:]) // want `to insert,`
		s[i] = v
	}
	return s
}

func InsertCounted(in []int) []int {
	s, n := make([]int, len(in)), 0
	for _, v := range in {
		i := sort.SearchInts(s[:n], v)
		copy(s[i+1:n+1], s[i:n]) // want `to insert,`
		s[i] = v
		n++
	}
	return s
}

func InsertSinking(s, in []int) []int {
	for _, v := range in {
		s = append(s, v)
		j := len(s) - 1
		for ; j > 0 && s[j-1] > v; j-- {
			s[j] = s[j-1] // want `this loop shifts the tail of s to insert`
		}
		s[j] = v
	}
	return s
}

func InsertByHand(s, in []int) []int {
	for _, v := range in {
		at := 0
		for at < len(s) && s[at] < v {
			at++
		}
		s = append(s, 0)
		for j := len(s) - 2; j >= at; j-- {
			s[j+1] = s[j] // want `to insert,`
		}
		s[at] = v
	}
	return s
}

func InsertMiddle(s, in []int) []int {
	for _, v := range in {
		s = slices.Insert(s, len(s)/2, v) // want `to insert,`
	}
	return s
}

func Expand(words []string, macros map[string][]string) []string {
	for i := 0; i < len(words); i++ {
		if body, ok := macros[words[i]]; ok {
			words = slices.Replace(words, i, i+1, body...) // want `slices.Replace shifts the tail of words`
		}
	}
	return words
}

func Escape(text []byte) []byte {
	for at := 0; ; at += 2 {
		i := bytes.IndexByte(text[at:], '"')
		if i < 0 {
			return text
		}
		at += i
		text = slices.Insert(text, at, '\\') // want `to insert,`
	}
}

type byLen []string

func (s byLen) Len() int           { return len(s) }
func (s byLen) Less(i, j int) bool { return len(s[i]) < len(s[j]) }
func (s byLen) Swap(i, j int)      { s[i], s[j] = s[j], s[i] }

func SortInterface(s, in []string) []string {
	for _, v := range in {
		s = append(s, v)
		sort.Sort(sort.Reverse(byLen(s))) // want `sort.Sort sorts all of s after each append`
	}
	return s
}

func SortSlice(in []Event) (s []Event) {
	for _, v := range in {
		s = append(s, v)
		sort.Slice(s, func(i, j int) bool { return s[i].At < s[j].At }) // want `sorts all of s after each append`
	}
	return s
}

func SortQueue(queue []int, step func(int) (int, bool)) {
	for len(queue) > 0 {
		slices.Sort(queue) // want `sorts all of queue`
		next, ok := step(queue[0])
		if queue = queue[1:]; ok {
			queue = append(queue, next)
		}
	}
}

func Resliced(at, s []int) []int {
	for _, i := range at {
		s = s[:len(s)+1]
		copy(s[i+1:], s[i:]) // want `to insert`
		s[i] = i
	}
	return s
}
