package maps_keys

import (
	"maps"
	"slices"
	"strings"
)

func Bad(votes map[string]int) []string {
	var names []string
	for name := range maps.Keys(votes) {
		names = append(names, strings.TrimSpace(name)) // want `^names grows to len\(votes\) one`
	}
	slices.Sort(names)
	return names
}
