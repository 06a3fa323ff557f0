package shifts

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file finds what keeps a shifted slice short.

// A slice of up to this many elements, or bytes, is moved in a few dozen nanoseconds.
const (
	shortest      = 128
	shortestBytes = 1024
)

func (s *Shift) isShort(n int64) bool {
	return n <= shortest || n <= shortestBytes/max(s.Func().Pkg.Element(s.Slice.Type).Size, 1)
}

// lengthTest returns what a guard compares a slice's length with, and whether
// it says that the length is the greater or the equal.
func lengthTest(g sliceflow.Guard, isLength func(*sliceflow.Value) bool) (limit *sliceflow.Value, reached bool) {
	excess, ok := excess(g)
	if !ok {
		return nil, false
	}
	for _, sides := range [][2]*sliceflow.Value{{g.Cond.X, g.Cond.Y}, {g.Cond.Y, g.Cond.X}} {
		length, other := sides[0].Amount(), sides[1]
		if len(length.Terms) != 1 || length.Terms[0].Atom.Kind != sliceflow.Len || !isLength(length.Terms[0].Atom) {
			continue
		}
		if n, fixed := other.Amount().Constant(); fixed && n < 3 || slices.ContainsFunc(other.Amount().Terms, func(t sliceflow.Term) bool { return t.Atom.Kind == sliceflow.Phi || t.Atom.Kind == sliceflow.Len }) {
			continue // a test for an element, or an index
		}
		if g.Cond.Token == token.EQL {
			return other, g.Is
		}
		return other, excess.Coef(length.Terms[0].Atom) > 0
	}
	return nil, false
}

// findLimit looks for what keeps the slice's length down.
func (s *Shift) findLimit() {
	f := s.Func()
	removes := s.Work == finding.Delete || s.Work == finding.DeleteFront
	for g := range f.Guards(s.Block) {
		limit, reached := lengthTest(g, s.measures)
		if limit == nil || slices.ContainsFunc(limit.Amount().Terms, func(t sliceflow.Term) bool { return s.from.Coef(t.Atom) != 0 || s.gap.Coef(t.Atom) != 0 }) {
			continue
		}
		if reached && removes && !g.At.IsHeader() && (s.Work == finding.DeleteFront || limit.Kind == sliceflow.Const) || !reached && limit.Kind == sliceflow.Const {
			s.Limit = limit
			s.Routine = s.Routine || s.Work == finding.DeleteFront && s.Step == 1 && reached
			break
		}
	}
	for _, v := range slices.Concat(s.lineage, s.sequel.views) {
		for _, d := range sliceflow.Nearest(v.Derived, mostLineage, func(d *sliceflow.Value) bool { return s.Before(d.At) }) {
			if s.Limit == nil && d.Kind == sliceflow.Slice {
				s.Limit = trimLimit(d, s.measures)
			}
		}
		if s.Limit == nil && v.Kind == sliceflow.Phi {
			s.Limit = restartLimit(v, s.measures)
		}
	}
	if s.Limit == nil && !removes {
		s.Limit = s.exitLimit()
	}
	if holder := s.Holder(); s.Limit == nil && holder != nil {
		s.Limit = limitOf(f.Pkg, holder)
	}
	if s.Limit == nil || s.Limit.Kind != sliceflow.Const {
		s.sizeAtBirth()
	}
	switch {
	case s.Work == finding.Delete && f.SSA.Signature.Variadic() && slices.Contains(s.lineage, f.Params[len(f.Params)-1]):
		s.doubt(sliceflow.Short) // an argument list
	case s.Limit == nil:
	case s.Limit.Kind == sliceflow.Const:
		if s.isShort(s.Limit.Int) {
			s.Doubt = sliceflow.Short
		}
	case s.Work == finding.Insert || s.Work == finding.Resort:
		s.doubt(sliceflow.Limited)
	}
}

// trimLimit returns the length at which a reslice cuts its operand back, or nil.
func trimLimit(v *sliceflow.Value, isLength func(*sliceflow.Value) bool) *sliceflow.Value {
	if v.Lo == nil && !v.IsCut() {
		return nil
	}
	for g := range v.Func.Guards(v.At.Block) {
		v.Func.Spend(1)
		if limit, reached := lengthTest(g, isLength); reached && cutsTo(v, limit) && isKeptBack(v) {
			return limit
		}
	}
	if v.Hi != nil && isKeptBack(v) {
		if call, ok := v.Hi.SSA.(*ssa.Call); ok && ssaview.Builtin(&call.Call) == "min" {
			args := inputs(v.Hi)
			return args[max(0, slices.IndexFunc(args, func(arg *sliceflow.Value) bool {
				return arg.Amount().Coef(v.Func.Measure(sliceflow.Len, v.X)) == 0 && arg.Kind != sliceflow.Len
			}))]
		}
	}
	return nil
}

