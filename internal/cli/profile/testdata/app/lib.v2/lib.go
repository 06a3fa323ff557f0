package lib

func Squares(n int) []int {
	var s []int
	each(n, func(i int) {
		s = append(s, i*i) // hot growth
	})
	return s
}

func Cubes(n int) []int {
	var s []int
	for i := range n {
		s = append(s, i*i*i) // cold growth
	}
	return s
}

func each(n int, do func(int)) {
	for i := range n {
		do(i)
	}
}

type Queue[T any] struct{ Items []T }

func (q *Queue[T]) Pop() {
	q.Items = q.Items[:copy(q.Items, q.Items[1:])] // hot shift
}

func ShiftByHand(s []int) {
	for i := 1; i < len(s); i++ { // shift by hand
		s[i-1] = s[i]
	}
}
