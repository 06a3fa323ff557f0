package loopappend

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/ssaview"
)

// A stretch is the source between two positions.
type stretch struct{ from, to token.Pos }

func (s stretch) Pos() token.Pos { return s.from }

func (s stretch) End() token.Pos { return s.to }

func (s stretch) holds(pos token.Pos) bool { return s.from <= pos && pos < s.to }

// An index spares each growth of a function a walk of all of it.
type index struct {
	mentions map[string]stretch // from the first use of a name to the last
	jumps    bool               // the function has a goto
	loops    map[*ssaview.Loop]ast.Stmt
	private  map[*types.Var]bool
}

func newIndex(function ast.Node) *index {
	x := &index{mentions: map[string]stretch{}, loops: map[*ssaview.Loop]ast.Stmt{}, private: map[*types.Var]bool{}}
	for n := range ast.Preorder(function) {
		switch n := n.(type) {
		case *ast.Ident:
			// An expression that starts with the name may start a little before it.
			x.mentions[n.Name] = stretch{cmp.Or(x.mentions[n.Name].from, n.Pos()-token.Pos(len("(*"))), n.End()}
		case *ast.BranchStmt:
			x.jumps = x.jumps || n.Tok == token.GOTO
		}
	}
	return x
}

func bodyOf(loop ast.Stmt) *ast.BlockStmt {
	if r, ok := loop.(*ast.RangeStmt); ok {
		return r.Body
	}
	return loop.(*ast.ForStmt).Body
}

// headOf returns a loop up to its body.
func headOf(loop ast.Stmt) stretch { return stretch{loop.Pos(), bodyOf(loop).Lbrace} }

// statements returns those of a block or a clause.
func statements(n ast.Node) []ast.Stmt {
	switch n := n.(type) {
	case *ast.BlockStmt:
		return n.List
	case *ast.CaseClause:
		return n.Body
	case *ast.CommClause:
		return n.Body
	}
	return nil
}

// nodes yields the function's syntax that lies in a stretch, each node with those around it.
func (g *growth) nodes(in stretch) iter.Seq2[ast.Node, []ast.Node] {
	return func(yield func(ast.Node, []ast.Node) bool) {
		more := true
		ast.PreorderStack(g.fn.SSA.Syntax(), nil, func(n ast.Node, stack []ast.Node) bool {
			if more && in.holds(n.Pos()) {
				more = yield(n, stack)
			}
			return more && n.Pos() < in.to && in.from < n.End()
		})
	}
}

// assigns reports whether a stretch assigns to a variable or field, or to one of its elements.
func (g *growth) assigns(in stretch, obj types.Object) bool {
	for n := range g.nodes(in) {
		var targets []ast.Expr
		switch n := n.(type) {
		case *ast.AssignStmt:
			targets = n.Lhs
		case *ast.IncDecStmt:
			targets = []ast.Expr{n.X}
		case *ast.RangeStmt:
			targets = []ast.Expr{n.Key, n.Value}
		}
		if slices.ContainsFunc(targets, func(e ast.Expr) bool { return g.named(e) == obj }) {
			return true
		}
	}
	return false
}

// named returns the variable or field that an expression ends in, or nil.
func (g *growth) named(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return g.pass.TypesInfo.ObjectOf(e)
	case *ast.SelectorExpr:
		return g.named(e.Sel)
	case *ast.StarExpr:
		return g.named(e.X)
	case *ast.IndexExpr:
		// Setting an element changes no slice's length, unless it is a slice itself.
		if _, plain := g.pass.TypesInfo.TypeOf(e).Underlying().(*types.Basic); !plain || sliceflow.IsMap(g.pass.TypesInfo.TypeOf(e.X)) {
			return g.named(e.X)
		}
	}
	return nil
}

// builtin returns the name of the built-in function that a node calls, or "".
func (g *growth) builtin(n ast.Node) string {
	if call, ok := n.(*ast.CallExpr); ok {
		return ssaview.BuiltinOf(g.pass.TypesInfo, call)
	}
	return ""
}

// acts reports whether a node is a call of a function, or a receive.
func (g *growth) acts(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.CallExpr:
		harmless := []string{"len", "cap", "min", "max", "make", "new", "append"}
		return !g.pass.TypesInfo.Types[n.Fun].IsType() && !slices.Contains(harmless, g.builtin(n))
	case *ast.UnaryExpr:
		return n.Op == token.ARROW
	}
	return false
}

func (g *growth) actsIn(in stretch) bool {
	for n := range g.nodes(in) {
		if g.acts(n) {
			return true
		}
	}
	return false
}
