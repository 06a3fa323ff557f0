package sliceflow

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// This file says who may call a function, and whether two calls may overlap.

// IsAPI reports whether code in other modules can call f by name or through an interface.
func (f *Func) IsAPI() bool {
	return f.Object != nil && f.Object.Exported() && !f.InTest && f.Pkg.Importable()
}

// RunsOnce reports whether f is initialisation or main, or has one call that is in such a function.
func (f *Func) RunsOnce() bool {
	for range 8 {
		if f.isInitialiser() || f.Object != nil && f.Object.Name() == "main" && f.receiver() == nil {
			return true
		}
		if len(f.Callers) != 1 || f.Exported() && f.Parent == nil || f.Callers[0].Op.Block.Loop != nil {
			return false
		}
		f = f.Callers[0].Op.Func
	}
	return false
}

// ReadLock returns a call by which f takes a read lock, or nil.
func (f *Func) ReadLock() *Call {
	for _, c := range f.Calls {
		if c.Callee != nil && len(c.Args) == 1 && lockCalls[c.Callee.Name()] == ForReading {
			return c
		}
	}
	return nil
}

// LockedAt reports whether an exclusive lock is held at a point, by f or by all its callers.
func (f *Func) LockedAt(p Point) bool { return f.lockedAt(p, 0) }

func (f *Func) lockedAt(p Point, depth int) bool {
	if f.LockAt(p) == Exclusively {
		return true
	}
	return depth < 3 && (f.Parent != nil || !f.Exported()) && len(f.Callers) > 0 && !slices.ContainsFunc(f.Callers, func(c *Call) bool {
		return c.Starts() || !c.Op.Func.lockedAt(c.Op.Point, depth+1)
	})
}

// Starts reports whether a call runs in a goroutine of its own.
func (c *Call) Starts() bool {
	if c.Mode != Callback {
		return c.Mode == Started
	}
	callee := c.Instr.Common().StaticCallee()
	return callee != nil && (callee.Name() == "Go" || callee.Name() == "AfterFunc")
}

// Concurrent returns the evidence that two calls of f, with the same holder of
// a slice, may run at once.
func (f *Func) Concurrent(held *Value) (Step, bool) {
	return f.concurrent(held, map[*Func]bool{})
}

func (f *Func) concurrent(held *Value, seen map[*Func]bool) (Step, bool) {
	const mostCallers = 32
	if seen[f] || len(seen) > mostCallers || f.InTest {
		return Step{}, false
	}
	seen[f] = true
	source := held.Source()
	if source.Kind == Shared {
		return Step{source.Pos(), "a context's values are shared by every goroutine that has the context"}, true
	}
	if lock := f.ReadLock(); lock != nil {
		return Step{lock.Pos(), f.Name() + " takes a read lock, so its calls may overlap"}, true
	}
	if driven, ok := f.Driven(); ok && slices.ContainsFunc(f.Params, isPerRequest) && !isPerRequest(source) {
		return driven.Steps[0], true
	}
	for _, c := range f.Callers {
		outer := c.outer(held)
		if outer == nil || c.Op.Func.LockAt(c.Op.Point) == Exclusively && !c.Starts() {
			continue
		}
		if l := c.Op.Block.Loop; c.Starts() && l != nil && !l.Contains(outer.At.Block) {
			return Step{c.Pos(), "this starts a goroutine on each turn of a loop"}, true
		}
		if outer.Owner()&Lasting != 0 {
			if step, ok := c.Op.Func.concurrent(outer, seen); ok {
				return step, true
			}
		}
	}
	switch {
	case f.Parent != nil && source.Kind != Param && f.outlivesParent():
		return Step{f.Pos, "this function outlives the call that makes it, and nothing keeps its calls apart"}, true
	case f.IsAPI() && (source.Kind == Global || source == f.receiver()) && !f.changesReceiver():
		return Step{f.Pos, f.Name() + " is exported and changes nothing else, so callers take it to be safe for concurrent use"}, true
	}
	return Step{}, false
}

// outer returns the caller's value for a slice that the callee holds, or nil.
func (c *Call) outer(held *Value) *Value {
	ref, ok := held.Func.RefOf(held)
	if !ok || c.Mode == Callback && ref.Root == InParam {
		return nil
	}
	return c.Resolve(ref)
}

func isPerRequest(v *Value) bool {
	return IsNamed(v.Type, "net/http", "Request") || IsNamed(v.Type, "net/http", "ResponseWriter")
}

// receiver returns a method's receiver, or nil.
func (f *Func) receiver() *Value {
	if f.SSA.Signature.Recv() == nil {
		return nil
	}
	return f.Params[0]
}

// changesReceiver reports whether f stores to its receiver with no lock, which
// rules out concurrent calls.
func (f *Func) changesReceiver() bool {
	recv := f.receiver()
	return recv != nil && slices.ContainsFunc(f.Ops, func(op *Op) bool {
		return op.Kind == OpStore && op.X.Source() == recv && (op.Call == nil || len(op.Call.Targets) > 0) && f.LockAt(op.Point) != Exclusively
	})
}

// outlivesParent reports whether a function literal is returned or stored for later.
func (f *Func) outlivesParent() bool {
	for _, use := range *f.SSA.Referrers() {
		var closure ssa.Value = f.SSA
		if made, ok := use.(*ssa.MakeClosure); ok {
			closure = made
		}
		if v := f.Parent.Lowered(closure); v != nil {
			for fate := range f.Parent.Follow(v) {
				if fate.Kind >= IsReturned && (fate.Kind != IsKept || fate.Op.Keeper != ByGoroutine) {
					return true
				}
			}
		}
	}
	return false
}
