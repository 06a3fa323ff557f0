package makeappend_test

import (
	"strings"
	"testing"

	"github.com/listlint/listlint/analyzers/makeappend"
	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/finding"
)

func TestCases(t *testing.T) {
	for _, f := range checktest.Run(t, makeappend.Analyzer) {
		if strings.HasSuffix(f.File, "_test.go") != (f.Severity == finding.Info) {
			t.Errorf("%s:%d is reported as %s", f.File, f.Line, f.Severity)
		}
	}
}
