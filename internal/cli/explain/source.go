package explain

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/listlint/listlint/internal/finding"
)

const (
	gutter = indent + "      | "
	// bridged is the longest gap between two notes whose lines are all shown.
	bridged = 4
	// spanLines is the most lines shown of a span, after its first.
	spanLines = 4
)

func (p *page) codeColumns() int { return max(cmp.Or(p.Columns, width), 60) - len(gutter) }

// A note is a remark on a stretch of source.
type note struct {
	finding.Related
	mark  string
	style style
}

// source shows the finding's lines and those of its evidence, file by file.
// The finding's own file is the one just named, and summary is said at its own span.
func (p *page) source(f *finding.Finding, summary string) {
	files := []string{f.File}
	notes := map[string][]note{f.File: {{finding.Related{Span: f.Span, Message: summary}, "^", severityStyles[f.Severity]}}}
	for _, r := range f.Related {
		if notes[r.File] == nil {
			files = append(files, r.File)
		}
		notes[r.File] = append(notes[r.File], note{r, "-", remark})
	}
	for _, file := range files {
		slices.SortStableFunc(notes[file], func(a, b note) int {
			return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
		})
		if file != f.File {
			p.wrap(indent, faint, p.Path(file))
		}
		p.excerpt(readLines(file), notes[file])
	}
}

// readLines returns nothing of a file that cannot be read, as one that only a
// //line directive names.
func readLines(path string) []string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	data, _ := os.ReadFile(path)
	return strings.Split(string(data), "\n")
}

// excerpt shows the noted lines of one file, each with the line before it.
func (p *page) excerpt(lines []string, notes []note) {
	shown := 0 // the last line shown
	showThrough := func(last int) {
		for ; shown < min(last, len(lines)); shown++ {
			p.code(shown+1, display(lines[shown]), 0)
		}
	}
	spanEnd := 0
	for _, n := range notes {
		if n.Line < 1 || n.Line > len(lines) {
			p.wrap(indent, n.style, fmt.Sprintf("line %d: %s", n.Line, n.Message))
			continue
		}
		showThrough(min(spanEnd, n.Line-1))
		if n.Line-shown > bridged+1 || shown == 0 {
			if shown > 0 {
				p.line(p.paint(faint, indent+"  ..."))
			}
			shown = max(n.Line-2, 0)
		}
		showThrough(n.Line - 1)
		p.annotate(lines[n.Line-1], n, shown == n.Line)
		shown, spanEnd = n.Line, max(spanEnd, min(n.EndLine, n.Line+spanLines))
	}
	showThrough(spanEnd)
}

// annotate underlines a note's span, below its line unless that was just shown.
func (p *page) annotate(line string, n note, justShown bool) {
	columnOf := func(column int) int {
		return runewidth.StringWidth(display(line[:min(max(column-1, 0), len(line))]))
	}
	text := display(line)
	from, to := columnOf(n.Column), runewidth.StringWidth(strings.TrimRight(text, " "))
	if n.EndLine == n.Line && n.EndColumn > 0 {
		to = columnOf(n.EndColumn)
	}
	skip := 0 // the columns cut from the left of a long line
	if from > p.codeColumns()-20 && to > p.codeColumns() {
		skip = from - 20
	}
	if !justShown || runewidth.StringWidth(text) > p.codeColumns() {
		p.code(n.Line, text, skip)
	}
	from, to = from-skip, min(to-skip, p.codeColumns())
	from = min(from, p.codeColumns()-1)
	marks := strings.Repeat(" ", from) + strings.Repeat(n.mark, max(to-from, 1))
	remarks := fill(n.Message, p.codeColumns()-min(from, 20))
	if len(remarks) == 1 && len(marks)+1+runewidth.StringWidth(remarks[0]) <= p.codeColumns() {
		marks, remarks = marks+" "+remarks[0], nil
	}
	p.line(p.paint(faint, gutter) + p.paint(n.style, marks))
	for _, text := range remarks {
		p.line(p.paint(faint, gutter) + strings.Repeat(" ", min(from, 20)) + p.paint(n.style, text))
	}
}

func (p *page) code(number int, text string, skip int) {
	if skip > 0 {
		text = runewidth.TruncateLeft(text, skip+len("..."), "...")
	}
	text = runewidth.Truncate(strings.TrimRight(text, " "), p.codeColumns(), "...")
	p.line(p.paint(faint, fmt.Sprintf("%7d |", number)) + " " + text)
}

// display returns source text as a terminal should get it.
func display(text string) string {
	return printable(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\t", "    "))
}
