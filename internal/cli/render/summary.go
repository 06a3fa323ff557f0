package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/finding"
)

// Summary returns the closing lines: how many findings each of the named
// checks has, what those of a known size cost together, and how many have a fix.
func (r *Report) Summary(checks []string) string {
	if len(r.Items) == 0 {
		return "no findings"
	}
	var (
		now, fixed finding.Amount
		counts     = map[string]int{}
		fixable    int
		known      int
	)
	for _, it := range r.Items {
		if before, after, ok := it.Cost.At(r.AssumeLen).Known(); ok {
			now, fixed, known = now.Plus(before), fixed.Plus(after), known+1
		}
		counts[it.Check]++
		if it.Fix != nil {
			fixable++
		}
	}
	var kinds []string
	for _, check := range checks {
		if n := counts[check]; n > 0 {
			kinds = append(kinds, fmt.Sprintf("%d %s", n, check))
		}
	}
	text := fmt.Sprintf("%s: %s", Count(len(r.Items), "finding"), strings.Join(kinds, ", "))
	var graded []string
	for level := finding.Error; level > finding.Info; level-- {
		if n := len(slices.DeleteFunc(slices.Clone(r.Items), func(it Item) bool { return it.Severity != level })); n > 0 {
			graded = append(graded, Count(n, level.String()))
		}
	}
	if graded != nil {
		text += "; " + strings.Join(graded, ", ")
	}
	if fixable > 0 {
		text += fmt.Sprintf("; -fix mends %d", fixable)
	}
	if known == 0 {
		return text
	}
	return fmt.Sprintf("%s\nsizes are known for %s; if the code runs once, the cost is\n  now:   %s\n  fixed: %s", text, Count(known, "finding"), amount(now), amount(fixed))
}

func amount(a finding.Amount) string {
	part := func(bytes int64, what string) string {
		if bytes == 0 {
			return ""
		}
		return finding.FormatBytes(bytes) + " " + what
	}
	parts := slices.DeleteFunc([]string{
		part(a.AllocBytes, "in "+finding.Plural(a.Allocs, "allocation")),
		part(a.CopiedBytes, "copied"),
		part(a.RetainedBytes, "retained"),
		part(a.OverwrittenBytes, "overwritten"),
	}, func(s string) bool { return s == "" })
	if len(parts) == 0 {
		return "nothing"
	}
	return strings.Join(parts, ", ")
}
