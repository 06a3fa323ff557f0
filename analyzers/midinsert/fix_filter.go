package midinsert

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/heat"
	"github.com/listlint/listlint/internal/ssaview"
)

// deleteFunc replaces a loop that does nothing but delete what meets a condition.
func (x *fixer) deleteFunc() *finding.Fix {
	index, cond := x.filter()
	if cond == nil || x.rootOf(x.slice) == nil || !x.deletesAt(index.Name) || x.seeksOneOften(cond) {
		return nil
	}
	name := x.Text(x.slice)
	elem := sliceflow.ElemType(x.info.TypeOf(x.slice))
	param := x.Fresh(initial(elem), "v", "elem")
	test, ok := x.predicate(cond, index, param)
	if !ok || strings.Contains(test, "\n") {
		return nil
	}
	x.ReplaceLines(x.loop, fmt.Sprintf("%s = %s(%[1]s, func(%[3]s %s) %s {\n%s\treturn %s\n})",
		name, x.Std("slices", "DeleteFunc"), param, x.Type(elem), x.Builtin("bool"), x.comments(), test))
	return x.Fix("Filter " + name + " with slices.DeleteFunc")
}

// comments returns those of the loop, as lines for the body of a function literal.
func (x *fixer) comments() string {
	var lines strings.Builder
	for _, group := range x.path[len(x.path)-1].(*ast.File).Comments {
		for _, c := range group.List {
			if ssaview.Holds(x.loop, c.Pos()) {
				x.Require(!strings.Contains(c.Text, "\n"))
				lines.WriteString("\t" + c.Text + "\n")
			}
		}
	}
	return lines.String()
}

// filter returns the index and the condition of a loop that tests each element once:
//
//	for i := len(s) - 1; i >= 0; i-- { if cond { delete } }
//	for i := 0; i < len(s); i++ { if cond { delete; i-- } }
//	for i := 0; i < len(s); { if cond { delete } else { i++ } }
func (x *fixer) filter() (index *ast.Ident, cond ast.Expr) {
	loop, ok := x.loop.(*ast.ForStmt)
	if !ok || len(loop.Body.List) != 1 || !x.HasBuiltin("len") {
		return nil, nil
	}
	init, _ := loop.Init.(*ast.AssignStmt)
	test, _ := loop.Body.List[0].(*ast.IfStmt)
	if init == nil || init.Tok != token.DEFINE || len(init.Lhs) != 1 || test == nil || test.Init != nil || slices.Index(test.Body.List, ast.Stmt(x.assign)) != 0 {
		return nil, nil
	}
	index = init.Lhs[0].(*ast.Ident)
	steps := func(tok token.Token, list ...ast.Stmt) bool {
		if len(list) != 1 {
			return false
		}
		step, ok := list[0].(*ast.IncDecStmt)
		return ok && step.Tok == tok && spells(step.X, index.Name)
	}
	length, rest := "len("+types.ExprString(x.slice)+")", test.Body.List[1:]
	forward := spells(init.Rhs[0], "0") && spells(loop.Cond, index.Name+" < "+length)
	backward := spells(init.Rhs[0], length+" - 1") && spells(loop.Cond, index.Name+" >= 0")
	otherwise, _ := test.Else.(*ast.BlockStmt)
	switch {
	case backward && steps(token.DEC, loop.Post) && len(rest) == 0 && test.Else == nil,
		forward && steps(token.INC, loop.Post) && steps(token.DEC, rest...) && test.Else == nil,
		forward && loop.Post == nil && len(rest) == 0 && otherwise != nil && steps(token.INC, otherwise.List...):
		return index, test.Cond
	}
	return nil, nil
}

