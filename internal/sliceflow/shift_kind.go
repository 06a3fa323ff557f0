package sliceflow

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file says which edit a moved run of elements amounts to.

// classify works out the kind of edit, and reports whether it is one that costs.
func (s *Shift) classify() bool {
	if s.Work == finding.Resort {
		return true
	}
	if s.isNearEnd() || s.sequel.bulk && (s.gap.Is(0) || len(s.gap.Terms) > 0) {
		return false // or the copy is the lesser part of a pass over the whole
	}
	gap, fixed := s.gap.Constant()
	front := s.from.Plus(s.gap).AtMost(0) && !s.gap.AtLeast(0)
	switch {
	case s.gap.Is(0) && s.Copies:
		return s.classifyCopy()
	case s.gap.Is(0):
		return false
	case s.from.Is(0) && !front && (s.Work != finding.Delete || s.gap.AtLeast(0)):
		s.Work = finding.Prepend
	case front:
		s.Work = finding.DeleteFront
	case s.gap.AtMost(0):
		s.Work = finding.Delete
	case s.Work == 0 || s.gap.AtLeast(0):
		s.Work = finding.Insert
	}
	if s.Step = 0; fixed {
		s.Step = max(gap, -gap)
	}
	if s.Doubt == Batched || s.Doubt == Unedited {
		s.Doubt = NoDoubt
	}
	if front && (!fixed || s.Step > shortest) {
		s.doubt(Batched)
	}
	return true
}

// isSearchedFor reports whether a search by order finds the place of the edit.
func (s *Shift) isSearchedFor() bool {
	return slices.ContainsFunc(s.from.Terms, func(t Term) bool {
		if at := t.Atom.instruction(); at != nil && !t.Atom.isCarried() {
			return slices.ContainsFunc(s.Func().Calls, func(c *Call) bool {
				return c.Instr == at && (c.searches() || len(c.Targets) == 1 && c.Mode == Direct && slices.ContainsFunc(c.Targets[0].Calls, (*Call).searches))
			})
		}
		l := t.Atom.At.Block.Loop
		return t.Atom.isCarried() && !l.Contains(s.Block) && slices.ContainsFunc(l.Blocks[1:], func(b *ssaview.Block) bool {
			return comparesOrder(b) && (len(l.Blocks) <= 6 || !l.Contains(b.Succs[0]) || !l.Contains(b.Succs[1]))
		})
	})
}

func (c *Call) searches() bool {
	name := strings.TrimPrefix(QualifiedName(c.Callee), "golang.org/x/exp/")
	return strings.HasPrefix(name, "slices.BinarySearch") || strings.HasPrefix(name, "sort.Search") || name == "sort.Find"
}

func comparesOrder(b *ssaview.Block) bool {
	switch cond := b.Cond().(type) {
	case *ssa.BinOp:
		_, constant := cond.Y.(*ssa.Const)
		_, compared := cond.X.(*ssa.Call) // as by cmp.Compare
		return cond.Op != token.EQL && cond.Op != token.NEQ && (!constant || compared && ssaview.Builtin(cond.X.(*ssa.Call).Common()) == "")
	case *ssa.Call:
		callee := ssaview.Object(&cond.Call)
		return callee != nil && slices.Contains([]string{"Less", "Before", "After"}, callee.Name())
	}
	return false
}

// isNearEnd reports whether what moves is counted from the end, or was added a moment ago.
func (s *Shift) isNearEnd() bool {
	if s.from.Plus(s.gap).Is(0) {
		return false
	}
	ends := false
	for _, t := range s.from.Terms {
		if t.Coef == 1 && t.Atom.Kind == Len && slices.Contains(lineageOf(s.Slice, true), t.Atom.X) {
			ends = true
		} else if t.Coef > 0 || t.Atom.Kind == Phi {
			return false
		}
	}
	return ends
}

