package main

import (
	"strings"
	"testing"

	"github.com/listlint/listlint/internal/cli/render"
)

func TestCompare(t *testing.T) {
	at := func(line int, message string) render.JSONFinding {
		return render.JSONFinding{Check: "c", Severity: "info", JSONNote: render.JSONNote{File: "a.go", Line: line, Column: 1, Message: message}}
	}
	var got tally
	var out strings.Builder
	got.compare(&out, ".",
		[]render.JSONFinding{at(1, "kept"), at(2, "gone"), at(3, "old words")},
		[]render.JSONFinding{at(1, "kept"), at(1, "twin"), at(3, "new words"), at(4, "fresh")})
	if want := (tally{gained: 2, lost: 1, changed: 1, same: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	for _, line := range []string{"- a.go:2:1: gone", "~ a.go:3:1: new words", "+ a.go:1:1: twin", "+ a.go:4:1: fresh"} {
		if !strings.Contains(out.String(), line) {
			t.Errorf("no %q in\n%s", line, &out)
		}
	}
}
