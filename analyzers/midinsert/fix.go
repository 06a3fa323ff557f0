package midinsert

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/edit"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/shifts"
	"github.com/listlint/listlint/internal/ssaview"
)

// A fixer rewrites the loop around one statement "s = edit(s)".
type fixer struct {
	*edit.Builder
	info   *types.Info
	shift  *shifts.Shift
	call   *ast.CallExpr
	assign *ast.AssignStmt
	slice  ast.Expr
	loop   ast.Stmt
	path   []ast.Node // from the loop outwards
}

// fix returns the fix for a hazard, or nil if none is shown to be safe.
func fix(pass *check.Pass, h *hazard) *finding.Fix {
	s := h.shift
	if h.by == nil || h.top() != s || h.by.Loop == nil || h.by.Loop != s.Block.Loop || s.Call != nil || s.Loop != nil || len(h.others) > 0 || s.Step != 1 {
		return nil
	}
	path := pass.Flow.Path(s.Op.Pos())
	call, _ := path[0].(*ast.CallExpr)
	assign, _ := path[1].(*ast.AssignStmt)
	loop := pass.Flow.Loop(h.by.Loop)
	at := slices.Index(path, ast.Node(loop))
	if call == nil || assign == nil || assign.Tok != token.ASSIGN || len(assign.Lhs) != 1 || at < 0 {
		return nil
	}
	x := &fixer{edit.New(pass.Source, loop.Pos()), pass.TypesInfo, s, call, assign, assign.Lhs[0], loop, path[at:]}
	switch s.Work {
	case finding.Prepend:
		return x.reverseOnce()
	case finding.Delete:
		return x.deleteFunc()
	}
	return nil
}

// isSlice reports whether e spells the edited slice.
func (x *fixer) isSlice(e ast.Expr) bool { return spells(e, types.ExprString(x.slice)) }

func spells(e ast.Expr, text string) bool { return e != nil && types.ExprString(e) == text }

// calls reports whether a call is of a built-in, or of a function such as "slices.Delete".
func (x *fixer) calls(call *ast.CallExpr, name string) bool {
	switch callee := typeutil.Callee(x.info, call).(type) {
	case *types.Builtin:
		return callee.Name() == name
	case *types.Func:
		return sliceflow.QualifiedName(callee) == name
	}
	return false
}

// rootOf returns the variable that e is, or is a field of; otherwise nil.
func (x *fixer) rootOf(e ast.Expr) *types.Var {
	switch e := e.(type) {
	case *ast.Ident:
		v, _ := x.info.Uses[e].(*types.Var)
		return v
	case *ast.SelectorExpr:
		return x.rootOf(e.X)
	}
	return nil
}

// A use is a mention of a variable, with the syntax right around it.
type use struct {
	*ast.Ident
	parent ast.Node
}

// privateUses returns the uses of the slice if it is a variable of the function
// around the loop that no function literal and no pointer shares.
func (x *fixer) privateUses() (uses []use, private bool) {
	id, ok := x.slice.(*ast.Ident)
	fn := x.path[slices.IndexFunc(x.path, isFunc)]
	v := x.rootOf(x.slice)
	if !ok || v == nil || !ssaview.Holds(fn, v.Pos()) {
		return nil, false
	}
	private = true
	ast.PreorderStack(fn, nil, func(n ast.Node, stack []ast.Node) bool {
		if mention, ok := n.(*ast.Ident); ok && x.info.Uses[mention] == x.info.Uses[id] {
			parent := stack[len(stack)-1]
			switch parent.(type) {
			case *ast.UnaryExpr, *ast.ParenExpr, *ast.SelectorExpr: // a method may take the address
				private = false
			}
			private = private && !slices.ContainsFunc(stack[1:], isFunc)
			uses = append(uses, use{mention, parent})
		}
		return true
	})
	return uses, private
}

func isFunc(n ast.Node) bool {
	switch n.(type) {
	case *ast.FuncDecl, *ast.FuncLit:
		return true
	}
	return false
}

// isLength reports whether a use only takes the slice's length.
func (x *fixer) isLength(u use) bool {
	call, ok := u.parent.(*ast.CallExpr)
	return ok && x.calls(call, "len")
}

// isUnshared reports whether, before the loop, the variable is only assigned,
// indexed, measured and appended to, so that it alone has its array.
func (x *fixer) isUnshared(uses []use) bool {
	first := x.shift.Initial(x.shift.Block.Loop)
	if first == nil || first.Owner() != sliceflow.Local || !shifts.HasOneName(first, types.ExprString(x.slice)) {
		return false
	}
	start := x.loop
	for _, n := range x.path { // an outer loop runs what follows first
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			if !ssaview.Holds(n, x.rootOf(x.slice).Pos()) {
				start = n.(ast.Stmt)
			}
		}
	}
	return !slices.ContainsFunc(uses, func(u use) bool {
		if ssaview.Holds(x.loop, u.Pos()) || u.Pos() >= start.End() {
			return false
		}
		switch parent := u.parent.(type) {
		case *ast.AssignStmt:
			return !slices.Contains(parent.Lhs, ast.Expr(u.Ident))
		case *ast.IndexExpr, *ast.RangeStmt:
			return false
		case *ast.CallExpr:
			return !x.isLength(u) && !x.calls(parent, "append")
		}
		return true
	})
}
