package sliceflow

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow/formal"
)

// This file translates between a function's values and the Refs and Bounds by
// which its callers know them.

// RefOf returns the name by which a caller knows v, if v was there before the call.
func (f *Func) RefOf(v *Value) (formal.Ref, bool) {
	ref, ok := f.refOf(v, 0)
	return ref, ok && strings.Count(ref.Path, ".") <= LongestPath
}

// RefAt returns the name by which a caller knows what is stored at an address.
func (f *Func) RefAt(addr *Value) (formal.Ref, bool) {
	ref, ok := f.refAt(addr, 0)
	return ref, ok && strings.Count(ref.Path, ".") <= LongestPath
}

func (f *Func) refOf(v *Value, depth int) (formal.Ref, bool) {
	if depth > 2*LongestPath {
		return formal.Ref{}, false
	}
	switch v.Kind {
	case Param:
		return formal.Ref{Root: formal.InParam, Index: int(v.Int)}, true
	case Shared:
		return formal.Ref{Root: formal.InShared}, true
	case Pooled:
		return formal.Ref{Root: formal.InPool}, true
	case Load, Snapshot:
		return f.refAt(v.X, depth+1)
	case Member:
		ref, ok := f.refOf(v.X, depth+1)
		return ref.Then(v.Name), ok
	case Global, Captured, FieldAddr, ElemAddr:
		ref, ok := f.refAt(v, depth+1)
		return ref.Then("&"), ok
	}
	return formal.Ref{}, false
}

func (f *Func) refAt(addr *Value, depth int) (formal.Ref, bool) {
	step := "*"
	switch addr.Kind {
	case Global:
		return formal.Ref{Root: formal.InGlobal, Name: addr.Name}, true
	case Captured:
		return formal.Ref{Root: formal.InCaptured, Index: f.Pkg.capturedIndex(addr.SSA)}, true
	case FieldAddr:
		if addr.Name != formal.KeyField {
			ref, ok := f.refAt(addr.X, depth+1)
			return ref.Then(addr.Name), ok
		}
		step, addr = formal.KeyField, addr.X
	case ElemAddr:
		step, addr = "[]", addr.X
	}
	// Of an object that may be one of several, name the first that has a name:
	// "if p.m == nil { p.m = make(…) }" is still p.m.
	for range LongestPath {
		if addr.Kind == Slice || addr.Kind == Append {
			addr = addr.X
		} else if len(addr.Args) > 0 && addr.Kind != Closure {
			addr = addr.Args[max(0, slices.IndexFunc(addr.Args, func(v *Value) bool { return v.Kind == Load || v.Kind == Param }))]
		}
	}
	ref, ok := f.refOf(addr, depth+1)
	return ref.Then(step), ok
}

// BoundOf returns an amount in terms of the function's parameters.
func (f *Func) BoundOf(a Amount) formal.Bound {
	b := formal.Bound{State: formal.Exact, Const: a.Const}
	for _, t := range a.Terms {
		of := t.Atom
		if of.Kind == Len {
			of = of.X
		}
		ref, ok := f.RefOf(of)
		if !ok || ref.Root != formal.InParam || of == t.Atom && ref.Path != "" || strings.Contains(ref.Path, "[") {
			return formal.Bound{State: formal.Inexact}
		}
		b.Terms = append(b.Terms, formal.BoundTerm{Coef: t.Coef, Of: ref, Len: of != t.Atom})
	}
	return b
}

// A cursor is a place in memory, or a value, on the way along a Ref.
type cursor struct{ addr, value *Value }

// Resolve returns the caller's value, just before the call, for a Ref of the
// callee's. It returns nil if the caller has none.
func (c *Call) Resolve(ref formal.Ref) *Value { return c.read(c.walk(c.root(ref), ref.Path)) }

// address returns the caller's address for a Ref of the callee's, or nil.
func (c *Call) address(ref formal.Ref) *Value { return c.walk(c.root(ref), ref.Path).addr }

func (c *Call) root(ref formal.Ref) cursor {
	f := c.Op.Func
	switch ref.Root {
	case formal.InParam:
		return cursor{value: c.Arg(ref.Index)}
	case formal.InGlobal:
		return cursor{addr: f.global(ref.Name, f.Pkg.globals[ref.Name])}
	case formal.InCaptured:
		return cursor{addr: f.variable(f.Pkg.captured[ref.Index])}
	case formal.InShared, formal.InPool:
		if c.fetched == nil {
			c.fetched = f.new(Shared, nil, c.Op.Point)
			c.fetched.Call = c
			if ref.Root == formal.InPool {
				c.fetched.Kind = Pooled
			}
		}
		return cursor{value: c.fetched}
	}
	return cursor{}
}

func (c *Call) read(at cursor) *Value {
	if at.addr != nil {
		return c.Op.Func.Load(at.addr, c.Op.Point)
	}
	return at.value
}

func (c *Call) walk(at cursor, path string) cursor {
	f := c.Op.Func
	for path != "" && at != (cursor{}) {
		step := path[1:]
		if path = ""; strings.Contains(step, ".") {
			i := strings.IndexByte(step, '.')
			step, path = step[:i], step[i:]
		}
		switch {
		case step == "&":
			at = cursor{value: at.addr}
		case step == "*" || step == "[]" || step == formal.KeyField:
			v := c.read(at)
			switch {
			case v.Kind == Zero || v.Kind == Const:
				return cursor{}
			case step == "[]":
				v = f.Elem(v, nil)
			case step == formal.KeyField:
				v = f.Field(v, formal.KeyField, nil)
			}
			at = cursor{addr: v}
		case at.addr != nil:
			at = cursor{addr: f.Field(at.addr, step, nil)}
		default:
			at = cursor{value: f.Member(at.value, step)}
		}
	}
	return at
}

// Integer returns the caller's value for a Bound of the callee's, or nil if it is absent.
func (c *Call) Integer(b formal.Bound) *Value {
	f := c.Op.Func
	if b.State == formal.Absent {
		return nil
	}
	sum := f.Constant(b.Const)
	for _, t := range b.Terms {
		v := c.Resolve(t.Of)
		if v == nil {
			b.State = formal.Inexact
			break
		}
		if t.Len {
			v = f.Measure(Len, v)
		}
		if t.Coef != 1 {
			v = f.Arith(token.MUL, v, f.Constant(t.Coef), intType)
		}
		if sum.Kind != Const || sum.Int != 0 {
			v = f.Arith(token.ADD, v, sum, intType)
		}
		sum = v
	}
	if b.State == formal.Inexact {
		sum = f.new(Opaque, intType, c.Op.Point)
		sum.Call = c
	}
	return sum
}

// ResultAt returns the caller's value for a Ref into the callee's results, or nil.
func (c *Call) ResultAt(ref formal.Ref) *Value {
	call, ok := c.Instr.(*ssa.Call)
	if !ok || c.Mode != Direct {
		return nil
	}
	var result ssa.Value = call
	if _, several := call.Type().(*types.Tuple); several {
		i := slices.IndexFunc(*call.Referrers(), func(use ssa.Instruction) bool {
			e, ok := use.(*ssa.Extract)
			return ok && e.Index == ref.Index
		})
		if i < 0 {
			return nil
		}
		result = (*call.Referrers())[i].(*ssa.Extract)
	}
	f := c.Op.Func
	at := c.walk(cursor{value: f.Value(result)}, ref.Path)
	if at.addr != nil {
		return f.Load(at.addr, Point{c.Op.Block, c.Op.Seq | (1<<instrShift - 1)})
	}
	return at.value
}
