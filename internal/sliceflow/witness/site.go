package witness

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file says where in a run something happens.

// A site is an instruction in a frame, or one of the frame's parameters.
type site struct {
	in    *frame
	instr ssa.Instruction
	param ssa.Value
}

func (s site) value() ssa.Value {
	if v, ok := s.instr.(ssa.Value); ok && s.param == nil {
		return v
	}
	return s.param
}

// isSummarised reports whether what happens at a site is known from a callee's summary.
func (s site) isSummarised() bool {
	call, ok := s.instr.(*ssa.Call)
	return ok && ssaview.Builtin(&call.Call) == ""
}

// returns reports whether a site is a call with a result like a slice of some type, which may be unknown.
func (s site) returns(slice types.Type) bool {
	call, ok := s.instr.(*ssa.Call)
	return ok && typeview.HasResult(call.Call.Signature(), func(result types.Type) bool {
		return typeview.IsSlice(result) && mayHoldAlike(result, slice)
	})
}

// isCapture reports whether a site stores to a variable that each turn of a loop makes for a closure.
func (s site) isCapture() bool {
	store, ok := s.instr.(*ssa.Store)
	if !ok {
		return false
	}
	variable, ok := store.Addr.(*ssa.Alloc)
	return ok && variable.Heap && site{in: s.in, instr: variable}.block().Loop != nil
}

// isDeferred reports whether a site is in a deferred call.
func (s site) isDeferred() bool {
	_, deferred := s.instr.(*ssa.Defer)
	return deferred || s.in != nil && s.in.caller.isDeferred()
}

// sliceType returns the type of the slice that a site yields, or nil.
func (s site) sliceType() types.Type {
	if x := s.value(); x != nil && typeview.IsSlice(x.Type()) {
		return x.Type()
	}
	return nil
}

// mayHoldAlike reports whether two slice types, of which either may be unknown, can have one array.
func mayHoldAlike(a, b types.Type) bool {
	a, b = typeview.ElemType(a), typeview.ElemType(b)
	return a == nil || b == nil || types.Identical(a, b) || typeview.IsGeneric(a) || typeview.IsGeneric(b)
}

func (s site) block() *ssaview.Block {
	if s.instr != nil && s.in.flow.BlockOf(s.instr) != nil {
		return s.in.flow.BlockOf(s.instr)
	}
	return s.in.flow.Blocks[0]
}

// meeting returns the innermost frame that is running at each of some sites.
func meeting(sites ...site) *frame {
	var in *frame
	for _, s := range sites {
		in = cmp.Or(in, s.in)
		for other := s.in; other != nil && other != in; {
			if other.depth > in.depth {
				other = other.caller.in
			} else {
				in = in.caller.in
			}
		}
	}
	return in
}

// within returns what a frame is doing at a site. The code of its function literals is its own.
func (s site) within(in *frame) site {
	for at := s; at.in != nil; at = at.in.caller {
		for fn := at.in.flow; fn != nil; fn = fn.Parent {
			if fn == in.flow && (at.in == in || at.in.flow != in.flow || at.in.depth == in.depth) {
				return at
			}
		}
	}
	return s
}

// isUnder reports whether a site is in a function that the call at another site runs.
func (s site) isUnder(call site) bool {
	return s.in != nil && (s.in.caller == call || s.in.caller.isUnder(call))
}

// outermost returns what the function that is run is doing at a site.
func (s site) outermost() site {
	for s.in.depth > 0 {
		s = s.in.caller
	}
	return s
}

func (s site) posIn(in *frame) token.Pos { return s.within(in).pos() }

// decisive returns the innermost place on the way to a site, from a frame, that a condition governs.
func (s site) decisive(in *frame) token.Pos {
	for at := s; at.in != nil && at.in.depth > in.depth; at = at.in.caller {
		if len(at.in.flow.Blocks) > 1 {
			return at.pos()
		}
	}
	return s.pos()
}

func (s site) pos() token.Pos {
	switch instr := s.instr.(type) {
	case nil:
		if s.param != nil {
			return s.param.Pos()
		}
		return token.NoPos
	case ssa.CallInstruction:
		return instr.Common().Pos()
	case *ssa.UnOp:
		if pos := cmp.Or(instr.Pos(), instr.X.Pos()); pos.IsValid() {
			return pos
		}
	case *ssa.Extract:
		return instr.Tuple.Pos()
	case *ssa.Select:
		if i := slices.IndexFunc(instr.States, func(s *ssa.SelectState) bool { return s.Send != nil }); i >= 0 {
			return instr.States[i].Pos
		}
	}
	return cmp.Or(s.instr.Pos(), ssaview.Position(s.block()), s.in.flow.Pos)
}
