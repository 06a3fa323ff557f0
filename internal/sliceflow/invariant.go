package sliceflow

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/ssaview"
)

// This file says which values are known before a loop starts, and stay so.

// Invariant reports whether v can be had before a loop starts, and is the same
// in each turn as far as the function's own stores and its callees' summaries
// show. For what they do not show, see Steady.
func (f *Func) Invariant(v *Value, l *ssaview.Loop) bool {
	// What a callee fetched from some element is one Value, though each call may fetch another.
	for x := v; x != nil; x = x.X {
		if instr, ok := x.SSA.(*ssa.Call); ok && x.Kind == Load && x.X.inAnyElement() {
			if b := f.BlockOf(instr); b == nil || b == l.Header || !b.Dominates(l.Header) {
				return false
			}
		}
	}
	if v.At.Block != l.Header && v.At.Block.Dominates(l.Header) {
		return true
	}
	if v.Kind == Snapshot && (f.changes(v.X, l) || v.X.partial) {
		return false
	}
	operands := f.Operands(v)
	return operands != nil && !slices.ContainsFunc(operands, func(x *Value) bool { return !f.Invariant(x, l) })
}

func (v *Value) inAnyElement() bool {
	for ; v != nil; v = v.X {
		if v.Kind == ElemAddr && v.Y == nil {
			return true
		}
	}
	return false
}

// Operands returns the values that v is computed from with no effect: by
// arithmetic, by reading memory, or by an accessor. For any other it returns nil.
func (f *Func) Operands(v *Value) (operands []*Value) {
	switch v.Kind {
	case Len, Cap, Member, Arith, FieldAddr, Snapshot, Slice, Convert:
	case Load:
		if v.X.inAnyElement() {
			return nil
		}
	case ElemAddr:
		if v.Y == nil {
			return nil
		}
	case Opaque, Choice:
		return f.callOperands(v)
	default:
		return nil
	}
	return slices.DeleteFunc([]*Value{v.X, v.Y, v.Lo, v.Hi}, func(x *Value) bool { return x == nil })
}

func (f *Func) callOperands(v *Value) (operands []*Value) {
	instr, ok := v.SSA.(*ssa.Call)
	if !ok {
		return nil
	}
	if name := ssaview.Builtin(&instr.Call); name == "min" || name == "max" {
		for _, arg := range instr.Call.Args {
			operands = append(operands, f.Value(arg))
		}
	} else if c := f.CallOf(instr); c != nil && (c.IsPure() || c.Measures()) {
		for i := range c.Args {
			operands = append(operands, c.Arg(i))
		}
	}
	return operands
}

// IsPure reports whether a call is shown to change nothing.
func (c *Call) IsPure() bool {
	return c.Summary != nil && c.Summary.Pure || c.inspects()
}

// inspects reports whether a call is one of reflection's questions, whose bodies show nothing.
func (c *Call) inspects() bool {
	return c.Callee != nil && c.Callee.Pkg() != nil && c.Callee.Pkg().Path() == "reflect" &&
		(c.namesSize() || c.namesPart() || c.Callee.Name() == "Type")
}

// Measures reports whether a call asks a collection for its size: it is pure,
// or an interface's method that convention has so.
func (c *Call) Measures() bool {
	return c.namesSize() && (c.IsPure() || c.Instr.Common().IsInvoke())
}

func (c *Call) namesSize() bool {
	if c.Callee == nil || c.Callee.Signature().Recv() == nil || len(c.Args) != 1 {
		return false
	}
	results, name := c.Callee.Signature().Results(), c.Callee.Name()
	return results.Len() == 1 && isInteger(results.At(0).Type()) && hasWord(name, "Len", "Length", "Size", "Count", "Num")
}

// namesPart reports whether a method is, by convention, one that only looks into a collection.
func (c *Call) namesPart() bool {
	return c.Callee != nil && c.Callee.Signature().Results().Len() > 0 &&
		hasWord(c.Callee.Name(), "At", "Get", "Index", "Field", "Method", "Elem", "Key", "Value", "Item", "Less", "In", "Out", "String")
}

// hasWord reports whether a name starts or ends with one of the words.
func hasWord(name string, words ...string) bool {
	name = strings.ToUpper(name[:1]) + name[1:]
	return slices.ContainsFunc(words, func(word string) bool {
		rest, ok := strings.CutPrefix(name, word)
		return ok && (rest == "" || rest[0] < 'a') || strings.HasSuffix(name, word)
	})
}

