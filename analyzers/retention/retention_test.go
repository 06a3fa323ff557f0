package retention_test

import (
	"path/filepath"
	"testing"

	"github.com/listlint/listlint/analyzers/retention"
	"github.com/listlint/listlint/internal/checktest"
	"github.com/listlint/listlint/internal/finding"
)

func TestRetention(t *testing.T) {
	found := map[string]finding.Finding{}
	for _, f := range checktest.Run(t, retention.Analyzer) {
		found[filepath.Base(filepath.Dir(f.File))+"."+f.Func] = f
	}

	// A profile can settle a doubt about size or life, and no other.
	for name, cold := range map[string]bool{
		"slots.Trail.Add": true, "slotsafe.Queue.Replace": true, "slotsafe.Printer.Print": true, "batch.remember": true,
		"slotsafe.Queue.Next": false,
	} {
		if f, ok := found[name]; !ok || f.Cold != cold || cold && f.Weak == "" {
			t.Errorf("%s: found %t, Weak %q, Cold %t; want Cold %t", name, ok, f.Weak, f.Cold, cold)
		}
	}

	// A site is the line that allocates, counted from the finding's.
	for name, offset := range map[string]int{
		"views.Index.Subslice": -1, "sources.Store.Packet": -2, "buffers.Join": -4, "buffers.Session.Receive": 0,
	} {
		if f := found[name]; len(f.Sites) != 1 || f.Sites[0].Line != f.Line+offset {
			t.Errorf("%s on line %d has the sites %v, want one on line %d", name, f.Line, f.Sites, f.Line+offset)
		}
	}
	// What callers in other modules allocate has no site, so no profile can call it cold.
	for _, name := range []string{"slots.Queue.Shift", "sources.Store.Truncate", "buffers.Release"} {
		if f, ok := found[name]; !ok || f.Sites != nil {
			t.Errorf("%s: found %t, with the sites %v; want none", name, ok, f.Sites)
		}
	}
}