// deletesAt reports whether the edit deletes element i, and DeleteFunc would leave the array as good.
func (x *fixer) deletesAt(i string) bool {
	args, s := x.call.Args, types.ExprString(x.slice)
	if x.calls(x.call, "slices.Delete") {
		return x.isSlice(args[0]) && spells(args[1], i) && spells(args[2], i+" + 1")
	}
	// DeleteFunc clears the slots that append leaves as they were, so no other view may have them.
	uses, private := x.privateUses()
	return x.calls(x.call, "append") && spells(args[0], s+"[:"+i+"]") && spells(args[1], s+"["+i+" + 1:]") && private && x.isUnshared(uses)
}

// seeksOneOften reports whether the new call would be a repeated delete in its turn.
func (x *fixer) seeksOneOften(cond ast.Expr) bool {
	cmp, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	return ok && cmp.Op == token.EQL && x.info.Types[cmp.X].Value == nil && x.info.Types[cmp.Y].Value == nil &&
		heat.Of(x.shift.Func(), x.shift.Block.Loop.Header.Idom).Level == heat.Hot
}

// predicate returns the condition with a parameter for s[i], and whether it
// changes nothing and sees no more of the slice than that element.
func (x *fixer) predicate(cond ast.Expr, index *ast.Ident, param string) (string, bool) {
	var text strings.Builder
	at, pure := cond.Pos(), true
	ast.Inspect(cond, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.IndexExpr:
			if x.isSlice(n.X) && spells(n.Index, index.Name) {
				text.WriteString(x.Between(at, n.Pos()) + param)
				at = n.End()
				return false
			}
			pure = pure && !types.Identical(x.info.TypeOf(n.X), x.info.TypeOf(x.slice))
		case *ast.Ident:
			pure = pure && x.info.Uses[n] != x.info.Defs[index] && !x.isSlice(n)
		case *ast.SelectorExpr:
			pure = pure && !x.isSlice(n) && !x.takesAddress(n)
		case *ast.UnaryExpr:
			pure = pure && n.Op != token.AND && n.Op != token.ARROW
		case *ast.FuncLit, *ast.StarExpr:
			pure = false
		case *ast.SliceExpr:
			_, array := x.info.TypeOf(n.X).Underlying().(*types.Array)
			pure = pure && !array
		case *ast.CallExpr:
			pure = pure && x.isHarmless(n)
		}
		return pure
	})
	return text.String() + x.Between(at, cond.End()), pure
}

// takesAddress reports whether a selector is a method that gets the address of its operand.
func (x *fixer) takesAddress(e *ast.SelectorExpr) bool {
	sel := x.info.Selections[e]
	if sel == nil || sel.Kind() != types.MethodVal {
		return false
	}
	_, wants := sel.Obj().Type().(*types.Signature).Recv().Type().(*types.Pointer)
	_, has := sel.Recv().Underlying().(*types.Pointer)
	return wants && !has
}

// isHarmless reports whether a call changes nothing, and cannot read the slice.
func (x *fixer) isHarmless(call *ast.CallExpr) bool {
	if x.info.Types[call.Fun].IsType() || x.calls(call, "len") {
		return true
	}
	callee := typeutil.StaticCallee(x.info, call)
	if callee == nil || callee.Pkg() == nil {
		return false
	}
	if pkg := callee.Pkg().Path(); pkg == "strings" || pkg == "bytes" || pkg == "unicode" {
		return callee.Signature().Recv() == nil && !strings.HasSuffix(callee.Name(), "Func") && callee.Name() != "Map"
	}
	_, private := x.privateUses()
	return (private || callee.Pkg().Path() == "time") && slices.ContainsFunc(x.shift.Func().Calls, func(c *sliceflow.Call) bool {
		return c.Pos() == call.Lparen && c.Summary != nil && c.Summary.Pure
	})
}

// initial returns a name for a value of a type: the first letter of the type's.
func initial(t types.Type) string {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := t.(interface{ Obj() *types.TypeName }); ok && named.Obj().Name()[0] != '_' {
		return strings.ToLower(string([]rune(named.Obj().Name())[:1]))
	}
	return "v"
}
