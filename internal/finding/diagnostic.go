package finding

import (
	"go/token"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Diagnostic converts a finding, inside the pass that made it.
func (f *Finding) Diagnostic(fset *token.FileSet, n int64) analysis.Diagnostic {
	d := analysis.Diagnostic{Pos: f.Pos, End: f.End, Category: f.Rule, Message: f.Message(n)}
	for _, r := range f.Related {
		d.Related = append(d.Related, analysis.RelatedInformation{Pos: r.Pos, End: r.End, Message: r.Message})
	}
	if f.Fix == nil && !strings.Contains(d.Message, f.Advice) {
		d.Related = append(d.Related, analysis.RelatedInformation{Pos: f.Pos, End: f.End, Message: "advice: " + f.Advice})
	}
	if f.Fix != nil {
		file := fset.File(f.Pos)
		fix := analysis.SuggestedFix{Message: f.Fix.Message}
		for _, e := range f.Fix.Edits {
			fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: file.Pos(e.Start), End: file.Pos(e.End), NewText: []byte(e.New)})
		}
		d.SuggestedFixes = []analysis.SuggestedFix{fix}
	}
	return d
}
