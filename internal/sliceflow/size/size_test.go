package size_test

import (
	"fmt"
	"testing"

	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/sliceflow/size"
)

var kinds = map[scale.Kind]string{
	scale.Exactly: "exactly", scale.AtMost: "at most", scale.Few: "few", scale.Limited: "limited",
	scale.Unknown: "unknown", scale.Record: "record", scale.AtLeast: "at least", scale.Population: "population",
}

func TestSize(t *testing.T) {
	checktest.Probe(t, "size", func(_ *sliceflow.Func, c *sliceflow.Call) string {
		s := size.At(c.Arg(0), c.Op.Block)
		return fmt.Sprint(kinds[s.Kind], " ", s.N)
	})
}
