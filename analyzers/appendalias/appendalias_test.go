package appendalias_test

import (
	"strings"
	"testing"

	"github.com/listlint/listlint/analyzers/appendalias"
	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/finding"
)

func TestCases(t *testing.T) {
	lowered := map[string]finding.Severity{"Row.Drop": finding.Info, "Index": finding.Warning}
	for _, f := range checktest.Run(t, appendalias.Analyzer) {
		if want, ok := lowered[f.Func]; ok && strings.Contains(f.File, "summarised") && f.Severity != want {
			t.Errorf("%s is reported as %s, want %s", f.Func, f.Severity, want)
		}
	}
}
