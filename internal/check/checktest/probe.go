package checktest

import (
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/listlint/listlint/internal/flowpass"
	"github.com/listlint/listlint/internal/sliceflow"
)

// Probe tests a layer of the engine. It compares what ask says at each call of
// a function named probe, in testdata/src/NAME, with the "// want" comments there.
func Probe(t *testing.T, name string, ask func(f *sliceflow.Func, probe *sliceflow.Call) string) {
	t.Helper()
	analysistest.Run(t, Dir(), &analysis.Analyzer{
		Name: name, Doc: "answer at each probe", Requires: []*analysis.Analyzer{flowpass.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			for _, f := range pass.ResultOf[flowpass.Analyzer].(*sliceflow.Package).Funcs {
				for _, c := range f.Calls {
					if c.Callee != nil && c.Callee.Name() == "probe" {
						pass.Reportf(c.Pos(), "%s", ask(f, c))
					}
				}
			}
			return nil, nil
		},
	}, "./"+name)
}