// Steady reports whether a loop leaves alone the memory that v is read from,
// also in the ways that summaries omit: numbers, maps, and unknown callees.
func (f *Func) Steady(v *Value, l *ssaview.Loop) bool {
	operands := f.Operands(v)
	if slices.ContainsFunc(operands, func(x *Value) bool { return !f.Steady(x, l) }) {
		return false
	}
	switch {
	case v.Kind == Len && IsMap(v.X.Type):
		return !f.addsKeys(l, v.X, nil) && !f.deletes(l, v.X) && !f.lends(l, v.X, nil)
	case v.Kind == Load && v.X.Kind == FieldAddr:
		return !f.lends(l, v.X.Object(), func(c *Call) bool { return c.maySet(v.X.Var, 0) })
	case v.Kind == Load && v.X.Kind == Global:
		return !f.lends(l, nil, func(c *Call) bool { return len(c.Targets) > 0 && c.maySet(v.X.Var, 0) })
	case v.Kind == Opaque && len(operands) > 0 && HasPointers(operands[0].Type) && l.Contains(v.At.Block):
		stored := slices.ContainsFunc(operands[0].parts, func(p *Value) bool { return f.changes(p, l) })
		return !stored && !f.lends(l, operands[0], func(c *Call) bool { return !c.namesPart() })
	}
	return true
}

// IsMap reports whether values of type t are maps.
func IsMap(t types.Type) bool {
	_, ok := Core(t).(*types.Map)
	return ok
}

func (f *Func) deletes(l *ssaview.Loop, m *Value) bool {
	for _, b := range l.Blocks {
		for _, instr := range b.Instrs {
			if call, ok := instr.(*ssa.Call); ok {
				if name := ssaview.Builtin(&call.Call); (name == "delete" || name == "clear") && f.Value(call.Call.Args[0]) == m {
					return true
				}
			}
		}
	}
	return false
}

// lends reports whether a loop has a call with effects that gets an object,
// and may do harm. A nil object is within reach of any call.
func (f *Func) lends(l *ssaview.Loop, object *Value, harms func(*Call) bool) bool {
	return slices.ContainsFunc(f.Calls, func(c *Call) bool {
		if !l.Contains(c.Op.Block) || c.IsPure() || c.Measures() {
			return false
		}
		gets := object == nil || len(c.Targets) == 1 && c.Targets[0].Parent != nil ||
			slices.ContainsFunc(c.Args, func(arg *Value) bool { return arg != nil && (arg == object || arg.Object() == object) })
		return gets && (harms == nil || harms(c))
	})
}

// maySet reports whether a callee may store to a field or package variable.
func (c *Call) maySet(v *types.Var, depth int) bool {
	const deepestCall = 2
	if v == nil || c.IsPure() {
		return v == nil
	}
	if len(c.Targets) == 0 {
		return depth == 0 && (c.Callee == nil || c.Callee.Pkg() == v.Pkg())
	}
	return slices.ContainsFunc(c.Targets, func(target *Func) bool {
		return slices.ContainsFunc(target.Ops, func(op *Op) bool {
			return op.Kind == OpStore && op.X.Var == v && !op.X.isLocal() || op.Kind == OpCall && depth < deepestCall && op.Call.maySet(v, depth+1)
		})
	})
}

// Locks reports whether a call takes or releases a mutex.
func (c *Call) Locks() bool {
	return c.Callee != nil && len(c.Args) == 1 && lockCalls[c.Callee.Name()] != unreached
}

// Shows reports whether the conditions under which a block runs show that an
// amount is at least n. Only lengths are taken to be no less than zero.
func (f *Func) Shows(a Amount, n int64, b *ssaview.Block) bool {
	holds := func(a Amount) bool {
		return a.AtLeast(n) && !slices.ContainsFunc(a.Terms, func(t Term) bool { return t.Atom.Kind != Len })
	}
	if holds(a) {
		return true
	}
	for g := range f.Guards(b) {
		// The guard says that gap is above zero.
		gap, ok := g.gap()
		if g.Cond.Token == token.EQL {
			gap = gap.Times(-1)
			ok = ok && g.Cond.X.Kind == Len && g.Cond.Y.Amount().Is(0)
		}
		if ok && holds(a.Minus(gap).Plus(Number(1))) {
			return true
		}
	}
	return false
}
