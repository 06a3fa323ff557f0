package range_string

func Bad(text string) []int {
	var starts []int
	for at := range text {
		starts = append(starts, at) // want `^starts grows to utf8\.RuneCountInString\(text\) one`
	}
	return starts
}
