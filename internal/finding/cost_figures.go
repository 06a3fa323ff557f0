package finding

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/listlint/listlint/internal/sat"
	"github.com/listlint/listlint/models"
)

// Figures are a Cost in numbers. They marshal to the "cost" object of
// -format=json.
type Figures struct {
	// N is the length costed, in elements: the final length of a slice that
	// the code builds, else that of the array in question.
	N int64 `json:"n"`
	// Basis says where N comes from, or the count of edits if that is less certain.
	Basis Basis `json:"n_basis"`
	// Repetitions counts the appends or edits.
	Repetitions int64 `json:"repetitions,omitempty"`
	// Rate says that the amounts are for one element, slot or edit, of an unknown number.
	Rate bool `json:"rate,omitempty"`
	// StartAssumed says that the slice may hold more elements than N.
	StartAssumed bool `json:"start_assumed,omitempty"`
	// Profile names the profile that gave N, Repetitions or Runs, which is how
	// often it saw the work done. The amounts are for one run.
	Profile string `json:"profile,omitempty"`
	Runs    int64  `json:"runs,omitempty"`

	ElementBytes   int64 `json:"element_bytes"`
	ElementAssumed bool  `json:"element_assumed,omitempty"`
	// PointeeBytes is what each element keeps alive outside the array.
	PointeeBytes   int64 `json:"pointee_bytes,omitempty"`
	PointeeAssumed bool  `json:"pointee_assumed,omitempty"`
	// UsedBytes is the part of the retained bytes that the code still needs.
	UsedBytes   int64 `json:"used_bytes,omitempty"`
	UsedAssumed bool  `json:"used_assumed,omitempty"`

	// Stack names the case of the stack buffer, for a growing slice: "none",
	// "local", "returned" or "stepped".
	Stack        string `json:"stack_buffer,omitempty"`
	StackAssumed bool   `json:"stack_buffer_assumed,omitempty"`

	Now   Amount `json:"now"`
	Fixed Amount `json:"fixed"`

	Measured Measure `json:"measured,omitzero"`
}

// An Amount is what some code costs. A figure too large to hold is
// math.MaxInt64.
type Amount struct {
	Allocs           int64 `json:"allocs,omitempty"`
	AllocBytes       int64 `json:"alloc_bytes,omitempty"`
	CopiedBytes      int64 `json:"copied_bytes,omitempty"`
	RetainedBytes    int64 `json:"retained_bytes,omitempty"`
	OverwrittenBytes int64 `json:"overwritten_bytes,omitempty"`
}

// Spent is the part of a model's cost that is work, as opposed to memory kept.
func Spent(c models.Cost) Amount {
	return Amount{Allocs: c.Allocs, AllocBytes: c.AllocBytes, CopiedBytes: c.CopiedBytes}
}

// Plus returns the total of two amounts.
func (a Amount) Plus(b Amount) Amount {
	return Amount{
		Allocs:           sat.Add(a.Allocs, b.Allocs),
		AllocBytes:       sat.Add(a.AllocBytes, b.AllocBytes),
		CopiedBytes:      sat.Add(a.CopiedBytes, b.CopiedBytes),
		RetainedBytes:    sat.Add(a.RetainedBytes, b.RetainedBytes),
		OverwrittenBytes: sat.Add(a.OverwrittenBytes, b.OverwrittenBytes),
	}
}

// Bytes is the sum of the bytes allocated, copied, retained and overwritten.
func (a Amount) Bytes() int64 {
	return sat.Add(sat.Add(a.AllocBytes, a.CopiedBytes), sat.Add(a.RetainedBytes, a.OverwrittenBytes))
}

// Known returns the amounts that a total may add, and whether there are any:
// those that the code fixes or a profile shows.
func (f Figures) Known() (now, fixed Amount, ok bool) {
	switch {
	case f.Basis != BasisConstant && f.Basis != BasisMeasured, f.Rate, f.ElementAssumed:
		return now, fixed, false
	case f.UsedAssumed:
		return f.Now, fixed, true
	}
	return f.Now, f.Fixed, true
}

// Saved is the bytes that the remedy spares in one run, of those allocated, copied, retained and overwritten.
func (f Figures) Saved() int64 {
	now, fixed := f.Now, f.Fixed
	return Amount{
		AllocBytes: max(now.AllocBytes-fixed.AllocBytes, 0), CopiedBytes: max(now.CopiedBytes-fixed.CopiedBytes, 0),
		RetainedBytes: max(now.RetainedBytes-fixed.RetainedBytes, 0), OverwrittenBytes: now.OverwrittenBytes,
	}.Bytes()
}

// evidence ranks how well the cost is known.
func (f Figures) evidence() int {
	if f.Measured.Value > 0 {
		f.Basis = BasisMeasured
	}
	return slices.Index([]Basis{BasisAssumed, BasisBounded, BasisConstant, BasisMeasured}, f.Basis)
}

// Compare ranks figures by their evidence, then by their share of a profile,
// then by what all the runs cost now, in bytes and then in allocations. It is
// negative if f ranks lower.
func (f Figures) Compare(g Figures) int {
	return cmp.Or(
		cmp.Compare(f.evidence(), g.evidence()),
		cmp.Compare(f.Measured.Share(), g.Measured.Share()),
		cmp.Compare(sat.Mul(f.Now.Bytes(), max(f.Runs, 1)), sat.Mul(g.Now.Bytes(), max(g.Runs, 1))),
		cmp.Compare(f.Now.Allocs, g.Now.Allocs),
	)
}

// FormatBytes writes a size in binary units, to one decimal: "24 B", "24.6 KiB", "8 KiB".
func FormatBytes(n int64) string {
	if n == sat.Max {
		return "over 8 EiB"
	}
	if n < 1024 {
		return strconv.FormatInt(n, 10) + " B"
	}
	size, prefixes := float64(n)/1024, "KMGTPE"
	for size >= 1023.95 {
		size, prefixes = size/1024, prefixes[1:]
	}
	return strings.TrimSuffix(strconv.FormatFloat(size, 'f', 1, 64), ".0") + " " + prefixes[:1] + "iB"
}

// FormatCount writes a count, and marks one that was too large to hold.
func FormatCount(n int64) string {
	if n == sat.Max {
		return "over 9e18"
	}
	return strconv.FormatInt(n, 10)
}

// Plural writes a count of a noun whose plural ends in s: "1 edit", "2 edits".
func Plural(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return FormatCount(n) + " " + noun
}
