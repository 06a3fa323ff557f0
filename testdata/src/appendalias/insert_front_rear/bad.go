package insert_front_rear

import "sort"

// Podium keeps lap times in ascending order.
func Podium(laps []int) []int {
	var ranked []int
	for _, lap := range laps {
		at := sort.SearchInts(ranked, lap)
		slower := ranked[at:]
		faster := ranked[:at]
		withLap := append(faster, lap) // want `overwrites slower`
		ranked = append(withLap, slower...)
	}
	return ranked
}
