package xpkg_sorted_add

import "cases/midinsert/xpkg_sorted_add/lib"

func Rank(scores []int) []int {
	var l lib.Ladder
	for _, s := range scores {
		l.Add(s) // want `l\.Add shifts the tail of l\.rungs to insert, in a loop`
	}
	return l.Values()
}
