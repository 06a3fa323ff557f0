package midinsert_test

import (
	"testing"

	"github.com/listlint/listlint/analyzers/midinsert"
	"github.com/listlint/listlint/internal/checktest"
)

func Test(t *testing.T) {
	for _, f := range checktest.Run(t, midinsert.Analyzer) {
		if f.Cold != (f.Weak != "") {
			t.Errorf("%s:%d: a profile cannot overrule %q", f.File, f.Line, f.Weak)
		}
	}
}
