package two_loops

func Bad(credits, debits []int) []int {
	var moves []int
	for _, c := range credits {
		moves = append(moves, c) // want `^moves grows to len\(credits\) \+ len\(debits\) one`
	}
	for _, d := range debits {
		moves = append(moves, -d)
	}
	return moves
}
