package witness

import (
	"slices"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/locks"
	"github.com/listlint/listlint/internal/sliceflow/place"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file picks the code that is worth running, from what the core knows of
// it. It asks only whether an array has a second view, never where the two lie.

// The bounds on the work for one function, and for one write.
const (
	mostProposals = 24
	mostLooks     = 40_000 // blocks, since a look at a write may visit each of them
	nearestViews  = 24
)

// A proposal is a block with a write that may hit another view, or with a view that may be hit.
type proposal struct {
	goal *ssaview.Block
	// via is where that other view is kept or used, if the core can tell.
	via *ssaview.Block
	// spelled says that the code spells out two appends to one base, or keeps what a library lends;
	// promising, that a run has written over something.
	spelled, promising bool
	// runs counts those so far, and arrivals those of them that have come to the write.
	runs, arrivals int
}

func proposals(fn *sliceflow.Func) (all []*proposal) {
	isNew := func(b *ssaview.Block) bool {
		return len(all) < mostProposals && !slices.ContainsFunc(all, func(p *proposal) bool { return p.goal == b })
	}
	looks := 0
	for _, op := range fn.Ops {
		if op.Kind <= sliceflow.OpFill {
			looks += len(fn.Blocks)
		}
		if looks > mostLooks {
			break
		}
		if isNew(op.Block) {
			if other := suspect(op); other != nil {
				all = append(all, &proposal{goal: op.Block, via: other.Block, spelled: op.Kind == sliceflow.OpFill && op.Call != nil && op.Call.Summary.Documented && (other.Kind == sliceflow.OpStore || other.Kind == sliceflow.OpKeep)})
			}
		}
		if last := len(all) - 1; last >= 0 && all[last].goal == op.Block && op.Kind == sliceflow.OpAppend && op.Call == nil && isFork(op) {
			all[last].spelled = true
		}
	}
	for _, held := range fn.Loads() {
		if b := escapeOf(held); b != nil && isNew(b) {
			all = append(all, &proposal{goal: b, via: b})
		}
	}
	return all
}

// suspect returns the operation that may suffer by another, or that other itself if it may harm a caller; else nil.
func suspect(op *sliceflow.Op) *sliceflow.Op {
	alone := false
	switch op.Kind {
	case sliceflow.OpAppend:
		if !op.MayWrite() && !op.Shifted && (op.Call == nil || !op.X.IsCut()) {
			return nil
		}
		if alone = isFork(op) || isUnowned(op); !alone && isCut(op) {
			return victimOf(op)
		}
	case sliceflow.OpEdit:
		if op.Call == nil && op.Outcomes() == nil {
			return nil
		}
		if alone = isUnowned(op); !alone {
			return victimOf(op)
		}
	case sliceflow.OpFill:
		if isRefill(op) {
			if other := victimOf(op); other != nil {
				return other
			}
			alone = op.Call != nil && op.Call.Summary.Documented && op.InField && op.Block.Loop != nil
		}
	case sliceflow.OpSet:
		if isRefill(op) && op.Call == nil {
			keep := keptElsewhere(op.X.Whole(), op.Block.Loop.Outermost())
			if keep != nil && (keep.X == nil || keep.X.IsEntry() || keep.X.Object().At.Block.Loop != nil) && op.Func.Reaches(keep.Point, op.Point, op.X.Whole().At) {
				return keep
			}
		}
	case sliceflow.OpKeep:
		alone = op.Keeper == sliceflow.ByPool && op.Y.Source().Kind == sliceflow.Pooled && outlivesPut(op)
	case sliceflow.OpCall:
		// What a callee does to its caller's slices is judged in the caller. A function
		// literal may be what keeps the views of the callee that runs it.
		c := op.Call
		alone = len(c.Targets) == 1 && sliceflow.StateOf[plan](&c.Targets[0].Memo).open != nil ||
			c.Mode == sliceflow.Callback && slices.ContainsFunc(c.Targets[0].Params, func(p *sliceflow.Value) bool { return typeview.IsSlice(p.Type) && p.IsStored() })
	}
	if alone {
		return op
	}
	return nil
}

// isOpen reports whether a hazard is in memory that the function's callers give it.
func isOpen(h Hazard) bool {
	given := h.Holder.Root == Param && !h.Holder.Direct || h.Holder.Root == Captured || h.Holder.Root == Receiver && h.Use == Returned
	return (h.Kind == Extends || h.Kind == Edits) && h.Doubt < Possible && given
}

// isFork reports whether the cells that an append writes may be appended to twice.
func isFork(w *sliceflow.Op) bool {
	f, x := w.Func, w.X
	if w.Managed && isCalleesOwn(w, x) && x.Kind == sliceflow.Load && len(x.Derived) == 1 {
		return false
	}
	if f.Reaches(w.Point, w.Point, x.At) || isRevisited(w) || x.Kind == sliceflow.Param && f.Recursive && isPassedOn(w) {
		return true
	}
	// A view that is not cut short ends where its operand does.
	sameEnd := func(v *sliceflow.Value) []*sliceflow.Value {
		next := v.DerivedIf(func(d *sliceflow.Value) bool {
			return d.Kind == sliceflow.Slice && !d.IsCut() || d.Kind == sliceflow.Choice
		})
		if v.Kind == sliceflow.Slice && !v.IsCut() {
			return append(next, v.X)
		}
		if v.IsCarried() {
			return next
		}
		return append(next, v.Args...)
	}
	return slices.ContainsFunc(x.Walk(8, sameEnd), func(base *sliceflow.Value) bool {
		return slices.ContainsFunc(sliceflow.Nearest(base.Ops, 16, func(o *sliceflow.Op) bool { return w.Before(o.Point) }), func(o *sliceflow.Op) bool {
			other := o != w && o.Kind == sliceflow.OpAppend && o.X == base && (o.Call == nil || o.Call != w.Call)
			return other && f.Reaches(o.Point, w.Point, base.At) && (base == x || !x.IsMadeFrom(o.Result))
		})
	})
}

// isRevisited reports whether an append's base is an element that an outer loop comes to again, and that stays as it is.
func isRevisited(w *sliceflow.Op) bool {
	l := w.Block.Loop
	return l != nil && l.Parent != nil && w.X.Kind == sliceflow.Load && w.X.X.IsEntry() && !w.Func.Releases(w.X, w.Point)
}

// isPassedOn reports whether an append's result goes to a call, and does not come back as a result.
func isPassedOn(w *sliceflow.Op) bool {
	return !w.Func.Summary.Returns(int(w.X.Int)) && slices.ContainsFunc(w.Result.Successors(false), func(v *sliceflow.Value) bool {
		return slices.ContainsFunc(v.Ops, func(op *sliceflow.Op) bool { return op.Kind == sliceflow.OpCall })
	})
}

// isCut reports whether an append is the first to a view that may end before its array's data does.
func isCut(w *sliceflow.Op) bool {
	return slices.ContainsFunc(w.X.Walk(nearestViews, func(v *sliceflow.Value) []*sliceflow.Value {
		if v.Kind == sliceflow.Slice || v.Kind == sliceflow.Append && v.Y.Length().AtMost(0) {
			return []*sliceflow.Value{v.X}
		}
		options := v.Func.Options(v)
		return options[:min(len(options), nearestViews)]
	}), (*sliceflow.Value).IsCut)
}

// isCalleesOwn reports whether a callee writes to a slice of an object that it is given.
func isCalleesOwn(w *sliceflow.Op, slice *sliceflow.Value) bool {
	return w.InField && slices.ContainsFunc(w.Call.Args, func(arg *sliceflow.Value) bool { return arg != nil && arg.Source() == slice.Source() })
}

// isUnowned reports whether a write is to an array that someone else goes on holding.
func isUnowned(w *sliceflow.Op) bool {
	f := w.Func
	return w.X.Kind != sliceflow.Append && slices.ContainsFunc(w.X.Bases(), func(b sliceflow.Base) bool {
		switch root := b.Root; {
		case root.Kind == sliceflow.Param:
			variadic := f.SSA.Signature.Variadic() && root == f.Params[len(f.Params)-1]
			return f.IsAPI() && (variadic || typeview.IsBytes(root.Type) && !f.Summary.Returns(int(root.Int)) || root == f.Receiver() && w.Rearranges())
		case !root.IsHeld() || f.InTest:
			return false
		case b.Emptied && !w.Rearranges():
			return (w.Call == nil || root.IsAddress()) && locks.ReadLock(f) != nil
		default:
			yields := w.Result != nil && w.Call != nil && !w.Managed && w.Call.Yields(w.Result) && w.Result.Home() == nil
			return !f.Releases(root, w.Point) && (!isCalleesOwn(w, root) || yields || root.Kind == sliceflow.Member)
		}
	})
}

// isRefill reports whether a write may come to the same array again.
func isRefill(w *sliceflow.Op) bool {
	l, whole := w.Block.Loop, w.X.Whole()
	return !w.Moves && (l != nil && (!l.Contains(whole.At.Block) || whole.IsCarried() || l.Parent != nil) || w.InField && w.Kind == sliceflow.OpFill)
}

// victimOf returns an operation that keeps a view of a write's array elsewhere,
// or else one that uses a view which is in hand across the write; or nil.
func victimOf(w *sliceflow.Op) (user *sliceflow.Op) {
	f, line := w.Func, w.X.Predecessors()
	views := w.X.Walk(nearestViews, func(v *sliceflow.Value) []*sliceflow.Value {
		next := sliceflow.Nearest(v.Derived, nearestViews, func(d *sliceflow.Value) bool { return w.Before(d.At) })
		if v.Kind == sliceflow.Slice || v.Kind == sliceflow.Append {
			return append(slices.Clip(next), v.X)
		}
		if slices.Contains(line, v) {
			return slices.Concat(next, v.Args[:min(len(v.Args), nearestViews)])
		}
		return next
	})
	for _, v := range views[:min(len(views), 2*nearestViews)] {
		if v.Kind == sliceflow.Zero || v.Kind == sliceflow.Snapshot {
			continue
		}
		// A buffer is meant to show what is read into it.
		meant := w.Kind == sliceflow.OpFill && slices.Contains(line, v)
		born := v.At
		if v.Kind == sliceflow.Slice && w.Kind != sliceflow.OpFill && v.Call == nil && (v.Hi == nil || v.Hi.Kind == sliceflow.Const) && !v.Length().Is(0) && !slices.Contains(line, v) {
			born = v.X.At // what is cut later shows what its operand has lost
		}
		for _, op := range sliceflow.Nearest(v.Ops, nearestViews, func(o *sliceflow.Op) bool { return w.Before(o.Point) }) {
			if isKeep(op, v) && !isReplaced(op, w) {
				return op
			}
			uses := op.Kind == sliceflow.OpRead || op.Kind == sliceflow.OpCall || op.Kind == sliceflow.OpReturn || op.Y == v
			if user == nil && uses && !meant && op != w && (w.Call == nil || op.Call != w.Call) && f.Reaches(w.Point, op.Point, born) {
				user = op
			}
		}
	}
	return user
}

// isKeep reports whether an operation stores a view that the function has in hand, or gives it away.
func isKeep(op *sliceflow.Op, v *sliceflow.Value) bool {
	if op.Y != v || op.Call != nil && v.Call == op.Call && !v.IsInResult() && !slices.ContainsFunc(v.Args, func(option *sliceflow.Value) bool { return slices.Contains(op.Call.Args, option) }) {
		return false
	}
	return op.Kind == sliceflow.OpKeep && op.Keeper != sliceflow.ByPool || op.Kind == sliceflow.OpStore && op.X.Object().Origin != sliceflow.Arguments || op.Kind == sliceflow.OpStore && !op.X.IsVariable()
}

// isReplaced reports whether what a store keeps makes way for the outcome of a write.
func isReplaced(store, w *sliceflow.Op) bool {
	return store.Kind == sliceflow.OpStore && store.X.IsSingle() && !store.X.IsEntry() && (w.X.ComesFrom(store.X) || w.X.IsMadeFrom(store.Y) && store.X.At.Block.Loop == nil) &&
		slices.ContainsFunc(store.X.Stores(), func(op *sliceflow.Op) bool {
			return op.Y.IsMadeFrom(w.X.Whole()) && !op.Y.IsHeld() && op.Y != w.X.Whole()
		})
}

// keptElsewhere returns an operation, in a loop if one is given, that keeps a view of a slice.
func keptElsewhere(slice *sliceflow.Value, in *ssaview.Loop) *sliceflow.Op {
	for _, v := range slice.Walk(nearestViews, func(v *sliceflow.Value) []*sliceflow.Value { return v.Derived[:min(len(v.Derived), nearestViews)] }) {
		for _, op := range v.Ops[:min(len(v.Ops), 2*nearestViews)] {
			if isKeep(op, v) && (op.X == nil || !op.X.IsVariable() && !slice.ComesFrom(op.X)) && (in == nil || in.Contains(op.Block)) {
				return op
			}
		}
	}
	return nil
}

// outlivesPut reports whether a slice from a pool leaves the function, or is used after a Put.
func outlivesPut(put *sliceflow.Op) bool {
	isPooled := func(v *sliceflow.Value) bool {
		return v != nil && typeview.IsSlice(v.Type) && v.Owner()&sliceflow.Pool != 0
	}
	return slices.ContainsFunc(put.Func.Ops, func(op *sliceflow.Op) bool {
		put.Func.Spend(1)
		later := put.Before(op.Point) && op.Call != put.Call
		switch {
		case op.Kind == sliceflow.OpCall:
			return later && slices.ContainsFunc(op.Call.Args, isPooled)
		case isPooled(op.Y) && op.Y != put.Y && (op.X == nil || op.X.Owner()&sliceflow.Pool == 0):
			return later || isKeep(op, op.Y)
		}
		return later && op.Kind == sliceflow.OpRead && isPooled(op.X) || slices.ContainsFunc(op.Results, isPooled)
	})
}

// escapeOf returns the block in which a field's slice may go elsewhere, if some write can then hit it.
func escapeOf(held *sliceflow.Value) *ssaview.Block {
	f := held.Func
	if f.InTest || held.Owner()&sliceflow.Lasting == 0 {
		return nil
	}
	p := place.Of(f.Pkg, held.Var)
	if rewinds := held.Kind == sliceflow.Load && slices.ContainsFunc(held.X.Stores(), func(op *sliceflow.Op) bool { return op.Y.IsCut() }); p.Edit == nil && p.Rewind == nil && !rewinds {
		if p.Extend != nil && p.Extend.Func.IsAPI() && f.IsAPI() && slices.Contains(f.Shares(), held) {
			return f.Returns[len(f.Returns)-1].Block
		}
		return nil
	}
	if keep := keptElsewhere(held, nil); keep != nil && keep.Call == nil {
		return keep.Block
	}
	if slices.ContainsFunc(f.Calls, locks.Locks) {
		for _, v := range held.Successors(false) {
			for _, op := range v.Ops {
				if op.Kind == sliceflow.OpReturn || op.Kind != sliceflow.OpStore && locks.LockAt(f, op.Point) == locks.Unlocked {
					return op.Block
				}
			}
		}
	}
	return nil
}
