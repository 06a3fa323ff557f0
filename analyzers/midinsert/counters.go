package midinsert

import (
	"go/ast"
	"slices"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/sliceflow/shifts"
	"github.com/listlint/listlint/internal/ssaview"
)

// counters returns where a coverage profile sees the edits, and the length that they imply.
func (h *hazard) counters(pass *check.Pass) (c finding.Counters) {
	top := h.top()
	for s := top; s != nil; s = s.Cause {
		c.Edit = append(c.Edit, spotOf(pass, s))
	}
	if h.by == nil || h.by.Loop == nil {
		return c
	}
	// A run is the outermost loop that works on one slice.
	l := h.by.Loop
	c.Alone = h.length.Kind != scale.Limited && editsAlone(pass, top, l)
	for c.Alone && l.Parent != nil && editsAlone(pass, top, l.Parent) {
		l = l.Parent
	}
	stmt := pass.Flow.Loop(l)
	if stmt == nil {
		return finding.Counters{}
	}
	if c.Run = pass.Spot(stmt.Pos()); c.Alone {
		c.Empty = top.Initial(l).Length().Is(0)
		if runsOver(top, l) {
			c.Each = pass.Spot(ssaview.LoopBody(stmt).Pos())
		}
	}
	return c
}

// drains reports whether a loop deletes on every turn, until the slice's length ends it.
func (h *hazard) drains(c finding.Counters) bool {
	top := h.top()
	return removes(top.Work) && top.Step > 0 && top.Conditions == 0 && c.Each != (finding.Spot{}) &&
		top.Block.Loop == h.by.Loop && loops.EveryTurn(h.by.Loop, top.Block)
}

// spotOf returns a spot that is reached as often as a shift begins.
func spotOf(pass *check.Pass, s *shifts.Shift) finding.Spot {
	if s.Loop != nil {
		return pass.Spot(s.Func().LoopPos(s.Loop))
	}
	pos := s.Op.Pos()
	for _, n := range pass.Flow.Path(pos) {
		// A profile counts a loop's head with the code before it.
		if loop, ok := n.(*ast.ForStmt); ok && pos < loop.Body.Pos() && (loop.Init == nil || pos >= loop.Init.End()) {
			return pass.Spot(loop.Body.Pos())
		}
	}
	return pass.Spot(pos)
}

// editsAlone reports whether a loop carries the slice, and does nothing to undo
// what the shift does to its length.
func editsAlone(pass *check.Pass, s *shifts.Shift, l *ssaview.Loop) bool {
	if s.Initial(l) == nil || s.Refills {
		return false
	}
	own := ast.Node(pass.At(s.Op.Pos()))
	if stmt := pass.Statement(s.Op.Pos()); stmt != nil {
		own = stmt
	}
	return !slices.ContainsFunc(s.Slice.Predecessors(), func(v *sliceflow.Value) bool {
		switch {
		case !l.Contains(v.At.Block) || ssaview.Holds(own, v.Pos()):
			return false
		case v.Kind == sliceflow.Append:
			return removes(s.Work)
		case v.Kind == sliceflow.Slice:
			return !removes(s.Work) && (v.IsCut() || v.Lo != nil)
		case v.Kind == sliceflow.Make:
			return !s.Copies
		}
		return v.Kind != sliceflow.Phi && v.Kind != sliceflow.Choice
	}) && !slices.ContainsFunc(s.Slice.Predecessors(), func(v *sliceflow.Value) bool {
		// A nil that a turn leaves is a constant, and so lies outside the loop.
		return l.Contains(v.At.Block) && slices.ContainsFunc(v.Args, func(arg *sliceflow.Value) bool {
			return arg.Kind == sliceflow.Zero && (v.At.Block != l.Header || arg != s.Initial(l))
		})
	})
}

// runsOver reports whether the slice's length is what ends a loop.
func runsOver(s *shifts.Shift, l *ssaview.Loop) bool {
	f := s.Func()
	if t := loops.TripsOf(f, l); t.Over == s.Initial(l) && t.Step == 1 {
		return true
	}
	if len(l.Header.Succs) != 2 {
		return false
	}
	g, ok := f.EdgeGuard(l.Header, l.Header.Succs[0])
	return ok && slices.ContainsFunc([]*sliceflow.Value{g.Cond.X, g.Cond.Y}, func(n *sliceflow.Value) bool {
		return n != nil && n.Kind == sliceflow.Len && slices.Contains(s.Slice.Predecessors(), n.X)
	})
}

func removes(w finding.Work) bool { return w == finding.Delete || w == finding.DeleteFront }
