package explain

import (
	"fmt"

	"github.com/listlint/listlint/internal/finding"
)

var severityStyles = [...]style{finding.Info: "1;34", finding.Warning: "1;33", finding.Error: alarm}

// Brief returns a finding's message, its source with the evidence marked, and the closing remarks.
func Brief(f *finding.Finding, remarks []string, opts Options) string {
	p := &page{Options: opts}
	// The terminal wraps this line, so that its position can still be clicked and copied.
	p.line(fmt.Sprintf("%s %s %s %s",
		p.paint(bold, printable(p.position(f.Span))+":"), p.paint(severityStyles[f.Severity], f.Severity.String()+":"),
		printable(f.Message(opts.AssumeLen)), p.paint(faint, "("+ruleOf(f)+")")))
	p.source(f, "")
	for _, text := range remarks {
		p.line(p.paint(faint, indent+"      = ") + text)
	}
	return p.text.String()
}

// ruleOf returns the name by which the settings disable a finding's rule.
func ruleOf(f *finding.Finding) string {
	if f.Rule == "" {
		return f.Check
	}
	return f.Check + "/" + f.Rule
}
