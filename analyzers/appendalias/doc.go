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
// A finding is an error when the code shows both the write and a later use of
// what it overwrote:
//
//   - two appends to one base, with the first result still in use;
//   - a fixed base in a loop or a recursion, with the results kept;
//   - an append to a piece, such as s[:i] or a result of bytes.Cut, that runs
//     into what follows;
//   - a delete, insert or filter in place while a range loop or another holder
//     still reads the array;
//   - a buffer that is emptied or refilled while an earlier result is held.
//
// It is a warning when the harm needs only a second call:
//
//   - an append to a field, package variable, captured variable, cached value
//     or context value that is not written back, when the result is kept or
//     calls may overlap;
//   - an append to, or an edit of, a variadic parameter of an exported function;
//   - an append to bytes that an exported function is given only to read;
//   - an in-place edit of a slice that its holder goes on using, or that a
//     reader has taken from under a lock;
//   - a new object that starts with its parent's slice in a field that a method
//     appends to;
//   - pieces cut from one array without a capacity, and appended to later;
//   - a stack or batch that is given away, then cut back and filled again;
//   - a pooled or scratch buffer whose contents outlive their turn.
//
// The check is silent when the base has no spare capacity (a literal, make
// with a length, a clipped slice, a field to which only such slices are ever
// stored), when the appends exclude each other, when the first result is dead,
// when the write lands beyond every live view, when the result is written
// back, and when nothing uses the result, as in h.Sum(sum[:0]).
//
// With -report=all it also reports a shared base where nothing shows that calls
// overlap, a lock is held, every call appends the same elements, or the code
// runs once; and a variadic parameter whose callers are all in the module.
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
// implementation in sight is taken to keep nothing. An edit more than two
// calls down is not followed, and neither is reflection.
package appendalias
