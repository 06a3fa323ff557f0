package stray

// A few zeros are no header if just as many elements follow, or the same count sizes both.

func Unrolled(a, b byte) []byte {
	pair := make([]byte, 2) // want `with zeros`
	return append(append(pair, a), b)
}

func Looped(a byte) []byte {
	run := make([]byte, 4) // want `with zeros`
	for range 4 {
		run = append(run, a)
	}
	return run
}

func Listed(a, b int) []int { return append(make([]int, 2), a, b) } // want `with zeros`

func Joined(head, tail []byte) []byte {
	return append(append(make([]byte, len(head)), head...), tail...) // want `with zeros`
}
