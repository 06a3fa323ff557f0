package heat_test

import (
	"fmt"
	"testing"

	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/heat"
)

func TestHeat(t *testing.T) {
	checktest.Probe(t, "heat", func(f *sliceflow.Func, c *sliceflow.Call) string {
		h := heat.Of(f, c.Op.Block)
		level := [...]string{heat.Cold: "cold", heat.Neutral: "neutral", heat.Hot: "hot"}[h.Level]
		return fmt.Sprintf("%s %d, %d steps: %s", level, h.Depth, len(h.Steps), h.Why)
	})
}
