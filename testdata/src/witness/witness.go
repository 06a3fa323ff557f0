// Package witness asks, at each probe, what the runs of its function have shown.
package witness

func probe() {}

func Lost(base []int) ([]int, []int) {
	probe() // want `^lost sure, extends sure$`
	return append(base, 1), append(base, 2)
}

func Exclusive(flag bool) (a, b []int) {
	probe() // want `^$`
	base := make([]int, 0, 4)
	if flag {
		a = append(base, 1)
	}
	if !flag {
		b = append(base, 2)
	}
	return a, b
}

func SameData() ([]int, []int) {
	probe() // want `^$`
	base := make([]int, 0, 4)
	return append(base, 1), append(base, 1)
}

func TooLong(list []int) ([]int, []int) {
	probe() // want `^$`
	base := make([]int, 0, 2)
	if len(list) > 2 {
		return append(base, 1), append(base, list...)
	}
	return nil, nil
}

type Queue struct{ items []int }

func (q *Queue) Push(n int) { q.items = append(q.items, n) }

func (q *Queue) With(n int) []int {
	probe() // want `^extends sure, escapes sure$`
	return append(q.items, n)
}

func (q *Queue) Without(i int) []int {
	probe() // want `^edits sure, escapes sure$`
	return append(q.items[:i], q.items[i+1:]...)
}

func (q *Queue) Drain(out chan []int) {
	probe() // want `^escapes sure$`
	out <- q.items
	q.items = q.items[:0]
}

func (q *Queue) Copy() *Queue {
	probe() // want `^shares sure$`
	return &Queue{q.items}
}

func Filled(in [][]byte) (all [][]byte) {
	probe() // want `^lost sure$`
	var buf [8]byte
	for _, p := range in {
		all = append(all, buf[:copy(buf[:], p)])
	}
	return all
}

func Unknown(get func() []int) ([]int, []int) {
	probe() // want `^lost likely$`
	base := get()
	return append(base, 1), append(base, 2)
}
