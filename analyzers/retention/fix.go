package retention

import (
	"go/ast"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
)

type stdFunc struct{ pkg, name string }

func (f stdFunc) String() string { return f.pkg + "." + f.name }

func cloner(v *sliceflow.Value) stdFunc                              { return stdFunc{"strings", "Clone"} }
func (c *checker) operand(p piece) ast.Expr                          { return nil }
func (c *checker) cloneFix(pieces []piece) *finding.Fix              { return nil }
func (c *checker) clearFix(drop sliceflow.Drop, h home) *finding.Fix { return nil }
