package shifts

import (
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/driver/wire"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/relevance"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/sliceflow/heat"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/sliceflow/size"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file carries shifts across calls and packages.

const mostMoves = 6

// A move is a Shift as a function's callers know it.
type move struct {
	Traits
	// Of is the slice. Into is the result that should take its place, or
	// nothing if the function sees to that.
	Of, Into formal.Ref
	// Count elements, from index From on, end up Gap places further on, in an array of Size.
	From, Gap, Count, Size formal.Bound
	// Signal is 1 + the index of a result that is true, or a nil error, whenever the move is made, or 0.
	Signal int
	// OnlySorts marks a Resort that is one only if the caller has just appended.
	OnlySorts bool
}

func lends(m *move) bool {
	return m.Of.Root == formal.InParam && (m.Of.Path == "" || m.Of.Path == ".*")
}

// asMove returns the shift in a caller's terms, or nil if no caller can repeat it.
func (s *Shift) asMove() *move {
	f := s.Func()
	m := &move{Traits: s.Traits, From: f.BoundOf(s.from), Gap: f.BoundOf(s.gap), Count: f.BoundOf(s.count), Signal: s.signal()}
	m.Conditions = s.Tests(nil)
	m.Refills = m.Refills || m.Work == finding.DeleteFront && s.refills(nil)
	if m.Hops++; m.Hops > mostHops {
		return nil
	}
	if s.into != nil && s.sequel.store == nil {
		if m.Into = s.sequel.result; m.Into.Root != formal.InResult {
			return nil
		}
	}
	if s.size != nil && s.Doubt == unrelated {
		m.Size = f.BoundOf(*s.size)
	}
	for _, v := range s.lineage {
		if ref, ok := f.RefOf(v); ok && (ref.IsArgument() || ref.Root == formal.InGlobal) && typeview.IsSlice(v.Type) == typeview.IsSlice(s.Slice.Type) {
			if source := v.Source().Kind; ref.Root == formal.InGlobal && (source == sliceflow.Choice || source == sliceflow.Phi) {
				continue // a stand-in, such as a no-op, for what is mostly new
			}
			m.Of = ref
			return m
		}
	}
	return nil
}

// signal finds the result by which the function says that it made the shift.
func (s *Shift) signal() int {
	f := s.Func()
	for i := range f.SSA.Signature.Results().Len() {
		says := func(ret *sliceflow.Op) bool {
			c, ok := f.Value(ret.Operand(i)).SSA.(*ssa.Const)
			return ok && c.Value != nil && c.Value.Kind() == constant.Bool && constant.BoolVal(c.Value) ||
				typeview.IsError(ret.Operand(i).Type()) && ret.Results[i].Kind == sliceflow.Zero
		}
		if slices.ContainsFunc(f.Returns, says) && !slices.ContainsFunc(f.Returns, func(ret *sliceflow.Op) bool { return !says(ret) && f.Reaches(s.Point, ret.Point) }) {
			return i + 1
		}
	}
	return 0
}

// calledShifts adds the shifts that a call makes.
func calledShifts(f *sliceflow.Func, c *sliceflow.Call) {
	if libraryShifts(f, c) {
		return
	}
	for _, target := range c.Targets {
		if target == f {
			continue
		}
		for _, cause := range Of(target) {
			if cause.move != nil {
				replay(f, c, cause.move, cause)
			}
		}
		for i := range stateOf(target).sorts {
			replay(f, c, &stateOf(target).sorts[i], nil)
		}
	}
	if c.Callee == nil || c.Callee.Pkg() == f.Pkg.Pass.Pkg || c.Summary == nil || c.Summary.Moves == nil {
		return
	}
	moves, err := wire.Unmarshal[[]move](c.Summary.Moves)
	if err != nil {
		panic(err)
	}
	module, path := f.Pkg.Pass.Module, c.Callee.Pkg().Path()
	for _, m := range *moves {
		// The reader can do nothing about a slice that another module keeps for itself.
		if lends(&m) && (m.Work == finding.Rebuild || path == "slices" || !ssaview.IsStandard(path)) || module != nil && strings.HasPrefix(path+"/", module.Path+"/") {
			replay(f, c, &m, nil)
		}
	}
}

func replay(f *sliceflow.Func, c *sliceflow.Call, m *move, cause *Shift) {
	slice := c.Resolve(m.Of)
	if slice == nil {
		return
	}
	s := &Shift{Traits: m.Traits, Point: c.Op.Point, Op: c.Op, Slice: slice, Call: c, Cause: cause, signalled: m.Signal, Lent: lends(m)}
	amount := func(b formal.Bound) sliceflow.Amount { return c.Integer(b).Amount() }
	s.from, s.gap, s.count = amount(m.From), amount(m.Gap), amount(m.Count)
	if m.Gap.State == formal.Inexact {
		// The sign of the gap, and whether it closes the front, are all that is known.
		switch m.Work {
		case finding.Delete:
			s.gap = s.gap.Times(-1)
		case finding.DeleteFront:
			s.gap = s.from.Times(-1)
		}
	}
	if m.Size.State == formal.Exact {
		s.size = new(amount(m.Size))
	}
	if m.OnlySorts {
		addSort(f, s)
		return
	}
	if m.Into.Root == formal.InResult {
		if s.into = c.ResultAt(m.Into); s.into == nil {
			return
		}
	}
	addShift(f, s)
}

// Export adds to a function's fact what it shifts, and which of its parameters it calls repeatedly.
func Export(u *sliceflow.Unit, obj *types.Func, fact *sliceflow.Summary) {
	f := u.Declared(obj)
	if !obj.Exported() || u.InTest || f == nil {
		return
	}
	fact.Iterates = heat.IteratedParams(f)
	var moves []move
	private := relevance.IsExternal(u.Pass.Pkg.Path(), u.Pass.Module)
	for _, s := range Of(f) {
		// An importer can answer only for a shift that is what the function is for.
		if m := s.move; m != nil && len(moves) < mostMoves && (s.IsLent() || !private && m.Doubt == "" && m.Hops <= 1 && m.Conditions <= 1 && size.Of(s.Slice).Kind >= scale.Unknown) {
			moves = append(moves, *m)
		}
	}
	if moves = append(moves, stateOf(f).sorts...); moves != nil {
		fact.Moves = wire.Marshal(&moves)
	}
}
