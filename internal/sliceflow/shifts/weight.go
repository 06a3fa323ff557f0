package shifts

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file says whether a repeated shift is likely to matter to its loop.

// isTelling reports whether the edit is the very way in which a collection is
// filled or drained, so that it is made about once for each element.
func (s *Shift) isTelling() bool {
	switch s.Work {
	case finding.Prepend, finding.DeleteFront:
		return s.Step > 0 && s.Resizes
	case finding.Rebuild, finding.Regrow:
		return true
	}
	return s.Ordered
}

// mostTests is the most conditions that an edit which is often made depends on.
const mostTests = 3

const incidental = "the edit seems to be a rare or small part of the work"

// isIncidental reports whether an edit that is not telling lies far from what
// repeats it, or beside work that can fail, which mostly costs far more.
func (s *Shift) isIncidental(l *ssaview.Loop) bool {
	const nearest = 2
	switch {
	case s.Ordered || s.Work == finding.DeleteFront && s.isTelling():
		return false
	case s.Conditions > mostTests || (s.Call != nil && !s.lent || l == nil) && s.Conditions+s.tests(l) > mostTests:
		return true
	case l != nil && s.waitsOnTimer(l), s.Work == finding.Regrow && s.lent && s.Cause == nil:
		return true
	case s.isTelling():
		return false
	case !s.lent && s.tests(l) > mostTests:
		return true
	case s.Hops > nearest+1 || s.Hops > nearest && !s.lent:
		return true
	case l == nil:
		return strings.Contains(spotOf(s.Subject()).path, "[")
	}
	return !s.lent && isBusy(s.Func(), l) || s.comparesPairs(l) || slices.ContainsFunc(s.Func().Calls, func(c *sliceflow.Call) bool {
		return c != s.Call && l.Contains(c.Op.Block) && c.Op.Dominates(s.Point) && isCostly(c)
	})
}

// isBusy reports whether a loop makes so many calls that an edit is not what it is for.
func isBusy(f *sliceflow.Func, l *ssaview.Loop) bool {
	const mostCalls = 5
	n := 0
	for _, c := range f.Calls {
		if c.Mode != sliceflow.Callback && l.Contains(c.Op.Block) {
			n++
		}
	}
	return n > mostCalls
}

// isCostly reports whether a call can fail, as I/O and parsing do, or uses reflection.
func isCostly(c *sliceflow.Call) bool {
	return c.MayFail() || strings.HasPrefix(sliceflow.QualifiedName(c.Callee), "reflect.")
}

// waitsOnTimer reports whether a loop waits for a tick before each shift.
func (s *Shift) waitsOnTimer(l *ssaview.Loop) bool {
	ticks := func(channel ssa.Value) bool {
		return sliceflow.IsNamed(sliceflow.ElemType(channel.Type()), "time", "Time")
	}
	for g := range s.Func().Guards(s.Block) {
		if !g.Is || !l.Contains(g.At) || g.Cond.Token != token.EQL {
			continue
		}
		if index, ok := g.Cond.X.SSA.(*ssa.Extract); ok && index.Index == 0 {
			if chosen, ok := index.Tuple.(*ssa.Select); ok {
				return ticks(chosen.States[g.Cond.Y.Int].Chan)
			}
		}
	}
	for b := s.Block; b != nil && l.Contains(b); b = b.Idom {
		if slices.ContainsFunc(b.Instrs, func(instr ssa.Instruction) bool {
			receive, ok := instr.(*ssa.UnOp)
			return ok && receive.Op == token.ARROW && ticks(receive.X)
		}) {
			return true
		}
	}
	return false
}

// comparesPairs reports whether a loop and one around or inside it both walk
// the slice, or each turn copies it elsewhere, so that the work is quadratic with no shift at all.
func (s *Shift) comparesPairs(l *ssaview.Loop) bool {
	var walks []*ssaview.Loop
	for _, v := range slices.Concat(s.lineage, s.sequel.views) {
		for _, op := range v.Ops {
			if op.Kind == sliceflow.OpFill && op.Y == v && op != s.Op && op.Call == nil && l.Contains(op.Block) && !s.Copies && loops.EveryTurn(l, op.Block) {
				return true
			}
			if op.Kind != sliceflow.OpRead || op.Y == nil || op.Block.Loop == s.Loop {
				continue
			}
			for _, t := range op.Y.Amount().Terms {
				if t.Atom.IsCarried() && t.Atom.At.Block.Loop.Contains(op.Block) {
					walks = append(walks, t.Atom.At.Block.Loop)
				}
			}
		}
	}
	return slices.Contains(walks, l) && slices.ContainsFunc(walks, func(o *ssaview.Loop) bool {
		return o != l && (o.Contains(l.Header) || l.Contains(o.Header))
	})
}
