package size_test

import (
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/listlint/listlint/internal/checktest"
	"github.com/listlint/listlint/internal/flowpass"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/sliceflow/size"
)

var kinds = map[scale.Kind]string{
	scale.Exactly: "exactly", scale.AtMost: "at most", scale.Few: "few", scale.Limited: "limited",
	scale.Unknown: "unknown", scale.Record: "record", scale.AtLeast: "at least", scale.Population: "population",
}

// TestSize reports the length of the argument at each call of a function named probe.
func TestSize(t *testing.T) {
	analysistest.Run(t, checktest.Dir(), &analysis.Analyzer{
		Name: "size", Doc: "report lengths", Requires: []*analysis.Analyzer{flowpass.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			for _, f := range pass.ResultOf[flowpass.Analyzer].(*sliceflow.Package).Funcs {
				for _, c := range f.Calls {
					if c.Callee != nil && c.Callee.Name() == "probe" {
						s := size.At(c.Arg(0), c.Op.Block)
						pass.Reportf(c.Pos(), "%s %d", kinds[s.Kind], s.N)
					}
				}
			}
			return nil, nil
		},
	}, "./size")
}
