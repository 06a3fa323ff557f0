package finding

// Counters say which counts of a coverage profile give a cost's sizes.
type Counters struct {
	// Run is reached once for each run of the work. If it is zero, all that the
	// profile saw is one run.
	Run Spot

	// A Grow appends Once elements in each run, and some in each turn of its Loops.
	Once  int64
	Loops []Loop

	// Each of a repeated edit passes all of Edit: the call, and those that lead to it.
	Edit []Spot
	// Alone says that during a run the length changes only as the edits change it.
	Alone bool
	// Empty says that the slice starts a run with no elements.
	Empty bool
	// Each, unless it is zero, is reached once for each element that the slice starts with.
	Each Spot
}

// A Loop appends the same number of elements in each turn.
type Loop struct {
	Body Spot
	Adds int64
}

// A Spot is a place in the code of the finding's package, whatever //line says.
// That of a brace stands for the block which it opens.
type Spot struct {
	File         string
	Line, Column int
}
