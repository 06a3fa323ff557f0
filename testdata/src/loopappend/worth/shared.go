package worth

func negate(dst, xs []int) []int {
	for _, x := range xs {
		dst = append(dst, -x) // weak: many calls
	}
	return dst
}

func Both(a, b []int) []int { return negate(negate(nil, a), b) }

func double(dst, xs []int) []int {
	for _, x := range xs {
		dst = append(dst, 2*x) // weak: many calls
	}
	return dst
}

func Each(rows [][]int) (out []int) {
	for _, row := range rows {
		out = double(out, row)
	}
	return
}

func Collector() func(dst, xs []int) []int {
	return func(dst, xs []int) []int {
		for _, x := range xs {
			dst = append(dst, -x) // weak: many calls
		}
		return dst
	}
}

func Flatten(dst []int, rows [][]int) []int {
	for _, row := range rows {
		dst = append(dst, row...) // weak: may have room
	}
	return dst
}

// The append before the inner loop is this turn's own, and no earlier loop's.
func Headed(rows [][]int, emit func([]int)) {
	for i, row := range rows {
		var line []int
		line = append(line, i)
		for j := 1; j < len(row); j++ {
			line = append(line, row[j]) // want `^line grows to`
		}
		emit(line)
	}
}

type table struct{ cells []int }

var current = new(table)

func active() *table { return current }

func Active(xs []int) {
	t := active()
	for _, x := range xs {
		t.cells = append(t.cells, -x) // weak: from elsewhere
	}
}

func Supplied(get func() *table, xs []int) {
	t := get()
	for _, x := range xs {
		t.cells = append(t.cells, -x) // weak: from elsewhere
	}
}

func NewTables(rows [][]int) []table {
	tables := make([]table, len(rows))
	for i, row := range rows {
		for _, x := range row {
			tables[i].cells = append(tables[i].cells, -x) // want `grows by len\(row\) one`
		}
	}
	return tables
}

func GivenRows(out, rows [][]int) {
	for i, row := range rows {
		for _, x := range row {
			out[i] = append(out[i], -x) // weak: many calls
		}
	}
}

func Rounds(n int, rows [][]int) [][]int {
	out := make([][]int, len(rows))
	for range n {
		for i, row := range rows {
			for _, x := range row {
				out[i] = append(out[i], -x) // weak: many calls
			}
		}
	}
	return out
}

func Options(a, b, c, xs []int) []int {
	out := append(append(append([]int{}, a...), b...), c...)
	for _, x := range xs {
		out = append(out, -x) // weak: earlier appends
	}
	return out
}

func Converted(head string, xs []int) []byte {
	text := []byte(head)
	for i := 1; i < len(xs); i++ {
		text = append(text, byte(xs[i])) // want `grows by`
	}
	return text
}

func Counted(xs []int) []int {
	out := append(append(append([]int{}, 1), 2), 3)
	for i := 1; i <= len(xs); i++ {
		out = append(out, i) // want `grows to len\(xs\) \+ 3 one`
	}
	return out
}
