package witness_test

import (
	"strings"
	"testing"

	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/witness"
)

func TestSearch(t *testing.T) {
	kinds, doubts := strings.Fields("lost extends edits scratch escapes shares"), strings.Fields("sure likely possible")
	checktest.Probe(t, "witness", func(f *sliceflow.Func, _ *sliceflow.Call) string {
		var shown []string
		for _, h := range witness.Search(f).Hazards {
			shown = append(shown, kinds[h.Kind]+" "+doubts[h.Doubt])
		}
		return strings.Join(shown, ", ")
	})
}
