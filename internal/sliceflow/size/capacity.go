package size

import (
	"go/constant"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/stdlib"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file finds the tests by which a buffer that has grown too large is let go.

// Summarize says in a summary whether the function tests the size of a buffer that it is given.
func Summarize(f *sliceflow.Func, s *sliceflow.Summary) {
	s.Limits = slices.ContainsFunc(Capped(f), func(v *sliceflow.Value) bool { return v.Owner()&(sliceflow.Caller|sliceflow.Enclosing) != 0 })
}

// Capped returns the buffers whose size f tests against a limit, itself or
// through a callee. For a callee it lists all that the call is given.
func Capped(f *sliceflow.Func) (buffers []*sliceflow.Value) {
	for _, call := range f.Builtins() {
		if name := ssaview.Builtin(&call.Call); name != "delete" && isLimitTest(call, name == "cap") && typeview.IsSlice(call.Call.Args[0].Type()) {
			buffers = append(buffers, f.Value(call.Call.Args[0]))
		}
	}
	for _, c := range f.Calls {
		limits := c.Summary != nil && c.Summary.Limits
		if call, ok := c.Instr.(*ssa.Call); ok && len(c.Args) == 1 && c.Args[0] != nil && typeview.IsInteger(call.Type()) {
			limits = isLimitTest(call, stdlib.IsBuffer(c.Args[0].Type)) && !measuresNothing(f, c)
		}
		for _, arg := range c.Args {
			// A callee that may fail checks a slice as its input, and frees nothing.
			if limits && arg != nil && !typeview.IsString(arg.Type) && (stdlib.IsBuffer(arg.Type) || !c.MayFail()) {
				buffers = append(buffers, arg)
			}
		}
	}
	return buffers
}

// measuresNothing reports whether a call asks for the length of a buffer that was reset just before.
func measuresNothing(f *sliceflow.Func, size *sliceflow.Call) bool {
	i := slices.Index(f.Calls, size)
	if i < 1 || typeview.QualifiedName(size.Callee) != "bytes.Buffer.Len" {
		return false
	}
	last := f.Calls[i-1]
	return last.Op.Block == size.Op.Block && typeview.QualifiedName(last.Callee) == "bytes.Buffer.Reset" && last.Args[0] == size.Args[0] && last.Mode == size.Mode
}

// isLimitTest reports whether a length or capacity is compared with a limit,
// as opposed to a need for which the buffer is then grown.
func isLimitTest(size ssa.Value, capacity bool) bool {
	for _, use := range *size.Referrers() {
		if conv, ok := use.(*ssa.Convert); ok && isLimitTest(conv, capacity) {
			return true
		}
		test, ok := use.(*ssa.BinOp)
		if !ok {
			continue
		}
		other, below := test.Y, test.Op == token.LSS || test.Op == token.LEQ
		if other == size {
			other, below = test.X, !below
		}
		switch test.Op {
		case token.SUB: // the room that a limit leaves
			if isLarge(other) && other == test.X {
				return true
			}
		case token.QUO, token.SHR:
			if capacity && isLimitTest(test, true) {
				return true
			}
		case token.LSS, token.LEQ, token.GTR, token.GEQ, token.EQL, token.NEQ:
			_, fixed := other.(*ssa.Const)
			large := isLarge(other)
			if call, ok := other.(*ssa.Call); ok && ssaview.Builtin(&call.Call) == "len" {
				continue // a test for fullness or for room
			}
			ordered := test.Op != token.EQL && test.Op != token.NEQ
			if (large && ordered || capacity && (large || !fixed || ordered && compares(other, token.GTR, 1))) && !growsOn(test, below) {
				return true
			}
		}
	}
	return false
}

func isLarge(v ssa.Value) bool {
	const leastLimit = 1 << 10 // a smaller length is likelier a format's than a limit
	return compares(v, token.GEQ, leastLimit)
}

// compares reports whether v is a constant that compares so with n. A size may
// have been converted to any type, so the constant need not be an integer.
func compares(v ssa.Value, op token.Token, n int64) bool {
	c, fixed := v.(*ssa.Const)
	return fixed && c.Value != nil && (c.Value.Kind() == constant.Int || c.Value.Kind() == constant.Float) &&
		constant.Compare(c.Value, op, constant.MakeInt64(n))
}

// growsOn reports whether a test's given answer leads straight to a new array.
func growsOn(test *ssa.BinOp, answer bool) bool {
	for _, use := range *test.Referrers() {
		if _, ok := use.(*ssa.If); !ok {
			continue
		}
		next := use.Block().Succs[1]
		if answer {
			next = use.Block().Succs[0]
		}
		for _, b := range append([]*ssa.BasicBlock{next}, next.Dominees()...) {
			if (len(next.Preds) == 1 || b == next) && slices.ContainsFunc(b.Instrs, allocates) {
				return true
			}
		}
	}
	return false
}

func allocates(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.MakeSlice:
		return true
	case *ssa.Alloc:
		return ssaview.HiddenArray(instr) == ssaview.Made
	case *ssa.Call:
		name := typeview.QualifiedName(ssaview.Object(&instr.Call))
		return name == "slices.Grow" || name == "bytes.Buffer.Grow"
	}
	return false
}
