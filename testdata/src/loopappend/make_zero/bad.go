package make_zero

func Bad(celsius []int) []int {
	kelvin := make([]int, 0)
	for _, c := range celsius {
		kelvin = append(kelvin, c+273) // want `^kelvin grows to len\(celsius\) one`
	}
	return kelvin
}
