// Package unfixed has the near twins of the one shape that gets a fix.
package unfixed

func Capacity(m map[int]int) []int {
	s := make([]int, len(m), len(m)) // want `with zeros`
	for k := range m {
		s = append(s, k)
	}
	return s
}

func Tree(leaves []int) []int {
	s := make([]int, len(leaves)) // want `with zeros`
	for i := range leaves {
		s = append(s, i)
	}
	return s
}

func Values(m map[int]int) []int {
	s := make([]int, len(m)) // want `with zeros`
	for _, v := range m {
		s = append(s, v)
	}
	return s
}

func Numbered(m map[int]int) []int {
	s := make([]int, len(m)) // want `with zeros`
	for k := range m {
		s = append(s, k)
		m[k] = len(s)
	}
	return s
}

func Later(m map[int]int) ([]int, int) {
	s := make([]int, len(m)) // want `with zeros`
	first := len(s)
	for k := range m {
		s = append(s, k)
	}
	return s, first
}

func Last(m map[int]int) (s []int) {
	if m != nil {
		s = make([]int, len(m)) // want `with zeros`
	}
	for k := range m {
		s = append(s, k)
	}
	return s
}

func Field(m map[int]int, out *struct{ Keys []int }) {
	out.Keys = make([]int, len(m)) // want `with zeros`
	for k := range m {
		out.Keys = append(out.Keys, k)
	}
}
