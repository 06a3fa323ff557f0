// Package loopappend defines an analyzer that reports loops which grow a slice
// whose final length was knowable.
//
// # Analyzer loopappend
//
// loopappend: report loops that grow a slice whose final length was knowable
//
// An append that finds its array full allocates a larger one and copies the
// elements over. A loop that starts from nothing does so about a dozen times
// for a thousand elements, and allocates three times the memory that it needs:
//
//	var ids []int
//	for _, u := range users {
//		ids = append(ids, u.ID)
//	}
//	return ids
//
// Use instead:
//
//	var ids []int
//	ids = slices.Grow(ids, len(users))
//	for _, u := range users {
//		ids = append(ids, u.ID)
//	}
//	return ids
//
// Unlike make, slices.Grow leaves a nil slice nil when there is nothing to
// add, so that JSON still says null. The fix writes make([]int, 0, len(users))
// where nothing can tell the difference.
//
// The count may come from a range, a counted loop, a Len method or an iterator
// of known length; nested loops multiply, and loops in sequence add up. The check
// is silent on filters, on buffers that are reused or were given any capacity, and
// on a count that is read from input and not checked.
//
// A finding is info, since growth costs only a constant factor. It is a warning if
// a constant count, or a profile, shows that much is saved. Only -report=all shows
// a list that is short, cold, grown before, or dwarfed by the work around it.
//
// # The fix
//
// There is one if the slice is a local variable that nothing else can see, one
// loop appends as much on every turn, and its count is a constant or the length
// of what it ranges over. Nil stays nil, and little is wasted if the loop stops early.
//
// # What it misses
//
// A loop that is skipped for some turns of an outer one, the walk of a linked
// list, appends made by a callback, and a capacity that is merely too small.
package loopappend
