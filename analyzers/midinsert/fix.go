package midinsert

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/check/edit"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/ssaview"
)

// reverseOnce returns the fix that turns a loop's "s = append([]T{x}, s...)"
// into an append, and reverses s after the loop; or nil.
func reverseOnce(pass *check.Pass, n ast.Node) *finding.Fix {
	call, _ := n.(*ast.CallExpr)
	if !pass.Source.Calls(call, "append") || !call.Ellipsis.IsValid() || pass.Source.Loop(call) == nil {
		return nil
	}
	loop, element := pass.Source.Loop(call), onlyElement(call.Args[0])
	s, target := pass.Source.Local(call.Args[1], loop), pass.Source.Target(call)
	_, after, stmt := pass.Source.Siblings(loop)
	if s == nil || element == nil || stmt == nil || !s.IsEmpty() || !s.Is(target) || s.Has(edit.Room|edit.Branch) {
		return nil
	}
	// Nothing may see the order until it is right.
	sees := func(u edit.Use) bool { return u.Node != target && u.Node != call.Args[1] && u.Kind != edit.Measure }
	if slices.ContainsFunc(s.During, sees) || skipsEnd(pass.TypesInfo, stmt) {
		return nil
	}
	if endless, ok := loop.(*ast.ForStmt); ok && endless.Cond == nil && len(after) == 0 {
		return nil // the function may need it as its last statement
	}

	b := edit.New(pass.Source, stmt.Pos())
	// The literal goes, and the declaration keeps in use whatever its type imports.
	b.Require(b.Between(call.Args[0].Pos(), element.Pos()) == b.Text(s.EmptyType())+"{")
	b.ReplaceBetween(call.Args[0].Pos(), element.Pos(), s.Name()+", ")
	b.ReplaceBetween(element.End(), call.Rparen, "")
	lines := b.Std("slices", "Reverse") + "(" + s.Name() + ")"
	if s.Uses[len(s.Before)+len(s.During):].Has(edit.Show | edit.Share) {
		// Appending leaves room where prepending may leave none, and two appends elsewhere would share it.
		lines += "\n" + s.Name() + " = " + b.Std("slices", "Clip") + "(" + s.Name() + ")"
	}
	b.After(stmt, lines)
	return b.Fix("Append to " + s.Name() + ", and reverse it once")
}

// onlyElement returns the x of []T{x}, if it can stand outside the literal; or nil.
func onlyElement(e ast.Expr) ast.Expr {
	list, ok := e.(*ast.CompositeLit)
	if !ok || len(list.Elts) != 1 {
		return nil
	}
	switch x := list.Elts[0].(type) {
	case *ast.KeyValueExpr:
		return nil
	case *ast.CompositeLit:
		if x.Type == nil {
			return nil
		}
	}
	return list.Elts[0]
}

// skipsEnd reports whether a loop has a jump to a label outside it.
func skipsEnd(info *types.Info, loop ast.Stmt) bool {
	for n := range ast.Preorder(loop) {
		if jump, ok := n.(*ast.BranchStmt); ok && jump.Label != nil && !ssaview.Holds(loop, info.Uses[jump.Label].Pos()) {
			return true
		}
	}
	return false
}
