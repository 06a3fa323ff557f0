package growths_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/listlint/listlint/analyzers/loopappend/internal/growths"
	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/sliceflow"
)

func TestGrowths(t *testing.T) {
	checktest.Probe(t, "growths", func(f *sliceflow.Func, _ *sliceflow.Call) string {
		var laps []string
		for _, g := range growths.Of(f) {
			for _, lap := range g.All() {
				laps = append(laps, fmt.Sprintf("%s of %s, ragged %t", lap.Span.Text(), lap.Each.Amount.Text(), lap.Ragged))
			}
		}
		return "[" + strings.Join(laps, "; ") + "]"
	})
}
