package sliceflow_test

import (
	"go/token"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/flowpass"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
)

// expect compares what is said of a package's functions with its "// want" comments.
func expect(t *testing.T, pattern string, describe func(f *sliceflow.Func, say func(token.Pos, string))) {
	analysistest.Run(t, checktest.Dir(), &analysis.Analyzer{
		Name: "describe", Doc: "describe functions", Requires: []*analysis.Analyzer{flowpass.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			for _, f := range pass.ResultOf[flowpass.Analyzer].(*sliceflow.Package).Funcs {
				describe(f, func(pos token.Pos, text string) { pass.Reportf(pos, "%s", text) })
			}
			return nil, nil
		},
	}, pattern)
}

func TestSummaries(t *testing.T) {
	expect(t, "./sliceflow/summaries", func(f *sliceflow.Func, say func(token.Pos, string)) {
		if f.Object != nil {
			say(f.Pos, f.Summary.String())
		}
	})
}

// TestLibraryRoom says, of the argument of each call of probe, whether it may
// be a view of what the function was given, and whether it may have spare capacity.
func TestLibraryRoom(t *testing.T) {
	expect(t, "./sliceflow/library", func(f *sliceflow.Func, say func(token.Pos, string)) {
		for _, c := range f.Calls {
			if c.Callee == nil || c.Callee.Name() != "probe" {
				continue
			}
			v, array := c.Arg(0), "unknown"
			if owner := v.Owner(); owner&sliceflow.Caller != 0 {
				array = "view"
			} else if owner == sliceflow.Local {
				array = "fresh"
			}
			say(c.Pos(), array+", "+[...]string{
				formal.NoRoom: "clipped", formal.UnknownRoom: "the given room", formal.MaybeRoom: "room", formal.SureRoom: "room",
			}[v.Spare().Room])
		}
	})
}
