package shifts

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file reads the conditions that make a shift rare.

// excess is a guard's Gap, and for an equality either side minus the other.
func excess(g sliceflow.Guard) (sliceflow.Amount, bool) {
	g.Is = g.Is && g.Cond.Token != token.EQL
	return g.Gap()
}

// conditions returns the guards of a block, with each part of a guard that is an "or".
func conditions(f *sliceflow.Func, b *ssaview.Block) []sliceflow.Guard {
	list := slices.Collect(f.Guards(b))
	for ; b.Idom != nil && len(list) < mostLineage; b = b.Idom {
		if len(b.Preds) > 1 && !b.IsHeader() && !slices.ContainsFunc(b.Preds, func(p *ssaview.Block) bool { return p.Cond() == nil }) {
			for _, p := range b.Preds {
				if g, ok := f.EdgeGuard(p, b); ok {
					list = append(list, g)
				}
			}
		}
	}
	return list
}

// isAmortised reports whether a guard lets the shift run only once in many edits.
func (s *Shift) isAmortised() bool {
	for _, g := range conditions(s.Func(), s.Block) {
		if l := s.Block.Loop; l != nil && !l.Outermost().Contains(g.At) {
			continue // it does not come between two turns
		}
		excess, numeric := excess(g)
		if !numeric {
			lazy := g.Is && g.Cond.Token == token.EQL && g.Cond.Y.Kind == sliceflow.Zero && slices.Contains(s.sequel.views, g.Cond.X)
			if lazy || g.Cond.Kind != sliceflow.Arith && s.resets(g, g.Cond) {
				return true
			}
			continue
		}
		for _, t := range excess.Terms {
			v := t.Atom
			part := v.Kind == sliceflow.Arith && (v.Token == token.QUO || v.Token == token.SHR) &&
				slices.ContainsFunc(v.X.Amount().Terms, func(t sliceflow.Term) bool { return s.measures(t.Atom) })
			switch {
			case !g.At.IsHeader() && len(excess.Terms) > 1 && (part || isScaled(excess) && s.measures(v)):
				return true // when a fraction of the slice is dead, or free
			case v.Kind == sliceflow.Arith && v.Token == token.REM && g.Is && g.Cond.Token == token.EQL && s.isPeriod(v):
				return true
			case v.Kind == sliceflow.Arith && v.Token == token.AND && g.Is && g.Cond.Token == token.EQL && v.X.Amount().Minus(v.Y.Amount()).Is(1):
				return true // at each power of two
			case s.resets(g, v):
				return true
			}
		}
	}
	return false
}

// picksTurn reports whether a guard lets the shift run at only one value of a loop's counter.
func (s *Shift) picksTurn(l *ssaview.Loop, trips *loops.Trips) bool {
	if trips.Index == nil || trips.Kind < loops.BoundedTrips {
		return false
	}
	f, index := s.Func(), trips.Index.Amount()
	for g := range f.Guards(s.Block) {
		if diff, numeric := excess(g); numeric && g.Is && g.Cond.Token == token.EQL && l.Contains(g.At) &&
			(isSteady(f, diff.Minus(index), l) || isSteady(f, diff.Plus(index), l)) {
			return true
		}
	}
	return false
}

// isFlushed reports whether the function always empties the slice after the shift.
func (s *Shift) isFlushed() bool {
	f := s.Func()
	var flushes []sliceflow.Point
	for _, v := range s.lineage {
		if v.Kind == sliceflow.Load {
			for _, store := range v.X.Stores() {
				if store.Y.Length().Is(0) && (s.Call == nil || store.Call != s.Call) {
					flushes = append(flushes, store.Point)
				}
			}
		}
	}
	return len(flushes) > 0 && !f.Reaches(s.Point, s.Point, flushes...) &&
		!slices.ContainsFunc(f.Returns, func(ret *sliceflow.Op) bool { return f.Reaches(s.Point, ret.Point, flushes...) })
}

