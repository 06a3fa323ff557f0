package sliceflow

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/ssaview"
)

// visitorSummary returns what a call of a function parameter keeps of its
// slices, going by the functions that the package passes for that parameter.
// It is how a walk learns that its visitor collects the paths it is shown.
func (u *Unit) visitorSummary(call *ssa.CallCommon, caller *Func) *Summary {
	visitor, ok := call.Value.(*ssa.Parameter)
	if !ok || !slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return embedsSlice(arg.Type()) }) {
		return nil
	}
	kept := Binding{To: Ref{Root: WithKeeper, Index: int(ByHeap)}}
	for _, target := range u.passedFor(visitor, map[*ssa.Parameter]bool{}) {
		s := u.summary(target, caller)
		if s == nil {
			continue
		}
		for _, b := range s.Bindings {
			gathers := b.To.Root == WithKeeper || b.To.Root != InResult && strings.Contains(b.To.Path, "[]")
			for _, shape := range b.Shapes {
				if gathers && shape.From.Root == InParam && shape.From.hops() == 0 && shape.isPlain() {
					kept.Shapes = addShape(kept.Shapes, whole(shape.From))
				}
			}
		}
	}
	if kept.Shapes == nil {
		return nil
	}
	return &Summary{Bindings: []Binding{kept}}
}

// passedFor returns the functions here that are passed for a parameter, directly or by forwarding.
func (u *Unit) passedFor(param *ssa.Parameter, seen map[*ssa.Parameter]bool) (targets []*Func) {
	if u.funcArgs == nil {
		u.funcArgs = map[*ssa.Parameter][]ssa.Value{}
		for _, f := range u.all {
			u.indexFuncArgs(f.SSA)
		}
	}
	seen[param] = true
	for _, arg := range u.funcArgs[param] {
		if outer, ok := arg.(*ssa.Parameter); ok && !seen[outer] {
			targets = append(targets, u.passedFor(outer, seen)...)
		} else if target := u.funcs[u.captures.Function(arg)]; target != nil {
			targets = append(targets, target)
		}
	}
	return targets
}

func (u *Unit) indexFuncArgs(fn *ssa.Function) {
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			call, ok := instr.(ssa.CallInstruction)
			if !ok || call.Common().IsInvoke() {
				continue
			}
			for i, arg := range call.Common().Args {
				if _, ok := arg.Type().Underlying().(*types.Signature); ok {
					if callee := u.declared[ssaview.Object(call.Common())]; callee != nil && i < len(callee.SSA.Params) {
						u.funcArgs[callee.SSA.Params[i]] = append(u.funcArgs[callee.SSA.Params[i]], arg)
					}
				}
			}
		}
	}
}
