package loopappend

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/ssaview"
)

// A stretch is the source between two positions.
type stretch struct{ from, to token.Pos }

func (s stretch) Pos() token.Pos { return s.from }

func (s stretch) End() token.Pos { return s.to }

// headOf returns a loop up to its body.
func headOf(loop ast.Stmt) stretch { return stretch{loop.Pos(), ssaview.LoopBody(loop).Lbrace} }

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
