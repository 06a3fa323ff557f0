package render

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/listlint/listlint/internal/finding"
)

// Text prints each finding's first line, and its evidence indented below.
func (r *Report) Text(w io.Writer) error {
	b := bufio.NewWriter(w)
	for _, it := range r.Items {
		fmt.Fprintln(b, strings.Join(r.lines(it), "\n\t"))
	}
	for _, n := range r.Notices {
		fmt.Fprintln(b, r.noticeLine(n))
	}
	return b.Flush()
}

func (r *Report) headline(at finding.Span, severity finding.Severity, message, check string) string {
	return fmt.Sprintf("%s: %s: %s (%s)", Position(r.Dir, at), severity, plain(message), check)
}

func (r *Report) noticeLine(n Notice) string {
	return r.headline(n.Span, finding.Info, n.Message, noticeRule)
}

// lines returns a finding's headline, then its evidence and its remedy.
func (r *Report) lines(it Item) []string {
	lines := []string{r.headline(it.Span, it.Severity, it.Message(r.AssumeLen), it.Check)}
	for _, rel := range it.Related {
		lines = append(lines, Position(r.Dir, rel.Span)+": "+plain(rel.Message))
	}
	return append(lines, r.remedy(it)...)
}

// remedy returns what there is to say after a finding's evidence.
func (r *Report) remedy(it Item) (lines []string) {
	switch {
	case it.Fix != nil:
		lines = append(lines, "fix: "+plain(it.Fix.Message))
	case !strings.Contains(it.Message(r.AssumeLen), it.Advice):
		lines = append(lines, "advice: "+plain(it.Advice))
	}
	if it.Weak != "" {
		lines = append(lines, "not reported by default: "+plain(it.Weak))
	}
	return lines
}
