package range_int

func Bad(rows int) []int {
	var totals []int
	for i := range rows {
		totals = append(totals, i*(i+1)/2) // want `^totals grows to rows one`
	}
	return totals
}
