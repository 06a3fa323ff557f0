package growths

import (
	"go/token"
	"slices"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// A tallier counts back from a value, at one level of loops: to the start of
// the level's turn, or else to the start of the first lap.
type tallier struct {
	*counter
	level   *ssaview.Loop
	first   *Lap
	tallies map[*sliceflow.Value]*Tally
}

func (w *tallier) tally(v *sliceflow.Value) *Tally {
	t, ok := w.tallies[v]
	if !ok && len(w.tallies) < sliceflow.MostForms {
		w.tallies[v] = nil
		t = w.count(v)
		w.tallies[v] = t
	}
	return t
}

func (w *tallier) count(v *sliceflow.Value) *Tally {
	inner := v.At.Block.Loop
	for inner != nil && inner != w.level && inner.Parent != w.level {
		inner = inner.Parent
	}
	switch {
	case w.first != nil && v.At.Before(w.first.Slice.At):
		return &Tally{}
	case inner != w.level:
		if inner == nil {
			return nil
		}
		return w.through(carrier(v, inner))
	case v.Kind == sliceflow.Append:
		t := w.tally(v.X)
		if t == nil || w.first != nil && len(t.Laps) == 0 {
			return t
		}
		return &Tally{t.Amount.Plus(v.Y.Length()), append(slices.Clip(t.Appends), v.AppendOp()), t.Laps}
	case v.Kind == sliceflow.Choice || v.Kind == sliceflow.Phi && !v.At.Block.IsHeader():
		all := make([]int, len(v.Args))
		for i := range all {
			all[i] = i
		}
		return w.merge(v, all)
	}
	return nil
}

// through counts up to the end of the inner loop that starts with a φ-node.
func (w *tallier) through(phi *sliceflow.Value) *Tally {
	if phi == nil {
		return nil
	}
	lap := w.lap(phi)
	if lap == nil {
		return nil
	}
	if lap == w.first {
		return &Tally{Laps: []*Lap{lap}}
	}
	entries, _ := sides(phi)
	t := w.merge(phi, entries)
	if t == nil || lap.Each.isEmpty() || w.first != nil && len(t.Laps) == 0 {
		return t
	}
	return &Tally{t.Amount, t.Appends, append(slices.Clip(t.Laps), lap)}
}

// merge returns the tally that some operands of a merge agree on, or nil.
func (w *tallier) merge(v *sliceflow.Value, operands []int) *Tally {
	most := &Tally{}
	for _, i := range operands {
		t := w.tally(v.Args[i])
		if t == nil {
			return nil
		}
		if most.isEmpty() || len(t.Laps) > len(most.Laps) {
			most = t
		}
	}
	for _, i := range operands {
		t, n := w.tally(v.Args[i]), len(most.Laps)
		switch {
		case w.first != nil && len(t.Laps) == 0: // this way does not pass the first loop
		case !t.Amount.Equals(most.Amount):
			return nil
		case slices.Equal(t.Laps, most.Laps):
		case v.Kind != sliceflow.Phi || !slices.Equal(t.Laps, most.Laps[:max(n-1, 0)]) || !w.skips(v.At.Block.Preds[i], v.At.Block, most.Laps[n-1]):
			return nil
		}
	}
	return most
}

// skips reports whether an edge is taken only when a lap would not turn at all.
func (c *counter) skips(from, to *ssaview.Block, lap *Lap) bool {
	g, ok := c.EdgeGuard(from, to)
	if !ok || g.Cond.Kind != sliceflow.Arith || g.Cond.Y == nil {
		return false
	}
	if g.Cond.Token == token.EQL {
		return g.Is && (g.Cond.X == lap.Over && g.Cond.Y.Kind == sliceflow.Zero && lap.Span.Equals(lap.Over.Length()) ||
			typeview.IsInteger(g.Cond.X.Type) && g.Cond.X.Amount().Minus(g.Cond.Y.Amount()).Equals(lap.Span))
	}
	gap, ok := g.Gap()
	return ok && gap.Plus(lap.Span).Is(1)
}
