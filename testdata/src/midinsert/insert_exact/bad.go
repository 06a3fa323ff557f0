package insert_exact

// beforeLast puts v just ahead of the final element.
func beforeLast[E any](s []E, v E) []E {
	at := len(s) - 1
	grown := make([]E, len(s)+1)
	copy(grown, s[:at])
	grown[at] = v
	copy(grown[at+1:], s[at:])
	return grown
}

// Route keeps the depot as the last stop.
func Route(depot int, stops []int) []int {
	route := []int{depot}
	for _, stop := range stops {
		route = beforeLast(route, stop) // want `beforeLast copies all of route for one edit, in a loop`
	}
	return route
}
