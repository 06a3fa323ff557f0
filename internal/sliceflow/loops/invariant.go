package loops

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file says which values are known before a loop starts, and stay so.

// Invariant reports whether v can be had before a loop starts, and is the same
// in each turn as far as the function's own stores and its callees' summaries
// show. For what they do not show, see Steady.
func Invariant(f *sliceflow.Func, v *sliceflow.Value, l *ssaview.Loop) bool {
	// What a callee fetched from some element is one Value, though each call may fetch another.
	for x := v; x != nil; x = x.X {
		if instr, ok := x.SSA.(*ssa.Call); ok && x.Kind == sliceflow.Load && inAnyElement(x.X) {
			if b := f.BlockOf(instr); b == nil || b == l.Header || !b.Dominates(l.Header) {
				return false
			}
		}
	}
	if v.At.Block != l.Header && v.At.Block.Dominates(l.Header) {
		return true
	}
	if v.Kind == sliceflow.Snapshot && (f.Changes(v.X, l) || v.X.IsPartlyStored()) {
		return false
	}
	operands := Operands(f, v)
	return operands != nil && !slices.ContainsFunc(operands, func(x *sliceflow.Value) bool { return !Invariant(f, x, l) })
}

func inAnyElement(v *sliceflow.Value) bool {
	for ; v != nil; v = v.X {
		if v.Kind == sliceflow.ElemAddr && v.Y == nil {
			return true
		}
	}
	return false
}

// Operands returns the values that v is computed from with no effect: by
// arithmetic, by reading memory, or by an accessor. For any other it returns nil.
func Operands(f *sliceflow.Func, v *sliceflow.Value) (operands []*sliceflow.Value) {
	f.Spend(10)
	switch v.Kind {
	case sliceflow.Len, sliceflow.Cap, sliceflow.Member, sliceflow.Arith, sliceflow.FieldAddr, sliceflow.Snapshot, sliceflow.Slice, sliceflow.Convert:
	case sliceflow.Load:
		if inAnyElement(v.X) {
			return nil
		}
	case sliceflow.ElemAddr:
		if v.Y == nil {
			return nil
		}
	case sliceflow.Opaque, sliceflow.Choice:
		return callOperands(f, v)
	default:
		return nil
	}
	return slices.DeleteFunc([]*sliceflow.Value{v.X, v.Y, v.Lo, v.Hi}, func(x *sliceflow.Value) bool { return x == nil })
}

func callOperands(f *sliceflow.Func, v *sliceflow.Value) (operands []*sliceflow.Value) {
	instr, ok := v.SSA.(*ssa.Call)
	if !ok {
		return nil
	}
	if name := ssaview.Builtin(&instr.Call); name == "min" || name == "max" {
		for _, arg := range instr.Call.Args {
			operands = append(operands, f.Value(arg))
		}
	} else if c := f.CallOf(instr); c != nil && (IsPure(c) || Measures(c)) {
		for i := range c.Args {
			operands = append(operands, c.Arg(i))
		}
	}
	return operands
}

// Steady reports whether a loop leaves alone the memory that v is read from,
// also in the ways that summaries omit: numbers, maps, and unknown callees.
func Steady(f *sliceflow.Func, v *sliceflow.Value, l *ssaview.Loop) bool {
	const most = 64
	parts := v.Walk(most, func(x *sliceflow.Value) []*sliceflow.Value { return Operands(f, x) })
	return len(parts) <= most && !slices.ContainsFunc(parts, func(x *sliceflow.Value) bool { return !leavesAlone(f, x, l) })
}

// leavesAlone is Steady for v itself, whatever becomes of its operands.
func leavesAlone(f *sliceflow.Func, v *sliceflow.Value, l *ssaview.Loop) bool {
	switch operands := Operands(f, v); {
	case v.Kind == sliceflow.Len && typeview.IsMap(v.X.Type):
		return !addsKeys(f, l, v.X, nil) && !deletes(f, l, v.X, nil) && !lends(f, l, v.X, nil)
	case v.Kind == sliceflow.Load && v.X.Kind == sliceflow.FieldAddr:
		return !lends(f, l, v.X.Object(), func(c *sliceflow.Call) bool { return maySet(c, v.X.Var, 0) })
	case v.Kind == sliceflow.Load && v.X.Kind == sliceflow.Global:
		return !lends(f, l, nil, func(c *sliceflow.Call) bool { return len(c.Targets) > 0 && maySet(c, v.X.Var, 0) })
	case v.Kind == sliceflow.Opaque && len(operands) > 0 && typeview.HasPointers(operands[0].Type) && l.Contains(v.At.Block):
		stored := slices.ContainsFunc(operands[0].Dependents(), func(p *sliceflow.Value) bool { return f.Changes(p, l) })
		return !stored && !lends(f, l, operands[0], func(c *sliceflow.Call) bool { return !namesPart(c) })
	}
	return true
}

// deletes reports whether a loop may delete from a map any but the given key.
func deletes(f *sliceflow.Func, l *ssaview.Loop, m, key *sliceflow.Value) bool {
	for _, b := range l.Blocks {
		for _, instr := range b.Instrs {
			if call, ok := instr.(*ssa.Call); ok {
				if name := ssaview.Builtin(&call.Call); (name == "delete" && f.Value(call.Call.Args[1]) != key || name == "clear") && f.Value(call.Call.Args[0]) == m {
					return true
				}
			}
		}
	}
	return false
}

// lends reports whether a loop has a call with effects that gets an object,
// and may do harm. A nil object is within reach of any call.
func lends(f *sliceflow.Func, l *ssaview.Loop, object *sliceflow.Value, harms func(*sliceflow.Call) bool) bool {
	f.Spend(len(f.Calls))
	return slices.ContainsFunc(f.Calls, func(c *sliceflow.Call) bool {
		if !l.Contains(c.Op.Block) || IsPure(c) || Measures(c) {
			return false
		}
		gets := object == nil || len(c.Targets) == 1 && c.Targets[0].Parent != nil ||
			slices.ContainsFunc(c.Args, func(arg *sliceflow.Value) bool { return arg != nil && (arg == object || arg.Object() == object) })
		return gets && (harms == nil || harms(c))
	})
}
