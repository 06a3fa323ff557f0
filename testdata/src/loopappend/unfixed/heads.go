package unfixed

// The heads of these loops show no count that a fix could repeat.

func Received(c chan []int) (out []int) {
	for _, x := range <-c {
		out = append(out, x) // want `grows`
	}
	return
}

func Called(get func() []int) (out []int) {
	for _, x := range get()[1:] {
		out = append(out, x) // want `grows`
	}
	return
}

func Measured(get func() []int) (out []int) {
	for i := range len(get()) {
		out = append(out, i) // want `grows`
	}
	return
}

func Runes(text string) (out []rune) {
	for _, r := range []rune(text) {
		out = append(out, r) // want `grows`
	}
	return
}

func Outer(xs []int) (out []int) {
	i := 0
	for ; i < len(xs); i++ {
		out = append(out, i) // want `grows`
	}
	return
}

func Other(xs []int, j int) (out []int) {
	for i := 0; j < len(xs); i++ {
		out = append(out, i) // want `grows`
		j++
	}
	return
}

func Striding(xs []int) (out []int) {
	j := 0
	for i := 0; i < len(xs); j++ {
		out = append(out, j) // want `grows`
		i += 2
	}
	return
}

const typed int8 = 100

func Typed() (out []int8) {
	for i := range typed {
		out = append(out, i, i) // want `grows`
	}
	return
}

func Literal(a, b []int) (out []int) {
	for _, x := range [][]int{a, b}[len(a)%2] {
		out = append(out, x) // want `grows`
	}
	return
}

func Capped(xs []int) (out []int) {
	for i := range cap(xs) {
		out = append(out, i) // want `grows`
	}
	return
}

func Bare(xs []int) (out []int) {
	for i := 0; ; i++ {
		if i >= len(xs) {
			return
		}
		out = append(out, i) // want `grows`
	}
}
