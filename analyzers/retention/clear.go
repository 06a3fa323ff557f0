package retention

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/edit"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/drops"
	"github.com/listlint/listlint/internal/ssaview"
)

// clearFix clears the slots that a statement drops, if no other view can read them.
func (c *checker) clearFix(drop drops.Drop, h home) *finding.Fix {
	cut := drop.Cut
	slice, _ := cut.Expr().(*ast.SliceExpr)
	if cut.Call != nil || h.spare || slice == nil || slice.Slice3 || drop.Missed != nil || drop.Kind == drops.Refills || !c.isSoleView(cut, h) {
		return nil
	}
	at, result := cut.Pos(), ast.Expr(slice)
	switch {
	case drop.Kind == drops.Filters && h.store != nil:
		at, result = h.store.Pos(), nil
	case drop.Kind == drops.Shifts && drop.Refill != nil:
		result = drop.Refill.Expr()
	case drop.Kind == drops.Filters, drop.Refill != nil:
		return nil
	}
	stmt, ok := c.statement(at).(*ast.AssignStmt)
	if !ok || len(stmt.Lhs) != 1 || result != nil && stmt.Rhs[0] != result || !ssaview.IsRepeatable(c.TypesInfo, stmt.Lhs[0]) || !ssaview.IsRepeatable(c.TypesInfo, slice) || c.readsOldView(drop, stmt) {
		return nil
	}
	b := edit.New(c.Source, stmt.Pos())
	list := b.Text(slice.X)
	clearing := func(part string) { b.Before(stmt, b.Builtin("clear")+"("+list+part+")") }
	zeroing := func(index string) bool {
		elem := sliceflow.ElemType(cut.Type)
		if _, generic := types.Unalias(elem).(*types.TypeParam); generic || !drop.Count.Is(1) || !types.AssignableTo(types.Typ[types.UntypedNil], elem) {
			return false
		}
		b.Before(stmt, list+"["+index+"] = "+b.Builtin("nil"))
		return true
	}
	switch {
	case drop.Kind == drops.DropsAll:
		clearing("")
	case drop.Kind == drops.DropsFront:
		// Slicing from beyond the length panics, with or without the clearing.
		if b.Require(slice.High == nil); !zeroing("0") {
			clearing("[:" + b.Text(slice.Low) + "]")
		}
	case drop.Kind == drops.Filters:
		kept, named := stmt.Rhs[0].(*ast.Ident)
		if !named || !c.keepsAtMostEach(drop, h) {
			return nil
		}
		list = b.Text(stmt.Lhs[0])
		clearing("[" + b.Builtin("len") + "(" + kept.Name + "):]")
	case drop.Refill != nil:
		rest, _ := drop.Refill.Y.Expr().(*ast.SliceExpr)
		// Delete clears since Go 1.22. A delete in a loop is better made a filter.
		if rest == nil || rest.Low == nil || rest.High != nil || !ssaview.IsRepeatable(c.TypesInfo, rest) || drop.Refill.Y.X != cut.X || !drop.Count.AtLeast(1) || cut.At.Block.Loop != nil || !b.Since("go1.22") {
			return nil
		}
		b.Replace(result, b.Std("slices", "Delete")+"("+list+", "+b.Text(slice.High)+", "+b.Text(rest.Low)+")")
	default:
		// Any other end might lie beyond the length, where it would now panic.
		if b.Require(drop.Count.IsFixed()); !zeroing(b.Text(slice.High)) {
			clearing("[" + b.Text(slice.High) + ":]")
		}
	}
	return b.Fix("Clear the dropped slots")
}

// keepsAtMostEach reports whether a filter's result is no longer than the slice, which is still as it was.
func (c *checker) keepsAtMostEach(drop drops.Drop, h home) bool {
	add := drop.Refill.AppendOp()
	l := add.Block.Loop
	if l == nil || l.Contains(drop.Cut.At.Block) || l.Parent != nil && !l.Parent.Contains(drop.Cut.At.Block) || !add.Y.Length().Is(1) || c.fn.Load(h.store.X, h.store.Point) != drop.Cut.X {
		return false
	}
	loop, ok := c.Flow.Loop(l).(*ast.RangeStmt)
	return ok && ssaview.Text(loop.X) == h.name && !slices.ContainsFunc(drop.Cut.Successors(false), func(v *sliceflow.Value) bool {
		return v != drop.Cut && v != drop.Refill && v.Kind != sliceflow.Phi
	})
}

// readsOldView reports whether the function may use the longer slice after a statement.
func (c *checker) readsOldView(drop drops.Drop, stmt ast.Stmt) bool {
	cut := drop.Cut
	if drop.Kind == drops.Filters {
		return slices.ContainsFunc(cut.X.Ops, func(op *sliceflow.Op) bool { return op.Pos() > stmt.End() })
	}
	shorter := cut.Successors(true)
	for _, v := range cut.X.Relatives() {
		if v != cut.X && slices.Contains(shorter, v) || drop.Refill != nil && v == drop.Refill.Y {
			continue
		}
		if slices.ContainsFunc(v.Ops, func(op *sliceflow.Op) bool { return c.fn.Reaches(cut.At, op.Point, v.At) }) ||
			slices.ContainsFunc(v.Derived, func(d *sliceflow.Value) bool {
				return d.Kind == sliceflow.Slice && (drop.Refill == nil || d != drop.Refill.Y) && c.fn.Reaches(cut.At, d.At, v.At)
			}) {
			return true
		}
	}
	return false
}

