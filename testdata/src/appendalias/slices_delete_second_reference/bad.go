package slices_delete_second_reference

import "slices"

type Template struct{ Columns []string }

type Report struct{ Columns []string }

// NewReport starts from the template's columns and hides one.
func NewReport(t *Template, hide string) *Report {
	r := &Report{Columns: t.Columns}
	if i := slices.Index(r.Columns, hide); i >= 0 {
		r.Columns = slices.Delete(r.Columns, i, i+1) // want `rearranges the array of`
	}
	return r
}
