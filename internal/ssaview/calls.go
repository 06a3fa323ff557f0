package ssaview

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Object returns the declared function or interface method that a call names,
// without type arguments, or nil for a call of a function value.
func Object(call *ssa.CallCommon) *types.Func {
	if call.IsInvoke() {
		return call.Method.Origin()
	}
	if fn, ok := call.Value.(*ssa.Function); ok {
		if obj, ok := fn.Object().(*types.Func); ok {
			return obj.Origin()
		}
	}
	return nil
}

// Builtin returns the name of the built-in function that is called, or "".
func Builtin(call *ssa.CallCommon) string {
	if b, ok := call.Value.(*ssa.Builtin); ok {
		return b.Name()
	}
	return ""
}

// Captures knows which variable of an enclosing function each free variable is.
type Captures map[*ssa.FreeVar]ssa.Value

// Add records the captures of the closures in fn, at any depth.
func (c Captures) Add(fn *ssa.Function) {
	if len(fn.AnonFuncs) == 0 {
		return
	}
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			if closure, ok := instr.(*ssa.MakeClosure); ok && closure.Fn.(*ssa.Function).Parent() == fn {
				for i, free := range closure.Fn.(*ssa.Function).FreeVars {
					c[free] = c.Variable(closure.Bindings[i])
				}
			}
		}
	}
	for _, inner := range fn.AnonFuncs {
		c.Add(inner)
	}
}

// Variable returns the address that v stands for if it is a free variable, else v.
func (c Captures) Variable(v ssa.Value) ssa.Value {
	if free, ok := v.(*ssa.FreeVar); ok && c[free] != nil {
		return c[free]
	}
	return v
}

// Function returns the function that v always is: a literal, a declared
// function, or a variable that is assigned one of those once. That is how a
// closure calls itself.
func (c Captures) Function(v ssa.Value) *ssa.Function {
	load, ok := v.(*ssa.UnOp)
	if !ok || load.Op != token.MUL {
		return literal(v)
	}
	variable, ok := c.Variable(load.X).(*ssa.Alloc)
	if !ok {
		return nil
	}
	var only *ssa.Function
	for _, use := range *variable.Referrers() {
		if store, ok := use.(*ssa.Store); ok && store.Addr == variable {
			if only != nil {
				return nil
			}
			if only = literal(store.Val); only == nil {
				return nil
			}
		}
	}
	return only
}

func literal(v ssa.Value) *ssa.Function {
	switch v := v.(type) {
	case *ssa.ChangeType:
		return literal(v.X)
	case *ssa.MakeClosure:
		return v.Fn.(*ssa.Function)
	case *ssa.Function:
		return v
	}
	return nil
}

// Author returns the function that the user wrote v in: the body of a
// range-over-func loop belongs to the function around it.
func Author(v ssa.Value) *ssa.Function {
	fn := v.Parent()
	for fn != nil && IsRangeBody(fn) {
		fn = fn.Parent()
	}
	return fn
}

// Closures returns the function literals written directly in fn.
func Closures(fn *ssa.Function) []*ssa.Function {
	if !slices.ContainsFunc(fn.AnonFuncs, IsRangeBody) {
		return fn.AnonFuncs
	}
	var all []*ssa.Function
	for _, inner := range fn.AnonFuncs {
		if IsRangeBody(inner) {
			all = append(all, Closures(inner)...)
		} else {
			all = append(all, inner)
		}
	}
	return all
}

// An ArrayUse says why SSA allocates an array that the source does not declare.
type ArrayUse int

// The hidden arrays.
const (
	Declared  ArrayUse = iota // not hidden
	Literal                   // []T{…}
	Arguments                 // the variadic arguments of a call
	Made                      // make with a constant capacity
)

// HiddenArray classifies an allocation.
func HiddenArray(alloc *ssa.Alloc) ArrayUse {
	// A variable's comment is its name, so the type has to agree.
	if ptr, ok := alloc.Type().(*types.Pointer); ok {
		if _, ok := ptr.Elem().(*types.Array); ok {
			switch alloc.Comment {
			case "slicelit":
				return Literal
			case "varargs":
				return Arguments
			case "makeslice":
				return Made
			}
		}
	}
	return Declared
}
