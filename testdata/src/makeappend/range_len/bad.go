package range_len

type Stop struct {
	Name  string
	Metre int
}

func Distances(stops []Stop) []int {
	metres := make([]int, len(stops)) // want `with zeros`
	for _, s := range stops {
		metres = append(metres, s.Metre)
	}
	return metres
}
