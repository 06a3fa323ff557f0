package stray

// None of these callees fills the zeros.

var saved int

func save(data []byte) { saved += len(data) }

func Saved(data []byte) { save(append(make([]byte, len(data)), data...)) } // want `with zeros`

func Shown(data []byte, show func(any)) {
	show(append(make([]byte, len(data)), data...)) // want `with zeros`
}

func logged(s []int, n int) []int {
	saved++
	return append(s, n)
}

func Logged(in []int) []int {
	out := make([]int, len(in)) // want `with zeros`
	for _, n := range in {
		if size(out) < 2*len(in) {
			out = logged(out, n)
		}
	}
	return out
}

func size(s []int) int { return len(s) }

func Sized(in []int) ([]int, int) {
	out := make([]int, len(in)) // want `with zeros`
	n := size(out)
	return append(out, in...), n
}

func Swapped(in, spare []int) int {
	out := append(make([]int, len(in)), in...) // want `with zeros`
	out[0], out[1] = out[1], out[0]
	copy(spare, out)
	return out[0]
}

type queue struct{ waiting, done []int }

func newQueue(n int) *queue { return &queue{waiting: make([]int, n)} } // want `with zeros`

func (q *queue) push(n int, load func(*[]int)) {
	q.waiting = append(q.waiting, n)
	load(&q.done)
}

func (q *queue) flush() { note(q.waiting) }

func note(s []int) { saved += len(s) }

func Three(a, b int) []int { return append(append(make([]int, 3), a), b) } // want `with zeros`

func Published(in []int, publish func(*queue)) {
	q := &queue{done: make([]int, len(in))} // want `with zeros`
	q.done = append(q.done, in...)
	publish(q)
}

func loggedAll(s, more []int) []int {
	saved++
	return append(s, more...)
}

func Direct(in []int) []int { return loggedAll(make([]int, len(in)), in) } // want `with zeros`
