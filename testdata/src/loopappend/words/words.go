// Package words has counts that are hard to put into words or figures.
package words

func Fixed() (cells [][2]int) {
	for i := range 20 {
		for j := range 30 {
			cells = append(cells, [2]int{i, j}) // want `grows to 20 × 30 one.*600 elements`
		}
	}
	return
}

func Prefixes(xs []int, emit func([]int)) {
	for i := range xs {
		var up, down []int
		for j := 0; j <= i; j++ {
			up = append(up, xs[j]) // want `grows to i\+1 one`
		}
		for j := i; j >= 0; j-- {
			down = append(down, xs[j]) // want `grows to i\+1 one`
		}
		emit(up)
		emit(down)
	}
}

func Asked(from func() int, to int) (out []int) {
	for i := from(); i < to; i++ {
		out = append(out, i) // want `grows to to-from\(\) one`
	}
	return
}

// The first element does not cancel the turn that each of these loops leaves out.
func Seeded(xs []int, step int) (a, b, c []int) {
	a, b, c = []int{0}, []int{0}, []int{0}
	for i := 1; i < len(xs); i++ {
		a = append(a, i, i) // want `grows to 2 × \(len\(xs\)-1\) \+ 1 one`
	}
	for i := 1; i < len(xs); i += 2 {
		b = append(b, i) // want `grows to len\(xs\)/2 \+ 1 one`
	}
	for i := 1; i < len(xs); i += step {
		c = append(c, i) // want `grows to \(len\(xs\)-1\)/step \+ 1 one`
	}
	return
}

func Last(rows [][]int) (out []int) {
	for _, x := range rows[len(rows)-1] {
		out = append(out, x) // want `grows to len\(rows\[len\(rows\)-1\]\) \+ len\(rows\) one`
	}
	for i := range rows {
		out = append(out, i)
	}
	return
}

func Inner(xs []int) (out []int) {
	for range xs[:len(xs)-1] {
		out = append(out, xs...) // want `grows to len\(xs\[:len\(xs\)-1\]\) × len\(xs\) one`
	}
	return
}

func join(dst, more []int) []int { return append(dst, more...) }

func Joined(rows [][]int) (out []int) {
	for _, row := range rows {
		out = join(out, row) // want `grows to the sum of len\(`
	}
	return
}

func Heads(xs []int, n uint8, step int) (a, b, c []int) {
	for i := uint8(0); i < n; i++ {
		a = append(a, 1) // want `grows to n one`
	}
	for i := 0; i+1 < len(xs); i++ {
		b = append(b, i) // want `grows to len\(xs\)-1 one`
	}
	for i := 0; i < len(xs); i = i + step {
		c = append(c, i) // want `grows to len\(xs\)/step one`
	}
	return
}

func Twice(xs []int) (out []int) {
	for range 2 {
		out = append(out, 0) // want `grows to 2 × \(len\(xs\) \+ 1\) one.*assumed 2002`
		for _, x := range xs {
			out = append(out, x)
		}
	}
	return
}

func Many(a, b, c, d, e, xs []int) (out []int) {
	for _, x := range xs {
		out = append(out, x) // want `\+ len\(c\) \+ … one`
	}
	return append(append(append(append(append(out, a...), b...), c...), d...), e...)
}

// The code does not say whether these slices escape, which matters only if an element fits the stack buffer.
func Lent(f func([]int), g func([][5]int)) {
	var small []int
	var large [][5]int
	for i := 1; i <= 100; i++ {
		small = append(small, i)         // want `; about \d+ allocations`
		large = append(large, [5]int{i}) // want `; \d+ allocations`
	}
	f(small)
	g(large)
}

func Thrice(xs []int) (out []int) {
	for range 3 {
		for _, x := range xs {
			out = append(out, x) // want `grows to 3 × len\(xs\) one.*assumed 3000`
		}
	}
	return
}

func Trailed(xs []int) (out []int) {
	for i := range 20 {
		out = append(out, i) // want `grows to len\(xs\) \+ 20 one.*assumed 1020`
	}
	return append(out, xs...)
}

func Repeated(xs []int) (out []int) {
	for range 20 {
		out = append(out, 0, 0) // want `grows to 20 × \(len\(xs\) \+ 2\) one`
		out = append(out, xs...)
	}
	return
}

func Blocks(xs []int) []int {
	out := []int{0}
	for i := 1; i < len(xs); i++ {
		out = append(out, i) // want `grows to \(len\(xs\)-1\) × 4 \+ 1 one`
		for j := range 3 {
			out = append(out, j)
		}
	}
	return out
}

func Greek() (letters []rune) {
	for _, r := range "αβγδεζηθικλμνξοπρστυφχψωΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ" {
		letters = append(letters, r) // want `grows to 48 one`
	}
	return
}

func Pairs(xs []int) (sums []int) {
	for i := range xs {
		for j := range i {
			sums = append(sums, xs[i]+xs[j]) // want `grows to the sum of i one`
		}
	}
	return
}

// What follows the loop seems to fail, whether the loop ends early or not.
func UpTo(names []string, last string, check func([]string) error) ([]string, error) {
	var front []string
	for _, name := range names {
		front = append(front, name)
		if name == last {
			break
		}
	}
	return nil, check(front)
}
