package check

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/check/directive"
	"github.com/listlint/listlint/internal/check/edit"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/toolchain"
	"github.com/listlint/listlint/models"
)

// A Pass is one check's run over one package.
type Pass struct {
	*analysis.Pass
	Flow *sliceflow.Package
	// Source is what a fix is judged from, and built on.
	Source *edit.Package
	// Memo is for what the check remembers from one function to the next.
	Memo sliceflow.Memo

	name    string
	sources []source
	added   map[identity]bool
	report  finding.Report
}

// An identity is what an exact repeat of a finding shares with it.
type identity struct {
	pos, end            token.Pos
	rule, summary, weak string
}

// Release returns the release of Go that builds the package.
func (p *Pass) Release() models.Release { return p.ResultOf[toolchain.Analyzer].(models.Release) }

// Span returns the span of a piece of syntax.
func (p *Pass) Span(r analysis.Range) finding.Span {
	from, to := p.Fset.Position(r.Pos()), p.Fset.Position(r.End())
	return finding.Span{
		File: from.Filename, Line: from.Line, Column: from.Column,
		EndLine: to.Line, EndColumn: to.Column,
		Pos: r.Pos(), End: r.End(),
	}
}

// Spot returns a position as a coverage profile knows it.
func (p *Pass) Spot(pos token.Pos) finding.Spot {
	at := p.Fset.PositionFor(pos, false)
	return finding.Spot{File: at.Filename, Line: at.Line, Column: at.Column}
}

// Add records a finding at the given syntax, and fills in its Check, Span,
// Func, Code and Locals. It drops a repeat, and a finding in a file that gets none.
func (p *Pass) Add(at analysis.Range, f finding.Finding) {
	src := p.sourceAt(at.Pos())
	id := identity{at.Pos(), at.End(), f.Rule, f.Summary, f.Weak}
	if src == nil || p.added[id] {
		return
	}
	if p.added == nil {
		p.added = map[identity]bool{}
	}
	p.added[id] = true

	f.Check, f.Span, f.Cost.Go = p.name, p.Span(at), p.Release()
	f.Func, f.Code, f.Locals = p.identify(src.file, at)
	if src.cgo {
		f.Fix = nil // its offsets are in cgo's output, not in the user's file
	}
	p.report.Findings = append(p.report.Findings, f)
}

// sourceAt returns the file that holds pos, if it is one that gets findings.
func (p *Pass) sourceAt(pos token.Pos) *source {
	for i, src := range p.sources {
		if ssaview.InFile(src.file, pos) {
			return &p.sources[i]
		}
	}
	return nil
}

// silence marks the findings that a directive covers, and records each
// //lint:ignore that names the check.
func (p *Pass) silence() {
	for _, src := range p.sources {
		for _, d := range directive.Parse(p.Fset, src.file) {
			used := false
			for i := range p.report.Findings {
				f := &p.report.Findings[i]
				if ssaview.InFile(src.file, f.Pos) && d.Silences(p.name, p.Fset.PositionFor(f.Pos, false).Line) {
					used = true
					if f.Silenced == finding.NoDirective {
						f.Silenced = d.Kind
					}
				}
			}
			named := slices.Contains(d.Checks, p.name) || slices.Contains(d.Checks, "listlint")
			if named && (!d.WholeFile || d.NoReason) {
				p.report.Ignores = append(p.report.Ignores, finding.Ignore{
					Span: p.Span(d.Comment), Checks: d.Checks, NoReason: d.NoReason, Used: used,
				})
			}
		}
	}
}

// A point is an empty range.
type point token.Pos

func (p point) Pos() token.Pos { return token.Pos(p) }
func (p point) End() token.Pos { return token.Pos(p) }
