package witness

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file turns what a run has seen into Hazards, in the user's words.

type found struct {
	Hazard
	write ssa.Instruction
	block *ssaview.Block // of the function that is run
}

// add keeps the best evidence for each hazard.
func (s *search) add(h Hazard, w *write) {
	f := found{Hazard: h}
	if w != nil {
		f.write, f.block = w.at.instr, w.at.outermost().block()
	}
	rank := func(h Hazard) int {
		n := -8 * int(h.Doubt)
		for _, sign := range []bool{h.Use != Unused, h.Use >= Sent || h.Listed, h.Varies, h.Holder.Root.Lasts(), h.Rewinding.IsValid(), h.Unlocking.IsValid()} {
			if sign {
				n++
			}
		}
		return n
	}
	if i := slices.IndexFunc(s.found, func(o found) bool { return o.At == h.At && o.Kind == h.Kind }); i < 0 {
		s.found = append(s.found, f)
	} else if rank(h) > rank(s.found[i].Hazard) {
		s.found[i] = f
	}
}

// hazards returns what no other path has refuted.
func (s *search) hazards() (all []Hazard) {
	for _, f := range s.found {
		if !s.refuted[f.write] && f.At.IsValid() {
			all = append(all, f.Hazard)
		}
	}
	slices.SortStableFunc(all, func(a, b Hazard) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.At, b.At)) })
	return all
}

// lose records a loss of data.
func (m *machine) lose(w *write, victim *view, u use, doubt Doubt) {
	sites := []site{w.at, victim.at, victim.kept}
	if u.how >= Sent || w.how == Recycle {
		sites = append(sites, u.at)
	}
	in := meeting(sites...)
	at := w.at.within(in)
	// Goroutines that race are mended where they pick the slice.
	if made := w.base.made; w.thread != 0 && made.in != nil && made.in.depth > in.depth {
		at = w.at.within(made.in)
	}
	// A buffer is meant to be reused: the fault is to keep what is in it.
	if w.how >= Refill {
		if at = victim.kept.within(in); u.how >= Sent || victim.kept.in == nil {
			at = u.at.within(in)
		}
	}
	if slices.ContainsFunc(m.found, func(f found) bool { return f.Kind == Lost && f.At == at.pos() && f.Doubt <= doubt }) {
		return
	}
	h := Hazard{Kind: Lost, Doubt: doubt, Fn: at.in.flow, At: at.pos(), Layout: layoutOf(w, victim)}
	m.describeWrite(&h, w, at.in)
	m.describeUse(&h, victim, u)
	if h.Again = victim.at.within(in).instr == w.at.within(in).instr && victim.born > 0; !h.Again && !w.base.descendsFrom(victim) {
		h.Making = victim.at.posIn(in)
	}
	h.Looped = u.isInLoopSince(w.time)
	if h.Victim == "" {
		_, h.Victim = m.nameOf(victim, at.in)
	}
	m.add(h, nil)
}

// exposure starts a hazard of an array that a holder keeps. It stands where the
// holder's slice and the write meet, or where the slice is taken if there is no write.
func (m *machine) exposure(kind Kind, holder holding, w *write) Hazard {
	a := holder.array
	h := Hazard{Kind: kind, Doubt: a.doubt, Holder: Holder{
		Root: holder.root, Param: a.origin.param, Field: a.origin.field, Listed: a.origin.listed,
		Direct: !holder.behind && !holder.listed && holder.depth == 1, ByValue: !holder.behind && !holder.listed && holder.depth > 1,
	}}
	if w == nil {
		h.Spare = m.spare(a)
		return h
	}
	at := w.at.within(meeting(w.at, a.made))
	if h.Holder.Direct {
		// What a helper does to a caller's slice is mended there, once for all that pass it on.
		if h.Holder.Pos, h.Passing = a.made.pos(), at.pos(); holder.root == Param {
			at = w.at
		}
	}
	h.Fn, h.At, h.Doubt = at.in.flow, at.pos(), max(h.Doubt, w.doubt)
	h.Locked = w.locks.exclusive > 0
	m.describeWrite(&h, w, at.in)
	return h
}

func (m *machine) describeWrite(h *Hazard, w *write, in *frame) {
	h.Write, h.Writing, h.Array = w.how, w.at.pos(), w.base.made.posIn(in)
	base := w.base
	if cut := base.cut; cut != nil && w.how <= Shift {
		h.Cut, h.Emptied, h.Cutting, h.Far = true, cut.emptied, cut.at.decisive(in), cut.far
		if base.appended || cut.emptied || w.how == Shift {
			base = cut.parent
		}
	} else if w.how == Append {
		h.Spare = m.spare(base.array)
	}
	h.Base, h.Name = m.nameOf(base, in)
	if h.Base == nil && h.Emptied && w.base.cut.at.isSummarised() {
		h.Name = m.sliceOf(w.base.cut.at) // the call that resets a buffer names it best
	}
	if call, ok := w.at.instr.(*ssa.Call); ok && w.at.in == in && !w.at.isSummarised() && (h.Base == nil || h.Base == in.flow.Value(call)) {
		h.Base = in.flow.Value(call.Call.Args[0])
		h.Name = h.Base.Text()
	}
	h.Type, h.Layout.Count = m.typeOf(w.base), layoutOf(w, base).Count
}

