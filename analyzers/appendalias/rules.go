package appendalias

import "github.com/listlint/listlint/internal/check"

// Rules are the kinds of finding that the check makes.
var Rules = []check.Rule{
	{Name: "twin-append", Summary: "two appends to one base, with the first result still in use"},
	{Name: "fixed-base", Summary: "an append to the same base on every turn, with the results kept"},
	{Name: "append-to-piece", Summary: "an append to a piece of a slice, which runs into what follows"},
	{Name: "edit-shared", Summary: "an edit in place of an array that another slice still shows"},
	{Name: "edit-while-ranging", Summary: "an edit in place of a slice that a loop ranges over"},
	{Name: "edit-held", Summary: "an edit in place of a field or variable that keeps its old length"},
	{Name: "derived", Summary: "an append to a lasting slice, whose result is kept and not written back"},
	{Name: "shared-base", Summary: "an append to a lasting slice by calls that overlap"},
	{Name: "variadic", Summary: "an append to, or an edit of, a variadic parameter"},
	{Name: "input", Summary: "an append to bytes that a function is given only to read"},
	{Name: "copied-header", Summary: "a new object that starts with its parent's slice"},
	{Name: "stale-snapshot", Summary: "a slice that is taken under a lock, and edited while it is read"},
	{Name: "carved", Summary: "pieces cut from one array without a capacity, and appended to later"},
	{Name: "rewound", Summary: "a slice that is given away, then cut back and filled again"},
	{Name: "scratch-reused", Summary: "a buffer that is emptied while an earlier result is held"},
	{Name: "scratch-kept", Summary: "a lasting scratch buffer whose contents are kept"},
	{Name: "scratch-unlocked", Summary: "a lasting scratch buffer that calls which overlap all fill"},
	{Name: "buffer-refilled", Summary: "a buffer that is read into again while an earlier result is held"},
	{Name: "pooled", Summary: "a buffer whose contents are used after it goes back to its pool"},
}
