package render

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/listlint/listlint/internal/cli/explain"
	"github.com/listlint/listlint/internal/finding"
)

// mostInfo is the most info findings that a terminal shows unasked.
const mostInfo = 20

// Terminal prints each finding over its source, the gravest last, where the
// reader's eye is. With fold, it only counts the info findings if they are many.
func (r *Report) Terminal(w io.Writer, columns int, colour, fold bool) error {
	b := bufio.NewWriter(w)
	for _, n := range r.Notices {
		fmt.Fprintf(b, "%s\n\n", r.noticeLine(n))
	}
	items := slices.SortedStableFunc(slices.Values(r.Items), func(a, b Item) int { return cmp.Compare(a.Severity, b.Severity) })
	infos, _ := slices.BinarySearchFunc(items, finding.Warning, func(it Item, s finding.Severity) int { return cmp.Compare(it.Severity, s) })
	if !fold || infos <= mostInfo {
		infos = 0
	}
	opts := explain.Options{AssumeLen: r.AssumeLen, Colour: colour, Columns: columns, Path: func(path string) string { return Rel(r.Dir, path) }}
	for _, it := range items[infos:] {
		fmt.Fprintln(b, explain.Brief(it.Finding, r.remedy(it), opts))
	}
	if infos > 0 {
		fmt.Fprintf(b, "%d info findings are not shown: -min-severity=info shows them, as does a pipe\n", infos)
	}
	return b.Flush()
}