// isSoleView reports whether a slice's home has the only lasting view of its array.
func (c *checker) isSoleView(cut *sliceflow.Value, h home) bool {
	if h.store == nil {
		return !slices.ContainsFunc(cut.X.Relatives(), func(v *sliceflow.Value) bool {
			return v.SSA != nil && v.Kind != sliceflow.Zero && !(&viewUses{}).areBrief(v.SSA, false)
		})
	}
	field, ok := h.place.(*types.Var)
	if !ok || field.Exported() || field.Pkg() != c.Pkg || h.store.X.Var != field || c.usageOf(field).borrowed {
		return false
	}
	use := c.usageOf(field)
	if use.sole == nil {
		uses := viewUses{field: field, checker: c}
		use.sole = new(!slices.ContainsFunc(c.fn.Pkg.Funcs, func(fn *sliceflow.Func) bool {
			return slices.ContainsFunc(fn.Blocks, func(b *ssaview.Block) bool { return slices.ContainsFunc(b.Instrs, uses.shares) })
		}))
	}
	return *use.sole
}

// viewUses examines what a package does with the slice in one field or variable.
type viewUses struct {
	*checker
	field *types.Var
	seen  []ssa.Value
}

func (u *viewUses) isField(addr ssa.Value) bool {
	switch addr := addr.(type) {
	case *ssa.FieldAddr:
		fields := sliceflow.Core(sliceflow.Core(addr.X.Type()).(*types.Pointer).Elem()).(*types.Struct)
		return u.field != nil && fields.Field(addr.Field).Origin() == u.field
	case *ssa.Global:
		return addr.Object() == u.field
	}
	return false
}

// shares reports whether an instruction may make a view of the field's array that lasts.
func (u *viewUses) shares(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.UnOp:
		if instr.Op == token.MUL {
			// A copy of a struct shares the arrays of its fields.
			_, fresh := instr.X.(*ssa.Alloc)
			return u.isField(instr.X) && !u.areBrief(instr, true) || !fresh && u.contains(instr.Type())
		}
	case *ssa.Store:
		return u.isField(instr.Val)
	}
	return slices.ContainsFunc(instr.Operands(nil), func(v *ssa.Value) bool { return u.isField(*v) })
}

func (u *viewUses) contains(t types.Type) bool {
	if fields, ok := sliceflow.Core(t).(*types.Struct); ok {
		for field := range fields.Fields() {
			if field.Origin() == u.field || u.contains(field.Type()) {
				return true
			}
		}
	}
	return false
}

// areBrief reports whether all uses of a view are over before anything else
// can shorten the slice, and leave no other view behind.
func (u *viewUses) areBrief(view ssa.Value, shared bool) bool {
	if slices.Contains(u.seen, view) || view.Referrers() == nil {
		return true
	}
	u.seen = append(u.seen, view)
	return !slices.ContainsFunc(*view.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.Slice, *ssa.Phi:
			return !u.areBrief(use.(ssa.Value), shared)
		case *ssa.Store:
			return !u.isField(use.Addr)
		case *ssa.IndexAddr:
			return !isLoadedOrStored(use) || shared && u.isInterrupted(view, use)
		case *ssa.Call:
			switch ssaview.Builtin(&use.Call) {
			case "len", "cap":
				return false
			case "append":
				return use.Call.Args[0] == view && !u.areBrief(use, shared) || shared && u.isInterrupted(view, use)
			case "copy", "clear":
				return shared && u.isInterrupted(view, use)
			}
		}
		return true
	})
}

// isLoadedOrStored reports whether an address goes nowhere.
func isLoadedOrStored(addr ssa.Value) bool {
	return !slices.ContainsFunc(*addr.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.UnOp:
			return false
		case *ssa.Store:
			return use.Val == addr
		case *ssa.FieldAddr:
			return !isLoadedOrStored(use)
		}
		return true
	})
}

// isInterrupted reports whether, between the making of a view and a use of it,
// code may run that shortens the slice: any call that is not shown to be pure,
// an unlock included.
func (u *viewUses) isInterrupted(view ssa.Value, use ssa.Instruction) bool {
	for {
		s, ok := view.(*ssa.Slice)
		if !ok {
			break
		}
		view = s.X
	}
	made := view.(ssa.Instruction)
	for _, fn := range u.fn.Pkg.Funcs {
		if fn.BlockOf(use) == nil {
			continue
		}
		from, to := fn.PointOf(made), fn.PointOf(use)
		return slices.ContainsFunc(fn.Calls, func(call *sliceflow.Call) bool {
			return (call.Summary == nil || !call.Summary.Pure) && fn.Reaches(from, call.Op.Point) && fn.Reaches(call.Op.Point, to, from)
		})
	}
	return false
}
