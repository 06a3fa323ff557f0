package render

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

// Text prints each finding's first line, and its evidence indented below.
func (r *Report) Text(w io.Writer) error {
	b := bufio.NewWriter(w)
	for _, it := range r.Items {
		lines := r.lines(it)
		fmt.Fprintf(b, "%s: %s (%s)\n", Position(r.Dir, it.Span), lines[0], it.Check)
		for _, line := range lines[1:] {
			fmt.Fprintf(b, "\t%s\n", line)
		}
	}
	for _, n := range r.Notices {
		fmt.Fprintf(b, "%s: %s (%s)\n", Position(r.Dir, n.Span), plain(n.Message), noticeRule)
	}
	return b.Flush()
}

// lines returns a finding's message, then its evidence and its remedy.
func (r *Report) lines(it Item) []string {
	message := it.Message(r.AssumeLen)
	lines := make([]string, 0, len(it.Related)+3)
	lines = append(lines, plain(message))
	for _, rel := range it.Related {
		lines = append(lines, Position(r.Dir, rel.Span)+": "+plain(rel.Message))
	}
	switch {
	case it.Fix != nil:
		lines = append(lines, "fix: "+plain(it.Fix.Message))
	case !strings.Contains(message, it.Advice):
		lines = append(lines, "advice: "+plain(it.Advice))
	}
	if it.Weak != "" {
		lines = append(lines, "not reported by default: "+plain(it.Weak))
	}
	return lines
}
