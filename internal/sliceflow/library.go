package sliceflow

import (
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/sliceflow/formal"
)

// A Library knows what source cannot show: contracts that are only documented,
// and code whose paths are tied together by more than control flow.
type Library interface {
	// Summary returns the summary that takes the place of a function's own, or nil.
	Summary(*types.Func) *Summary
	// Contract returns what the interfaces that a method implements demand of it, or nil.
	Contract(*types.Func) *Summary
	// Given returns what unknown code does to an argument that it is passed as a type, or nil.
	Given(arg, as types.Type) *Summary
	// Starts reports whether a function runs its last argument in a goroutine.
	Starts(*types.Func) bool
}

// honour makes the summary of a Read or Write method what its interface
// promises: whatever the body seems to do, it keeps nothing of p.
func (s *Summary) honour(contract *Summary) {
	if contract == nil || contract.Bindings != nil {
		return
	}
	mentionsP := func(s formal.Shape) bool { return s.From == formal.Ref{Root: formal.InParam, Index: 1} }
	var dropped []formal.Ref
	s.Bindings = slices.DeleteFunc(s.Bindings, func(b formal.Binding) bool {
		if slices.ContainsFunc(b.Shapes, mentionsP) || slices.ContainsFunc(dropped, b.To.Within) {
			dropped = append(dropped, b.To)
			return true
		}
		return false
	})
	s.Writes = append(slices.DeleteFunc(s.Writes, func(w Write) bool { return mentionsP(w.On) }), contract.Writes...)
}
