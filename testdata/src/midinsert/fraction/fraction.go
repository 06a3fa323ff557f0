// Package fraction has shifts that wait until a share of the slice is dead or free, and so cost a constant for each element.
package fraction

type Window struct{ xs []int }

func (w *Window) Run(in <-chan int) {
	for x := range in {
		w.xs = append(w.xs[1:], x)
		if len(w.xs) < cap(w.xs)/4 {
			w.xs = append([]int(nil), w.xs...)
		}
	}
}

func Shrink(xs []int, use func(int)) {
	for len(xs) > 0 {
		use(xs[0])
		if xs = xs[1:]; len(xs) < cap(xs)>>2 {
			xs = append([]int(nil), xs...)
		}
	}
}

func DropDone(xs []int, done func() int) {
	for len(xs) > 0 {
		if n := done(); 2*n > len(xs) {
			xs = append(xs[:0], xs[n:]...)
		}
	}
}

// The loop's own test says nothing of how much is dropped.
func DropHalf(xs []int, keep int) []int {
	for len(xs)/2 > keep {
		xs = append(xs[:0], xs[1:]...) // want `shifts all of xs`
	}
	return xs
}
