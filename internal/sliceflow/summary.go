package sliceflow

import (
	"fmt"
	"strings"
)

// A Summary is what a call does to slices, in terms of its arguments. It is
// complete in itself, and holds no position.
type Summary struct {
	// Bindings say what the results are and what is stored where. A binding
	// is followed by those of the fields and elements inside its value.
	Bindings []Binding
	// Writes are the changes to arrays that no binding implies.
	Writes []Write
	// Tame has bit i set if the bindings list every slice that is stored
	// through pointer parameter i.
	Tame uint64
	// Turns is how often the iterator that the function returns yields.
	Turns Bound
	// Moves are the shifts that a caller can repeat, as package shifts packs them, and Iterates has bit i set
	// if the function in parameter i is called repeatedly. Only facts have them.
	Moves    []byte
	Iterates uint64
	// Pure says that the call changes nothing that its caller can see.
	Pure     bool
	NoReturn bool
	// Documented says that the summary comes from the Library, and not from source.
	Documented bool
	// Limits says that the call tests the size of a buffer that it is given
	// against a limit, and Evicts that it deletes from a map of its receiver's.
	Limits, Evicts bool
}

// IsPartial reports whether a summary may lack bindings, for want of room.
// It takes the nil Summary of an unknown callee, whose call can have Ops too.
func (s *Summary) IsPartial() bool { return s != nil && len(s.Bindings) >= mostBindings-Deepest }

func (s *Summary) isEmpty() bool {
	return len(s.Bindings) == 0 && len(s.Writes) == 0 && len(s.Moves) == 0 && s.Iterates == 0 && s.Tame == 0 && !s.Pure && !s.NoReturn && !s.Limits && !s.Evicts && s.Turns.State == Absent
}

// A Binding says that, after the call, To is one of Shapes.
type Binding struct {
	To     Ref
	Shapes []Shape
}

// A Write is an operation on an array of the caller's.
type Write struct {
	Kind opKind // OpAppend, OpEdit, OpFill or OpSet
	On   Shape
}

// A refRoot is where a Ref starts.
type refRoot uint8

// The roots.
const (
	Unknown     refRoot = iota
	Nil                 // the zero value
	Numeric             // the integer in the Shape's Size
	Fresh               // a new array, variable, map or closure
	FreshStruct         // a struct value
	InParam             // parameter Index, counting the receiver
	InResult            // result Index
	InGlobal            // package variable Name
	InCaptured          // a variable of an enclosing function
	InShared            // a value from a context
	InPool              // a value from a sync.Pool
	WithKeeper          // handed to Keeper Index
)

// A Ref names a value by the way to it from a root.
type Ref struct {
	Root  refRoot
	Index int
	Name  string
	// Path is a list of steps, each after a dot: a field's name, * to follow
	// a pointer, & to take an address, [] for any element, or KeyField.
	Path string
}

// then returns the Ref one step further on.
func (r Ref) then(step string) Ref {
	r.Path += "." + step
	return r
}

// Within reports whether r is reached through outer.
func (r Ref) Within(outer Ref) bool {
	rest, ok := strings.CutPrefix(r.Path, outer.Path)
	r.Path = outer.Path
	return ok && r == outer && strings.HasPrefix(rest, ".")
}

// hops returns how many pointers and containers lie on the way.
func (r Ref) hops() int { return strings.Count(r.Path, "*") + strings.Count(r.Path, "[") }

// isRemote reports whether r lies beyond the object that the root points to.
func (r Ref) isRemote() bool { return r.hops() > 1 }

func (r Ref) sameRoot(o Ref) bool { return r.Root == o.Root && r.Index == o.Index && r.Name == o.Name }

// isGiven reports whether r names something that existed before the call.
func (r Ref) isGiven() bool { return r.Root == InParam || r.Root >= InGlobal && r.Root <= InPool }

// IsArgument reports whether r names something that the caller may have made.
func (r Ref) IsArgument() bool { return r.Root == InParam || r.Root == InCaptured }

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

// A Bound is an integer in terms of a call's arguments.
type Bound struct {
	State boundState
	Const int64
	Terms []BoundTerm
}

// A boundState says how much is known of a Bound.
type boundState uint8

// The states of a Bound.
const (
	Absent boundState = iota
	Exact
	Inexact
)

// A BoundTerm is a multiple of an integer, or of a length.
type BoundTerm struct {
	Coef int64
	Of   Ref
	Len  bool
}

func (s *Summary) String() string {
	var parts []string
	for _, b := range s.Bindings {
		parts = append(parts, fmt.Sprint(b.To, "=", b.Shapes))
	}
	for _, w := range s.Writes {
		parts = append(parts, fmt.Sprint([...]string{OpAppend: "appends ", OpEdit: "edits ", OpFill: "fills ", OpSet: "sets "}[w.Kind], w.On))
	}
	if s.Pure {
		parts = append(parts, "pure")
	}
	if s.NoReturn {
		parts = append(parts, "never returns")
	}
	return strings.Join(parts, "; ")
}

func (r Ref) String() string {
	root := [...]string{"?", "nil", "number", "fresh", "struct", "param", "result", r.Name, "captured", "shared", "pooled", "keeper"}[r.Root]
	if r.Root == InParam || r.Root == InResult || r.Root == WithKeeper {
		root += fmt.Sprint(r.Index)
	}
	return root + r.Path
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

func (b Bound) String() string {
	if b.State != Exact {
		return [...]string{Absent: "", Inexact: "?"}[b.State]
	}
	var terms []string
	for _, t := range b.Terms {
		term := t.Of.String()
		if t.Len {
			term = "len(" + term + ")"
		}
		if t.Coef != 1 {
			term = fmt.Sprint(t.Coef, "*", term)
		}
		terms = append(terms, term)
	}
	if b.Const != 0 || len(terms) == 0 {
		terms = append(terms, fmt.Sprint(b.Const))
	}
	return strings.Join(terms, "+")
}
