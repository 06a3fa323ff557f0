package appendalias

import (
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/heat"
	"github.com/listlint/listlint/internal/sliceflow/locks"
	"github.com/listlint/listlint/internal/sliceflow/witness"
	"github.com/listlint/listlint/internal/typeview"
)

// This file says whether a function is called again, or twice at once.

// runsOnce reports whether f is initialisation or main, or has one call that is in such a function.
func runsOnce(f *sliceflow.Func) bool {
	for range 8 {
		if f.IsInitialiser() || f.Object != nil && f.Object.Name() == "main" {
			return true
		}
		if len(f.Callers) != 1 || f.Exported() || f.Callers[0].Op.Block.Loop != nil {
			return false
		}
		f = f.Callers[0].Op.Func
	}
	return false
}

// overlapping returns a reason to think that two calls of f, with one holder,
// run at once, and whether the code shows that or only allows it.
func overlapping(f *sliceflow.Func, h *witness.Hazard) (sign sliceflow.Step, shown bool) {
	at := func(text string) sliceflow.Step { return sliceflow.Step{Pos: f.Pos, Text: text} }
	switch driven, serves := heat.Driven(f); {
	case takesReadLock(f):
		return at(f.Name() + " takes a read lock, so its calls may overlap"), true
	case serves && slices.ContainsFunc(f.Params, isPerRequest):
		return driven.Steps[0], true
	case f.Parent != nil && f.Parent.IsAPI() && typeview.HasResult(f.Parent.SSA.Signature, func(result types.Type) bool { return types.AssignableTo(f.SSA.Signature, result) }):
		return at("this function is returned to callers that are out of sight, and nothing keeps its calls apart"), false
	case f.IsAPI() && (h.Holder.Root == witness.Global || !h.Holder.Listed && !changesReceiver(f)):
		return at(f.Name() + " is exported and changes nothing else, so callers take it to be safe for concurrent use"), false
	}
	return sliceflow.Step{}, false
}

// takesReadLock reports whether a method takes a read lock on its receiver.
func takesReadLock(f *sliceflow.Func) bool {
	lock := locks.ReadLock(f)
	return lock != nil && lock.Arg(0).Object() == f.Receiver()
}

func isPerRequest(v *sliceflow.Value) bool {
	return typeview.IsNamed(v.Type, "net/http", "Request")
}

// changesReceiver reports whether f stores to its receiver with no lock, which
// rules out concurrent calls.
func changesReceiver(f *sliceflow.Func) bool {
	recv := f.Receiver()
	return recv != nil && slices.ContainsFunc(f.Ops, func(op *sliceflow.Op) bool {
		return op.Kind == sliceflow.OpStore && op.X.Source() == recv && locks.LockAt(f, op.Point) != locks.Exclusively
	})
}
