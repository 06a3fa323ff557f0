package unlike

type span struct{ tags []int }

var noSpan = &span{}

func startSpan(traced bool) *span {
	s := noSpan
	if traced {
		s = &span{}
	}
	return s
}

func TagEach(traced []bool) {
	for i, on := range traced {
		s := startSpan(on)
		s.tags = append([]int{i}, s.tags...)
	}
}

func tag(on bool, i int) {
	s := startSpan(on)
	s.tags = append([]int{i}, s.tags...)
}

func TagThroughHelper(traced []bool) {
	for i, on := range traced {
		tag(on, i)
	}
}
