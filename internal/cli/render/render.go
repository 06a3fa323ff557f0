// Package render prints findings: as text, JSON, SARIF or GitHub annotations.
package render

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/listlint/listlint/internal/cli/baseline"
	"github.com/listlint/listlint/internal/finding"
)

// A Report is what a run has to say, in the order to say it.
type Report struct {
	Items   []Item
	Notices []Notice
	// Errors say what could not be analysed.
	Errors []string
	// Dir is the working directory; paths below it are printed relative to it.
	Dir       string
	AssumeLen int64
}

// An Item is a finding, and what identifies it from run to run.
type Item struct {
	*finding.Finding
	Key baseline.Key
	// Copy counts the findings before it, in file order, that have the same key.
	Copy int
}

// A Notice is about a directive. It is no hazard, and has no cost.
type Notice struct {
	finding.Span
	Message string
}

// noticeRule stands for a notice where a format wants the name of a check.
const noticeRule = "directive"

// Rel strips dir from the start of a path, or of a message that starts with one.
func Rel(dir, path string) string {
	const separator = string(filepath.Separator)
	return strings.TrimPrefix(path, strings.TrimSuffix(dir, separator)+separator)
}

// Position returns FILE:LINE:COLUMN, or FILE:LINE where //line leaves the column unknown.
func Position(dir string, s finding.Span) string {
	text := plain(Rel(dir, s.File)) + ":" + strconv.Itoa(s.Line)
	if s.Column > 0 {
		text += ":" + strconv.Itoa(s.Column)
	}
	return text
}

// Count returns a number with its noun: "1 file", "2 files".
func Count(n int, noun string) string { return finding.Plural(int64(n), noun) }

// SortByCost ranks the findings by severity, then by evidence, then by size.
func (r *Report) SortByCost() {
	costs := make(map[*finding.Finding]finding.Figures, len(r.Items))
	for _, it := range r.Items {
		costs[it.Finding] = it.Cost.At(r.AssumeLen)
	}
	slices.SortStableFunc(r.Items, func(a, b Item) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(min(len(a.Weak), 1), min(len(b.Weak), 1)), costs[b.Finding].Compare(costs[a.Finding]))
	})
}

// Remark makes a message safe for a terminal and for a CI log, where a line that
// starts with :: or holds ##[ is a command. Its later lines stand behind a bar.
func Remark(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		rest := strings.TrimLeft(line, "\t")
		lines[i] = line[:len(line)-len(rest)] + strings.ReplaceAll(plain(rest), "##[", `##\[`)
	}
	if strings.HasPrefix(strings.TrimSpace(lines[0]), "::") {
		lines[0] = "| " + lines[0]
	}
	return strings.Join(lines, "\n  | ")
}

// plain spells out the control characters in a user's text, so that it stays
// on its line and cannot steer a terminal.
func plain(text string) string {
	if !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) {
			b.WriteString(strings.Trim(fmt.Sprintf("%q", r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
