package meant

// Each of these may fill the zeros in another way.

func Copied(old, more []int) []int {
	all := make([]int, len(more))
	copy(all, old)
	return append(all, more...)
}

func Pointers(more []int, keep func(*int), last **int) (a, b []int) {
	a, b = make([]int, len(more)), make([]int, len(more))
	keep(&a[0])
	*last = &b[0]
	return append(a, more...), append(b, more...)
}

func Picked(more []int, spare *int, keep func(*int)) []int {
	all := make([]int, len(more))
	if spare == nil {
		spare = &all[0]
	}
	keep(spare)
	return append(all, more...)
}

func Scanned(more []point, scan func(*int)) []point {
	all := make([]point, len(more))
	scan(&all[0].x)
	return append(all, more...)
}

func Grid(more [][2]int) [][2]int {
	all := make([][2]int, len(more))
	all[0][1] = 1
	return append(all, more...)
}

func Sealed(body []byte, seal func([]byte)) {
	seal(append(make([]byte, len(body)), body...))
}

func Fetched(extra []string, fetch func(*table)) *table {
	t := &table{rows: make([]string, len(extra))}
	rows := t.rows
	fetch(t)
	return &table{append(rows, extra...)}
}

func Front(more []int) []int { return append(make([]int, len(more)), more...)[:1] }

// These are made in one function, and appended to in another.
type store struct {
	early, late, cut, lent, decoded []int
	Open                            []int
}

func newStore(n int) *store {
	early := make([]int, n)
	early[0] = 1
	return &store{early, make([]int, n), make([]int, n), make([]int, n), make([]int, n), make([]int, n)}
}

func (s *store) prepare(fill func([]int), decode func(*[]int)) {
	s.late[0] = 1
	s.cut = s.cut[:0]
	fill(s.lent)
	decode(&s.decoded)
}

func (s *store) add(n int) {
	s.early, s.late, s.cut = append(s.early, n), append(s.late, n), append(s.cut, n)
	s.lent, s.decoded, s.Open = append(s.lent, n), append(s.decoded, n), append(s.Open, n)
}

func zeros(n int) []int { return make([]int, n) }

func Helped(more []int) []int { return append(zeros(len(more)), more...) }
