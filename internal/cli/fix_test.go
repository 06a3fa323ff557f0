package cli

import (
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/listlint/listlint/internal/cli/baseline"
	"github.com/listlint/listlint/internal/cli/render"
	"github.com/listlint/listlint/internal/finding"
)

// fixRounds runs -fix on a file whose analysis has one finding while it holds
// a key of edits, and an error while it holds "broken".
func fixRounds(t *testing.T, edits map[string]string) (text, said string, status int) {
	dir := t.TempDir()
	file := filepath.Join(dir, "p.go")
	if err := os.WriteFile(file, []byte("package p\n\nvar a1, a2, first, a4, a5 int\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	analyse := func() (*outcome, error) {
		data, err := os.ReadFile(file)
		text = string(data)
		out := new(outcome)
		if strings.Contains(text, "broken") {
			out.errors = []string{"p.go is broken"}
		}
		for _, old := range slices.Sorted(maps.Keys(edits)) {
			next := edits[old]
			if at := strings.Index(text, old); at >= 0 {
				fix := &finding.Fix{File: file, Sum: xxh3.Hash(data), Edits: []finding.Edit{{Start: at, End: at + len(old), New: next}}}
				out.items = append(out.items, render.Item{Finding: &finding.Finding{Fix: fix}, Key: baseline.Key{Code: old}})
			}
		}
		return out, err
	}
	var stderr strings.Builder
	c := &command{stdout: io.Discard, stderr: &stderr, dir: dir}
	out, _ := analyse()
	c.fix(out, analyse)
	if _, err := analyse(); err != nil {
		t.Fatal(err)
	}
	return text, stderr.String(), c.status
}

func TestFixRounds(t *testing.T) {
	for _, test := range []struct {
		name       string
		edits      map[string]string
		text, said string
		status     int
	}{
		{"a fix unblocks another", map[string]string{"first": "second", "second": "third"}, "third", "fixed 2 findings in 1 file; 0 left", exitClean},
		{"a fix breaks the code", map[string]string{"first": "second", "second": "broken"}, "second", "undone", exitError},
		{"broken fixes block no others", map[string]string{"a1": "b1", "a2": "broken", "a4": "b4", "a5": "broken", "first": "second"},
			"b1, a2, second, b4, a5", "fixed 3 findings in 1 file; 2 left", exitError},
		{"fixes undo each other", map[string]string{"first": "second", "second": "first"}, "first", "do not settle", exitError},
	} {
		text, said, status := fixRounds(t, test.edits)
		if !strings.Contains(text, test.text) || !strings.Contains(said, test.said) || status != test.status {
			t.Errorf("%s: status %d, with\n%s\n%s", test.name, status, said, text)
		}
	}
}
