package for_step

func Bad(samples []int) []int {
	var thinned []int
	for i := 0; i < len(samples); i += 3 {
		thinned = append(thinned, samples[i]) // want `^thinned grows to \(len\(samples\)\+2\)/3 one`
	}
	return thinned
}
