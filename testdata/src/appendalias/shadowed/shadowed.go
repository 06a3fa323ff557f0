// Package shadowed has a name that hides package slices.
package shadowed

func Both(slices []int) (a, b []int) {
	a = append(slices, 1)
	b = append(slices, 2) // want `overwrites a`
	return a, b
}
