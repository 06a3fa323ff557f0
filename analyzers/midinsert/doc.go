// Package midinsert defines the midinsert check.
//
// # Analyzer midinsert
//
// midinsert: report a shift or whole copy of a slice that is repeated on a hot path
//
// A slice is one array. An edit anywhere but at its end moves every element
// behind it, so n such edits to one slice move about n²/2 elements: 4 MiB for a
// thousand ints, and 37 GiB for a hundred thousand.
//
//	for ; e != nil; e = e.Boss {
//		chain = append([]int{e.ID}, chain...) // copies all of chain each time
//	}
//
// Use instead:
//
//	for ; e != nil; e = e.Boss {
//		chain = append(chain, e.ID)
//	}
//	slices.Reverse(chain)
//
// The check knows these edits, whether they are spelled with append, copy,
// package slices, bytes.Join or a loop, in the function or in what it calls:
//
//	edit                                 use instead
//	a prepend                            append, then reverse once; or a deque
//	an insert in the middle              append, then sort once; or a tree
//	a delete in the middle               slices.DeleteFunc, once; or a map
//	a delete at the front                s = s[1:], or a ring buffer
//	a sort after each append             sort once, when the order is needed
//	a copy of the whole for each edit    copy once, and edit in place
//	regrowth to fit, or by a fixed step  append or slices.Grow
//
// The finding is at the innermost place that knows which slice is edited: the
// edit of a field, or the call of a helper that is lent the slice or lies in
// another package. Its related positions lead to what repeats it.
//
// # Hot and cold
//
// Code is hot in a loop of more than 16 turns, in a recursion, in a callback
// that is called in a loop, in an HTTP or gRPC handler, and in a function whose
// doc comment has the line //listlint:hot; and so is what such code calls,
// through methods, closures and the implementations of an interface in the
// package. Package initialisation, sync.Once and error paths are cold. An
// exported function with no caller in sight is neither, unless it shifts
// whenever a slice has filled up, which takes many calls.
//
// The check is silent if the loop ends after the edit or makes it at one index
// only, the edit is at the end, the slice is new or emptied on each turn, or a
// guard amortises the work, as doubling and compacting at half full do. It
// leaves to -report=all, or to a -profile that shows them to be hot:
//
//   - edits that are cold, or that nothing in sight repeats;
//   - loops of up to 64 turns;
//   - slices that are kept to 128 elements or 1 KiB, and sorted ones kept to any limit;
//   - a slide that drops many elements for each refill, as a read buffer's does;
//   - edits that may be to another slice on each turn;
//   - edits that are a small part of their loop: under more than three
//     conditions, several calls deep, among many calls or after one that can
//     fail, on a timer, or in a loop that compares all pairs anyway. Keeping a
//     slice sorted, and draining one from the front, are never taken to be that.
//
// # The fix
//
// A loop that prepends with s = append([]T{x}, s...) gets append, and
// slices.Reverse after it, if s is a local variable that starts empty and
// nothing sees more than its length until the loop ends. A slice that then leaves
// the function is clipped, so that it has no room to share. Every other edit gets
// advice: another view may see the slots that it changes.
//
// # What it misses
//
// A slice that is edited more than four calls from the loop, through a function
// value or a method value, or by an implementation that is in neither the
// caller's package nor the interface's; and string concatenation.
package midinsert
