package finding

import (
	"cmp"
	"math/bits"

	"github.com/listlint/listlint/internal/sat"
	"github.com/listlint/listlint/models"
)

// assumedPointee is the bytes assumed of an object whose type does not tell.
const assumedPointee = 64

// A Job is a Cost with its sizes evaluated, in the terms of package models.
type Job struct {
	Elem models.Elem
	// Work is what the code asks of the list, for any model to price.
	Work models.Work
	// Len and Count are the Cost's.
	Len, Count int64
	// Rate says that Count is unknown, and that the job is one element, slot or edit.
	Rate bool
}

// isRate reports whether the cost is that of one element, slot or edit. To
// guess their number would multiply two guesses, or make a known rate a guess.
func (c Cost) isRate() bool {
	switch c.Work {
	case Overwrite:
		return c.Count.Guessed && c.Count.degree() == 0
	case StaleSlots:
		return c.Count.assumed()
	}
	return c.Work >= Prepend && c.Count.assumed() && !c.Len.IsZero() && !c.Drains
}

// Job evaluates the sizes at the assumed length n.
func (c Cost) Job(n int64) Job {
	e := models.Elem{Size: c.Elem.Size, Word: c.Elem.Word, Pointers: c.Elem.Pointers, Pointee: c.Elem.Pointee}
	n = max(n, 1)
	length, count, batch, rate := c.Len.at(n, e.Size), c.Count.at(n, e.Size), max(c.Batch, 1), c.isRate()
	if rate {
		count = 1
	} else if c.Drains && c.Count.assumed() {
		count = length / batch
	}
	w := models.Work{Op: models.Append, Len: length, Times: count, Batch: batch}
	switch c.Work {
	case Overwrite:
		w.Times, w.Batch = 1, count
	case StrayZeros:
		w.Times = sat.CeilDiv(count, batch)
	case Grow:
		w.Len, w.Times = c.Start, sat.CeilDiv(count, batch)
	case Pin, Slack:
		count = min(count, length)
		w = models.Work{Op: models.Slice, Len: length, Times: 1, Batch: count}
	case StaleSlots:
		e.Pointee = cmp.Or(e.Pointee, assumedPointee)
		length = count
		w = models.Work{Op: models.DeleteFront, Len: length, Times: 1, Batch: count}
	case Prepend:
		w.Op = models.Prepend
	case Insert, Resort:
		w.Op = models.Insert
	case Delete, DeleteFront:
		w.Op = models.Delete
		if c.Work == DeleteFront {
			w.Op = models.DeleteFront
		}
		if length == 0 {
			w.Len = sat.Mul(count, batch)
		}
	}
	return Job{Elem: e, Work: w, Len: length, Count: count, Rate: rate}
}

// added is the number of elements that the job adds or removes.
func (j Job) added() int64 { return sat.Mul(j.Work.Times, j.Work.Batch) }

// At evaluates the cost at the assumed length n, which counts as 1 if it is less.
// Work that allocates, moves, keeps and loses nothing costs nothing.
func (c Cost) At(n int64) Figures {
	j := c.Job(n)
	f := Figures{
		N: j.Work.Len, Basis: basisOf(c.Len, c.Count), Rate: j.Rate, StartAssumed: c.StartAssumed,
		ElementBytes: j.Elem.Size, ElementAssumed: c.Elem.Assumed,
		Profile: c.Profile, Runs: c.Runs, Measured: c.Measured,
	}
	switch c.Work {
	case 0:
	case Overwrite:
		f.Now.OverwrittenBytes = sat.Mul(j.Count, j.Elem.Size)
		f.Fixed = Spent(models.GoSlice{}.Clone(j.Elem, j.Len))
	case StrayZeros:
		f.Repetitions = j.Work.Times
		made, emptied := models.GoSlice{}.Make(j.Elem, max(j.Len, c.StartCap)), j.Work
		emptied.Len = 0
		slice := models.GoSlice{Cap: max(j.Len, c.StartCap)}
		f.Now = Spent(made.Then(price(slice, j.Elem, j.Work)))
		f.Now.RetainedBytes = sat.Mul(j.Len, j.Elem.Size)
		f.Fixed = Spent(made.Then(price(slice, j.Elem, emptied)))
	case Grow:
		c.growth(j, &f)
	case Pin, Slack:
		c.pin(j, &f)
	case StaleSlots:
		c.slots(j, &f)
	default:
		c.repeated(j, &f)
	}
	return f
}

// price is what a model charges, but that work done no times is free.
func price(m models.Model, e models.Elem, w models.Work) models.Cost {
	if w.Times == 0 {
		return models.Cost{}
	}
	return m.Cost(e, w)
}

// Slice returns the model of the slice as the code uses it.
func (c Cost) Slice() models.GoSlice {
	return models.GoSlice{Cap: max(c.Start, c.StartCap), Stack: c.Stack, Copies: c.Copies, Go: c.Go}
}

