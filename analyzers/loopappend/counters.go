package loopappend

import (
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/ssaview"
)

// counters returns where a coverage profile sees the growth. It sees turns, and
// so cannot count what is appended with "...".
func (g *growth) counters() finding.Counters {
	t := g.costed()
	c := finding.Counters{Once: t.Amount.Const}
	for _, lap := range t.All() {
		stmt := g.stmt(lap)
		adds, fixed := lap.Each.Amount.Constant()
		if stmt == nil || !fixed || !t.Amount.IsFixed() {
			return finding.Counters{}
		}
		if c.Loops == nil {
			c.Run = g.pass.Spot(stmt.Pos())
		}
		c.Loops = append(c.Loops, finding.Loop{Body: g.pass.Spot(ssaview.LoopBody(stmt).Pos()), Adds: adds})
	}
	return c
}
