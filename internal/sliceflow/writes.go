package sliceflow

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/typeview"
)

// This file answers questions about what a write does.

// Rearranges reports whether a write moves a slice's own elements within its
// array: a delete, an insert or a filter, in any spelling.
func (w *Op) Rearranges() bool {
	if w.Kind != OpAppend {
		return w.Kind == OpEdit
	}
	if w.Shifted {
		return true
	}
	var cut []*Value
	for _, b := range w.X.Bases() {
		if b.Cut {
			cut = append(cut, b.Root)
		}
	}
	if len(cut) == 0 {
		return false
	}
	fromCut := func(v *Value) bool {
		return slices.ContainsFunc(v.Bases(), func(b Base) bool { return slices.Contains(cut, b.Root) })
	}
	if w.Y.Origin != Arguments {
		return fromCut(w.Y) && w.X.Kind == Slice
	}
	// A filter appends to the emptied slice while it reads the whole.
	if l := w.Block.Loop; l != nil {
		for _, root := range cut {
			if slices.ContainsFunc(root.Ops, func(op *Op) bool { return op.Kind == OpRead && op.Y != nil && l.Contains(op.Block) }) {
				return true
			}
		}
	}
	return false
}

// MayWrite reports whether an append can write to its base's array.
func (w *Op) MayWrite() bool {
	if w.Result.Reallocates() || w.Y.Length().Is(0) || w.Func.Pkg.Element(w.Result.Type).Size == 0 {
		return false
	}
	// The code may have made sure that the capacity is too small.
	capacity := w.Func.Measure(Cap, w.X.Whole())
	for g := range w.Func.Guards(w.Block) {
		if c := g.Cond; c.Kind == Arith && c.Y != nil && typeview.IsInteger(c.X.Type) {
			side := c.X.Amount().Minus(c.Y.Amount()).Coef(capacity)
			less := (c.Token == token.LSS || c.Token == token.LEQ) == g.Is
			if side != 0 && (c.Token == token.EQL && g.Is && !w.X.IsCut() || c.Token != token.EQL && less == (side > 0)) {
				return false
			}
		}
	}
	return true
}

// Outcomes returns the views that stand for a slice after an append or an edit.
func (w *Op) Outcomes() (views []*Value) {
	if w.Result != nil {
		return []*Value{w.Result}
	}
	for _, d := range w.X.Whole().Derived {
		if d.Kind == Slice && d != w.X && d.Lo == nil && d.IsCut() && (w.Call != nil && d.Call == w.Call || w.Call == nil && w.Dominates(d.At)) {
			views = append(views, d)
		}
	}
	return views
}

// isDeliberate reports whether nothing uses what an append yields, so that it
// is there for what it writes.
func (w *Op) isDeliberate() bool {
	if w.Kind != OpAppend || w.Call != nil && !w.Call.Yields(w.Result) { // the callee has used it
		return false
	}
	for range w.Func.Follow(w.Result) {
		return false
	}
	return true
}

// Yields reports whether the caller gets a view of v's array from the call.
func (c *Call) Yields(v *Value) bool {
	return len(v.Derived) > 0 || len(v.Ops) > 0 && v.Ops[0].Call == c || slices.Contains(c.Results, v)
}

// Home returns the address at which the callee that made v stores it, or nil.
func (v *Value) Home() *Value {
	for _, op := range v.Ops {
		if op.Kind == OpStore && op.Y == v && v.Call != nil && op.Call == v.Call {
			return op.X
		}
	}
	return nil
}

// IsInResult reports whether v is a result of a call, or is part of one.
func (v *Value) IsInResult() bool {
	if v.Call == nil {
		return false
	}
	return v.resultIndex() >= 0 || slices.ContainsFunc(v.Ops, func(op *Op) bool {
		if op.Kind != OpStore || op.Call != v.Call {
			return false
		}
		object := op.X.Object()
		return slices.ContainsFunc(v.Call.Results, func(r *Value) bool { return r != nil && (r == object || r.Kind == Snapshot && r.X == object) })
	})
}

// Elements returns what an append adds: the arguments that the call spells
// out, or else the slice that is spread; for a callee's append, its arguments.
func (w *Op) Elements() (values []*Value) {
	list := func(v *Value) {
		if v.Kind != Make || v.Origin != Arguments && v.Origin != fromLiteral {
			values = append(values, v)
			return
		}
		var array *ssa.Alloc
		switch x := v.SSA.(type) {
		case *ssa.Alloc:
			array = x
		case *ssa.Slice:
			array = x.X.(*ssa.Alloc)
		}
		for _, use := range *array.Referrers() {
			if elem, ok := use.(*ssa.IndexAddr); ok {
				values = append(values, w.Func.storedAt(elem)...)
			}
		}
	}
	if w.Call == nil {
		list(w.Y)
		return values
	}
	for i := range w.Call.Args {
		if arg := w.Call.Arg(i); arg != w.X {
			list(arg)
		}
	}
	return values
}

func (f *Func) storedAt(addr ssa.Value) (values []*Value) {
	for _, use := range *addr.Referrers() {
		switch use := use.(type) {
		case *ssa.Store:
			values = append(values, f.Value(use.Val))
		case *ssa.FieldAddr:
			values = append(values, f.storedAt(use)...)
		}
	}
	return values
}

// Instruction returns the call or other instruction that yields v, or nil.
func (v *Value) Instruction() ssa.Instruction {
	if v.Call != nil {
		return v.Call.Instr
	}
	if e, ok := v.SSA.(*ssa.Extract); ok {
		return e.Tuple.(ssa.Instruction)
	}
	instr, _ := v.SSA.(ssa.Instruction)
	return instr
}

// updates reports whether a write starts from what an address holds.
func (w *Op) updates(addr *Value) bool {
	at := w.Point
	if w.Call != nil {
		at = w.Call.Op.Point
	}
	if !addr.At.Dominates(at) {
		return false
	}
	held := w.Func.Load(addr, at)
	for v := w.X; v != nil; v = v.X {
		if v == held {
			return true
		}
		if v.Kind != Slice && v.Kind != Append {
			break
		}
	}
	return false
}

// isPutBack reports whether a write's outcome replaces its base in an object
// that others may have, whichever of several that is.
func (w *Op) isPutBack() bool {
	return w.Result != nil && slices.ContainsFunc(w.Result.Ops, func(op *Op) bool {
		return op.Kind == OpStore && op.X.Object().Whole().Owner() != Local && w.updates(op.X) && len(w.Func.Options(op.X.Object())) > 0
	})
}
