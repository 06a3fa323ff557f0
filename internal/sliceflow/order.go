package sliceflow

import (
	"cmp"
	"go/types"
	"math"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/ssaview"
)

// calleesFirst returns the unit's functions, each after those that it may call,
// and those of a cycle in source order. The summaries of a cycle depend on where
// it is entered, and so do not depend on its callers. This is Tarjan's algorithm.
func (u *Unit) calleesFirst() (order []*Func) {
	var stack []*Func
	depth := make(map[*Func]int, len(u.all))
	var visit func(*Func) int
	visit = func(f *Func) int {
		if at, ok := depth[f]; ok {
			return at
		}
		at := len(stack)
		depth[f], stack = at, append(stack, f)
		lowest := at
		u.callees(f.SSA, func(g *Func) { lowest = min(lowest, visit(g)) })
		if lowest < at {
			return lowest
		}
		slices.SortStableFunc(stack[at:], func(a, b *Func) int { return cmp.Compare(a.Pos, b.Pos) })
		for _, g := range stack[at:] {
			depth[g], order = math.MaxInt, append(order, g)
		}
		stack = stack[:at]
		return math.MaxInt
	}
	for _, f := range u.all {
		if f.Parent == nil {
			visit(f)
		}
	}
	for _, f := range u.all {
		if f.Parent != nil { // any literal that its function has not asked for
			order = append(order, f)
		}
	}
	return order
}

// callees visits the declared functions that fn and its literals may call.
func (u *Unit) callees(fn *ssa.Function, visit func(*Func)) {
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			call, ok := instr.(ssa.CallInstruction)
			if !ok {
				continue
			}
			if call.Common().IsInvoke() {
				for _, f := range u.Implementations(ssaview.Object(call.Common())) {
					visit(f)
				}
			} else if callee := u.captures.Function(call.Common().Value); callee != nil {
				if obj, ok := callee.Object().(*types.Func); ok && u.declared[obj.Origin()] != nil {
					visit(u.declared[obj.Origin()])
				}
			}
		}
	}
	for _, inner := range fn.AnonFuncs {
		u.callees(inner, visit)
	}
}
