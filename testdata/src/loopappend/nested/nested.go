package nested

func Product(rows, cols int) [][2]int {
	var cells [][2]int
	for r := 0; r < rows; r++ {
		for c := range cols {
			cells = append(cells, [2]int{r, c}) // want `^cells grows to rows × cols one`
		}
	}
	return cells
}

func Cross(suits, ranks []string) []string {
	deck := []string{}
	for _, s := range suits {
		deck = append(deck, s) // want `^deck grows to len\(suits\) × \(len\(ranks\) \+ 1\) one`
		for _, r := range ranks {
			deck = append(deck, r+s)
		}
	}
	return deck
}

type team struct{ members []string }

func Ragged(teams map[string]*team) []string {
	var all []string
	for name, t := range teams {
		if len(t.members) == 0 {
			continue
		}
		for _, m := range t.members {
			all = append(all, name+m) // want `^all grows to the sum of len\(t\.members\) one`
		}
	}
	return all
}

func Indexed(rows [][]int) []int {
	flat := []int{}
	for i := 0; i < len(rows); i++ {
		for j := 0; j < len(rows[i]); j++ {
			flat = append(flat, rows[i][j]) // want `^flat grows to the sum of len\(rows\[i\]\) one`
		}
	}
	return flat
}

func Spread(parts [][]int) []int {
	var flat []int
	for _, part := range parts {
		flat = append(flat, part...) // want `^flat grows to the sum of len\(part\) one`
	}
	return flat
}

func Deep(cube [][][]int) []int {
	var flat []int
	for _, plane := range cube {
		for _, row := range plane {
			for _, v := range row {
				flat = append(flat, v) // want `^flat grows to the sum of len\(row\) one`
			}
		}
	}
	return flat
}

func Triangle(xs []int) []int {
	var sums []int
	for i := range xs {
		for j := i + 1; j < len(xs); j++ {
			sums = append(sums, xs[i]+xs[j]) // want `^sums grows to the sum of len\(xs\)-\(i \+ 1\) one`
		}
	}
	return sums
}

func Rows(height, width int) [][]int {
	var rows [][]int
	for range height {
		var row []int
		for x := range width {
			row = append(row, x) // want `^row grows to width one`
		}
		rows = append(rows, row) // want `^rows grows to height one`
	}
	return rows
}

// The inner count is read through a pointer that may be nil when there are no names.
func Pointer(names []string, t *team) []string {
	var out []string
	for _, name := range names {
		for _, m := range t.members {
			out = append(out, name+m) // want `^out grows to len\(names\) × len\(t\.members\) one`
		}
	}
	return out
}

func Idle(xs, weights []int) []int {
	var out []int
	for _, x := range xs {
		for _, w := range weights {
			if x += w; x > 100 {
				break
			}
		}
		out = append(out, x) // want `^out grows to len\(xs\) one`
	}
	return out
}

func Local(teams []team) []string {
	var all []string
	for i := range teams {
		members := teams[i].members
		for _, m := range members {
			all = append(all, m+"!") // want `^all grows to the sum of len\(members\) one`
		}
	}
	return all
}
