package map_keys_sorted

import (
	"sort"
	"strings"
)

func Stocked(bins map[string]int) string {
	names := make([]string, len(bins)) // want `with zeros`
	for name := range bins {
		names = append(names, name)
	}
	sort.Strings(names)
	return strings.Join(names, ",")
}
