// Package growths has loops that append what can, or cannot, be counted first.
package growths

func probe() {}

func Pairs(xs []int) (out []int) {
	for _, x := range xs {
		out = append(out, x, x)
	}
	probe() // want `^\[len\(xs\) of 2, ragged false\]`
	return out
}

func Rows(rows [][]int) (out []int) {
	for _, row := range rows {
		out = append(out, row...)
	}
	probe() // want `^\[len\(rows\) of len\(.*\), ragged true\]`
	return out
}

func Grid(w, h int) (out []int) {
	for range h {
		for x := range w {
			out = append(out, x)
		}
	}
	probe() // want `^\[h of 0, ragged false; w of 1, ragged false\]`
	return out
}

func Filter(xs []int) (out []int) {
	for _, x := range xs {
		if x > 0 {
			out = append(out, x)
		}
	}
	probe() // want `^\[\]`
	return out
}