// exitLimit returns the fixed length at which the loops around the shift end, or nil.
func (s *Shift) exitLimit() *sliceflow.Value {
	if s.Block.Loop == nil {
		return nil
	}
	l := s.Block.Loop.Outermost()
	for _, b := range l.Blocks {
		for _, to := range b.Succs {
			if l.Contains(to) || !s.Block.Dominates(b) {
				continue
			}
			if g, ok := s.Func().EdgeGuard(b, to); ok {
				if limit, reached := lengthTest(g, s.measures); reached && limit.Kind == sliceflow.Const {
					return limit
				}
			}
		}
	}
	return nil
}

// restartLimit returns the fixed length at which a variable is given a new, empty slice, or nil.
func restartLimit(phi *sliceflow.Value, isLength func(*sliceflow.Value) bool) *sliceflow.Value {
	for i, from := range phi.At.Block.Preds {
		if from.Loop == nil || i >= len(phi.Args) || !phi.Args[i].Length().Is(0) {
			continue
		}
		for g := range phi.Func.Guards(from) {
			if limit, reached := lengthTest(g, isLength); reached && limit.Kind == sliceflow.Const {
				return limit
			}
		}
	}
	return nil
}

// cutsTo reports whether a reslice leaves no more than a limit, or drops a few elements.
func cutsTo(v *sliceflow.Value, limit *sliceflow.Value) bool {
	return dropsFew(v) || limit.Kind == sliceflow.Const || v.Length().Coef(limit) > 0 || slices.ContainsFunc(v.Length().Terms, func(t sliceflow.Term) bool { return t.Atom.X == limit })
}

func dropsFew(v *sliceflow.Value) bool {
	_, few := v.X.Length().Minus(v.Length()).Constant()
	return few
}

// isKeptBack reports whether a view goes on in a variable or a field, and is not only read.
func isKeptBack(v *sliceflow.Value) bool {
	return slices.ContainsFunc(v.Ops, func(op *sliceflow.Op) bool {
		return op.Kind == sliceflow.OpReturn || op.Kind == sliceflow.OpStore && op.Y == v && op.X.Object().Origin != sliceflow.Arguments
	}) ||
		slices.ContainsFunc(v.Derived, func(d *sliceflow.Value) bool {
			return d.Kind == sliceflow.Phi || d.Kind == sliceflow.Choice || d.Kind == sliceflow.Append
		})
}

// limitOf returns the length at which some function of the package cuts back a field or variable, or nil.
func limitOf(u *sliceflow.Unit, holder *sliceflow.Value) *sliceflow.Value {
	isLength := func(length *sliceflow.Value) bool {
		return slices.ContainsFunc(lineageOf(length.X, false), func(v *sliceflow.Value) bool { return v.IsHeld() && v.Var == holder.Var })
	}
	stores := u.StoresTo(holder.Var)
	for _, store := range stores[:min(len(stores), mostLineage)] {
		cuts := store.Y.Kind == sliceflow.Slice && store.Y.Hi != nil
		if !cuts && store.Y.Kind != sliceflow.Zero && store.Y.Kind != sliceflow.Make {
			continue
		}
		// The test is beside the cut, or before a call of the function that cuts.
		places := []*sliceflow.Op{store}
		for _, c := range store.Func.Callers {
			places = append(places, c.Op)
		}
		for _, op := range places {
			for g := range op.Func.Guards(op.Block) {
				limit, reached := lengthTest(inlined(g), isLength)
				if reached && (limit.Kind == sliceflow.Const && limit.Int >= 8 || limit.Kind != sliceflow.Const && cuts && !dropsFew(store.Y)) {
					return limit
				}
			}
		}
	}
	return nil
}

// inlined returns, for a guard that calls a one-line predicate, the predicate's own test.
func inlined(g sliceflow.Guard) sliceflow.Guard {
	call := g.Cond.Instruction()
	if g.Cond.Kind != sliceflow.Opaque {
		return g
	}
	for _, c := range g.Cond.Func.Calls {
		if c.Instr == call && len(c.Targets) == 1 && c.Mode == sliceflow.Direct && len(c.Targets[0].Returns) == 1 && len(c.Targets[0].Returns[0].Results) == 1 {
			g.Cond = c.Targets[0].Value(c.Targets[0].Returns[0].Operand(0))
		}
	}
	return g
}

// sizeAtBirth takes the limit from the array or the make that the slice starts as.
func (s *Shift) sizeAtBirth() {
	grows := s.Work != finding.Delete && s.Work != finding.DeleteFront && (s.into != nil || s.Call != nil || s.resizes())
	var most int64
	for _, v := range s.lineage {
		n, fixed := sliceflow.ArrayLen(v.Type)
		switch {
		case fixed:
		case v.Kind == sliceflow.Make && !grows:
			if n, fixed = v.Length().Constant(); !fixed {
				return
			}
		case v.Kind == sliceflow.Append && v.At.Block.Loop != nil && !v.AppendOp().Rearranges() && s.Limit == nil:
			return
		case v.Kind == sliceflow.Slice || v.Kind == sliceflow.Phi || v.Kind == sliceflow.Choice || v.Kind == sliceflow.Append:
		default:
			return
		}
		most = max(most, n)
	}
	if most > 0 {
		s.Limit = s.Func().Constant(most)
	}
}
