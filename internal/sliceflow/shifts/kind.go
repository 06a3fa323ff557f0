package shifts

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/typeview"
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
		if s.Work = finding.Prepend; s.Call == nil && s.Loop == nil && s.Op.Y != nil && !endsWhole(s.Op.Y) && s.Copies {
			return false // only the front is moved, as in a rotation
		}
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
	if s.Doubt == batched || s.Doubt == unedited {
		s.Doubt = ""
	}
	if front && (!fixed || s.Step > Short) {
		s.doubt(batched)
	}
	return true
}

// isSearchedFor reports whether a binary search finds the place of the edit.
func (s *Shift) isSearchedFor() bool {
	return slices.ContainsFunc(s.Func().Calls, func(c *sliceflow.Call) bool {
		name := strings.TrimPrefix(typeview.QualifiedName(c.Callee), "golang.org/x/exp/")
		return (strings.HasPrefix(name, "slices.BinarySearch") || strings.HasPrefix(name, "sort.Search") || name == "sort.Find") &&
			slices.ContainsFunc(s.from.Terms, func(t sliceflow.Term) bool { return t.Atom.Instruction() == c.Instr })
	})
}

// isNearEnd reports whether what moves is counted from the end, or was added a moment ago.
func (s *Shift) isNearEnd() bool {
	if s.from.Plus(s.gap).Is(0) {
		return false
	}
	ends := false
	for _, t := range s.from.Terms {
		if t.Coef == 1 && t.Atom.Kind == sliceflow.Len && slices.Contains(s.lineage, t.Atom.X) {
			ends = true
		} else if t.Coef > 0 || t.Atom.Kind == sliceflow.Phi {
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
	if s.Doubt == unedited || s.Doubt == unrelated && s.size != nil {
		s.Doubt = ""
	}
	full, roomy := s.roomTests()
	if roomy {
		return false // the copy gives spare room back
	}
	if s.Work != finding.Regrow {
		s.Work = finding.Rebuild
	} else if slices.ContainsFunc(s.lineage, func(v *sliceflow.Value) bool {
		return v.Origin == sliceflow.Zeroed && v.Kind == sliceflow.Make && !v.IsFull() && !v.Capacity().IsFixed()
	}) {
		s.doubt(presized)
	}
	if s.size == nil {
		if s.Work == finding.Rebuild && !s.sequel.edited && s.Step == 0 {
			s.doubt(unedited)
		}
		if s.sequel.edited && s.Work == finding.Rebuild {
			s.Step = max(s.Step, 1)
		}
		return true
	}

	var own int64 // how many times the old size is in the new
	extra := sliceflow.Number(s.size.Const)
	for _, t := range s.size.Terms {
		switch {
		case s.measures(t.Atom):
			own += t.Coef
		case s.isComputed(t.Atom, 0):
			return false
		case t.Atom.Token == token.QUO || t.Atom.Token == token.SHR:
			extra = extra.Plus(t.Atom.X.Amount()) // it rises with what is divided
		default:
			extra = extra.Plus(sliceflow.Atom(t.Atom).Times(t.Coef))
		}
	}
	switch {
	case own > 1 || own < 1 && slices.ContainsFunc(extra.Terms, func(t sliceflow.Term) bool { return t.Coef > 1 }):
		return false
	case own < 1:
		s.Work, s.size = finding.Regrow, &extra
		if l := s.Block.Loop; l == nil || !slices.ContainsFunc(extra.Terms, func(t sliceflow.Term) bool { return t.Atom.Kind == sliceflow.Phi && t.Atom.At.Block == l.Header }) {
			s.doubt(unrelated)
		}
		return len(extra.Terms) > 0
	case full || s.Work == finding.Regrow:
		s.Work, s.Full, s.Step = finding.Regrow, s.Full || full, 0
		if n, fixed := extra.Constant(); fixed && n > 1 {
			s.Step = n
		}
	case !extra.Is(0) || s.sequel.edited:
		s.Step = 1
	case s.Step == 0:
		s.doubt(unedited)
	}
	return true
}

// measures reports whether v is the length or the capacity of the slice.
func (s *Shift) measures(v *sliceflow.Value) bool {
	return (v.Kind == sliceflow.Len || v.Kind == sliceflow.Cap) && (slices.Contains(s.lineage, v.X) || slices.Contains(s.sequel.views, v.X))
}

// isComputed reports whether a size may be a multiple of the slice's, by way of
// arithmetic, a choice or a call.
func (s *Shift) isComputed(v *sliceflow.Value, depth int) bool {
	switch {
	case depth > 6 || s.measures(v):
		return true
	case v.Kind == sliceflow.Arith:
		return v.Token == token.SHL || s.isComputed(v.X, depth+1) || v.Y != nil && s.isComputed(v.Y, depth+1)
	case v.IsCarried():
		return loops.InductionOf(v.Func, v.At.Block.Loop, v).Kind < loops.BoundedTrips
	}
	// A choice, or a function of the size, may double it.
	inputs := slices.Clip(v.Args)
	if call, ok := v.Instruction().(ssa.CallInstruction); ok {
		for _, arg := range call.Common().Args {
			inputs = append(inputs, v.Func.Value(arg))
		}
	}
	return slices.ContainsFunc(inputs, func(in *sliceflow.Value) bool {
		return typeview.IsInteger(in.Type) && (isScaled(in.Amount()) || s.isComputed(in, depth+1)) || slices.Contains(s.lineage, in)
	})
}

func isScaled(a sliceflow.Amount) bool {
	return slices.ContainsFunc(a.Terms, func(t sliceflow.Term) bool { return t.Coef > 1 || t.Coef < -1 })
}
