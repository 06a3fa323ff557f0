// Package sorts has sorts that follow an append.
package sorts

import "sort"

type byAge struct{ ages []int }

func (b *byAge) Len() int           { return len(b.ages) }
func (b *byAge) Less(i, j int) bool { return b.ages[i] < b.ages[j] }
func (b *byAge) Swap(i, j int)      { b.ages[i], b.ages[j] = b.ages[j], b.ages[i] }

func Wrapped(in []int, b *byAge) {
	for _, v := range in {
		b.ages = append(b.ages, v)
		sort.Sort(b) // want `sorts all of b.ages`
	}
}

func Tail(in, s []int, from int) []int {
	for _, v := range in {
		s = append(s, v)
		sort.Ints(s[from:])
	}
	return s
}

func SomeBatches(batches [][]int, s []int) []int {
	for _, b := range batches {
		if len(b) > 0 {
			s = append(s, b...)
			sort.Ints(s)
		}
	}
	return s
}

func Found(rows [][]int, s []int) []int {
	for _, row := range rows {
		for _, v := range row {
			if v < 0 {
				s = append(s, v)
				break
			}
		}
		sort.Ints(s)
	}
	return s
}

type Tags struct{ names []string }

func (t *Tags) MarkDone() {
	t.names = append(t.names, "done")
	sort.Strings(t.names)
}
