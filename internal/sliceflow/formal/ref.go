// Package formal has the terms in which a summary speaks of a call, as plain
// data: a value by the way to it from a parameter, and a view by its shape.
package formal

import (
	"fmt"
	"slices"
	"strings"
)

// KeyField is the pretended field under which a map keeps its keys.
const KeyField = "[key]"

func (b Bound) Alike(o Bound) bool { return (b.State == Absent) == (o.State == Absent) }

func (b Bound) Equals(o Bound) bool {
	return b.State == o.State && b.Const == o.Const && slices.Equal(b.Terms, o.Terms)
}

func (b *Bound) Merge(o Bound) {
	if !b.Equals(o) {
		*b = Bound{State: Inexact}
	}
}

// A Root is where a Ref starts.
type Root uint8

// The roots.
const (
	Unknown     Root = iota
	Nil              // the zero value
	Numeric          // the integer in the Shape's Size
	Fresh            // a new array, variable, map or closure
	FreshStruct      // a struct value
	InParam          // parameter Index, counting the receiver
	InResult         // result Index
	InGlobal         // package variable Name
	InCaptured       // a variable of an enclosing function
	InShared         // a value from a context
	InPool           // a value from a sync.Pool
	WithKeeper       // handed to Keeper Index
)

// A Ref names a value by the way to it from a root.
type Ref struct {
	Root  Root
	Index int
	Name  string
	// Path is a list of steps, each after a dot: a field's name, * to follow
	// a pointer, & to take an address, [] for any element, or KeyField.
	Path string
}

// Then returns the Ref one step further on.
func (r Ref) Then(step string) Ref {
	r.Path += "." + step
	return r
}

// Within reports whether r is reached through outer.
func (r Ref) Within(outer Ref) bool {
	rest, ok := strings.CutPrefix(r.Path, outer.Path)
	r.Path = outer.Path
	return ok && r == outer && strings.HasPrefix(rest, ".")
}

// Hops returns how many pointers and containers lie on the way.
func (r Ref) Hops() int { return strings.Count(r.Path, "*") + strings.Count(r.Path, "[") }

// IsRemote reports whether r lies beyond the object that the root points to.
func (r Ref) IsRemote() bool { return r.Hops() > 1 }

func (r Ref) SameRoot(o Ref) bool { return r.Root == o.Root && r.Index == o.Index && r.Name == o.Name }

// IsGiven reports whether r names something that existed before the call.
func (r Ref) IsGiven() bool { return r.Root == InParam || r.Root >= InGlobal && r.Root <= InPool }

// IsArgument reports whether r names something that the caller may have made.
func (r Ref) IsArgument() bool { return r.Root == InParam || r.Root == InCaptured }

// A Bound is an integer in terms of a call's arguments.
type Bound struct {
	State BoundState
	Const int64
	Terms []BoundTerm
}

// A BoundState says how much is known of a Bound.
type BoundState uint8

// The states of a Bound.
const (
	Absent BoundState = iota
	Exact
	Inexact
)

// A BoundTerm is a multiple of an integer, or of a length.
type BoundTerm struct {
	Coef int64
	Of   Ref
	Len  bool
}

func (r Ref) String() string {
	root := [...]string{"?", "nil", "number", "fresh", "struct", "param", "result", r.Name, "captured", "shared", "pooled", "keeper"}[r.Root]
	if r.Root == InParam || r.Root == InResult || r.Root == WithKeeper {
		root += fmt.Sprint(r.Index)
	}
	return root + r.Path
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
