package heat_test

import (
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/listlint/listlint/internal/checktest"
	"github.com/listlint/listlint/internal/flowpass"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/heat"
)

// TestHeat reports the heat at each call of a function named probe.
func TestHeat(t *testing.T) {
	analysistest.Run(t, checktest.Dir(), &analysis.Analyzer{
		Name: "heat", Doc: "report heat", Requires: []*analysis.Analyzer{flowpass.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			for _, f := range pass.ResultOf[flowpass.Analyzer].(*sliceflow.Package).Funcs {
				for _, c := range f.Calls {
					if c.Callee != nil && c.Callee.Name() == "probe" {
						h := heat.Of(f, c.Op.Block)
						level := [...]string{heat.Cold: "cold", heat.Neutral: "neutral", heat.Hot: "hot"}[h.Level]
						pass.Reportf(c.Pos(), "%s %d, %d steps: %s", level, h.Depth, len(h.Steps), h.Why)
					}
				}
			}
			return nil, nil
		},
	}, "./heat")
}
