package render

import (
	"encoding/json"
	"io"

	"github.com/listlint/listlint/internal/finding"
)

// JSONReport is the object that -format=json prints.
type JSONReport struct {
	Findings []JSONFinding `json:"findings"`
	Notices  []JSONNote    `json:"notices,omitempty"`
	Errors   []string      `json:"errors,omitempty"`
}

// A JSONFinding is one finding.
type JSONFinding struct {
	Check    string `json:"check"`
	Severity string `json:"severity"`
	JSONNote
	Package  string          `json:"package"`
	Function string          `json:"function"`
	Rule     string          `json:"rule"`
	Code     string          `json:"code"`
	Advice   string          `json:"advice,omitempty"`
	Weak     string          `json:"weak,omitempty"`
	Related  []JSONNote      `json:"related"`
	Cost     finding.Figures `json:"cost"`
	Fix      *JSONFix        `json:"fix,omitempty"`
}

// A JSONNote is a message at a place.
type JSONNote struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
	Message   string `json:"message"`
}

// A JSONFix is a set of edits to one file.
type JSONFix struct {
	Message string     `json:"message"`
	File    string     `json:"file"`
	Edits   []JSONEdit `json:"edits"`
}

// A JSONEdit replaces the bytes from Start up to End.
type JSONEdit struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	New   string `json:"new"`
}

// JSON prints the report as one object.
func (r *Report) JSON(w io.Writer) error {
	out := JSONReport{Findings: make([]JSONFinding, len(r.Items)), Errors: r.Errors}
	for i, it := range r.Items {
		f := JSONFinding{
			Check: it.Check, Severity: it.Severity.String(),
			JSONNote: r.note(it.Span, it.Message(r.AssumeLen)),
			Package:  it.Key.Package, Function: it.Func, Rule: it.Rule, Code: it.Code,
			Advice: it.Advice, Weak: it.Weak,
			Related: make([]JSONNote, len(it.Related)),
			Cost:    it.Cost.At(r.AssumeLen),
		}
		for j, rel := range it.Related {
			f.Related[j] = r.note(rel.Span, rel.Message)
		}
		if it.Fix != nil {
			f.Fix = &JSONFix{Message: it.Fix.Message, File: Rel(r.Dir, it.Fix.File), Edits: make([]JSONEdit, len(it.Fix.Edits))}
			for j, e := range it.Fix.Edits {
				f.Fix.Edits[j] = JSONEdit{e.Start, e.End, e.New}
			}
		}
		out.Findings[i] = f
	}
	for _, n := range r.Notices {
		out.Notices = append(out.Notices, r.note(n.Span, n.Message))
	}
	return writeJSON(w, &out)
}

func writeJSON[T any](w io.Writer, object *T) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(object)
}

func (r *Report) note(s finding.Span, message string) JSONNote {
	return JSONNote{Rel(r.Dir, s.File), s.Line, s.Column, s.EndLine, s.EndColumn, message}
}
