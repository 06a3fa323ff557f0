package retention

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/listlint/listlint/internal/check/edit"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/typeview"
)

// cloneFix copies each kept piece of a string. Copying only some would free
// nothing. A piece of a slice is left alone: its keeper may write to it, or reslice it.
func (c *checker) cloneFix(pieces []piece) *finding.Fix {
	b := edit.New(c.Source, pieces[0].pos())
	var done []ast.Expr
	for _, p := range pieces {
		e := c.operand(p)
		if e == nil || !types.Identical(c.TypesInfo.TypeOf(e), types.Typ[types.String]) || !c.isNewText(e, c.Source.Loop(e), 0) {
			return nil
		}
		if !slices.Contains(done, e) {
			done = append(done, e)
			b.MoveTo(e.Pos())
			b.Wrap(e, b.Std("strings", "Clone")+"(", ")")
		}
	}
	return b.Fix("Keep a copy")
}

// isNewText reports whether a string, or a list of them, is cut from text that
// is made as often as a loop turns or, without one, as the function runs. A copy
// then costs no more than the making did. Copies of one text, such as its
// suffixes, could take the square of its size.
func (c *checker) isNewText(e ast.Expr, loop ast.Stmt, depth int) bool {
	const deepest = 8
	switch e := ast.Unparen(e).(type) {
	case *ast.SliceExpr:
		return c.isNewText(e.X, loop, depth)
	case *ast.IndexExpr:
		return c.isNewText(e.X, loop, depth)
	case *ast.CallExpr:
		if c.TypesInfo.Types[e.Fun].IsType() {
			return typeview.IsSlice(c.TypesInfo.TypeOf(e.Args[0])) && typeview.IsString(c.TypesInfo.TypeOf(e))
		}
		callee := typeutil.StaticCallee(c.TypesInfo, e)
		cuts := callee != nil && len(e.Args) > 0 && slices.Contains([]string{"strings", "regexp"}, callee.Pkg().Path())
		return cuts && c.isNewText(e.Args[0], loop, depth)
	case *ast.Ident:
		// The variable has the one value that it is declared with.
		uses := c.Source.Uses(e)
		if uses == nil || depth > deepest || slices.ContainsFunc(uses[1:], func(u edit.Use) bool { return u.Value != nil }) {
			return false
		}
		declared := uses[0]
		if c.Source.Loop(declared.Node) != loop || !c.Source.SameFunc(declared.Node, e) {
			return false
		}
		if parts, ok := c.Source.Parent(declared.Node).(*ast.RangeStmt); ok {
			return c.isNewText(parts.X, c.Source.Loop(parts), depth+1) // the parts do not overlap
		}
		return c.isNewText(declared.Value, loop, depth+1)
	}
	return false
}

// clearFix returns the fix that sets q[0] to nil before "q = q[1:]", or nil.
// Nothing can come back to that slot if q alone has its array.
func (c *checker) clearFix(e ast.Expr) *finding.Fix {
	cut, ok := e.(*ast.SliceExpr)
	if !ok || cut.Low == nil || types.ExprString(cut.Low) != "1" || c.Source.Use(cut.X).Kind != edit.Advance {
		return nil
	}
	_, _, stmt := c.Source.Siblings(c.Source.Parent(cut).(ast.Stmt))
	if stmt != c.Source.Parent(cut) {
		return nil
	}
	q := c.Source.Local(cut.X, stmt)
	if q == nil {
		return nil
	}
	b, elem := edit.New(c.Source, stmt.Pos()), typeview.ElemType(q.Type())
	if _, generic := types.Unalias(elem).(*types.TypeParam); !generic && types.AssignableTo(types.Typ[types.UntypedNil], elem) {
		b.Before(stmt, q.Name()+"[0] = "+b.Builtin("nil"))
	}
	return b.Fix("Clear the dropped slot")
}
