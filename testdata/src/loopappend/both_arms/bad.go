package both_arms

func Bad(balances []int) []string {
	var states []string
	for _, b := range balances {
		if b < 0 {
			states = append(states, "overdrawn") // want `^states grows to len\(balances\) one`
		} else {
			states = append(states, "fine")
		}
	}
	return states
}