func (m *machine) describeUse(h *Hazard, v *view, u use) {
	h.Use, h.Using, h.Listed = u.how, u.at.pos(), u.listed
	if h.IsWrapped = u.how == Returned && u.depth > 1; h.Type == nil {
		h.Type = m.typeOf(v)
	}
	if h.Kind == Extends {
		h.Doubt = max(h.Doubt, min(u.doubt, Likely)) // whether the result is kept only decides how grave it is
	} else {
		h.Doubt = max(h.Doubt, u.doubt)
	}
	if v.kept.in == nil {
		return
	}
	if h.Keeping = v.kept.pos(); u.how == Stored {
		h.Using = token.NoPos
	}
	flow := v.kept.in.flow
	switch instr := v.kept.instr.(type) {
	case *ssa.Store:
		h.Victim = flow.Value(instr.Addr).Text()
		if field, ok := flow.Pkg.Node(instr.Pos()).(*ast.SelectorExpr); ok && field.Sel.Pos() == instr.Addr.Pos() {
			h.Victim = ssaview.Text(field)
		}
	case *ssa.MapUpdate:
		h.Victim = "an entry of " + flow.Value(instr.Map).Text()
	case *ssa.Call:
		if ssaview.Builtin(&instr.Call) != "" {
			h.Victim = "an element of " + flow.Value(instr.Call.Args[0]).Text()
		} else if call := flow.Pkg.Call(&instr.Call); call != nil {
			h.Victim = "what " + ssaview.Text(call.Fun) + " keeps"
		}
	}
}

// nameOf returns what a frame calls a view, or else the nearest that it was made from.
func (m *machine) nameOf(v *view, in *frame) (*sliceflow.Value, string) {
	for from := v; from != nil; from = from.parent {
		var first ssa.Value
		for x, held := range in.env {
			if held.unboxed().view == from && (first == nil || precedes(x, first)) {
				first = x
			}
		}
		if first != nil && (from.born > 0 || from.at.in != in) {
			named := in.flow.Value(first)
			return named, named.Text()
		}
		if x := from.at.value(); from.at.in == in && x != nil && (typeview.IsSlice(x.Type()) || typeview.IsInterface(x.Type()) && in.env[x] != nil && in.env[x].view == from) {
			named := in.flow.Value(x)
			return named, named.Text()
		}
	}
	// The slice is inside something that the frame passes on.
	at := v.made
	if x := at.value(); x != nil && typeview.IsSlice(x.Type()) {
		return at.in.flow.Value(x), at.in.flow.Value(x).Text()
	}
	return nil, m.sliceOf(at)
}

// sliceOf names a slice that only a call shows, after the call's receiver or else its function.
func (m *machine) sliceOf(at site) string {
	if at.in != nil {
		if call, ok := m.unit.Node(at.pos()).(*ast.CallExpr); ok {
			if method, ok := call.Fun.(*ast.SelectorExpr); ok && m.unit.Pass.TypesInfo.Selections[method] != nil {
				return ssaview.Text(method.X) + "'s slice"
			}
			return ssaview.Text(call.Fun) + "'s slice"
		}
	}
	return "the slice"
}

// precedes orders the names of one view: by position, and those with none last.
func precedes(a, b ssa.Value) bool {
	key := func(v ssa.Value) token.Pos {
		if load, ok := v.(*ssa.UnOp); ok {
			return cmp.Or(load.Pos(), load.X.Pos())
		}
		return v.Pos()
	}
	return cmp.Or(cmp.Compare(uint(key(a)-1), uint(key(b)-1)), cmp.Compare(a.Name(), b.Name())) < 0
}

// typeOf returns the type of a view, or nil.
func (m *machine) typeOf(v *view) types.Type {
	for ; v != nil; v = v.parent {
		if t := v.at.sliceType(); t != nil {
			return t
		}
		if field := v.origin.field; v.parent == nil && field != nil && typeview.IsSlice(field.Type()) {
			return field.Type()
		}
	}
	return nil
}

func layoutOf(w *write, victim *view) Layout {
	at := func(n num) int64 {
		if len(n.terms) > 0 {
			return -1
		}
		return n.c
	}
	return Layout{at(victim.lo), at(victim.hi), at(w.lo), at(w.size()), at(victim.limit)}
}