// refills reports whether anything else in a loop, or given nil in the
// function, may add to the slice.
func (s *Shift) refills(l *ssaview.Loop) bool {
	for _, v := range slices.Concat(s.lineage, s.sequel.views, s.follow(s.Slice).views) {
		for _, op := range v.Ops {
			if op == s.Op || op.Call != nil && op.Call == s.Call || l != nil && !l.Contains(op.Block) {
				continue
			}
			tail := v.Kind == sliceflow.Slice && v.Lo != nil && op.Kind == sliceflow.OpCall && op.Call.Summary == nil
			if tail || op.X == v && (op.Kind == sliceflow.OpAppend || op.Kind == sliceflow.OpFill || op.Kind == sliceflow.OpSet) {
				return true
			}
		}
	}
	return false
}

// isPeriod reports whether a remainder is of a count of turns by a long period.
func (s *Shift) isPeriod(rem *sliceflow.Value) bool {
	if n, fixed := rem.Y.Amount().Constant(); fixed && n < 16 {
		return false
	}
	return !slices.ContainsFunc(rem.X.Amount().Terms, func(t sliceflow.Term) bool {
		return t.Atom.Kind == sliceflow.Load && sliceflow.VariableOf(t.Atom.X).Kind == sliceflow.ElemAddr
	})
}

// resets reports whether the code under a guard sets back the flag or counter
// that the guard tests, so that it does not run next time.
func (s *Shift) resets(g sliceflow.Guard, tested *sliceflow.Value) bool {
	guarded := g.At.Succs[0]
	if !guarded.Dominates(s.Block) {
		guarded = g.At.Succs[1]
	}
	if addr := testedAddress(g, tested); addr != nil {
		var set []*sliceflow.Value
		for _, op := range addr.Stores() {
			if store, ok := op.Instr.(*ssa.Store); ok && guarded.Dominates(op.Block) {
				set = append(set, s.Func().Value(store.Val))
			}
		}
		// A flag that is set and then cleared only keeps calls from nesting.
		return slices.ContainsFunc(set, isReset) && (typeview.IsInteger(tested.Type) || sliceflow.Same(set))
	}
	// A variable comes round the loop with a constant from under the guard.
	merges := []*sliceflow.Value{tested}
	for i := 0; i < len(merges) && i < mostLineage; i++ {
		for j, arg := range merges[i].Args {
			if merges[i].Kind != sliceflow.Phi {
				break
			}
			if isReset(arg) && s.Block.Dominates(merges[i].At.Block.Preds[j]) {
				return true
			}
			if !slices.Contains(merges, arg) {
				merges = append(merges, arg)
			}
		}
	}
	return false
}

func isReset(v *sliceflow.Value) bool {
	_, constant := v.SSA.(*ssa.Const)
	return v.Kind == sliceflow.Const || constant
}

// testedAddress returns the field or variable that a guard read a value from, or nil.
func testedAddress(g sliceflow.Guard, tested *sliceflow.Value) *sliceflow.Value {
	f := tested.Func
	todo := []ssa.Value{g.At.Cond()}
	for i := 0; i < len(todo) && i < mostLineage; i++ {
		switch x := todo[i].(type) {
		case *ssa.BinOp:
			todo = append(todo, x.X, x.Y)
		case *ssa.UnOp:
			if x.Op == token.MUL && f.Value(x).Amount().Coef(tested) != 0 {
				return f.Value(x.X)
			}
			todo = append(todo, x.X)
		}
	}
	return nil
}

// roomTests reports whether the shift runs only when the slice has no more
// room or is too short for an index, and whether only when it has much to spare.
func (s *Shift) roomTests() (full, roomy bool) {
	for g := range s.Func().Guards(s.Block) {
		excess, _ := excess(g)
		for _, t := range excess.Terms {
			switch equal := g.Cond.Token == token.EQL; {
			case !s.measures(t.Atom) || len(excess.Terms) == 1 && t.Atom.Kind == sliceflow.Len:
			case t.Atom.Kind == sliceflow.Cap && t.Coef > 0 && !equal:
				return false, true
			case t.Atom.Kind == sliceflow.Cap || !g.At.IsHeader() && (t.Coef < 0 && !equal || equal && g.Is):
				full = true
			}
		}
	}
	return full, false
}
