// Package finding holds a finding as plain data, and its one conversion to an
// analysis.Diagnostic.
package finding

import "go/token"

// A Severity ranks findings: Info < Warning < Error.
type Severity int

// The severities, lowest first.
const (
	Info Severity = iota
	Warning
	Error
)

func (s Severity) String() string { return [...]string{"info", "warning", "error"}[s] }

// A Span is a stretch of source. File, lines and columns honour //line
// directives, as the go command's messages do.
type Span struct {
	File               string
	Line, Column       int
	EndLine, EndColumn int

	// Pos and End mean something only inside the pass that made the finding.
	Pos, End token.Pos
}

// A Finding is one hazard. It depends on the code alone: no flag changes it.
type Finding struct {
	Span
	Check    string
	Severity Severity

	// Rule, Func and Code identify the finding when lines move and messages
	// are reworded.
	Rule string // the kind of hazard within the check, such as "twin-append"
	Func string // the enclosing declaration: "F", "T.M", or a variable's name
	Code string // the reported syntax, free of layout and comments

	Summary string // what happens, in the user's names, without the cost
	Advice  string // the remedy, in Go terms
	Related []Related
	Cost    Cost
	Picture Picture
	Fix     *Fix

	// Weak, when set, says why only -report=all shows the finding.
	Weak string
	// Cold says that Weak is about heat or size alone, so that a profile
	// can overrule it.
	Cold bool
	// Sites are where a profile sees the cost; the finding's own span is
	// always one. For retention they are the source's allocation.
	Sites []Site

	// Silenced names the directive that covers the finding, if any.
	Silenced Directive
}

// A Directive is a kind of comment that silences findings.
type Directive int

// The directives.
const (
	NoDirective Directive = iota
	LintIgnore
	Nolint
)

// Related is one piece of evidence. It lies in the finding's own package: a
// callee elsewhere is named at its call, so that no edit to the callee's file
// can leave a cached position stale.
type Related struct {
	Span
	Message string
}

// A Site is a stretch of a function that a profile may have sampled, directly
// or through what it calls.
type Site struct {
	Package       string // import path
	File          string
	Line, EndLine int
}

// A Fix changes nothing but the hazard, and only in the finding's own file.
type Fix struct {
	Message string
	File    string // the file as read, whatever //line says
	Sum     uint64 // the XXH3 hash of the content that the offsets refer to
	Edits   []Edit
}

// An Edit replaces the bytes from Start up to End.
type Edit struct {
	Start, End int
	New        string
}

// A Picture is a small, typical state of the backing array, for explain to draw.
// The zero Picture leaves the drawing to the kind of cost.
type Picture struct {
	Cells int
	Views []PictureView
	// The cells from From up to To are the ones overwritten, left zero,
	// pinned or shifted.
	From, To int
}

// A PictureView is one slice over a Picture's cells.
type PictureView struct {
	Name            string
	Start, Len, Cap int
}

// A Problem is a function that could not be analysed.
type Problem struct {
	Span
	Message string
	Fatal   bool // a panic, as opposed to a function past the size limit
}

// A Report is the result of one check on one package, unfiltered.
type Report struct {
	Findings []Finding
	Problems []Problem
}
