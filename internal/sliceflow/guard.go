package sliceflow

import (
	"go/token"
	"iter"

	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file says which conditions hold where a block runs.

// A Guard is a condition, and the answer that it had.
type Guard struct {
	Cond *Value
	Is   bool
	At   *ssaview.Block // where it was tested
}

// farthestGuard is how many dominators of a block are asked for their conditions.
const farthestGuard = 64

// Guards yields conditions that hold whenever b runs, the nearest first.
func (f *Func) Guards(b *ssaview.Block) iter.Seq[Guard] {
	return func(yield func(Guard) bool) {
		for n := 0; b.Idom != nil && n < farthestGuard; b, n = b.Idom, n+1 {
			if g, ok := f.EdgeGuard(b.Idom, b); ok && (len(b.Preds) == 1 || b.IsHeader() && EntersOnce(b)) && !yield(g) {
				return
			}
		}
	}
}

// EdgeGuard returns the condition under which control goes from one block to the next.
func (f *Func) EdgeGuard(from, to *ssaview.Block) (Guard, bool) {
	cond := from.Cond()
	if cond == nil || (from.Succs[0] == to) == (from.Succs[1] == to) {
		return Guard{}, false
	}
	g := Guard{f.Value(cond), from.Succs[0] == to, from}
	for g.Cond.Kind == Arith && g.Cond.Token == token.NOT {
		g.Cond, g.Is = g.Cond.X, !g.Is
	}
	if g.Cond.Kind == Arith && g.Cond.Token == token.NEQ {
		g.Cond, g.Is = f.Arith(token.EQL, g.Cond.X, g.Cond.Y, g.Cond.Type), !g.Is
	}
	return g, true
}

// GuardedBy reports whether one of the nearest conditions of a point passes a test.
func (f *Func) GuardedBy(at Point, test func(Guard) bool) bool {
	nearest := 4
	for g := range f.Guards(at.Block) {
		if test(g) {
			return true
		}
		if nearest--; nearest == 0 {
			break
		}
	}
	return false
}

// Order returns the operands of a guard that compares sizes, or nil.
func (g Guard) Order() (larger, smaller *Value) {
	if g.Cond.Kind != Arith {
		return nil, nil
	}
	switch tok := g.Cond.Token; {
	case tok != token.GTR && tok != token.GEQ && tok != token.LSS && tok != token.LEQ:
		return nil, nil
	case (tok == token.GTR || tok == token.GEQ) == g.Is:
		return g.Cond.X, g.Cond.Y
	}
	return g.Cond.Y, g.Cond.X
}

// Gap returns what a comparison of integers says is above zero, or for != is not zero.
func (g Guard) Gap() (Amount, bool) {
	if g.Cond.Kind != Arith || g.Cond.Y == nil || !typeview.IsInteger(g.Cond.X.Type) {
		return Amount{}, false
	}
	gap := g.Cond.Y.Amount().Minus(g.Cond.X.Amount())
	switch tok := g.Cond.Token; {
	case tok == token.LSS && g.Is, tok == token.GEQ && !g.Is, tok == token.EQL && !g.Is:
		return gap, true
	case tok == token.LEQ && g.Is, tok == token.GTR && !g.Is:
		return gap.Plus(Number(1)), true
	case tok == token.GTR, tok == token.LEQ:
		return gap.Times(-1), true
	case tok == token.GEQ, tok == token.LSS:
		return Number(1).Minus(gap), true
	}
	return Amount{}, false
}

// IsError reports whether a guard says that an error is not nil.
func (g Guard) IsError() bool {
	c := g.Cond
	return !g.Is && c.Kind == Arith && c.Token == token.EQL && c.Y.Kind == Zero && typeview.IsError(c.Y.Type)
}
