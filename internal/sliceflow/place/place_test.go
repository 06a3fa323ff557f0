package place_test

import (
	"fmt"
	"testing"

	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/place"
)

func TestPlaces(t *testing.T) {
	checktest.Probe(t, "place", func(f *sliceflow.Func, c *sliceflow.Call) string {
		p := place.Of(f.Pkg, c.Arg(0).Var)
		span := [...]string{place.Brief: "brief", place.Unseen: "unseen", place.Open: "open", place.Enduring: "enduring"}[place.LifeOf(c.Arg(0)).Span]
		return fmt.Sprintf("%s; extended %t; edited %t; rewound %t", span, p.Extend != nil, p.Edit != nil, p.Rewind != nil)
	})
}
