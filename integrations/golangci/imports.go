package golangci

import (
	"bytes"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// groupImports puts in parentheses the import declaration that a fix adds, and
// reports whether it could.
//
// golangci-lint merges equal insertions at one point only when they follow each
// other, so fixes that import a, b and a would declare a twice. The gofmt that
// it runs afterwards removes such a repeat, but only inside parentheses.
func groupImports(fset *token.FileSet, edits []analysis.TextEdit) ([]analysis.TextEdit, bool) {
	var at token.Pos
	for i, e := range edits {
		if spec, ok := bytes.CutPrefix(e.NewText, []byte("import ")); ok {
			at, edits[i].NewText = e.Pos, spec
		}
	}
	if !at.IsValid() {
		return edits, true
	}
	// Each parenthesis needs a point of its own: the end of the line before,
	// where the fix adds a blank line, and the start of the line after.
	file := fset.File(at)
	line := file.PositionFor(at, false).Line
	open := slices.IndexFunc(edits, func(e analysis.TextEdit) bool {
		return e.Pos == e.End && file.PositionFor(e.Pos, false).Line == line-1
	})
	if open < 0 || line >= file.LineCount() || int(file.LineStart(line+1)-at) > len("\r\n") {
		return nil, false
	}
	edits[open].NewText = []byte("\n\nimport (")
	next := file.LineStart(line + 1)
	return append(edits, analysis.TextEdit{Pos: next, End: next, NewText: []byte(")\n\n")}), true
}
