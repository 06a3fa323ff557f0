package measure_test

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/analyzers/midinsert"
	"github.com/listlint/listlint/analyzers/retention"
	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/measure"
)

// costs returns a program's source, and the cost that a check states for each of its functions.
func costs(t *testing.T, check *analysis.Analyzer, program string) (source string, of func(name string) finding.Cost) {
	text, err := os.ReadFile(filepath.Join("testdata", program, "code.go"))
	if err != nil {
		t.Fatal(err)
	}
	all := checktest.Analyse(t, filepath.Join("testdata", program), []*analysis.Analyzer{check})
	return string(text), func(name string) finding.Cost {
		i := slices.IndexFunc(all, func(f finding.Finding) bool { return f.Func == name })
		if i < 0 {
			t.Fatalf("%s has no finding", name)
		}
		return all[i].Cost
	}
}

// near reports whether two figures differ by at most a fraction of the second, and some slack.
func near(got, want int64, fraction float64, slack int64) bool {
	return max(got-want, want-got) <= int64(fraction*float64(want))+slack
}

// TestRetention holds the bytes that findings say are kept, now and after the
// remedy, against those in use after a collection.
func TestRetention(t *testing.T) {
	t.Parallel()
	source, cost := costs(t, retention.Analyzer, "retention")
	const n = 50_000
	// The allocator rounds up to a size class or a page, and the runtime holds a little itself.
	const rounding, noise = 0.03, 512
	cases := []struct {
		name, setup string
		in          string // the function that has the finding, if it is another
		times       int64  // the slots, where the cost is a rate
	}{
		{name: "Header"}, {name: "Prefix"}, {name: "Element"}, {name: "Input"}, {name: "Reuse", in: "Encoder.Encode"},
		{name: "Pop", setup: "fill()"}, {name: "Drop", setup: "fill()"}, {name: "Empty", setup: "fillBatch()", times: 100},
	}
	var expressions []string
	for _, c := range cases {
		for _, name := range []string{c.name, c.name + "Fixed"} {
			expressions = append(expressions, "held(func() { "+c.setup+"; "+name+"(50_000) })")
		}
	}
	got := measure.Values(t, source, expressions)
	for i, c := range cases {
		stated, now, fixed := cost(cmp.Or(c.in, c.name)).At(n), got[2*i], got[2*i+1]
		if c.setup != "" { // the elements that stay are not the finding's
			now, fixed = now-fixed, 0
		}
		if stated.Rate != (c.times > 0) {
			t.Errorf("%s: rate = %t", c.name, stated.Rate)
		}
		if want := stated.Now.RetainedBytes * max(c.times, 1); !near(now, want, rounding, noise) {
			t.Errorf("%s keeps %d B, and its finding says %d", c.name, now, want)
		}
		if want := stated.Fixed.RetainedBytes; !stated.UsedAssumed && !near(fixed, want, rounding, noise) {
			t.Errorf("%s keeps %d B once it is fixed, and its finding says %d", c.name, fixed, want)
		}
		t.Logf("%s: stated %d and %d, measured %d and %d", c.name, stated.Now.RetainedBytes*max(c.times, 1), stated.Fixed.RetainedBytes, now, fixed)
	}
}

// TestShifts holds the bytes that findings say are moved against those of the
// elements whose address an edit changes.
func TestShifts(t *testing.T) {
	t.Parallel()
	source, cost := costs(t, midinsert.Analyzer, "shifts")
	const n = 600
	cases := []struct {
		name  string
		edits int64 // those that it makes, where the cost is a rate
	}{
		{name: "PrependCopy"}, {name: "PrependInPlace"}, {name: "Insert"}, {name: "InsertByCopy"}, {name: "Regrow"},
		{name: "Delete"}, {name: "Drain"}, {name: "Slide", edits: 50}, {name: "Rebuild", edits: 50},
	}
	var expressions []string
	for _, c := range cases {
		expressions = append(expressions, "moved(func() { "+c.name+"(600) })")
	}
	for i, got := range measure.Values(t, source, expressions) {
		c := cases[i]
		stated := cost(c.name).At(n)
		if stated.Rate != (c.edits > 0) {
			t.Errorf("%s: rate = %t", c.name, stated.Rate)
		}
		// An insert is costed at the middle, where scattered keys fall only on average.
		want := stated.Now.CopiedBytes * max(c.edits, 1)
		if !near(got, want, 0.05, 0) {
			t.Errorf("%s moves %d B, and its finding says %d", c.name, got, want)
		}
		t.Logf("%s: stated %d, measured %d", c.name, want, got)
	}
}
