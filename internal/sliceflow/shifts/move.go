package shifts

import (
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/heat"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file carries shifts across calls and packages.

const mostMoves = 6

func lends(m *sliceflow.Move) bool {
	return m.Of.Root == sliceflow.InParam && (m.Of.Path == "" || m.Of.Path == ".*")
}

// asMove returns the shift in a caller's terms, or nil if no caller can repeat it.
func (s *Shift) asMove() *sliceflow.Move {
	f := s.Func()
	m := &sliceflow.Move{Traits: s.Traits, From: f.BoundOf(s.from), Gap: f.BoundOf(s.gap), Count: f.BoundOf(s.count), Signal: s.signal()}
	m.Conditions += s.tests(nil)
	m.Refills = m.Refills || m.Work == finding.DeleteFront && s.refills(nil)
	if m.Hops++; m.Hops > mostHops {
		return nil
	}
	if s.into != nil && s.sequel.store == nil {
		if m.Into = s.sequel.result; m.Into.Root != sliceflow.InResult {
			return nil
		}
	}
	if s.size != nil && (s.Work == finding.Regrow || s.Work == finding.Rebuild) && s.Doubt == sliceflow.Unrelated {
		m.Size = f.BoundOf(*s.size)
	}
	if s.Limit != nil && (s.Limit.Kind == sliceflow.Const || s.Limit.Func == f) {
		m.Limit = f.BoundOf(s.Limit.Amount())
	}
	for _, v := range s.lineage {
		if ref, ok := f.RefOf(v); ok && (ref.IsArgument() || ref.Root == sliceflow.InGlobal) && sliceflow.IsSlice(v.Type) == sliceflow.IsSlice(s.Slice.Type) {
			if source := v.Source().Kind; ref.Root == sliceflow.InGlobal && (source == sliceflow.Choice || source == sliceflow.Phi) {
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
			c, ok := ret.Operand(i).(*ssa.Const)
			if load, spilled := ret.Operand(i).(*ssa.UnOp); spilled {
				c, ok = f.Value(load).SSA.(*ssa.Const)
			}
			return ok && c.Value != nil && c.Value.Kind() == constant.Bool && constant.BoolVal(c.Value) ||
				sliceflow.IsError(ret.Operand(i).Type()) && ret.Results[i].Kind == sliceflow.Zero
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
	if c.Callee != nil && c.Callee.Pkg() != f.Pkg.Pass.Pkg {
		if s := f.Pkg.Imported(c.Callee); s != nil {
			for i := range s.Moves {
				m := s.Moves[i]
				if !lends(&m) && m.Doubt == sliceflow.NoDoubt && isStandard(c.Callee.Pkg(), f.Pkg.Pass.Pkg) {
					m.Doubt = sliceflow.Standard
				}
				replay(f, c, &m, nil)
			}
		}
	}
}

// isStandard reports whether a package is in the standard library, and not in its importer's module.
func isStandard(pkg, importer *types.Package) bool {
	first, _, _ := strings.Cut(pkg.Path(), "/")
	own, _, _ := strings.Cut(importer.Path(), "/")
	return ssaview.IsStandard(pkg.Path()) && first != own
}

func replay(f *sliceflow.Func, c *sliceflow.Call, m *sliceflow.Move, cause *Shift) {
	slice := c.Resolve(m.Of)
	if slice == nil {
		return
	}
	s := &Shift{Traits: m.Traits, Point: c.Op.Point, Op: c.Op, Slice: slice, Call: c, Cause: cause, signalled: m.Signal, lent: lends(m)}
	amount := func(b sliceflow.Bound) sliceflow.Amount { return c.Integer(b).Amount() }
	s.from, s.gap, s.count = amount(m.From), amount(m.Gap), amount(m.Count)
	if m.Gap.State == sliceflow.Inexact {
		// The sign of the gap, and whether it closes the front, are all that is known.
		switch m.Work {
		case finding.Delete:
			s.gap = s.gap.Times(-1)
		case finding.DeleteFront:
			s.gap = s.from.Times(-1)
		}
	}
	if m.Size.State == sliceflow.Exact {
		s.size = new(amount(m.Size))
	}
	s.Limit = c.Integer(m.Limit)
	if m.OnlySorts {
		addSort(f, s)
		return
	}
	if m.Into.Root == sliceflow.InResult {
		if s.into = c.ResultAt(m.Into); s.into == nil {
			return
		}
	}
	addShift(f, s)
}

// Export adds to a fact what a function, or any implementation of an
// interface method, shifts, and which of its parameters it calls repeatedly.
func Export(u *sliceflow.Unit, obj *types.Func, fact *sliceflow.Summary) {
	if !obj.Exported() || u.InTest {
		return
	}
	funcs := []*sliceflow.Func{u.Declared(obj)}
	if funcs[0] == nil {
		funcs = u.Implementations(obj)
	}
	for _, f := range funcs {
		fact.Iterates |= heat.IteratedParams(f)
		for _, s := range Of(f) {
			// An importer can do nothing about a doubtful shift deep inside.
			if m := s.move; m != nil && m.Of.Root != sliceflow.InCaptured && (m.Doubt == sliceflow.NoDoubt && m.Hops < mostHops || s.IsLent()) && len(fact.Moves) < mostMoves {
				fact.Moves = append(fact.Moves, *m)
			}
		}
		fact.Moves = append(fact.Moves, stateOf(f).sorts...)
	}
}
