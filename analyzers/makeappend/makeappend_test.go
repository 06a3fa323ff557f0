package makeappend_test

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/listlint/listlint/analyzers/makeappend"
	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/finding"
)

func TestCases(t *testing.T) {
	const header = "the zeros may be a header or padding"
	wantWeak := map[string]string{
		"Lagged": "the zeros are read before anything is appended", "TestGrowth": "a test of growth may start from a full slice",
		"Sentinel": header, "Page": header, "Margin": header, "Rows": header, "Chunks": header,
	}
	// An append that is not counted exactly is taken to add as many as there are zeros.
	wantCount := map[string]int64{"Either": 5, "Stepped": 6, "Sifted": 6, "Stopped": 6, "Spread": 6, "Spelled": 6}
	wantSeverity := map[string]finding.Severity{"SameCount": finding.Error, "Estimated": finding.Warning, "Parallel": finding.Info}
	weak, count := map[string]string{}, map[string]int64{}
	for _, f := range checktest.Run(t, makeappend.Analyzer) {
		if strings.HasPrefix(filepath.Base(f.File), "weak") {
			weak[f.Func] = f.Weak
		}
		if filepath.Base(f.File) == "counts.go" {
			count[f.Func] = f.Cost.Count.Poly[0]
		}
		want, listed := wantSeverity[f.Func]
		if strings.HasSuffix(f.File, "_test.go") {
			want, listed = finding.Info, true
		}
		if listed && f.Severity != want {
			t.Errorf("%s:%d is reported as %s", f.File, f.Line, f.Severity)
		}
	}
	if !maps.Equal(weak, wantWeak) {
		t.Errorf("the weak findings are %q", weak)
	}
	if !maps.Equal(count, wantCount) {
		t.Errorf("the appends are counted as %v", count)
	}
}
