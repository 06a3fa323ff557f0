package sliceflow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/sliceflow/formal"
)

// A Summary is what a call does to slices, in terms of its arguments. It is
// complete in itself, and holds no position.
type Summary struct {
	// Bindings say what the results are and what is stored where. A binding
	// is followed by those of the fields and elements inside its value.
	Bindings []formal.Binding
	// Writes are the changes to arrays that no binding implies.
	Writes []Write
	// Tame has bit i set if the bindings list every slice that is stored
	// through parameter i, a pointer or an interface that the function keeps.
	Tame uint64
	// Turns is how often the iterator that the function returns yields.
	Turns formal.Bound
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

// Returns reports whether a result may be a view of a parameter.
func (s *Summary) Returns(param int) bool {
	return slices.ContainsFunc(s.Bindings, func(b formal.Binding) bool {
		return b.To.Root == formal.InResult && b.To.Path == "" &&
			slices.ContainsFunc(b.Shapes, func(s formal.Shape) bool { return s.From == formal.Ref{Root: formal.InParam, Index: param} })
	})
}

func (s *Summary) isEmpty() bool {
	return len(s.Bindings) == 0 && len(s.Writes) == 0 && len(s.Moves) == 0 && s.Iterates == 0 && s.Tame == 0 && !s.Pure && !s.NoReturn && !s.Limits && !s.Evicts && s.Turns.State == formal.Absent
}

// A Write is an operation on an array of the caller's.
type Write struct {
	Kind opKind // OpAppend, OpEdit, OpFill or OpSet
	On   formal.Shape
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
