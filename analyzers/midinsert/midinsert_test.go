package midinsert_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/listlint/listlint/analyzers/midinsert"
	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/finding"
)

func Test(t *testing.T) {
	for _, f := range checktest.Run(t, midinsert.Analyzer) {
		if f.Cold != (f.Weak != "") {
			t.Errorf("%s:%d: a profile cannot overrule %q", f.File, f.Line, f.Weak)
		}
		// Only these show that the slice is long, and that nearly every turn edits it.
		long := slices.Contains([]string{"Lines", "ports.take", "Counted"}, f.Func)
		if filepath.Base(f.File) == "evidence.go" && long != (f.Severity == finding.Warning) {
			t.Errorf("%s is reported as %s", f.Func, f.Severity)
		}
	}
}
