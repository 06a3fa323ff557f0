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
// # What is counted
//
// The count may come from a range over a slice, array, map, string or integer;
// a counted loop with any start, step or direction; a Len method; or an
// iterator of known length, such as maps.Keys. Nested loops multiply, or add up
// over ragged inner slices. Loops in sequence add up. A turn may append several
// elements, or as many on each arm of a branch, and may leave the loop on an
// error. The slice may be a variable, a result, a field or a row of a table,
// and a small helper may do the appending.
//
// The check is silent on filters and loops that break; on channels and unknown
// iterators; on buffers that are reused, or were given any capacity; on bounds
// that change or have effects; and on counts read from input that have not been
// compared with a length or a limit, which would let the input choose the size
// of an allocation.
//
// Only -report=all shows what would save little:
//
//   - the stack buffer holds the list, or it is short by construction;
//   - the code runs once, after an error, for tests, or to format a message;
//   - the slice has grown before, or is a caller's buffer, and may have room;
//   - I/O or other work dwarfs the growth, or counting would cost as much.
//
// # When the fix is safe
//
// There is a fix only if all of these hold. Otherwise the message advises.
//
//   - Nil stays nil and empty stays empty, also where an error ends the loop
//     before its first append.
//   - The count cannot be negative, and evaluating it ahead of the loop has no
//     effect and no new panic. A call that the loop ranges over is moved into a
//     variable, not made twice.
//   - A count that is not the size of something in memory is used only if no
//     error can end the loop.
//   - Nothing reads the capacity, or keeps a pointer into the slice or a view of
//     it while it grows.
//   - No lock is taken between the new code and the slice or the count.
//
// # What it misses
//
// A loop that is skipped for some turns of an outer one, the walk of a linked
// list, appends made by a callback, and a capacity that is merely too small.
package loopappend
