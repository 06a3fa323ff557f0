package stray

// The test has the number of elements that each of these is taken to append.

func Either(a, b int, both bool) []int {
	few := make([]int, 5) // want `with zeros`
	if both {
		few = append(few, a)
	} else {
		few = append(few, a, b)
	}
	return few
}

func Stepped() []int {
	s := make([]int, 6) // want `with zeros`
	for i := 0; i < 9; i += 2 {
		s = append(s, i)
	}
	return s
}

func Sifted(keep func(int) bool) []int {
	s := make([]int, 6) // want `with zeros`
	for i := range 9 {
		if keep(i) {
			s = append(s, i)
		}
	}
	return s
}

func Stopped(last func(int) bool) []int {
	s := make([]int, 6) // want `with zeros`
	for i := range 9 {
		s = append(s, i)
		if last(i) {
			break
		}
	}
	return s
}

func Spread(part []int) []int {
	s := make([]int, 6) // want `with zeros`
	for range 9 {
		s = append(s, part...)
	}
	return s
}

func Spelled() []int {
	s := make([]int, 6) // want `with zeros`
	for i := range "déjà vu" {
		s = append(s, i)
	}
	return s
}
