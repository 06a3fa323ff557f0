// Package directive reads the comments that silence findings: //lint:ignore
// and //lint:file-ignore as staticcheck does, //nolint as golangci-lint does.
package directive

import (
	"cmp"
	"go/ast"
	"go/token"
	"math"
	"path"
	"slices"
	"strings"

	"honnef.co/go/tools/analysis/lint"

	"github.com/listlint/listlint/internal/finding"
)

// A Directive is one silencing comment.
type Directive struct {
	Kind    finding.Directive
	Comment *ast.Comment
	// Checks are the names, or globs, that a //lint: directive lists.
	Checks []string
	// WholeFile marks //lint:file-ignore.
	WholeFile bool
	// NoReason marks a //lint: directive without a reason; it silences nothing.
	NoReason bool

	from, to int // the lines covered, whatever //line says
}

// Parse returns the directives of a file, the //lint: ones first.
func Parse(fset *token.FileSet, file *ast.File) []Directive {
	var (
		lines   = lineTable{fset.File(file.FileStart)}
		found   []Directive
		hasLint bool
	)
	for _, group := range file.Comments {
		for _, c := range group.List {
			if strings.HasPrefix(c.Text, "//lint:") {
				hasLint = true
			} else if isNolint(c.Text) {
				found = append(found, Directive{
					Kind: finding.Nolint, Comment: c,
					from: lines.at(group.Pos()).Line, to: lines.nolintEnd(file, group),
				})
			}
		}
	}
	if !hasLint { // ParseDirectives maps every comment to its node
		return found
	}
	return append(parseLint(fset, file, lines), found...)
}

func parseLint(fset *token.FileSet, file *ast.File, lines lineTable) []Directive {
	var found []Directive
	for _, raw := range lint.ParseDirectives([]*ast.File{file}, fset) {
		words := strings.Fields(raw.Command + " " + strings.Join(raw.Arguments, " "))
		if len(words) < 2 || words[0] != "ignore" && words[0] != "file-ignore" {
			continue
		}
		own := lines.at(raw.Directive.Pos()).Line
		first, last := lines.at(raw.Node.Pos()).Line, lines.at(raw.Node.End()).Line
		d := Directive{
			Kind: finding.LintIgnore, Comment: raw.Directive,
			Checks:    strings.Split(strings.ToLower(words[1]), ","),
			WholeFile: words[0] == "file-ignore",
			NoReason:  len(words) < 3,
			from:      own, to: own,
		}
		switch {
		case d.WholeFile:
			d.from, d.to = 0, math.MaxInt
		case last < own, first > own && lines.endsLine(file, raw.Directive):
			// The parser's nearest node is not what the comment is about.
		case isSimple(raw.Node):
			d.from, d.to = min(own, first), last
		default:
			d.to = max(own, first)
		}
		found = append(found, d)
	}
	slices.SortFunc(found, func(a, b Directive) int { return cmp.Compare(a.Comment.Pos(), b.Comment.Pos()) })
	return found
}

// isSimple reports whether a node is a statement with no others inside it, so
// that a directive on it is meant for all of its lines.
func isSimple(node ast.Node) bool {
	_, simple := node.(ast.Stmt)
	ast.Inspect(node, func(n ast.Node) bool {
		switch n.(type) {
		case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
			simple = false
		}
		return simple
	})
	return simple
}

// Silences reports whether d covers a finding of a check on a line, which is
// counted without regard to //line.
func (d *Directive) Silences(check string, line int) bool {
	if d.NoReason || line < d.from || line > d.to {
		return false
	}
	return d.Kind == finding.Nolint || slices.ContainsFunc(d.Checks, func(glob string) bool {
		matched, _ := path.Match(glob, check) // a malformed glob matches nothing
		return matched || glob == "listlint"
	})
}

// isNolint reports whether a comment is a //nolint that takes in listlint.
func isNolint(text string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(text, "/ "), "nolint")
	if !ok {
		return false
	}
	if rest == "" || rest[0] == ' ' {
		return true
	}
	list, ok := strings.CutPrefix(rest, ":")
	if !ok {
		return false
	}
	list, _, _ = strings.Cut(list, "//")
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		if name = strings.TrimSpace(name); name == "listlint" || name == "all" {
			return true
		}
	}
	return false
}

type lineTable struct{ file *token.File }

func (t lineTable) at(pos token.Pos) token.Position { return t.file.PositionFor(pos, false) }

// endsLine reports whether code precedes a comment on its line.
func (t lineTable) endsLine(file *ast.File, c *ast.Comment) bool {
	start, found := t.file.LineStart(t.at(c.Pos()).Line), false
	ast.Inspect(file, func(n ast.Node) bool {
		if n == nil || n.End() <= start || n.Pos() >= c.Pos() {
			return false
		}
		_, comment := n.(*ast.CommentGroup)
		found = found || !comment && (n.Pos() >= start || n.End() <= c.Pos())
		return !comment
	})
	return found
}

// nolintEnd returns the last line that a //nolint covers: its own, or that of
// the node which starts right below it.
func (t lineTable) nolintEnd(file *ast.File, group *ast.CommentGroup) int {
	column, last := t.at(group.Pos()).Column, t.at(group.End()).Line
	end := last
	ast.Inspect(file, func(n ast.Node) bool {
		if n == nil || n.End() <= group.End() || !n.Pos().IsValid() {
			return false
		}
		start := t.at(n.Pos())
		if start.Line == last+1 && start.Column == column {
			end = max(end, t.at(n.End()).Line)
		}
		return start.Line <= last
	})
	return end
}
