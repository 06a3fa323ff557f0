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
// An edit is repeated by a loop, a recursion, a callback, a request handler, or a
// function whose doc comment has the line //listlint:hot; the related positions
// lead there. It is a warning if the slice is shown to be long and nearly every
// turn edits it, and info if its length is unknown or a test picks what is deleted.
// An edit needs -report=all, or a profile that shows it, if the slice is short or
// limited, the edit rare or cold, or nothing in sight repeats it.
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
// A slice that is edited many calls from the loop, through a function value, or
// deep inside another package; one that another module keeps for itself; and string
// concatenation.
package midinsert
