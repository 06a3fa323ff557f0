// Package retention defines the retention check.
//
// # Analyzer retention
//
// retention: find a small view, or a dropped slot, that keeps much memory alive
//
// The garbage collector frees an array whole or not at all, and follows every
// pointer in it. Slicing copies nothing and clears nothing, so a slice or string
// can keep far more alive than it shows. The check reports three ways in which
// that happens to something that lasts.
//
// # A small view of a large array
//
//	data, _ := os.ReadFile(path)
//	title, _, _ := strings.Cut(string(data), "\n")
//	x.titles[path] = title // keeps the whole file
//
// Use instead:
//
//	x.titles[path] = strings.Clone(title)
//
// A view is a subslice, a substring, a result of strings, bytes, regexp or csv,
// an unsafe.String, a pointer &s[i], or a struct, list or closure that holds one.
// A limit on the capacity, as in s[a:b:b], frees nothing.
//
// An array is large if it is a whole file, body or command's output, a CSV record
// or line for each entry of a map, a decoded list, a text built in a loop, made at
// 4 KiB or more, made at a worst-case or open size, or truncated to a limit by the
// code itself. The spare half of a bytes.Buffer counts when its bytes go into a
// map or cache.
//
// The check is silent when the whole is kept too, when the view is most of the
// array, and when the pieces cover it and none is ever deleted.
//
// # Dropped slots that still hold pointers
//
//	job := q.jobs[0]
//	q.jobs = q.jobs[1:] // the array still points to job
//
// Use instead:
//
//	job := q.jobs[0]
//	q.jobs[0] = nil
//	q.jobs = q.jobs[1:]
//
// The same goes for a pop, a swap or shift delete, a filter in place, s[:0],
// and a history that is cut back to a position and appended to.
// Clearing another slot than the one that is dropped does not count.
// slices.Delete and slices.DeleteFunc clear the right ones.
//
// # A buffer that is reused at any size
//
//	buf := pool.Get().(*bytes.Buffer)
//	io.Copy(buf, body)
//	buf.Reset()
//	pool.Put(buf) // one large body stays in the pool for good
//
// Use instead:
//
//	if buf.Cap() <= 64<<10 {
//		pool.Put(buf)
//	}
//
// The same goes for a free list, and for a buffer in a field or an endless loop
// that is emptied or regrown for each input. A test of Len just after Reset is no limit.
//
// # What lasts
//
// Package variables, pools, channels, the variables of a loop with no set end,
// and a list gathered over many inputs last. So does an object that has a mutex,
// channel or connection, whose type other modules can use, or that one of these
// holds. An object that its package makes, uses and lets go does not. Calls are
// seen through, across packages too, and a finding is made where the source, the
// cut and the keeping first meet.
//
// # What only -report=all shows
//
//   - an object of which nothing shows how long it lasts, a result that no caller
//     in sight keeps, and a command with no sign of running for long;
//   - an array that may be little larger than its view, and a truncation to fewer
//     than 24 bytes;
//   - slots that hold only small plain structs or the package's own strings, that are filled again at
//     once, that belong to a stack of work in hand, or that lie in plain data such
//     as a syntax tree or decoded JSON;
//   - a kept buffer that does not grow straight from a reader or a caller.
//
// With a heap profile, -profile reports those of them that hold memory, and hides
// a finding whose source holds none.
//
// # The fix
//
// A kept string is cloned if the function converts it from bytes, and cuts it by
// slicing or with package strings or regexp, once for each conversion or for each
// part of a split. Before q = q[1:], the slot is set to nil if q is a local
// variable whose array nothing else can see. The rest get advice: whoever holds
// a slice may write to it or reslice it, and a field may have other views. The
// limit for a buffer is yours to choose.
//
// # What it misses
//
// It does not know how large a file really is, or whether a dropped element is
// held elsewhere too. It cannot see through reflection, or an interface whose
// implementations are all in packages that import this one. Test files are not
// checked.
package retention
