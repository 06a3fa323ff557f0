package delete_while_ranging

type Bulb struct {
	ID    int
	Blown bool
}

// Working drops the blown bulbs.
func Working(bulbs []Bulb) []Bulb {
	for i, b := range bulbs {
		if b.Blown {
			bulbs = append(bulbs[:i], bulbs[i+1:]...) // want `shifts bulbs while a loop reads it`
		}
	}
	return bulbs
}
