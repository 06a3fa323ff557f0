// Package makeappend defines an analyzer that finds a length given to make
// where a capacity was meant.
//
// # Analyzer makeappend
//
// makeappend: report make([]T, n) whose zeros nothing fills before an append
//
// The second argument of make is a length. The slice starts with that many zero
// elements, and append adds after them:
//
//	names := make([]string, len(bins))
//	for name := range bins {
//		names = append(names, name) // after len(bins) empty strings
//	}
//
// Use instead:
//
//	names := make([]string, 0, len(bins))
//
// The check follows the slice through branches, fields, closures, and helpers
// such as binary.BigEndian.AppendUint16.
//
// It is silent when anything may fill the zeros, before or after the append (an
// index, copy, a callee, a Read); when the slice is cut back or the zeros are
// stepped over; when the make and the append exclude each other; and when the
// zeros are plainly meant: the length is a difference, as in padding, or the
// make has a larger capacity.
//
// A finding is an error if the length and what is appended are counted from the
// same values. If a loop merely appends elements other than bytes, it is a warning.
// It is info if the length is another slice's, whose elements the zeros may stand
// for; and in a test, which passes with them. Zeros that may be a header need -report=all.
//
// # The fix
//
// The fix turns the length into a capacity, which changes the result. So it is
// offered for one shape only: a local slice, made with the length of a map, that
// the next statement fills with the map's keys. Zeros before any other elements
// may be meant, as in a tree that is kept in an array.
//
// # What it misses
//
// The make and the append must meet in one function, itself or through what it
// calls, or else in an unexported field or package variable. A slice that a
// helper makes and returns is not followed.
package makeappend
