package sliceflow

import (
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
)

// This file carries shifts across calls and packages.

// A Move is a Shift as a function's callers know it.
type Move struct {
	Traits
	// Of is the slice. Into is the result that should take its place, or
	// nothing if the function sees to that.
	Of, Into Ref
	// Count elements, from index From on, end up Gap places further on, in
	// an array of Size. Limit is the length that the slice is kept to.
	From, Gap, Count, Size, Limit Bound
	// Signal is 1 + the index of a result that is true, or a nil error, whenever the move is made, or 0.
	Signal int
	// OnlySorts marks a Resort that is one only if the caller has just appended.
	OnlySorts bool
}

const mostMoves = 6

func (m *Move) lends() bool { return m.Of.Root == InParam && (m.Of.Path == "" || m.Of.Path == ".*") }

// asMove returns the shift in a caller's terms, or nil if no caller can repeat it.
func (s *Shift) asMove() *Move {
	f := s.Func()
	m := &Move{Traits: s.Traits, From: f.BoundOf(s.from), Gap: f.BoundOf(s.gap), Count: f.BoundOf(s.count), Signal: s.signal()}
	m.Conditions += s.tests(nil)
	m.Refills = m.Refills || m.Work == finding.DeleteFront && s.refills(nil)
	if m.Hops++; m.Hops > mostHops {
		return nil
	}
	if s.into != nil && s.sequel.store == nil {
		if m.Into = s.sequel.result; m.Into.Root != InResult {
			return nil
		}
	}
	if s.size != nil && (s.Work == finding.Regrow || s.Work == finding.Rebuild) && s.Doubt == Unrelated {
		m.Size = f.BoundOf(*s.size)
	}
	if s.Limit != nil && (s.Limit.Kind == Const || s.Limit.Func == f) {
		m.Limit = f.BoundOf(s.Limit.Amount())
	}
	for _, v := range s.lineage {
		if ref, ok := f.RefOf(v); ok && (ref.isArgument() || ref.Root == InGlobal) && IsSlice(v.Type) == IsSlice(s.Slice.Type) {
			if source := v.Source().Kind; ref.Root == InGlobal && (source == Choice || source == Phi) {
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
		says := func(ret *Op) bool {
			c, ok := ret.Operand(i).(*ssa.Const)
			if load, spilled := ret.Operand(i).(*ssa.UnOp); spilled {
				c, ok = f.Value(load).SSA.(*ssa.Const)
			}
			return ok && c.Value != nil && c.Value.Kind() == constant.Bool && constant.BoolVal(c.Value) ||
				IsError(ret.Operand(i).Type()) && ret.Results[i].Kind == Zero
		}
		if slices.ContainsFunc(f.Returns, says) && !slices.ContainsFunc(f.Returns, func(ret *Op) bool { return !says(ret) && f.Reaches(s.Point, ret.Point) }) {
			return i + 1
		}
	}
	return 0
}

// calledShifts adds the shifts that a call makes.
func (f *Func) calledShifts(c *Call) {
	if f.libraryShifts(c) {
		return
	}
	for _, target := range c.Targets {
		if target == f {
			continue
		}
		for _, cause := range target.Shifts() {
			if cause.move != nil {
				f.replay(c, cause.move, cause)
			}
		}
		for i := range stateOf(target).sorts {
			f.replay(c, &stateOf(target).sorts[i], nil)
		}
	}
	if c.Callee != nil && c.Callee.Pkg() != f.Pkg.pass.Pkg {
		if s := f.Pkg.imported(c.Callee); s != nil {
			for i := range s.Moves {
				f.replay(c, &s.Moves[i], nil)
			}
		}
	}
}

func (f *Func) replay(c *Call, m *Move, cause *Shift) {
	slice := c.Resolve(m.Of)
	if slice == nil {
		return
	}
	s := &Shift{Traits: m.Traits, Point: c.Op.Point, Op: c.Op, Slice: slice, Call: c, Cause: cause, signalled: m.Signal, lent: m.lends()}
	amount := func(b Bound) Amount { return c.Integer(b).Amount() }
	s.from, s.gap, s.count = amount(m.From), amount(m.Gap), amount(m.Count)
	if m.Gap.State == Inexact {
		// The sign of the gap, and whether it closes the front, are all that is known.
		switch m.Work {
		case finding.Delete:
			s.gap = s.gap.Times(-1)
		case finding.DeleteFront:
			s.gap = s.from.Times(-1)
		}
	}
	if m.Size.State == Exact {
		s.size = new(amount(m.Size))
	}
	s.Limit = c.Integer(m.Limit)
	if m.OnlySorts {
		f.addSort(s)
		return
	}
	if m.Into.Root == InResult {
		if s.into = c.result(m.Into); s.into == nil {
			return
		}
	}
	f.addShift(s)
}

// result returns the caller's value for a Ref into the callee's results, or nil.
func (c *Call) result(ref Ref) *Value {
	call, ok := c.Instr.(*ssa.Call)
	if !ok || c.Mode != Direct {
		return nil
	}
	var result ssa.Value = call
	if _, several := call.Type().(*types.Tuple); several {
		i := slices.IndexFunc(*call.Referrers(), func(use ssa.Instruction) bool {
			e, ok := use.(*ssa.Extract)
			return ok && e.Index == ref.Index
		})
		if i < 0 {
			return nil
		}
		result = (*call.Referrers())[i].(*ssa.Extract)
	}
	f := c.Op.Func
	at := c.walk(cursor{value: f.Value(result)}, ref.Path)
	if at.addr != nil {
		return f.Load(at.addr, Point{c.Op.Block, c.Op.Seq | (1<<instrShift - 1)})
	}
	return at.value
}

// ExportShifts adds to a fact what a function, or any implementation of an
// interface method, shifts, and which of its parameters it calls repeatedly.
func (u *Unit) ExportShifts(obj *types.Func, fact *Summary) {
	if !obj.Exported() || u.tests {
		return
	}
	funcs := []*Func{u.Declared(obj)}
	if funcs[0] == nil {
		funcs = u.Implementations(obj)
	}
	for _, f := range funcs {
		fact.Iterates |= f.iterated()
		for _, s := range f.Shifts() {
			// An importer can do nothing about a doubtful shift deep inside.
			if m := s.move; m != nil && m.Of.Root != InCaptured && (m.Doubt == NoDoubt && m.Hops < mostHops || s.IsLent()) && len(fact.Moves) < mostMoves {
				fact.Moves = append(fact.Moves, *m)
			}
		}
		fact.Moves = append(fact.Moves, stateOf(f).sorts...)
	}
}
