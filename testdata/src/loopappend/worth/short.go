package worth

func Eight() (rows [][5]int) {
	for i := 1; i <= 8; i++ {
		rows = append(rows, [5]int{i}) // weak: short
	}
	return
}

func Twelve() (rows [][5]int) {
	for i := 1; i <= 12; i++ {
		rows = append(rows, [5]int{i}) // want `grows to 12 one`
	}
	return
}

// The stack buffer takes all but the last array.
func Letters() (text []byte) {
	for c := byte('a'); c < 'a'+40; c++ {
		text = append(text, c) // weak: short
	}
	return
}

func Thrice(xs []int) (out []int) {
	for range 3 {
		out = append(out, xs...) // want `grows to 3 × len\(xs\) one.*assumed`
	}
	return
}

func Never() (out []int) {
	for i := 0; i < 0; i++ {
		out = append(out, i)
	}
	return
}
