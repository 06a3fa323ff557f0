package size

import (
	"go/token"
	"slices"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/typeview"
)

// This file finds the tests that keep a length or a capacity down.

// limit returns the size of a number that a length is held to: a constant, or else a setting.
func (w *walk) limit(n *sliceflow.Value) Size {
	s := w.of(n)
	if s.Kind >= scale.Limited && n.IsSetting() {
		return Size{Scale: scale.Scale{Kind: scale.Limited}}
	}
	return s
}

// limitOf returns the length to which a list is kept: it grows only below
// that, or else is cut back or left on reaching it.
func (w *walk) limitOf(fam *family) (Size, bool) {
	for _, m := range fam.members {
		if m.Kind == sliceflow.Slice && m.Hi != nil && m.Call == nil && m.Hi.Kind == sliceflow.Opaque {
			if end := w.of(m.Hi); end.Kind < scale.Unknown {
				return Size{end.Scale, sliceflow.Step{Pos: m.Pos(), Text: "this keeps it to a limit"}}, true
			}
		}
		var tested []sliceflow.Guard
		f, grows := m.Func, m.Kind == sliceflow.Append && m.Y.Whole() != m.X.Whole()
		switch {
		case grows, m.Kind == sliceflow.Slice && (m.IsCut() || m.Lo != nil):
			tested = slices.Collect(f.Guards(m.At.Block))
		case m.IsCarried():
			for _, exit := range loops.TripsOf(f, m.At.Block.Loop).Exits {
				if g, ok := f.EdgeGuard(exit.From, exit.To); ok && exit.From != m.At.Block {
					tested = append(tested, g)
				}
			}
		case m.Length().Is(0):
			tested = guardsOfUses(m, fam)
		}
		for _, g := range tested {
			if limit, reached := lengthTest(g, fam); limit != nil && reached != grows {
				if s := w.limit(limit); s.Kind < scale.Unknown {
					return Size{s.Part(), sliceflow.Step{Pos: g.Cond.Pos(), Text: "this test keeps it to a limit"}}, true
				}
			}
		}
		if n, fixed := m.Length().Constant(); fixed && n > 1 && m.Kind == sliceflow.Slice && fam.list != nil && fam.has(m.X) {
			return sized(scale.Limited, m.Pos(), "this cuts it back"), true
		}
	}
	return Size{}, false
}

// guardsOfUses returns the conditions under which an empty slice takes the place of a list.
func guardsOfUses(empty *sliceflow.Value, fam *family) (guards []sliceflow.Guard) {
	for _, op := range sliceflow.Nearest(empty.Ops, sliceflow.MostRelatives, func(*sliceflow.Op) bool { return true }) {
		if op.Kind == sliceflow.OpStore && op.X.Var != nil && op.X.Var == fam.list {
			guards = slices.AppendSeq(guards, op.Func.Guards(op.Block))
		}
	}
	for _, phi := range empty.DerivedIf(func(d *sliceflow.Value) bool { return d.Kind == sliceflow.Phi && fam.has(d) }) {
		for i, arg := range phi.Args {
			if arg == empty {
				guards = slices.AppendSeq(guards, phi.Func.Guards(phi.At.Block.Preds[i]))
			}
		}
	}
	return guards
}

// lengthTest returns what a guard compares a list's length with, and whether
// it says that the length has reached that.
func lengthTest(g sliceflow.Guard, fam *family) (limit *sliceflow.Value, reached bool) {
	larger, smaller := g.Order()
	if c := g.Cond; c.Token == token.EQL && typeview.IsInteger(c.X.Type) {
		if larger, smaller = c.X, c.Y; measures(c.Y, fam) == g.Is {
			larger, smaller = c.Y, c.X
		}
	}
	if larger == nil {
		return nil, false
	}
	if limit, reached = larger, measures(larger, fam); reached {
		limit = smaller
	} else if !measures(smaller, fam) {
		return nil, false
	}
	const least = 3 // below that, it is a test for an element
	n, fixed := limit.Amount().Constant()
	if fixed && n < least || !fixed && (!limit.IsSetting() || isIndex(limit, fam)) {
		return nil, false
	}
	return limit, reached
}

func measures(n *sliceflow.Value, fam *family) bool {
	return slices.ContainsFunc(n.Amount().Terms, func(t sliceflow.Term) bool {
		return t.Coef > 0 && t.Atom.Kind == sliceflow.Len && fam.has(t.Atom.X)
	})
}

// isIndex reports whether a number is a position at which a list is read, set or edited.
func isIndex(n *sliceflow.Value, fam *family) bool {
	at := n.Amount().Terms[0].Atom
	return slices.ContainsFunc(n.Func.Ops, func(op *sliceflow.Op) bool {
		switch op.Kind {
		case sliceflow.OpRead, sliceflow.OpSet:
			return op.Y != nil && op.Y.Amount().Coef(at) == 1 && fam.has(op.X.Whole()) && op.Y.Amount().Const == 0
		case sliceflow.OpAppend, sliceflow.OpEdit:
			return op.Y != nil && op.Y.Kind == sliceflow.Slice && op.Y.Offset().Coef(at) == 1 && fam.has(op.Y.Whole())
		}
		return false
	})
}
