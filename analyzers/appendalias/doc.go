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
// The check follows slices through variables, fields, map values, closures,
// helpers, known implementations of an interface, and other packages.
//
// A finding is an error when one path through the code shows four things: two
// views of one array, room for the write, a write over the other view's
// elements, and a later use of those. Its related positions show each, also in a callee.
//
//   - Two appends to one base, with the first result still in use.
//   - A fixed base in a loop or a recursion, with the results kept.
//   - An append to a piece, such as s[:i] or a result of bytes.Cut, that runs
//     into what follows.
//   - A delete, insert or filter in place, with the old slice used afterwards.
//   - A buffer that is emptied or refilled while an earlier result is held. That
//     includes what bufio, bytes.Buffer, csv's ReuseRecord and sql.RawBytes only lend.
//
// It is a warning when one step of that path is only likely, as is a pool's next
// user, or a callee's later use of what it keeps. So is an edit of a slice that
// a loop ranges over, and harm that needs only a second call:
//
//   - an append to a slice that has room and a lasting holder, which is not
//     written back, when the result is kept or the code shows that calls overlap;
//   - an exported function's edit of a slice that its holder keeps at its old length;
//   - a view that is given away, or used after an unlock, while its holder edits
//     the array or cuts it back.
//
// It is info when an API allows the harm and nothing in sight causes it: a write
// to a variadic parameter; an append to bytes that are given only to read, or to
// a field of a struct that is given by value; a copy of an object that shares its
// original's room; an exported function that is not safe for concurrent calls.
//
// One cause is one finding, and the other lines that have it are related positions.
//
// The check is silent when the base has no spare capacity (a literal, make
// with a length, a clipped slice, a field to which only such slices are ever
// stored), when the appends exclude each other, when the first result is dead,
// when the write lands beyond every live view, when the result is written
// back, and when nothing uses the result, as in h.Sum(sum[:0]).
//
// With -report=all it also reports what rests on a guess, and what needs a
// second call that nothing shows.
//
// # The fix
//
// The fix clips the base of an append, which keeps nil and length. It is offered
// only where the function's own code shows that nothing wants the write:
//
//   - the base is a local variable whose arrays the function makes, and which it
//     never reslices, passes on, or sets an element of afterwards;
//   - the result is used, and is not written through, resliced or made a base;
//   - no loop repeats the append, unless the code fixes the length of the base.
//
// The room of a parameter, a field or a package variable may be lent on purpose,
// or be what keeps many calls cheap, so those get advice.
//
// # What it misses
//
// Two pointers to one object are taken to be two objects, unless the code shows
// one assigned from the other. A function value or an interface with no
// implementation in sight is taken to keep nothing. Reflection is not followed.
// Pieces that are cut from one array without a capacity are reported only where
// one path both cuts them and appends.
// Only some paths through a function are run, so that an unrelated edit to a
// long one can make a finding come or go.
package appendalias
