package formal

// A Certainty says when a callee does what a shape describes. The zero value is
// for what the callee's own code shows, on some path.
type Certainty struct {
	// When is a flag that the shape needs.
	When Condition
	// Forks counts the levels of callees below that had to take one way of several.
	Forks uint8
	// Emptied is the branch that empties the slice, for a result.
	Emptied Site
}

// A Condition says that a bool is true, or a function or pointer not nil; or the reverse.
type Condition struct {
	Of  Ref // Unknown if there is no condition
	Set bool
}

// A Site is a position that means something outside its package.
type Site struct {
	File         string
	Line, Column int
}

// Guessed is the Forks of what no one path is known to do.
const Guessed = 3

// IsGuess reports whether the shape is merely possible.
func (s Shape) IsGuess() bool { return s.Forks >= Guessed || s.Calls > 2 && s.Hi.State != Absent }

// Or returns the certainty of a shape that arises in either of two ways.
func (c Certainty) Or(o Certainty) Certainty {
	if c.When != o.When {
		c.When = Condition{}
	}
	if c.Forks = min(c.Forks, o.Forks); c.Emptied.File == "" {
		c.Emptied = o.Emptied
	}
	return c
}

// A Room says whether a slice has spare capacity, which an append writes into.
type Room uint8

// The degrees of room, least first.
const (
	NoRoom      Room = iota // the capacity is the length
	UnknownRoom             // code that we cannot see decides
	MaybeRoom               // the code that we see leaves room on some runs
	SureRoom
)

// IsPlain reports whether s is From itself.
func (s Shape) IsPlain() bool {
	return s.Lo.State == Absent && s.Hi.State == Absent && s.Added.State == Absent && !s.Trimmed && !s.Clipped
}

// SameBase reports whether two shapes append to, or are, the same view.
func (s Shape) SameBase(o Shape) bool {
	return s.From == o.From && s.Lo.Alike(o.Lo) && s.Hi.Alike(o.Hi)
}

// A Binding says that, after the call, To is one of Shapes.
type Binding struct {
	To     Ref
	Shapes []Shape
}

// A Shape is a value in one normal form: From, resliced from Lo to Hi, then
// extended by Added elements, then perhaps trimmed, then perhaps clipped.
type Shape struct {
	From             Ref
	Lo, Hi, Added    Bound
	Trimmed, Clipped bool
	// Empty says that Lo and Hi are the same, whatever they are.
	Empty bool
	// Shifted says that the Added elements come from the same array.
	Shifted bool
	// Managed says that the callee updates the place that From names.
	Managed bool
	// Calls is how many calls further down the write is made.
	Calls uint8
	// Size is the length of a Fresh array, and Room the spare capacity of From.
	Size Bound
	Room Room
	// Pin says how much of its array the value shows.
	Pin Pin
	Certainty
	// Note leads to the code behind the shape. It is zero outside its package.
	Note int
}

func (s Shape) String() string {
	text := s.From.String()
	if s.Size.State == Exact {
		text += "(" + s.Size.String() + ")"
	}
	if s.Lo.State != Absent || s.Hi.State != Absent {
		text += "[" + s.Lo.String() + ":" + s.Hi.String() + "]"
	}
	if s.Added.State != Absent {
		text += "+" + s.Added.String()
	}
	if s.Trimmed {
		text += ",trimmed"
	}
	if s.Clipped {
		text += ",clipped"
	}
	return text
}
