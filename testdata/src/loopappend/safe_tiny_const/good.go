package safe_tiny_const

// Good allocates nothing with Go 1.25 or later.
func Good(corners [4]int32) int64 {
	var squares []int64
	for _, c := range corners {
		squares = append(squares, int64(c)*int64(c)) // weak: short
	}
	var sum int64
	for i := range len(squares) {
		sum += squares[i]
	}
	return sum
}
