// Package retention defines the retention check.
//
// # Analyzer retention
//
// retention: find a small view, or a dropped slot, that keeps much memory alive
//
// The garbage collector frees an array whole or not at all, and follows every
// pointer in it. Slicing copies nothing and clears nothing, so a slice or string
// can keep far more alive than it shows. That happens in three ways:
//
//	data, _ := os.ReadFile(path)
//	title, _, _ := strings.Cut(string(data), "\n")
//	x.titles[path] = title // keeps the whole file
//
//	q.jobs = q.jobs[1:] // the array still points to the first job
//
//	io.Copy(buf, body)
//	pool.Put(buf) // one large body stays for as long as the pool is busy
//
// Use instead:
//
//	x.titles[path] = strings.Clone(title)
//
//	q.jobs[0] = nil
//	q.jobs = q.jobs[1:]
//
//	if buf.Cap() <= 64<<10 {
//		pool.Put(buf)
//	}
//
// A finding is a warning if the code shows that much is kept, by something that
// lasts: a package variable, a pool, a loop with no set end, an object that
// goroutines share, or the callers of an exported function. Much is a match or a
// fixed piece of a large array, or of a whole input if it is not just returned; a
// whole list of payloads that each call adds to; or a connection's buffer that takes
// in whole inputs. Where the size or the life is unknown, the finding is info. What seems
// small, soon overwritten or short-lived needs -report=all, or a heap profile that shows it.
//
// # The fix
//
// A kept string is cloned if the function itself converts it from bytes and cuts
// it. Before q = q[1:], the slot is set to nil if q is a local variable whose array
// nothing else can see. The rest get advice: another view may read the same slots.
//
// # What it misses
//
// It does not know how large a file really is, or whether a dropped element is
// held elsewhere too. It does not see slots that another package's helper drops, a
// view that passes through an interface of many implementations, or reflection.
// Test files, and packages that import testing, are not checked.
package retention
