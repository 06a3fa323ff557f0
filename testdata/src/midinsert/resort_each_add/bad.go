package resort_each_add

import (
	"sort"
)

type Tally struct {
	votes map[int]int
	names []int
}

func (t *Tally) Vote(candidate int) {
	if t.votes[candidate] == 0 {
		t.names = append(t.names, candidate)
		sort.Ints(t.names) // want `sort\.Ints sorts all of t\.names after each append, in a loop in Count`
	}
	t.votes[candidate]++
}

func Count(ballots []int) []int {
	t := &Tally{votes: map[int]int{}}
	for _, b := range ballots {
		t.Vote(b)
	}
	return t.names
}
