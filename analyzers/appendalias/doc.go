// Package appendalias defines an analyzer that finds writes to an array which
// another slice still holds.
//
// # Analyzer appendalias
//
// appendalias: report an append or in-place edit that overwrites another slice
//
// A slice is a view of an array. If the array has room after the view, append
// writes there and copies nothing, whoever else is using those elements. So
// this code works on some runs and loses data on others:
//
//	binary := append(dir, "app")
//	symbols := append(dir, "app.sym") // may overwrite binary's "app"
//
// Take the spare capacity away, and append has to copy:
//
//	symbols := append(slices.Clip(dir), "app.sym")
//
// The same loss comes of an append to a piece such as s[:i], of a delete or filter
// in place while the old slice is still used, and of a buffer that is refilled while
// an earlier result is held, as those of bufio, bytes.Buffer and csv can be.
//
// A finding is an error when one path through the code shows four things: two
// views of one array, room for the write, a write over the other view's
// elements, and a later use of those. Its related positions show each, also in a
// callee. It is a warning when one step is only likely, as that a filter drops an
// element is, or when the harm needs just a second call. It is info when the code
// allows the harm and nothing in sight causes it: a write to a variadic parameter,
// or a delete in a loop that seeks one key. What rests on a guess needs -report=all.
//
// # The fix
//
// The fix clips the base of an append, which keeps nil and length. It is offered
// only if the base is a local variable whose arrays the function makes, nothing wants
// the write, and no loop repeats it. The room of a parameter, a field or a package
// variable may be lent on purpose, or keep many calls cheap, so those get advice.
//
// # What it misses
//
// Two pointers to one object are taken to be two objects, unless the code shows
// one assigned from the other. A function value or an interface with no
// implementation in sight is taken to keep nothing, and reflection is not followed.
// Only some paths through a function are run, so that an unrelated edit to a
// long one can make a finding come or go.
package appendalias
