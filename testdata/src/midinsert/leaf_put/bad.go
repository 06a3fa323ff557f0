package leaf_put

import (
	"sort"
)

type slot struct{ key, val int }

type shelf struct{ slots []slot }

func (s *shelf) place(key, val int) {
	at := sort.Search(len(s.slots), func(i int) bool { return s.slots[i].key >= key })
	s.slots = append(s.slots, slot{})
	copy(s.slots[at+1:], s.slots[at:]) // want `copy shifts the tail of s\.slots to insert, in a loop in Import`
	s.slots[at] = slot{key, val}
}

type Stocktake struct{ root *shelf }

func (t *Stocktake) Set(key, val int) {
	t.root.place(key, val)
}

func Import(keys []int) *Stocktake {
	t := &Stocktake{root: new(shelf)}
	for i, k := range keys {
		t.Set(k, i)
	}
	return t
}
