// Package explain tells a finding at length: its source, a picture of the array,
// when it bites, its costs and the alternatives.
package explain

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"github.com/listlint/listlint/internal/finding"
)

// Options say how to write an explanation.
type Options struct {
	// AssumeLen is the length assumed where the code fixes none; 0 means 1000.
	AssumeLen int64
	// Colour allows ANSI styles. Set it only for a terminal, without NO_COLOR.
	Colour bool
	// Columns is the width of the source lines, with their margin; 0 means 100.
	Columns int
	// Path shortens a file's path for display; nil leaves it whole.
	Path func(string) string
}

// Write explains a finding in at most 100 columns. It reads the source files
// that the finding names, and does without any that it cannot read.
func Write(w io.Writer, f *finding.Finding, opts Options) error {
	opts.AssumeLen = cmp.Or(opts.AssumeLen, 1000)
	if opts.Path == nil {
		opts.Path = func(path string) string { return path }
	}
	p := &page{Options: opts}
	p.wrap("", bold, fmt.Sprintf("%s: %s (%s)", p.position(f.Span), ruleOf(f), f.Severity))
	p.wrap("", plain, f.Message(opts.AssumeLen))
	if f.Weak != "" {
		p.wrap("", plain, "Not reported by default: "+f.Weak+".")
	}

	p.heading("The code")
	p.source(f, f.Summary)
	lesson, known := lessonOf(f.Cost)
	if known {
		p.heading("Why it matters")
		when, picture := whenItBites(f)
		p.paragraphs(lesson.why, when)
		p.pictures(picture, lesson)
		p.heading("What it costs")
		p.costs(f.Cost)
	}
	p.heading("What to do")
	p.remedy(f, lesson)
	if known {
		p.alternatives(f.Cost, lesson)
	}
	_, err := io.WriteString(w, p.text.String())
	return err
}

func (p *page) remedy(f *finding.Finding, l lesson) {
	var advice, fix string
	if f.Advice != "" {
		advice = "Here: " + strings.TrimSuffix(f.Advice, ".") + "."
	}
	if f.Fix != nil {
		fix = "listlint -fix can make the change: " + f.Fix.Message + "."
	}
	p.paragraphs(advice, l.cure, fix)
}

const (
	width  = 100
	indent = "  "
)

// A style is the parameter of an ANSI escape.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	alarm  style = "1;31"
	remark style = "36"
)

// A page gathers the text.
type page struct {
	Options
	text strings.Builder
}

func (p *page) paint(s style, text string) string {
	if !p.Colour || s == plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func (p *page) line(text string) { p.text.WriteString(strings.TrimRight(text, " ") + "\n") }

func (p *page) heading(title string) {
	p.line("")
	p.line(p.paint(bold, title))
}

// paragraphs writes those that are not empty, with a blank line between.
func (p *page) paragraphs(texts ...string) {
	first := true
	for _, text := range texts {
		if text == "" {
			continue
		}
		if !first {
			p.line("")
		}
		first = false
		p.wrap(indent, plain, text)
	}
}

func (p *page) wrap(margin string, s style, text string) {
	for _, line := range fill(text, width-len(margin)) {
		p.line(margin + p.paint(s, line))
	}
}

// fill breaks text into lines of at most the given columns, between words where it can.
func fill(text string, columns int) []string {
	var lines []string
	for word := range strings.FieldsSeq(printable(text)) {
		if last := len(lines) - 1; last >= 0 && runewidth.StringWidth(lines[last]+" "+word) <= columns {
			lines[last] += " " + word
		} else {
			lines = append(lines, strings.Split(runewidth.Wrap(word, columns), "\n")...)
		}
	}
	return lines
}

// printable keeps a user's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) && unicode.IsControl(r):
			return ' '
		case unicode.IsControl(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func (p *page) position(s finding.Span) string {
	if s.Column == 0 {
		return fmt.Sprintf("%s:%d", p.Path(s.File), s.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.Path(s.File), s.Line, s.Column)
}
