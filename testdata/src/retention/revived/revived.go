// Package revived reaches past the length of its slices. That silences every
// slice of the same type in a package, so each case has a type of its own.
package revived

import "sync"

type (
	job   struct{ payload []byte }
	row   struct{ cells []byte }
	point struct{ samples []byte }
)

type Table struct {
	jobs   []*job
	rows   []row
	points []*point
}

func (t *Table) Add(j *job, r row) { t.jobs, t.rows = append(t.jobs, j), append(t.rows, r) }

func (t *Table) ResetJobs() {
	t.jobs = t.jobs[:0]
	clear(t.jobs[:cap(t.jobs)])
}

// Row reuses the buffer that an earlier row left in its slot.
func (t *Table) Row() *row {
	t.rows = t.rows[:len(t.rows)+1]
	return &t.rows[len(t.rows)-1]
}

func (t *Table) ResetRows() { t.rows = t.rows[:0] }

func (t *Table) AllPoints() { t.points = t.points[:cap(t.points)] }

var points sync.Pool

// A list in a pool is another than the one that is reached into.
func Free(list []*point) { points.Put(list[:0]) } // want `every slot`
