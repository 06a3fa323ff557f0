package appendalias

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/listlint/listlint/internal/edit"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/ssaview"
)

// clip returns the fix that takes the spare capacity from the base of each
// append, so that it copies. Clipping keeps nil and length as they are.
func (c *checker) clip(at token.Pos, appends []*sliceflow.Op) *finding.Fix {
	if slices.Contains(appends, nil) {
		return nil
	}
	b := edit.New(c.Pass.Pass, at)
	var base ast.Expr
	for _, w := range appends {
		if base = c.baseArgument(w); base == nil || c.Flow.File(w.Pos()) != c.Flow.File(at) || !mayCopy(w) {
			return nil
		}
		b.MoveTo(base.Pos())
		if b.HasStd("slices", "Clip") {
			b.Wrap(base, b.Std("slices", "Clip")+"(", ")")
			continue
		}
		length := b.Builtin("len") + "(" + b.Text(base) + ")"
		b.Require(ssaview.IsRepeatable(c.TypesInfo, base))
		b.Insert(base.End(), "[:"+length+":"+length+"]")
	}
	return b.Fix("Clip " + b.Text(base) + ", so that append copies it")
}

// baseArgument returns the argument that is the base of an append, or nil.
func (c *checker) baseArgument(w *sliceflow.Op) ast.Expr {
	call, ok := c.Flow.Node(w.Pos()).(*ast.CallExpr)
	switch {
	case !ok || len(call.Args) == 0:
		return nil
	case w.Call == nil:
		return call.Args[0]
	case w.Call.Mode == sliceflow.Callback:
		return nil
	}
	// Counting from the end skips a receiver.
	params := w.Call.Instr.Common().Signature().Params().Len()
	i := slices.Index(w.Call.Args, w.X) - (len(w.Call.Args) - params)
	if i < 0 || i >= len(call.Args) || w.Call.Instr.Common().Signature().Variadic() && i == params-1 && !call.Ellipsis.IsValid() {
		return nil
	}
	if !sliceflow.IsSlice(c.TypesInfo.TypeOf(call.Args[i])) || isMethodExpr(c, call) {
		return nil
	}
	return call.Args[i]
}

func isMethodExpr(c *checker, call *ast.CallExpr) bool {
	sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	return ok && c.TypesInfo.Types[sel.X].IsType()
}

// mayCopy reports whether nothing depends on an append's staying in place.
func mayCopy(w *sliceflow.Op) bool {
	if w.X.IsMadeFrom(w.Result) {
		return false // a loop that copies on every turn is quadratic
	}
	writesThrough := slices.ContainsFunc(w.Result.Ops, func(op *sliceflow.Op) bool {
		return op.X == w.Result && (op.Kind == sliceflow.OpSet || op.Kind == sliceflow.OpFill || op.Kind == sliceflow.OpEdit)
	})
	looksBeyond := slices.ContainsFunc(w.X.Derived, func(v *sliceflow.Value) bool {
		return v.Kind == sliceflow.Slice && v.Hi != nil && !v.Hi.Amount().Minus(w.X.Length()).AtMost(0) && !v.Length().Is(0)
	})
	return !writesThrough && !looksBeyond
}

// limit returns the fix that ends a piece's capacity where the piece ends.
func (c *checker) limit(piece *sliceflow.Value) *finding.Fix {
	cut, ok := piece.Expr().(*ast.SliceExpr)
	if !ok || cut.High == nil || !ssaview.IsRepeatable(c.TypesInfo, cut.High) {
		return nil
	}
	b := edit.New(c.Pass.Pass, cut.Pos())
	b.Insert(cut.High.End(), ":"+b.Text(cut.High))
	return b.Fix("End the capacity of the piece at its length")
}
