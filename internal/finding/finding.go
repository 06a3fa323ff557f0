// Package finding holds a finding as plain data, and its one conversion to an
// analysis.Diagnostic.
package finding

import (
	"go/token"
	"slices"
)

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
	// Locals are the local variables and parameters in Code, which a baseline lets be renamed.
	Locals []string

	Summary string // what happens, in the user's names, without the cost
	Advice  string // the remedy, in Go terms
	Related []Related
	Cost    Cost
	Picture Picture
	Room    Room
	Fix     *Fix

	// Weak, when set, says why only -report=all shows the finding.
	Weak string
	// Cold says that Weak is about heat or size alone, so that a profile
	// can overrule it.
	Cold bool
	// Sites are where a profile sees the cost; the finding's own span is
	// always one. For retention they are the source's allocation.
	Sites []Site
	// Counters are where a coverage profile sees the sizes.
	Counters Counters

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

// Related is one piece of evidence. It lies in the finding's own package, or
// else at a position that a fact has brought, so that no edit to a callee's
// file can leave a cached position stale. Pos is then that of the call.
type Related struct {
	Span
	Message string
	// Func, Code and Locals are what they would be in a finding at this position.
	Func, Code string
	Locals     []string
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
	// Names are the built-ins and imports that the edits add. A package that
	// declares one, in any of its files, cannot take the fix.
	Names []string
}

// An Edit replaces the bytes from Start up to End.
type Edit struct {
	Start, End int
	New        string
}

// Conflicts reports whether the two fixes cannot both be applied. Equal edits
// merge into one, and insertions at one point are independent.
func (f *Fix) Conflicts(g *Fix) bool {
	if f.File != g.File {
		return false
	}
	for _, a := range f.Edits {
		for _, b := range g.Edits {
			if a != b && a.Start < b.End && b.Start < a.End {
				return true
			}
		}
	}
	return false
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

// A Room is the spare capacity in which one append overwrites another, for
// explain to say at which lengths there is any. Every other finding has the
// zero Room: a cut, an edit in place, a reused buffer, a capacity that is computed.
type Room struct {
	Base string // the slice that is appended to
	// Cap is the capacity of the base's first array, if the code fixes it.
	Cap int64
	// Grown says that append may have replaced that array with larger ones.
	Grown bool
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
	Ignores  []Ignore
}

// Append adds to r the report of another check, or of other files.
func (r *Report) Append(other *Report) {
	r.Findings = append(r.Findings, other.Findings...)
	r.Ignores = append(r.Ignores, other.Ignores...)
	for _, p := range other.Problems {
		// Every check repeats the engine's problems.
		if !slices.ContainsFunc(r.Problems, p.same) {
			r.Problems = append(r.Problems, p)
		}
	}
}

func (p Problem) same(q Problem) bool {
	return p.File == q.File && p.Line == q.Line && p.Column == q.Column && p.Message == q.Message
}

// An Ignore is a //lint:ignore directive, as seen by one check that it names.
type Ignore struct {
	Span
	Checks   []string // every name in the directive
	NoReason bool     // it gives no reason, and so is void
	Used     bool     // it silences a finding of this check
}