// classifyCopy tells a regrowth from a rebuild, and either from amortised growth.
func (s *Shift) classifyCopy() bool {
	if s.Call == nil && !s.intoNew {
		return false // the array comes from a pool, or is used again
	}
	if s.Doubt == Unedited || s.Doubt == Unrelated && s.size != nil {
		s.Doubt = NoDoubt
	}
	if s.Work != finding.Regrow {
		s.Work = finding.Rebuild
	} else if slices.ContainsFunc(s.lineage, func(v *Value) bool {
		return v.Kind == Make && v.Origin == Zeroed && v.Length().Is(0) && len(v.Capacity().Terms) > 0
	}) {
		s.doubt(Presized)
	}
	if s.size == nil {
		if s.Work == finding.Rebuild && !s.sequel.edited && s.Step == 0 {
			s.doubt(Unedited)
		}
		if s.sequel.edited && s.Work == finding.Rebuild {
			s.Step = max(s.Step, 1)
		}
		return true
	}

	var own int64 // how many times the old size is in the new
	extra := Number(s.size.Const)
	for _, t := range s.size.Terms {
		switch {
		case s.measures(t.Atom):
			own += t.Coef
		case s.isComputed(t.Atom, 0):
			return false
		case t.Atom.Token == token.QUO || t.Atom.Token == token.SHR:
			extra = extra.Plus(t.Atom.X.Amount()) // it rises with what is divided
		default:
			extra = extra.Plus(atom(t.Atom).Times(t.Coef))
		}
	}
	full := s.awaitsFull()
	switch {
	case own > 1 || own < 1 && slices.ContainsFunc(extra.Terms, func(t Term) bool { return t.Coef > 1 }):
		return false
	case own < 1:
		s.Work, s.size = finding.Regrow, &extra
		if own != 0 {
			return false
		}
		if l := s.Block.Loop; l == nil || !slices.ContainsFunc(extra.Terms, func(t Term) bool { return t.Atom.Kind == Phi && t.Atom.At.Block == l.Header }) {
			s.doubt(Unrelated)
		}
		return len(extra.Terms) > 0
	case full || s.Work == finding.Regrow:
		s.Work, s.Routine, s.Step = finding.Regrow, s.Routine || full, 0
		if n, fixed := extra.Constant(); fixed && n > 1 {
			s.Step = n
		}
	case !extra.Is(0) || s.sequel.edited:
		s.Step = 1
	case s.Step == 0:
		s.doubt(Unedited)
	}
	return true
}

// measures reports whether v is the length or the capacity of the slice.
func (s *Shift) measures(v *Value) bool {
	return (v.Kind == Len || v.Kind == Cap) && (slices.Contains(s.lineage, v.X) || slices.Contains(s.sequel.views, v.X))
}

// isComputed reports whether a size may be a multiple of the slice's, by way of
// arithmetic, a choice or a call.
func (s *Shift) isComputed(v *Value, depth int) bool {
	switch {
	case depth > 6 || s.measures(v):
		return true
	case v.Kind == Arith && v.Token != token.ADD && v.Token != token.SUB && v.Token != token.QUO && v.Token != token.SHR && depth == 0:
		return v.Token == token.SHL || v.Y != nil && (s.isComputed(v.X, depth+1) || s.isComputed(v.Y, depth+1))
	case v.Kind == Arith:
		return s.isComputed(v.X, depth+1) || v.Y != nil && s.isComputed(v.Y, depth+1)
	case v.isCarried():
		return v.Func.induction(v.At.Block.Loop, v).kind < BoundedTrips
	case v.Kind == Phi || v.Kind == Choice:
		return slices.ContainsFunc(v.Args, func(arg *Value) bool { return arg.Amount().isScaled() || s.isComputed(arg, depth+1) })
	case v.Kind == Load || v.Kind == Member || v.Kind == Opaque:
		// A function of the size, or a field that keeps it, may double it.
		return slices.ContainsFunc(v.inputs(), func(in *Value) bool {
			return isInteger(in.Type) && (in.Amount().isScaled() || s.isComputed(in, depth+1)) || slices.Contains(s.lineage, in)
		})
	}
	return false
}

func (a Amount) isScaled() bool {
	return slices.ContainsFunc(a.Terms, func(t Term) bool { return t.Coef > 1 || t.Coef < -1 })
}