func (c Cost) growth(j Job, f *Figures) {
	slice := c.Slice()
	f.N, f.Repetitions = sat.Add(c.Start, j.Count), j.Work.Times
	f.Stack, f.StackAssumed = slice.Buffer().String(), c.StackAssumed && (!c.Go.Before(models.Go125) || slice.Cap > 0)
	f.Now = Spent(slice.MakeConstant(j.Elem, slice.Cap).Then(price(slice, j.Elem, j.Work)))
	f.Fixed = Spent(slice.Make(j.Elem, f.N))
	if f.Basis == BasisConstant {
		f.Fixed = Spent(slice.MakeConstant(j.Elem, f.N))
	}
}

func (c Cost) slots(j Job, f *Figures) {
	f.PointeeBytes, f.PointeeAssumed = j.Elem.Pointee, c.Elem.Pointee == 0
	f.Now.RetainedBytes = models.Boxed{}.Pinned(models.Elem{Size: j.Elem.Pointee}, j.Count)
	switch f.Basis = c.Count.Basis(); {
	case f.PointeeAssumed:
		f.Basis = BasisAssumed
	case c.Elem.PointeeMeasured:
		f.Basis = BasisMeasured
	}
}

func (c Cost) pin(j Job, f *Figures) {
	f.Basis, f.PointeeBytes, f.UsedAssumed = c.Len.Basis(), j.Elem.Pointee, c.Count.assumed()
	f.UsedBytes = models.StaticArray{}.Footprint(j.Elem, j.Count)
	f.Now.RetainedBytes = models.SubBinary{Threshold: 0}.Cost(j.Elem, j.Work).RetainedBytes
	clone := models.GoSlice{}.Clone(j.Elem, j.Count)
	if c.Work == Slack {
		clone.CopiedBytes = 0 // a fresh buffer takes the large one's place
	}
	f.Fixed = Spent(clone)
	f.Fixed.RetainedBytes = f.UsedBytes
}

func (c Cost) repeated(j Job, f *Figures) {
	if f.Repetitions = j.Count; f.N == 0 {
		f.N = j.added()
	}
	if j.Count == 0 {
		return
	}
	if !j.Rate {
		f.Now, f.Fixed = Spent(c.edits(j)), Spent(c.remedied(j))
		return
	}
	// One edit among many finds room, and has its share of a remedy that serves for as many as there are elements.
	many := j
	many.Count = max(j.Len/j.Work.Batch, 1)
	many.Work.Times = many.Count
	all := c.remedied(many)
	f.Basis, f.Fixed = c.Len.Basis(), Amount{AllocBytes: all.AllocBytes / many.Count, CopiedBytes: all.CopiedBytes / many.Count}
	if c.StartCap = sat.Add(j.Len, j.Work.Batch); c.Work == Regrow {
		c.Work = Rebuild
	}
	f.Now = Spent(c.edits(j))
}

// edits is the cost of the repeated edit as it is written.
func (c Cost) edits(j Job) models.Cost {
	switch {
	case c.Work == Regrow:
		return models.FixedStep{Start: c.StartCap, Step: c.Step, GoHeap: true}.Cost(j.Elem, j.Work)
	case c.Work == Rebuild && j.Len > 0:
		return models.GoSlice{}.Clone(j.Elem, j.Len).Times(j.Count)
	}
	// A Resort is costed as an insert: the least that a sort must move.
	return models.GoSlice{Cap: c.StartCap, Copies: c.Copies || c.Work == Rebuild}.Cost(j.Elem, j.Work)
}

// remedied is the cost of the same edits, made with a slice in the idiomatic way.
func (c Cost) remedied(j Job) models.Cost {
	pass := func(n int64) models.Cost { return models.Cost{CopiedBytes: sat.Mul(n, j.Elem.Size)} }
	appends := j.Work
	appends.Op = models.Append
	grown, end := models.GoSlice{Cap: c.StartCap}.Cost(j.Elem, appends), sat.Add(j.Len, j.added())
	switch c.Work {
	case Prepend: // reversed once
		return grown.Then(pass(end))
	case Insert, Resort: // sorted once, in about log₂ n passes
		return grown.Then(pass(end).Times(int64(bits.Len64(uint64(end - 1)))))
	case Delete: // filtered in one pass
		return pass(j.Work.Len)
	case DeleteFront: // resliced
		return models.Cost{}
	case Rebuild:
		if j.Len > 0 { // copied once, and then edited in place
			return models.GoSlice{}.Clone(j.Elem, j.Len)
		}
	}
	return grown
}

// remedy returns, for a repeated edit, the Go that the cheapest other way to
// hold the list stands for.
func (c Cost) remedy(n int64) string {
	j := c.Job(n)
	switch {
	case c.Work == Resort:
		return "sort once, after the last append"
	case c.Work == Rebuild:
		return "copy once, then edit in place"
	case c.Work == Prepend && j.Len == 0:
		// With nothing at its other end, a deque is a reversed slice too.
		return models.Idiom(models.ConsList{}, models.Prepend)
	}
	rivals := make([]models.Model, 0, 5)
	for _, m := range [...]models.Model{models.SharedView{}, models.TwoEnded{}, models.ConsList{}, models.Tree{}, models.Geometric{}} {
		if models.Idiom(m, j.Work.Op) != "" {
			rivals = append(rivals, m)
		}
	}
	return models.Idiom(models.Cheapest(j.Elem, j.Work, rivals...), j.Work.Op)
}
