// Package table lays out rows of counts and sizes as text.
package table

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/listlint/listlint/internal/finding"
)

// A Cell is one figure. The zero Cell is blank.
type Cell struct {
	text    string
	nonzero bool
}

// Count returns a cell that holds a number.
func Count(n int64) Cell { return Cell{finding.FormatCount(n), n != 0} }

// Bytes returns a cell that holds a size.
func Bytes(n int64) Cell { return Cell{finding.FormatBytes(n), n != 0} }

// A Table has a column of labels, and then columns of figures.
type Table struct {
	labels []string
	rows   [][]Cell
}

// New returns a table with the given heads, the first being that of the labels.
func New(heads ...string) *Table {
	var cells []Cell
	for _, head := range heads[1:] {
		cells = append(cells, Cell{text: head})
	}
	t := new(Table)
	t.Add(heads[0], cells...)
	return t
}

// Add adds a row, which has a cell for each column of figures.
func (t *Table) Add(label string, cells ...Cell) {
	t.labels, t.rows = append(t.labels, label), append(t.rows, cells)
}

// Lines returns the heads and then the rows, without the columns that are all zero.
func (t *Table) Lines() []string {
	var text strings.Builder
	figures := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	labelWidth := 0
	for r, row := range t.rows {
		labelWidth = max(labelWidth, len(t.labels[r]))
		for i, cell := range row {
			if slices.ContainsFunc(t.rows, func(row []Cell) bool { return row[i].nonzero }) {
				fmt.Fprint(figures, cell.text, "\t")
			}
		}
		fmt.Fprintln(figures)
	}
	figures.Flush()
	lines := strings.Split(text.String(), "\n")[:len(t.rows)]
	for r, line := range lines {
		lines[r] = fmt.Sprintf("%-*s%s", labelWidth, t.labels[r], line)
	}
	return lines
}
