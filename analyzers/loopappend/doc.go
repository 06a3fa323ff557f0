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
// # The fix
//
// There is a fix only if the function's own code shows all of these. Otherwise
// the message advises.
//
//   - The slice is a local variable or a named result, and the function makes
//     its array. Until the loop ends, no closure, pointer, view or callee has it.
//     Nothing asks for its capacity, reslices its end, or appends to it under
//     another name.
//   - One loop does the appending, as many elements on every path through a turn.
//   - The loop counts up to a constant, or to the length of a slice, array or
//     map. The count is taken just before the loop. A call that the loop ranges
//     over is moved into a variable, not made twice.
//   - Nil stays nil, also where an error ends the loop before its first append.
//   - If the loop stops early, little is wasted. The new array is at most 64
//     times the size of what the loop ranges over; 16 times if the loop makes
//     calls, and 4 if it can return or break. Elements with pointers count
//     fourfold, and a constant count is held to as many MiB.
//
// Before Go 1.21, and where the array can stay on the stack, the fix writes a
// make, under a test of the length if nil matters.
//
// # What it misses
//
// A loop that is skipped for some turns of an outer one, the walk of a linked
// list, appends made by a callback, and a capacity that is merely too small.
package loopappend
