package appendalias

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file answers questions about a write, and the views that it meets.

// replaces reports whether an edit yields a slice to use in place of the old one.
func replaces(w *sliceflow.Op) bool { return len(w.Outcomes()) > 0 }

// fills reports whether the callee fills v, as a Read does, and so has no use for what is in it.
func fills(c *sliceflow.Call, v *sliceflow.Value) bool {
	return c.Summary != nil && slices.ContainsFunc(c.Summary.Writes, func(w sliceflow.Write) bool {
		return w.Kind == sliceflow.OpFill && w.On.From.Root == sliceflow.InParam && w.On.From.Path == "" && c.Arg(w.On.From.Index) == v
	})
}

// isFilledBefore reports whether anything may store to v's elements before an operation.
func isFilledBefore(v *sliceflow.Value, op *sliceflow.Op) bool {
	const mostPieces = 24
	views := []*sliceflow.Value{v}
	for i := 0; i < len(views) && i < mostPieces; i++ {
		for _, use := range views[i].Ops {
			if (use.Kind == sliceflow.OpCall || use.X == views[i] && use.Kind != sliceflow.OpRead) && use.Before(op.Point) && (op.Call == nil || use.Call != op.Call) {
				return true
			}
		}
		for _, d := range views[i].Derived {
			if d.Kind == sliceflow.Slice {
				views = append(views, d)
			}
		}
	}
	return false
}

// isBuilt reports whether the function may have appended to make v.
func isBuilt(v *sliceflow.Value) bool {
	return v.MadeFrom(func(from *sliceflow.Value) bool { return from.Kind == sliceflow.Append })
}

// isRefilled reports whether the function overwrites v as a whole, as it does a read buffer.
func isRefilled(v *sliceflow.Value) bool {
	return slices.ContainsFunc(v.Ops, func(op *sliceflow.Op) bool { return op.Kind == sliceflow.OpFill && op.X == v && op.Block.Loop != nil })
}

// isCertain reports whether a view is made on every run of the code that makes
// it, and is not one of several outcomes of a call.
func isCertain(v *sliceflow.Value) bool {
	if v.Call == nil {
		return true
	}
	return !slices.ContainsFunc(v.X.Derived, func(d *sliceflow.Value) bool {
		return d.Call == v.Call && d.Kind != sliceflow.Slice && d.Kind != sliceflow.Snapshot
	})
}

// repeats reports whether an append adds the very elements that another does.
func repeats(w *sliceflow.Op, other *sliceflow.Op) bool {
	steady := func(v *sliceflow.Value) bool { return w != other || !w.Func.Reaches(v.At, v.At) }
	if w.Call != nil || other.Call != nil {
		return false
	}
	if w.Y.Origin != sliceflow.Arguments || other.Y.Origin != sliceflow.Arguments {
		return w.Y == other.Y && steady(w.Y) && w.Y.Kind == sliceflow.Const
	}
	mine, theirs := w.Elements(), other.Elements()
	return slices.Equal(mine, theirs) && !slices.ContainsFunc(mine, func(v *sliceflow.Value) bool { return !steady(v) })
}

// varies reports whether what an append adds to a held base may differ from
// call to call: whether it depends on more than the base's holder and constants.
func varies(w *sliceflow.Op, base *sliceflow.Value) bool {
	holder := base.Source()
	seen := map[*sliceflow.Value]bool{}
	var varies func(*sliceflow.Value) bool
	varies = func(v *sliceflow.Value) bool {
		if v == nil || seen[v] || v == holder {
			return false
		}
		if seen[v] = true; len(seen) > sliceflow.MostForms {
			return true
		}
		switch v.Kind {
		case sliceflow.Const, sliceflow.Zero, sliceflow.Global:
			return false
		case sliceflow.Captured:
			return isPerTurn(v)
		case sliceflow.Param, sliceflow.Shared, sliceflow.Pooled, sliceflow.Phi:
			return true
		}
		operands := append([]*sliceflow.Value{v.X, v.Y}, v.Args...)
		if v.Kind == sliceflow.Alloc || v.Kind == sliceflow.Make {
			for _, p := range append([]*sliceflow.Value{v}, v.Dependents()...) {
				for _, store := range p.Stores() {
					operands = append(operands, store.Y)
				}
			}
		}
		if instr := v.Instruction(); instr != nil && (v.Kind == sliceflow.Opaque || v.Call != nil) {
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
	if w.Kind != sliceflow.OpAppend {
		return true
	}
	// What later appends add goes to the same spare capacity.
	const mostViews = 48
	views := w.Result.Walk(mostViews, func(v *sliceflow.Value) []*sliceflow.Value {
		return v.DerivedIf(func(d *sliceflow.Value) bool { return d.Kind != sliceflow.Slice })
	})
	return slices.ContainsFunc(views[:min(len(views), mostViews)], func(v *sliceflow.Value) bool {
		return v.Kind == sliceflow.Append && slices.ContainsFunc(v.AppendOp().Elements(), varies)
	})
}

// isPerTurn reports whether a Captured variable is declared in a loop.
func isPerTurn(v *sliceflow.Value) bool {
	declared, ok := v.SSA.(ssa.Instruction)
	author := v.Func.Pkg.FuncOf(ssaview.Author(v.SSA))
	return ok && author != nil && author.PointOf(declared).Block.Loop != nil
}

// isRange reports whether an OpRead is a range loop's own read of an element.
func isRange(op *sliceflow.Op) bool {
	if op.Kind != sliceflow.OpRead || op.Y == nil || op.Y.Kind != sliceflow.Arith || op.Block.Loop == nil {
		return false
	}
	return op.Y.X.Kind == sliceflow.Phi && op.Y.X.Name == "rangeindex"
}

// descends reports whether an index goes down from each turn of its loop to the next.
func descends(v *sliceflow.Value) bool {
	for _, t := range v.Amount().Terms {
		if phi := t.Atom; phi.IsCarried() {
			step := phi.Args[len(phi.Args)-1].Amount().Minus(phi.Amount()).Times(t.Coef)
			return step.AtMost(-1)
		}
	}
	return false
}

// startsFixed reports whether a view starts at the same element of its array on every turn of a loop.
func startsFixed(v *sliceflow.Value) bool {
	for ; v.Kind == sliceflow.Slice; v = v.X {
		if v.Call == nil && v.Lo != nil && v.Lo.At.Block.Loop != nil {
			return false
		}
	}
	return true
}
