package render

import (
	"bufio"
	"fmt"
	"io"
)

// Text prints each finding's first line, and its evidence indented below.
func (r *Report) Text(w io.Writer) error {
	b := bufio.NewWriter(w)
	for _, it := range r.Items {
		fmt.Fprintf(b, "%s: %s (%s)\n", Position(r.Dir, it.Span), plain(it.Message(r.AssumeLen)), it.Check)
		for _, line := range r.details(it) {
			fmt.Fprintf(b, "\t%s\n", line)
		}
	}
	for _, n := range r.Notices {
		fmt.Fprintf(b, "%s: %s (%s)\n", Position(r.Dir, n.Span), plain(n.Message), noticeRule)
	}
	return b.Flush()
}

// details returns the lines that follow a finding's first.
func (r *Report) details(it Item) []string {
	lines := make([]string, 0, len(it.Related)+2)
	for _, rel := range it.Related {
		lines = append(lines, Position(r.Dir, rel.Span)+": "+plain(rel.Message))
	}
	switch {
	case it.Fix != nil:
		lines = append(lines, "fix: "+plain(it.Fix.Message))
	case it.Advice != "":
		lines = append(lines, "advice: "+plain(it.Advice))
	}
	if it.Weak != "" {
		lines = append(lines, "not reported by default: "+plain(it.Weak))
	}
	return lines
}
