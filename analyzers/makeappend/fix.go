package makeappend

import (
	"go/ast"
	"go/types"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/check/edit"
	"github.com/listlint/listlint/internal/finding"
)

// lengthToCapacity returns the fix for a make whose length is just what is appended, if it has this shape; or nil:
//
//	s := make([]K, len(m))
//	for k := range m {
//		s = append(s, k)
//	}
//
// The fix changes the result. Zeros before any other elements may be meant, as
// in a tree that is kept in an array; a map's keys have no order to give them a place.
func lengthToCapacity(pass *check.Pass, made *ast.CallExpr) *finding.Fix {
	decl, _ := pass.Source.Parent(made).(*ast.AssignStmt)
	length, _ := made.Args[1].(*ast.CallExpr)
	if decl == nil || len(made.Args) != 2 || !pass.Source.Calls(length, "len") {
		return nil
	}
	_, after, _ := pass.Source.Siblings(decl)
	if len(after) == 0 {
		return nil
	}
	loop, _ := after[0].(*ast.RangeStmt)
	if loop == nil || len(loop.Body.List) != 1 || types.ExprString(loop.X) != types.ExprString(length.Args[0]) {
		return nil
	}
	_, isMap := pass.TypesInfo.TypeOf(loop.X).Underlying().(*types.Map)
	s := pass.Source.Local(pass.Source.Target(made), loop)
	if !isMap || s == nil || len(s.During) == 0 || s.During[0].Kind != edit.Extend {
		return nil
	}
	add := s.During[0].Value.(*ast.CallExpr)
	if len(add.Args) != 2 || types.ExprString(add.Args[1]) != types.ExprString(loop.Key) || pass.Source.Parent(add) != loop.Body.List[0] {
		return nil
	}
	b := edit.New(pass.Source, made.Pos())
	b.Insert(length.Pos(), "0, ")
	return b.Fix("Make the length a capacity")
}
