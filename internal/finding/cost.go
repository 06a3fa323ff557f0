package finding

import "github.com/listlint/listlint/models"

// A Work names the formula that costs a finding, and so what Cost's Len and
// Count mean.
type Work int

// The kinds of work.
const (
	// Overwrite: Count elements of another slice are lost; the remedy copies Len.
	Overwrite Work = iota + 1
	// StrayZeros: Len zero elements stay in front of Count appended ones.
	StrayZeros
	// Grow: Count elements are appended, Batch at a time, to a slice that
	// starts with Start elements and capacity StartCap. That first array is
	// charged too, unless Stack is LocalBuffer.
	Grow

	// Pin: a view of Count elements keeps an array of Len alive.
	Pin
	// StaleSlots: Count dropped slots of Len keep their pointees alive.
	StaleSlots
	// Slack: a buffer that once held Len elements is kept for uses of Count.
	Slack

	// The rest are one edit, made Count times, to a slice of Len elements.
	// A slice that the edits themselves build has Len 0.

	// Prepend puts Batch elements in front.
	Prepend
	// Insert puts Batch elements in the middle.
	Insert
	// Delete removes Batch elements from the middle.
	Delete
	// DeleteFront removes the first Batch elements by shifting the rest.
	DeleteFront
	// Rebuild copies the whole for each edit.
	Rebuild
	// Regrow copies the whole to gain room for Step more; Step 0 is an exact fit.
	Regrow
	// Resort sorts the whole after each append.
	Resort
)

// A Stack says how the compiler's stack buffer serves a growing slice.
// docs/models.md tells which code gets which case.
type Stack = models.Stack

// The cases of the stack buffer.
const (
	NoBuffer       = models.NoBuffer       // every growth allocates
	LocalBuffer    = models.LocalBuffer    // the slice never escapes
	ReturnedBuffer = models.ReturnedBuffer // it starts on the stack and moves to the heap once, when it leaves
	SteppedBuffer  = models.SteppedBuffer  // likewise, but its capacity can be seen; the same figures for a Batch of 1
)

// A Cost is a finding's price as a function of the assumed length.
type Cost struct {
	Work Work
	Elem Element

	Len, Count      Size
	Batch           int64 // 0 means 1
	Start, StartCap int64
	Step            int64
	// Copies says that each edit builds a new array, as append([]T{x}, s...)
	// does, and does not shift in place.
	Copies bool
	// Drains says that deletes go on until the slice is empty, so that Len gives an unknown Count.
	Drains bool

	// Go is the release that builds the code.
	Go    models.Release
	Stack Stack
	// StackAssumed says that the code's shape does not decide Stack.
	StackAssumed bool
	// StartAssumed says that the slice may hold more elements than are counted.
	StartAssumed bool

	// The rest is zero until profiles are applied, after the analysis.

	// Profile names the one that gave a size or Runs.
	Profile string
	// Runs is how often that profile saw the work done; 0 if it does not tell.
	Runs int64
	// Measured is the work's share of a profile.
	Measured Measure
}

// An Element is the layout of a slice's element on the target architecture.
type Element struct {
	Type     string // as the user would write it
	Size     int64
	Word     int64
	Pointers bool
	Pointee  int64 // the bytes that one element refers to, where the type tells
	Assumed  bool  // a type parameter, costed as one word
	// PointeeMeasured says that Pointee is from a profile.
	PointeeMeasured bool
}
