package render

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/listlint/listlint/internal/finding"
)

// GitHub prints the findings as workflow commands, which GitHub Actions turns
// into annotations. It keeps only ten of each kind, and its log shows only their
// text, which therefore is that of the text format, position and all.
func (r *Report) GitHub(w io.Writer) error {
	var (
		b        = bufio.NewWriter(w)
		levels   = [...]string{finding.Info: "notice", finding.Warning: "warning", finding.Error: "error"}
		data     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
		property = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	)
	annotate := func(severity finding.Severity, s finding.Span, check string, lines ...string) {
		fmt.Fprintf(b, "::%s file=%s,line=%d", levels[severity], property.Replace(filepath.ToSlash(Rel(r.Dir, s.File))), s.Line)
		if s.EndLine > s.Line { // GitHub takes columns only within one line
			fmt.Fprintf(b, ",endLine=%d", s.EndLine)
		} else if s.Column > 0 {
			fmt.Fprintf(b, ",col=%d,endColumn=%d", s.Column, max(s.Column, s.EndColumn))
		}
		fmt.Fprintf(b, ",title=listlint %s::%s\n", check, data.Replace(strings.Join(lines, "\n")))
	}
	for _, e := range r.Errors {
		fmt.Fprintf(b, "::error title=listlint::%s\n", data.Replace(Remark(e)))
	}
	for _, it := range r.Items {
		annotate(it.Severity, it.Span, it.Check, r.lines(it)...)
	}
	for _, n := range r.Notices {
		annotate(finding.Info, n.Span, noticeRule, r.noticeLine(n))
	}
	return b.Flush()
}
