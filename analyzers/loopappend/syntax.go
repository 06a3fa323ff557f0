package loopappend

import (
	"go/ast"
	"go/token"

	"github.com/listlint/listlint/internal/ssaview"
)

// A stretch is the source between two positions.
type stretch struct{ from, to token.Pos }

func (s stretch) Pos() token.Pos { return s.from }

func (s stretch) End() token.Pos { return s.to }

// headOf returns a loop up to its body.
func headOf(loop ast.Stmt) stretch { return stretch{loop.Pos(), ssaview.LoopBody(loop).Lbrace} }
