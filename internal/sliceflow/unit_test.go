package sliceflow_test

import (
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/stdlib"
)

// TestProblems holds that a function which is too large, or whose analysis
// panics, is named, and that the others are still analysed.
func TestProblems(t *testing.T) {
	dir, cleanup, err := analysistest.WriteFiles(map[string]string{"p/p.go": "package p\n" +
		"func crashes() {}\n" +
		"func calls() { crashes(); large(0) }\n" +
		"func large(n int) {" + strings.Repeat("n++;", 100_001) + "}\n"})
	if err != nil {
		t.Fatal(err)
	}
	defer cleanup()
	engine := sliceflow.NewAnalyzer(sliceflow.Layers{
		Library: stdlib.Library{},
		Summarize: func(f *sliceflow.Func, _ *sliceflow.Summary) {
			if f.Name() == "crashes" {
				panic("on purpose")
			}
		},
		Export: func(*sliceflow.Unit, *types.Func, *sliceflow.Summary) {},
	})
	flow := analysistest.Run(t, dir, engine, "p")[0].Action.Result.(*sliceflow.Package)

	if p := flow.Problems; len(p) != 2 || p[0].Line != 4 || p[0].Fatal || !strings.HasPrefix(p[0].Message, "large is skipped") ||
		p[1].Line != 2 || !p[1].Fatal || !strings.Contains(p[1].Message, "crashes: on purpose (at unit_test.go:") {
		t.Errorf("the problems are %+v", p)
	}
	var analysed []string
	for _, f := range flow.Funcs {
		if f.Object != nil {
			analysed = append(analysed, f.Name())
		}
	}
	if !slices.Equal(analysed, []string{"calls"}) {
		t.Errorf("the functions analysed are %v", analysed)
	}
}
