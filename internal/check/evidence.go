package check

import (
	"fmt"
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/finding"
)

// At returns the syntax that SSA places at pos, or else the bare position.
func (p *Pass) At(pos token.Pos) analysis.Range {
	if n := p.Flow.Node(pos); n != nil {
		return n
	}
	return point(pos)
}

// Evidence adds a related position to a finding, unless pos is outside the package's files.
func (p *Pass) Evidence(f *finding.Finding, pos token.Pos, format string, args ...any) {
	if file := p.Flow.File(pos); file != nil {
		at := p.At(pos)
		r := finding.Related{Span: p.Span(at), Message: fmt.Sprintf(format, args...)}
		r.Func, r.Code, r.Locals = p.identify(file, at)
		f.Related = append(f.Related, r)
	}
}

// identify returns what a baseline knows a piece of syntax by.
func (p *Pass) identify(file *ast.File, at analysis.Range) (function, code string, locals []string) {
	code = codeAt(file, at)
	return declName(file, at.Pos()), code, localsAt(p.TypesInfo, file, at, code)
}

// Statement returns the innermost statement around a position, or nil.
func (p *Pass) Statement(pos token.Pos) ast.Stmt {
	for _, n := range p.Flow.Path(pos) {
		if stmt, ok := n.(ast.Stmt); ok {
			return stmt
		}
	}
	return nil
}
