package loopappend

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/analyzers/loopappend/internal/growths"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/sliceflow/size"
	"github.com/listlint/listlint/internal/sliceflow/stdlib"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file says whether a count is safe to allocate by.

// isUntrusted reports whether a count may be a claim that input makes, which
// only the loop itself puts to the test.
func (g *growth) isUntrusted() bool {
	return slices.ContainsFunc(g.All(), func(lap *growths.Lap) bool {
		reads := slices.ContainsFunc(g.callsIn(lap), consumes) || len(lap.Exits) > 0 && cutsText(lap)
		return slices.ContainsFunc(lap.Span.Terms, func(t sliceflow.Term) bool {
			return t.Coef > 0 && slices.ContainsFunc(t.Atom.Walk(sliceflow.MostRelatives, g.inputs), func(n *sliceflow.Value) bool {
				return n.Kind != sliceflow.Arith && !g.isBacked(n) && (reads || g.isDecoded(n))
			})
		})
	})
}

// inputs returns the numbers that one which nothing backs is computed from, or nil.
func (g *growth) inputs(n *sliceflow.Value) []*sliceflow.Value {
	if n.Kind == sliceflow.Arith && !g.isBacked(n) {
		return loops.Operands(g.fn, n)
	}
	return nil
}

// isBacked reports whether a number is a constant or the size of something in memory, or was found to be no larger than one.
func (g *growth) isBacked(n *sliceflow.Value) bool {
	measured := func(n *sliceflow.Value) bool {
		c := g.fn.CallOf(n.SSA)
		return n.Kind == sliceflow.Const || n.Kind == sliceflow.Len || n.IsCarried() || c != nil && loops.Measures(c)
	}
	for guard := range g.fn.Guards(g.before) {
		if larger, smaller := guard.Order(); larger != nil && smaller.Amount().Coef(n) > 0 && slices.ContainsFunc(larger.Walk(2, g.operands), measured) {
			return true
		}
	}
	return measured(n) || size.Of(n).Kind < scale.Unknown && n.Kind != sliceflow.Load
}

func (g *growth) operands(n *sliceflow.Value) []*sliceflow.Value { return loops.Operands(g.fn, n) }

// isDecoded reports whether a number is a byte of some text, or comes from a call that is given text or a
// reader, or that goes on to give the elements.
func (g *growth) isDecoded(n *sliceflow.Value) bool {
	if elem := n.Address(); elem != nil {
		return elem.Kind == sliceflow.ElemAddr && typeview.IsBytes(elem.X.Type)
	}
	made, _ := n.Instruction().(ssa.Value)
	c := g.fn.CallOf(made)
	if c == nil {
		return false
	}
	givesElements := func(next *sliceflow.Call) bool { return next.Callee == c.Callee }
	return consumes(c) || slices.ContainsFunc(c.Instr.Common().Args, func(arg ssa.Value) bool { return typeview.IsBytes(arg.Type()) }) ||
		slices.ContainsFunc(g.callsIn(g.Laps[0]), givesElements)
}

// cutsText reports whether a loop takes pieces of a string or of bytes, and so stops if they run out.
func cutsText(lap *growths.Lap) bool {
	return slices.ContainsFunc(lap.Loop.Blocks, func(b *ssaview.Block) bool {
		return slices.ContainsFunc(b.Instrs, func(instr ssa.Instruction) bool {
			cut, ok := instr.(*ssa.Slice)
			return ok && typeview.IsBytes(cut.X.Type())
		})
	})
}

// consumes reports whether a call may advance a reader or a decoder.
func consumes(c *sliceflow.Call) bool {
	return slices.ContainsFunc(c.Args, func(arg *sliceflow.Value) bool { return arg != nil && isSource(arg.Type) })
}

// isSource reports whether t is a reader, or points to a struct that has a reader or bytes still to be decoded.
func isSource(t types.Type) bool {
	fields, ok := typeview.Core(typeview.Pointee(t)).(*types.Struct)
	return stdlib.IsReader(t) || ok && slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool {
		return stdlib.IsReader(field.Type()) || typeview.IsByteSlice(field.Type())
	})
}
