package meant

// These are reported only with -report=all, but for the first two.

func Empty(n int) []int { return append(make([]int, 0), n) }

func Roomy(more []int) []int { return append(make([]int, len(more), 2*len(more)), more...) }

func Lagged(n int, in []int) []int {
	out := make([]int, n)
	for range out {
		n += out[0]
	}
	for _, v := range in {
		out = append(out, v)
	}
	return out
}

func Sentinel(n int) []int { return append(make([]int, 1), n) }

func Page(body []byte) []byte { return append(make([]byte, 512), body...) }

func Margin(width, a, b int) []int { return append(append(make([]int, width), a), b) }

func Rows(width int, in []int) (rows [][]int) {
	for _, v := range in {
		rows = append(rows, append(make([]int, width), v))
	}
	return rows
}

func Chunks(width int, in [][]byte) []byte {
	out := make([]byte, width+512)
	for _, c := range in {
		out = append(out, c...)
	}
	return out
}
