// Package check turns a question about slice flow into an analysis.Analyzer,
// and does what all checks have in common.
package check

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
)

// A Check is one kind of hazard.
type Check struct {
	Name string
	// Manual is the source of the check's doc.go.
	Manual string
	// Tests says that the check also applies to test files.
	Tests bool
	// Run examines one function.
	Run func(*Pass, *sliceflow.Func)
}

// Analyzer returns the check as an analyzer whose result is a *finding.Report.
func (c Check) Analyzer() *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       c.Name,
		Doc:        c.Manual,
		Requires:   []*analysis.Analyzer{sliceflow.Analyzer},
		ResultType: reflect.TypeFor[*finding.Report](),
		Run: func(pass *analysis.Pass) (any, error) {
			p := &Pass{Pass: pass, Flow: pass.ResultOf[sliceflow.Analyzer].(*sliceflow.Package), name: c.Name}
			for _, fn := range p.Flow.Funcs {
				if c.Tests || !fn.InTest {
					c.Run(p, fn)
				}
			}
			for _, f := range p.findings {
				if f.Weak == "" {
					pass.Report(f.Diagnostic(pass.Fset, 1000))
				}
			}
			return &finding.Report{Findings: p.findings, Problems: p.Flow.Problems}, nil
		},
	}
}
