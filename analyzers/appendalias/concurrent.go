package appendalias

import (
	"slices"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/heat"
	"github.com/listlint/listlint/internal/sliceflow/lifetime"
	"github.com/listlint/listlint/internal/sliceflow/locks"
)

// This file says whether two calls of a function may overlap.

// runsOnce reports whether f is initialisation or main, or has one call that is in such a function.
func runsOnce(f *sliceflow.Func) bool {
	for range 8 {
		if f.IsInitialiser() || f.Object != nil && f.Object.Name() == "main" && f.Receiver() == nil {
			return true
		}
		if len(f.Callers) != 1 || f.Exported() && f.Parent == nil || f.Callers[0].Op.Block.Loop != nil {
			return false
		}
		f = f.Callers[0].Op.Func
	}
	return false
}

// concurrent returns the evidence that two calls of f, with the same holder of
// a slice, may run at once.
func concurrent(f *sliceflow.Func, held *sliceflow.Value) (sliceflow.Step, bool) {
	return overlappingCalls(f, held, map[*sliceflow.Func]bool{})
}

func overlappingCalls(f *sliceflow.Func, held *sliceflow.Value, seen map[*sliceflow.Func]bool) (sliceflow.Step, bool) {
	const mostCallers = 32
	if seen[f] || len(seen) > mostCallers || f.InTest {
		return sliceflow.Step{}, false
	}
	seen[f] = true
	source := held.Source()
	if source.Kind == sliceflow.Shared {
		return sliceflow.Step{Pos: source.Pos(), Text: "a context's values are shared by every goroutine that has the context"}, true
	}
	if lock := locks.ReadLock(f); lock != nil {
		return sliceflow.Step{Pos: lock.Pos(), Text: f.Name() + " takes a read lock, so its calls may overlap"}, true
	}
	if driven, ok := heat.Driven(f); ok && slices.ContainsFunc(f.Params, isPerRequest) && !isPerRequest(source) {
		return driven.Steps[0], true
	}
	for _, c := range f.Callers {
		outer := outer(c, held)
		if outer == nil || locks.LockAt(c.Op.Func, c.Op.Point) == locks.Exclusively && !c.Starts() {
			continue
		}
		if l := c.Op.Block.Loop; c.Starts() && l != nil && !l.Contains(outer.At.Block) {
			return sliceflow.Step{Pos: c.Pos(), Text: "this starts a goroutine on each turn of a loop"}, true
		}
		if outer.Owner()&sliceflow.Lasting != 0 {
			if step, ok := overlappingCalls(c.Op.Func, outer, seen); ok {
				return step, true
			}
		}
	}
	switch {
	case f.Parent != nil && source.Kind != sliceflow.Param && lifetime.OutlivesParent(f):
		return sliceflow.Step{Pos: f.Pos, Text: "this function outlives the call that makes it, and nothing keeps its calls apart"}, true
	case f.IsAPI() && (source.Kind == sliceflow.Global || source == f.Receiver()) && !changesReceiver(f):
		return sliceflow.Step{Pos: f.Pos, Text: f.Name() + " is exported and changes nothing else, so callers take it to be safe for concurrent use"}, true
	}
	return sliceflow.Step{}, false
}

// outer returns the caller's value for a slice that the callee holds, or nil.
func outer(c *sliceflow.Call, held *sliceflow.Value) *sliceflow.Value {
	ref, ok := held.Func.RefOf(held)
	if !ok || c.Mode == sliceflow.Callback && ref.Root == sliceflow.InParam {
		return nil
	}
	return c.Resolve(ref)
}

func isPerRequest(v *sliceflow.Value) bool {
	return sliceflow.IsNamed(v.Type, "net/http", "Request") || sliceflow.IsNamed(v.Type, "net/http", "ResponseWriter")
}

// changesReceiver reports whether f stores to its receiver with no lock, which
// rules out concurrent calls.
func changesReceiver(f *sliceflow.Func) bool {
	recv := f.Receiver()
	return recv != nil && slices.ContainsFunc(f.Ops, func(op *sliceflow.Op) bool {
		return op.Kind == sliceflow.OpStore && op.X.Source() == recv && (op.Call == nil || len(op.Call.Targets) > 0) && locks.LockAt(f, op.Point) != locks.Exclusively
	})
}
