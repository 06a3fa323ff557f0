package main

import (
	"fmt"
	"io"
	"path/filepath"
	"reflect"

	"github.com/listlint/listlint/internal/cli/render"
)

type tally struct{ gained, lost, changed, same int }

// compare prints how the findings on one folder differ, and counts them.
func (t *tally) compare(w io.Writer, folder string, before, after []render.JSONFinding) {
	type place struct {
		file, check  string
		line, column int
	}
	placeOf := func(f render.JSONFinding) place { return place{f.File, f.Check, f.Line, f.Column} }
	show := func(mark string, f render.JSONFinding) {
		if !filepath.IsAbs(f.File) {
			f.File = filepath.Join(folder, f.File)
		}
		fmt.Fprintf(w, "%s %s:%d:%d: %s (%s)\n", mark, f.File, f.Line, f.Column, f.Message, f.Check)
	}
	unmatched := map[place][]render.JSONFinding{}
	for _, f := range after {
		unmatched[placeOf(f)] = append(unmatched[placeOf(f)], f)
	}
	for _, old := range before {
		here := unmatched[placeOf(old)]
		if len(here) == 0 {
			t.lost++
			show("-", old)
			continue
		}
		now := here[0]
		unmatched[placeOf(old)] = here[1:]
		if now.Message == old.Message && now.Severity == old.Severity && reflect.DeepEqual(now.Fix, old.Fix) {
			t.same++
			continue
		}
		t.changed++
		show("~", now)
		fmt.Fprintf(w, "\twas %s, %s: %s\n", old.Severity, fixOf(old), old.Message)
		fmt.Fprintf(w, "\tnow %s, %s\n", now.Severity, fixOf(now))
	}
	for _, f := range after {
		for _, gained := range unmatched[placeOf(f)] {
			t.gained++
			show("+", gained)
		}
		delete(unmatched, placeOf(f))
	}
}

func fixOf(f render.JSONFinding) string {
	if f.Fix == nil {
		return "no fix"
	}
	return fmt.Sprintf("fix %q", f.Fix.Message)
}
