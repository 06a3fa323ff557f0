// Package edit builds a fix out of changes to one file.
//
// A Builder never returns an error. A step that cannot be taken safely, such
// as naming a built-in that is shadowed, spoils it, and Fix then returns nil:
//
//	b := edit.New(pass.Source, call.Pos())
//	b.Wrap(call.Args[0], b.Std("slices", "Clip")+"(", ")")
//	f.Fix = b.Fix("Clip " + b.Text(call.Args[0]))
package edit

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"sort"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/ssaview"
)

// A Builder collects the edits of one fix. Text that it is given has "\n" for
// a line ending, whatever the file has.
type Builder struct {
	*text
	pkg     *Package
	pass    *analysis.Pass
	at      token.Pos
	file    *ast.File
	lines   *token.File
	edits   []finding.Edit
	imports []finding.Edit
	names   []string // those that no other file may declare
	spoiled bool
}

// New starts a fix to the file that holds at. Names are resolved as they would be at that position.
func New(pkg *Package, at token.Pos) *Builder {
	b := &Builder{text: new(text), pkg: pkg, pass: pkg.pass, at: at, file: new(ast.File), lines: pkg.pass.Fset.File(at)}
	if file := ssaview.FileAt(b.pass.Files, at); file != nil && b.pass.ReadFile != nil {
		b.file, b.text = file, pkg.text(file)
	}
	b.spoiled = b.src == nil
	return b
}

// MoveTo makes later names resolve as they would at another position in the file.
func (b *Builder) MoveTo(at token.Pos) { b.at = at }

// Require spoils the fix unless a condition holds.
func (b *Builder) Require(ok bool) { b.spoiled = b.spoiled || !ok }

func (b *Builder) offset(pos token.Pos) int {
	if b.src == nil || !ssaview.InFile(b.file, pos) {
		b.spoiled = true
		return 0
	}
	return b.lines.Offset(pos)
}

// Text returns the source of a piece of syntax.
func (b *Builder) Text(r analysis.Range) string { return b.Between(r.Pos(), r.End()) }

// Between returns the source between two positions.
func (b *Builder) Between(from, to token.Pos) string {
	start, end := b.offset(from), b.offset(to)
	return strings.ReplaceAll(string(b.src[start:max(start, end)]), "\r\n", "\n")
}

// indent returns the white space that starts the line of pos.
func (b *Builder) indent(pos token.Pos) string {
	line := b.src[b.lineStart(b.offset(pos)):]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

func (b *Builder) lineStart(offset int) int { return bytes.LastIndexByte(b.src[:offset], '\n') + 1 }

// nextLine returns the offset of the following line, or of the end of the file.
func (b *Builder) nextLine(offset int) int {
	if i := bytes.IndexByte(b.src[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(b.src)
}

// lineEnd returns the offset of the line ending.
func (b *Builder) lineEnd(offset int) int {
	return offset + len(bytes.TrimRight(b.src[offset:b.nextLine(offset)], "\r\n"))
}

// startsLine reports whether only white space comes before pos on its line.
func (b *Builder) startsLine(pos token.Pos) bool {
	offset := b.offset(pos)
	return len(bytes.TrimSpace(b.src[b.lineStart(offset):offset])) == 0
}

// endsLine reports whether at most a line comment follows pos on its line.
func (b *Builder) endsLine(pos token.Pos) bool {
	offset := b.offset(pos)
	rest := bytes.TrimSpace(b.src[offset:b.lineEnd(offset)])
	return len(rest) == 0 || bytes.HasPrefix(rest, []byte("//"))
}

func (b *Builder) edit(start, end int, text string) {
	// Hosts need not keep two insertions at one point in order.
	if last := len(b.edits) - 1; last >= 0 && b.edits[last].Start == start && b.edits[last].End == end && start == end {
		b.edits[last].New += b.change(start, end, text).New
		return
	}
	b.edits = append(b.edits, b.change(start, end, text))
}

func (b *Builder) change(start, end int, text string) finding.Edit {
	if b.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return finding.Edit{Start: start, End: end, New: text}
}

// Replace puts text in the place of a piece of syntax.
func (b *Builder) Replace(r analysis.Range, text string) { b.ReplaceBetween(r.Pos(), r.End(), text) }

// ReplaceBetween puts text in the place of the source between two positions.
// It spoils the fix if that holds a comment.
func (b *Builder) ReplaceBetween(from, to token.Pos, text string) {
	next := b.commentAfter(from)
	b.Require(next == len(b.file.Comments) || b.file.Comments[next].Pos() >= to)
	b.edit(b.offset(from), b.offset(to), text)
}

// Insert puts text at a position.
func (b *Builder) Insert(at token.Pos, text string) { b.ReplaceBetween(at, at, text) }

// Wrap puts text on both sides of a piece of syntax, which other fixes may still edit.
func (b *Builder) Wrap(r analysis.Range, before, after string) {
	b.Insert(r.Pos(), before)
	b.Insert(r.End(), after)
}

// Before puts lines above a statement and its comment, indented as it is. The
// statement must be one of a block's own: of a labelled loop, pass the label.
func (b *Builder) Before(stmt ast.Stmt, lines string) {
	b.Require(b.startsLine(stmt.Pos()))
	start := b.lineStart(b.offset(stmt.Pos()))
	if i := b.commentAfter(stmt.Pos()); i > 0 {
		if above := b.file.Comments[i-1]; b.nextLine(b.offset(above.End())) == start && b.startsLine(above.Pos()) {
			start = b.lineStart(b.offset(above.Pos()))
		}
	}
	indent := b.indent(stmt.Pos())
	b.edit(start, start, indent+indented(lines, indent)+"\n")
}

// After puts lines below a statement of a block, indented as it is.
func (b *Builder) After(stmt ast.Stmt, lines string) {
	b.Require(b.endsLine(stmt.End()))
	end, indent := b.lineEnd(b.offset(stmt.End())), b.indent(stmt.Pos())
	b.edit(end, end, "\n"+indent+indented(lines, indent))
}

func indented(lines, indent string) string { return strings.ReplaceAll(lines, "\n", "\n"+indent) }

// Fix returns the fix, or nil if it is spoiled or its edits overlap.
func (b *Builder) Fix(message string) *finding.Fix {
	slices.SortFunc(b.imports, func(x, y finding.Edit) int { return cmp.Or(cmp.Compare(x.Start, y.Start), cmp.Compare(x.New, y.New)) })
	b.edits, b.imports = slices.Concat(slices.Compact(b.imports), b.edits), nil
	slices.SortStableFunc(b.edits, func(x, y finding.Edit) int {
		return cmp.Or(cmp.Compare(x.Start, y.Start), cmp.Compare(x.End, y.End))
	})
	for i, e := range b.edits {
		b.Require(i == 0 || b.edits[i-1].End <= e.Start)
	}
	if b.spoiled || len(b.edits) == 0 {
		return nil
	}
	return &finding.Fix{Message: message, File: b.lines.Name(), Sum: b.sum, Edits: b.edits, Names: b.names}
}

// commentAfter returns the index of the first group of comments that ends after pos.
func (b *Builder) commentAfter(pos token.Pos) int {
	return sort.Search(len(b.file.Comments), func(i int) bool { return b.file.Comments[i].End() > pos })
}
