// Package bounds has edits that a loop repeats, beside like ones that it makes only a few times.
package bounds

import (
	"bytes"
	"slices"
)

func Joined(chunks [][]byte) (all []byte) {
	for _, c := range chunks {
		all = bytes.Join([][]byte{all, c}, nil) // want `^bytes.Join copies all of all`
	}
	return all
}

func Prefixed(prefix []byte, chunks [][]byte, send func([]byte)) {
	for _, c := range chunks {
		send(bytes.Join([][]byte{prefix, c}, nil))
	}
}

func Clipped(in []int) (s []int) {
	for _, v := range in {
		s = slices.Clip(append(s, v)) // want `^append copies all of s`
	}
	return s
}

func Batches(batches [][]int) (s []int) {
	for _, b := range batches {
		s = append(s, b...)
		slices.Sort(s) // want `sorts all of s after each append`
	}
	return s
}

type Topics struct{ readers map[string][]int }

func (t *Topics) add(topic string, id int) {
	old := t.readers[topic]
	next := append(make([]int, 0, len(old)+1), old...) // want `copies all of old .* in AddAll`
	t.readers[topic] = append(next, id)
}

func (t *Topics) AddAll(topic string, ids []int) {
	for _, id := range ids {
		t.add(topic, id)
	}
}

type set struct{ ids []int }

func (s set) with(id int) set { return set{append(slices.Clone(s.ids), id)} }

func Values(in []int) (s set) {
	for _, id := range in {
		s = s.with(id) // want `^s.with copies all of s.ids`
	}
	return s
}

func LastTurn(in []int) (s []int) {
	for i, v := range in {
		s = append(s, v)
		if i == len(in)-1 {
			slices.Sort(s)
		}
	}
	return s
}

func PowersOfTwo(in []int) (s []int) {
	for i, v := range in {
		s = append(s, v)
		if i&(i-1) == 0 {
			slices.Sort(s)
		}
	}
	return s
}

func Reserved(in []int) []int {
	s := slices.Grow([]int{}, len(in))
	for i := 0; i < len(in); i++ {
		s = append(s, in[i])
	}
	return s
}

func Flushed(in []int, send func([]int)) {
	var s []int
	for _, v := range in {
		s = slices.Insert(s, 0, v)
		if len(s) == 8 {
			send(s)
			s = nil
		}
	}
}

func UntilTen(in []int) (s []int) {
	for _, v := range in {
		s = slices.Insert(s, 0, v)
		if len(s) == 10 {
			break
		}
	}
	return s
}

func FirstFour(in []int) (s []int) {
	for _, v := range in[:min(len(in), 4)] {
		s = slices.Insert(s, 0, v)
	}
	return s
}
