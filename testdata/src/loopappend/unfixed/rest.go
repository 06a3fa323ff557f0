package unfixed

// Room for one loop is not the whole remedy here, or would show afterwards.

func Spread(xs, more []int) (out []int) {
	for _, x := range xs {
		out = append(out, x) // want `grows`
	}
	out = append(out, more...)
	return
}

func Separated(xs, gap []int) (out []int) {
	for _, x := range xs {
		out = append(out, x) // want `grows`
		out = append(out, gap...)
	}
	return
}

func Capacity(xs []int) int {
	var out []int
	for _, x := range xs {
		out = append(out, x) // want `grows`
	}
	return cap(out)
}

// slices.Grow would move the slice off the stack, and a make would lose its element.
func OnStack(xs []int) int {
	out := []int{1}
	for _, x := range xs {
		out = append(out, x) // want `grows`
	}
	return len(out)
}

func Hidden(xs []int) int {
	type cell int
	var out []cell
	n := cell(1)
	if cell := len(xs); cell > 0 {
		for range xs {
			out = append(out, n) // want `grows`
		}
	}
	return len(out)
}

func extend(xs []int, x int) []int { return append(xs, x) }

// The syntax does not show what these add after the loop.
func Unseen(xs []int, done func()) (a, b, c []int) {
	for _, x := range xs {
		a = append(a, x) // want `grows`
	}
	done()
	a = append(a, 0)
	for _, x := range xs {
		b = append(b, x) // want `grows`
	}
	b = extend(b, 0)
	for _, x := range xs {
		c = append(c, x) // want `grows`
	}
	c = append(c, []int{0}...)
	return
}

func Anonymous(xs []int) int {
	var out []struct {
		x int
	}
	for _, x := range xs {
		out = append(out, struct{ x int }{x}) // want `grows`
	}
	return len(out)
}

func Jumps(xs []int) (out []int) {
	i := 0
next:
	if i < len(xs) {
		out = append(out, xs[i]) // want `grows`
		i++
		goto next
	}
	return
}
