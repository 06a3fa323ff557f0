package retention_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/listlint/listlint/analyzers/retention"
	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/finding"
)

func TestRetention(t *testing.T) {
	found := map[string]finding.Finding{}
	for _, f := range checktest.Run(t, retention.Analyzer) {
		found[filepath.Base(filepath.Dir(f.File))+"."+f.Func] = f
	}

	// A warning has evidence that much is kept, by something that lasts.
	for name, want := range map[string]finding.Severity{
		"evidence.Magic": finding.Warning, "evidence.Serial": finding.Info, "evidence.KeepSerial": finding.Warning, "evidence.Remember": finding.Warning,
		"evidence.Store.Flush": finding.Warning, "evidence.Listen": finding.Warning, "slots.Ledger.Expire": finding.Warning,
		"slots.Ledger.Unhook": finding.Info, "slots.Ledger.Disown": finding.Info, "reuse.MeasureTooLate": finding.Info,
		"evidence.Handle": finding.Info, "evidence.FirstLine": finding.Info, "evidence.Batch.Flush": finding.Info, "evidence.Store.Next": finding.Info,
	} {
		if f, ok := found[name]; !ok || f.Severity != want || f.Weak != "" {
			t.Errorf("%s: found %t, as %s, Weak %q; want %s", name, ok, f.Severity, f.Weak, want)
		}
	}

	// What is in doubt is left to -report=all, and to a profile.
	for _, name := range []string{"slots.Trail.Add", "slotsafe.Printer.Print", "slotsafe.Queue.Next", "buffers.Session.Send", "sources.Store.WorstCase"} {
		if f, ok := found[name]; !ok || !f.Cold || f.Weak == "" {
			t.Errorf("%s: found %t, Weak %q, Cold %t; want it weak and cold", name, ok, f.Weak, f.Cold)
		}
	}

	if f := found["slots.Tidy.Shift"]; len(slices.DeleteFunc(f.Related, func(r finding.Related) bool { return r.Message != "the same happens here" })) != 2 {
		t.Errorf("the finding of Tidy.jobs does not lead to its two other drops: %v", f.Related)
	}

	// The evidence says how the array is made, and how it is cut.
	for name, want := range map[string]string{
		"sources.Store.Packet":            "an array of 65536 elements is made here",
		"sources.Store.Roomy":             "this may use little of the array",
		"sources.Store.Truncate":          "truncating here copies nothing, and so frees nothing",
		"sources.Store.Replace":           "a pointer to one element keeps all the others",
		"views.Index.FullSliceExpression": "this is a view of the array: a limit on its capacity frees nothing",
		"buffers.Release":                 "callers of Release can pass a buffer of any size",
	} {
		if f := found[name]; !slices.ContainsFunc(f.Related, func(r finding.Related) bool { return r.Message == want }) {
			t.Errorf("%s has the evidence %v, want %q", name, f.Related, want)
		}
	}

	// A site is the line that allocates, counted from the finding's.
	for name, offset := range map[string]int{
		"views.Index.Subslice": -1, "sources.Store.Packet": -2, "buffers.Join": -4, "buffers.Session.Receive": 0,
		"sites.queue.dropMade": 3, "sites.queue.dropPassed": 3,
	} {
		if f := found[name]; len(f.Sites) != 1 || f.Sites[0].Line != f.Line+offset {
			t.Errorf("%s on line %d has the sites %v, want one on line %d", name, f.Line, f.Sites, f.Line+offset)
		}
	}
	// What callers in other modules allocate has no site, so no profile can call it cold.
	for _, name := range []string{"slots.Shift.Drop", "sources.Store.Truncate", "buffers.Release", "sites.queue.dropGiven", "sites.queue.dropMixed"} {
		if f, ok := found[name]; !ok || f.Sites != nil {
			t.Errorf("%s: found %t, with the sites %v; want none", name, ok, f.Sites)
		}
	}
}
