package sliceflow

// This file has the bounds that keep a function's cost in step with its size.

// MostRelatives bounds the search among the views of one array.
const MostRelatives = 64

// mostCarriers bounds the views and holders through which a value is followed.
const mostCarriers = 100

// mostUses bounds the uses that are followed. A table has many uses and few of
// note, so the nearest stand for all.
const mostUses = 48

// MostForms bounds a walk over the values that one may be made from.
const MostForms = 200

// A summary is applied at every call, so its size is bounded.
const (
	mostBindings = 16
	mostWrites   = 6
	mostSamples  = 128 // of the values that one place may have
	mostPlaces   = 300 // that are looked at, for a binding
)

// Deepest is how many levels of fields and elements are looked into.
const Deepest = 3

// LongestPath is the most steps that a Ref has.
const LongestPath = 8

// mostDefers bounds the deferred calls that are replayed at each return.
const mostDefers = 32

// What some work counts for in the budget, by its time.
const (
	opSteps    = 100 // to emit an Op
	mergeSteps = 30  // to merge what an address holds, for each edge
	formSteps  = 10  // to take a form through a value
)

// mostStatements is far above the largest function written by hand.
const mostStatements = 100_000
