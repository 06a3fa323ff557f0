// Package idle never runs, so that no profile covers it.
package idle

func Fill(n int) (s []int) {
	for i := range n {
		s = append(s, i) // uncovered growth
	}
	return s
}
