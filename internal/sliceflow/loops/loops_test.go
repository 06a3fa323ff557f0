package loops_test

import (
	"fmt"
	"testing"

	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
)

func TestTrips(t *testing.T) {
	checktest.Probe(t, "loops", func(f *sliceflow.Func, c *sliceflow.Call) string {
		l := c.Op.Block.Loop
		trips := loops.TripsOf(f, l)
		kind := [...]string{loops.UnknownTrips: "unknown", loops.LogTrips: "logarithmic", loops.BoundedTrips: "at most", loops.ExactTrips: "exactly"}[trips.Kind]
		if trips.Kind >= loops.BoundedTrips {
			kind += fmt.Sprintf(" %s by %d", trips.Span.Text(), trips.Step)
		}
		return fmt.Sprintf("%s; endless %t; every turn %t; invariant %t", kind, loops.Endless(f, l), loops.EveryTurn(l, c.Op.Block), loops.Invariant(f, c.Arg(0), l))
	})
}
