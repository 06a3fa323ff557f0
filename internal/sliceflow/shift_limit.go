package sliceflow

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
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
func (g Guard) lengthTest(isLength func(*Value) bool) (limit *Value, reached bool) {
	excess, ok := g.excess()
	if !ok {
		return nil, false
	}
	for _, sides := range [][2]*Value{{g.Cond.X, g.Cond.Y}, {g.Cond.Y, g.Cond.X}} {
		length, other := sides[0].Amount(), sides[1]
		if len(length.Terms) != 1 || length.Terms[0].Atom.Kind != Len || !isLength(length.Terms[0].Atom) {
			continue
		}
		if n, fixed := other.Amount().Constant(); fixed && n < 3 || slices.ContainsFunc(other.Amount().Terms, func(t Term) bool { return t.Atom.Kind == Phi || t.Atom.Kind == Len }) {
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
	for g := range f.Guards(s.Block) {
		limit, reached := g.lengthTest(s.measures)
		if limit == nil || slices.ContainsFunc(limit.Amount().Terms, func(t Term) bool { return s.from.Coef(t.Atom) != 0 || s.gap.Coef(t.Atom) != 0 }) {
			continue
		}
		removes := s.Work == finding.Delete || s.Work == finding.DeleteFront
		if reached && removes && !g.At.IsHeader() && (s.Work == finding.DeleteFront || limit.Kind == Const) || !reached && limit.Kind == Const {
			s.Limit = limit
			s.Routine = s.Routine || s.Work == finding.DeleteFront && s.Step == 1 && reached
			break
		}
	}
	for _, v := range slices.Concat(s.lineage, s.sequel.views) {
		for _, d := range v.Derived {
			if s.Limit == nil && d.Kind == Slice {
				s.Limit = d.trimLimit(s.measures)
			}
		}
	}
	if holder := s.Holder(); s.Limit == nil && holder != nil {
		s.Limit = f.Pkg.limitOf(holder)
	}
	if s.Limit == nil || s.Limit.Kind != Const {
		s.sizeAtBirth()
	}
	switch {
	case s.Work == finding.Delete && f.SSA.Signature.Variadic() && slices.Contains(s.lineage, f.Params[len(f.Params)-1]):
		s.doubt(Short) // an argument list
	case s.Limit == nil:
	case s.Limit.Kind == Const:
		if s.isShort(s.Limit.Int) {
			s.Doubt = Short
		}
	case s.Work == finding.Insert || s.Work == finding.Resort:
		s.doubt(Limited)
	}
}

// trimLimit returns the length at which a reslice cuts its operand back, or nil.
func (v *Value) trimLimit(isLength func(*Value) bool) *Value {
	if v.Lo == nil && !v.IsCut() {
		return nil
	}
	for g := range v.Func.Guards(v.At.Block) {
		if limit, reached := g.lengthTest(isLength); reached && v.cutsTo(limit) && v.isKeptBack() {
			return limit
		}
	}
	if v.Hi != nil && v.isKeptBack() {
		if call, ok := v.Hi.SSA.(*ssa.Call); ok && ssaview.Builtin(&call.Call) == "min" {
			args := v.Hi.inputs()
			return args[max(0, slices.IndexFunc(args, func(arg *Value) bool { return arg.Amount().Coef(v.Func.measure(Len, v.X)) == 0 && arg.Kind != Len }))]
		}
	}
	return nil
}

// cutsTo reports whether a reslice leaves no more than a limit, or drops a few elements.
func (v *Value) cutsTo(limit *Value) bool {
	return v.dropsFew() || limit.Kind == Const || v.Length().Coef(limit) > 0 || slices.ContainsFunc(v.Length().Terms, func(t Term) bool { return t.Atom.X == limit })
}

func (v *Value) dropsFew() bool {
	_, few := v.X.Length().Minus(v.Length()).Constant()
	return few
}

// isKeptBack reports whether a view goes on in a variable or a field, and is not only read.
func (v *Value) isKeptBack() bool {
	return slices.ContainsFunc(v.Ops, func(op *Op) bool {
		return op.Kind == OpReturn || op.Kind == OpStore && op.Y == v && op.X.Object().Origin != Arguments
	}) ||
		slices.ContainsFunc(v.Derived, func(d *Value) bool { return d.Kind == Phi || d.Kind == Choice || d.Kind == Append })
}

// limitOf returns the length at which some function of the package cuts back a field or variable, or nil.
func (u *Unit) limitOf(holder *Value) *Value {
	isLength := func(length *Value) bool {
		return slices.ContainsFunc(lineageOf(length.X, false), func(v *Value) bool { return v.IsHeld() && v.Var == holder.Var })
	}
	stores := u.StoresTo(holder.Var)
	for _, store := range stores[:min(len(stores), mostLineage)] {
		cuts := store.Y.Kind == Slice && store.Y.Hi != nil
		if !cuts && store.Y.Kind != Zero && store.Y.Kind != Make {
			continue
		}
		// The test is beside the cut, or before a call of the function that cuts.
		places := []*Op{store}
		for _, c := range store.Func.Callers {
			places = append(places, c.Op)
		}
		for _, op := range places {
			for g := range op.Func.Guards(op.Block) {
				limit, reached := g.inlined().lengthTest(isLength)
				if reached && (limit.Kind == Const && limit.Int >= 8 || limit.Kind != Const && cuts && !store.Y.dropsFew()) {
					return limit
				}
			}
		}
	}
	return nil
}

// inlined returns, for a guard that calls a one-line predicate, the predicate's own test.
func (g Guard) inlined() Guard {
	call := g.Cond.instruction()
	if g.Cond.Kind != Opaque {
		return g
	}
	for _, c := range g.Cond.Func.Calls {
		if c.Instr == call && len(c.Targets) == 1 && c.Mode == Direct && len(c.Targets[0].Returns) == 1 && len(c.Targets[0].Returns[0].Results) == 1 {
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
		n, fixed := arrayLen(v.Type)
		switch {
		case fixed:
		case v.Kind == Make && !grows:
			if n, fixed = v.Length().Constant(); !fixed {
				return
			}
		case v.Kind == Append && v.At.Block.Loop != nil && !v.AppendOp().Rearranges() && s.Limit == nil:
			return
		case v.Kind == Slice || v.Kind == Phi || v.Kind == Choice || v.Kind == Append:
		default:
			return
		}
		most = max(most, n)
	}
	if most > 0 {
		s.Limit = s.Func().constant(most)
	}
}
