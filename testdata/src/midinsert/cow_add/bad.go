package cow_add

import (
	"sort"
	"sync"
)

// Roster hands out snapshots, so writers never modify a published slice.
type Roster struct {
	mu  sync.Mutex
	ids []int
}

func (r *Roster) private() []int {
	c := make([]int, len(r.ids))
	copy(c, r.ids)
	return c
}

func (r *Roster) Enrol(id int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	ids := r.private() // want `r\.private copies all of r\.ids for one edit, in a loop in Restore`
	at := sort.SearchInts(ids, id)
	before := ids[:at]
	after := append([]int{id}, ids[at:]...)
	r.ids = append(before, after...)
}

func Restore(saved []int) *Roster {
	r := new(Roster)
	for _, id := range saved {
		r.Enrol(id)
	}
	return r
}
