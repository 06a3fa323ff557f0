package sliceflow

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/ssaview"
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

// Grows reports whether an append to a cut slice may leave it longer than it was.
func (w *Op) Grows() bool {
	return w.Kind == OpAppend && w.Call == nil && w.Y.Origin != Arguments && w.Y.Whole() != w.X.Whole()
}

// MayWrite reports whether an append can write to its base's array.
func (w *Op) MayWrite() bool {
	if w.Result.Reallocates() || w.Y.Length().Is(0) || w.Func.Pkg.Element(w.Result.Type).Size == 0 {
		return false
	}
	// The code may have made sure that the capacity is too small.
	capacity := w.Func.measure(Cap, w.X.Whole())
	for g := range w.Func.Guards(w.Block) {
		if c := g.Cond; c.Kind == Arith && c.Y != nil && isInteger(c.X.Type) {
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

// Replaces reports whether an edit yields a slice to use in place of the old one.
func (w *Op) Replaces() bool { return len(w.Outcomes()) > 0 }

// IsDeliberate reports whether nothing uses what an append yields, so that it
// is there for what it writes.
func (w *Op) IsDeliberate() bool {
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

// Overwrites reports whether the callee fills v, as a Read does, and so has no use for what is in it.
func (c *Call) Overwrites(v *Value) bool {
	return c.Summary != nil && slices.ContainsFunc(c.Summary.Writes, func(w Write) bool {
		return w.Kind == OpFill && w.On.From.Root == InParam && w.On.From.Path == "" && c.Arg(w.On.From.Index) == v
	})
}

// IsFilledBefore reports whether anything may store to v's elements before an operation.
func (v *Value) IsFilledBefore(op *Op) bool {
	const mostPieces = 24
	views := []*Value{v}
	for i := 0; i < len(views) && i < mostPieces; i++ {
		for _, use := range views[i].Ops {
			if (use.Kind == OpCall || use.X == views[i] && use.Kind != OpRead) && use.Before(op.Point) && (op.Call == nil || use.Call != op.Call) {
				return true
			}
		}
		for _, d := range views[i].Derived {
			if d.Kind == Slice {
				views = append(views, d)
			}
		}
	}
	return false
}

// IsBuilt reports whether the function may have appended to make v.
func (v *Value) IsBuilt() bool {
	return v.madeFrom(func(from *Value) bool { return from.Kind == Append })
}

// IsRefilled reports whether the function overwrites v as a whole, as it does a read buffer.
func (v *Value) IsRefilled() bool {
	return slices.ContainsFunc(v.Ops, func(op *Op) bool { return op.Kind == OpFill && op.X == v && op.Block.Loop != nil })
}

// IsCertain reports whether a view is made on every run of the code that makes
// it, and is not one of several outcomes of a call.
func (v *Value) IsCertain() bool {
	if v.Call == nil {
		return true
	}
	return !slices.ContainsFunc(v.X.Derived, func(d *Value) bool { return d.Call == v.Call && d.Kind != Slice && d.Kind != Snapshot })
}

// Repeats reports whether an append adds the very elements that another does.
func (w *Op) Repeats(other *Op) bool {
	steady := func(v *Value) bool { return w != other || !w.Func.Reaches(v.At, v.At) }
	if w.Call != nil || other.Call != nil {
		return false
	}
	if w.Y.Origin != Arguments || other.Y.Origin != Arguments {
		return w.Y == other.Y && steady(w.Y) && w.Y.Kind == Const
	}
	mine, theirs := w.Elements(), other.Elements()
	return slices.Equal(mine, theirs) && !slices.ContainsFunc(mine, func(v *Value) bool { return !steady(v) })
}

// Elements returns what an append adds: the arguments that the call spells
// out, or else the slice that is spread; for a callee's append, its arguments.
func (w *Op) Elements() (values []*Value) {
	list := func(v *Value) {
		if v.Kind != Make || v.Origin != Arguments && v.Origin != Literal {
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

// Varies reports whether what an append adds to a held base may differ from
// call to call: whether it depends on more than the base's holder and constants.
func (w *Op) Varies(base *Value) bool {
	holder := base.Source()
	seen := map[*Value]bool{}
	var varies func(*Value) bool
	varies = func(v *Value) bool {
		if v == nil || seen[v] || v == holder {
			return false
		}
		if seen[v] = true; len(seen) > mostForms {
			return true
		}
		switch v.Kind {
		case Const, Zero, Global:
			return false
		case Captured:
			return v.isPerTurn()
		case Param, Shared, Pooled, Phi:
			return true
		}
		operands := append([]*Value{v.X, v.Y}, v.Args...)
		if v.Kind == Alloc || v.Kind == Make {
			for _, p := range append([]*Value{v}, v.parts...) {
				for _, store := range p.stores {
					operands = append(operands, store.Y)
				}
			}
		}
		if instr := v.instruction(); instr != nil && (v.Kind == Opaque || v.Call != nil) {
			if recv, ok := instr.(*ssa.UnOp); ok && recv.Op == token.ARROW {
				return true
			}
			for _, operand := range instr.Operands(nil) {
				if _, builtin := (*operand).(*ssa.Builtin); *operand != nil && !builtin {
					if _, fn := (*operand).(*ssa.Function); !fn {
						operands = append(operands, w.Func.Value(*operand))
					}
				}
			}
		}
		return slices.ContainsFunc(operands, varies)
	}
	if w.Kind != OpAppend {
		return true
	}
	// What later appends add goes to the same spare capacity.
	const mostViews = 48
	views := w.Result.Walk(mostViews, func(v *Value) []*Value {
		return v.DerivedIf(func(d *Value) bool { return d.Kind != Slice })
	})
	return slices.ContainsFunc(views[:min(len(views), mostViews)], func(v *Value) bool {
		return v.Kind == Append && slices.ContainsFunc(v.AppendOp().Elements(), varies)
	})
}

// isPerTurn reports whether a Captured variable is declared in a loop.
func (v *Value) isPerTurn() bool {
	declared, ok := v.SSA.(ssa.Instruction)
	author := v.Func.Pkg.FuncOf(ssaview.Author(v.SSA))
	return ok && author != nil && author.PointOf(declared).Block.Loop != nil
}

// instruction returns the call or other instruction that yields v, or nil.
func (v *Value) instruction() ssa.Instruction {
	if v.Call != nil {
		return v.Call.Instr
	}
	if e, ok := v.SSA.(*ssa.Extract); ok {
		return e.Tuple.(ssa.Instruction)
	}
	instr, _ := v.SSA.(ssa.Instruction)
	return instr
}

// IsRange reports whether an OpRead is a range loop's own read of an element.
func (op *Op) IsRange() bool {
	if op.Kind != OpRead || op.Y == nil || op.Y.Kind != Arith || op.Block.Loop == nil {
		return false
	}
	return op.Y.X.Kind == Phi && op.Y.X.Name == "rangeindex"
}

// TakenAt returns where the slice that an OpRead reads was loaded from memory.
func (op *Op) TakenAt() (Point, bool) {
	if taken := op.taken(); taken != nil {
		return op.Func.PointOf(taken), true
	}
	return Point{}, false
}

// TakenPos returns the position of that load.
func (op *Op) TakenPos() token.Pos { return op.taken().X.Pos() }

func (op *Op) taken() *ssa.UnOp {
	read, ok := op.Instr.(*ssa.UnOp)
	if !ok {
		return nil
	}
	load, _ := elementOf(read.X).X.(*ssa.UnOp)
	return load
}

// Descends reports whether an index goes down from each turn of its loop to the next.
func (v *Value) Descends() bool {
	for _, t := range v.Amount().Terms {
		if phi := t.Atom; phi.isCarried() {
			step := phi.Args[len(phi.Args)-1].Amount().Minus(phi.Amount()).Times(t.Coef)
			return step.AtMost(-1)
		}
	}
	return false
}

// StartsFixed reports whether a view starts at the same element of its array on every turn of a loop.
func (v *Value) StartsFixed() bool {
	for ; v.Kind == Slice; v = v.X {
		if v.Call == nil && v.Lo != nil && v.Lo.At.Block.Loop != nil {
			return false
		}
	}
	return true
}
