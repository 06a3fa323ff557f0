package product_element_base

// Outfits lists every way to pick one item from each drawer.
func Outfits(drawers [][]string) [][]string {
	combos := [][]string{nil}
	for _, drawer := range drawers {
		var next [][]string
		for _, item := range drawer {
			for k := range combos {
				c := combos[k]
				c = append(c, item) // want `writes to c's spare capacity each time`
				next = append(next, c)
			}
		}
		combos = next
	}
	return combos
}
