package check

import (
	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
)

// A Pass is one check's run over one package.
type Pass struct {
	*analysis.Pass
	Flow *sliceflow.Package

	name     string
	findings []finding.Finding
}

// Span returns the span of a piece of syntax.
func (p *Pass) Span(r analysis.Range) finding.Span {
	from, to := p.Fset.Position(r.Pos()), p.Fset.Position(r.End())
	return finding.Span{
		File: from.Filename, Line: from.Line, Column: from.Column,
		EndLine: to.Line, EndColumn: to.Column,
		Pos: r.Pos(), End: r.End(),
	}
}

// Add records a finding at the given syntax.
func (p *Pass) Add(at analysis.Range, f finding.Finding) {
	f.Check, f.Span = p.name, p.Span(at)
	p.findings = append(p.findings, f)
}
