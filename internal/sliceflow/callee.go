package sliceflow

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// callee returns what is known of a call, and the functions here that it may run.
func (u *Unit) callee(call *ssa.CallCommon, caller *Func) (*Summary, []*Func) {
	obj := ssaview.Object(call)
	if obj == nil {
		fn := u.captures.Function(call.Value)
		if fn == nil {
			return u.visitorSummary(call, caller), nil
		}
		if fn.Synthetic != "" && fn.Origin() == nil {
			return nil, nil
		}
		if obj, _ = fn.Object().(*types.Func); obj == nil {
			if target := u.funcs[fn]; target != nil {
				return u.SummaryOf(target, caller), []*Func{target}
			}
			return nil, nil
		}
		obj = obj.Origin()
	}
	if call.IsInvoke() {
		return u.dispatch(obj, caller), u.Implementations(obj)
	}
	return u.static(obj, caller)
}

func (u *Unit) static(obj *types.Func, caller *Func) (*Summary, []*Func) {
	if target := u.declared[obj]; target != nil {
		return u.SummaryOf(target, caller), []*Func{target}
	}
	return u.imported(obj), nil
}

// devirtualize makes a call static, if it is of a method value that the function
// makes, or of an interface that holds a pointer whose type the function knows.
func (f *Func) devirtualize(c *Call) bool {
	var method *types.Func
	if common := c.Instr.Common(); common.IsInvoke() && typeview.Pointee(c.Args[0].Type) != nil {
		if found, path, _ := types.LookupFieldOrMethod(c.Args[0].Type, false, common.Method.Pkg(), common.Method.Name()); len(path) == 1 {
			method, _ = found.(*types.Func)
		}
	} else if bound, ok := common.Value.(*ssa.MakeClosure); ok {
		method, _ = bound.Fn.(*ssa.Function).Object().(*types.Func)
	}
	if method == nil || typeview.Pointee(method.Signature().Recv().Type()) == nil || f.Pkg.layers.Contract(method) != nil {
		return false
	}
	if c.Value != nil {
		c.Args, c.Value = slices.Insert(c.Args, 0, c.Value.Args[0]), nil
	}
	c.Callee = method.Origin()
	c.Summary, c.Targets = f.Pkg.static(c.Callee, f)
	return true
}

// SummaryOfObject returns what is known of a function or an interface method, or nil.
func (u *Unit) SummaryOfObject(obj *types.Func) *Summary {
	switch {
	case obj == nil:
		return nil
	case u.declared[obj] != nil:
		return u.declared[obj].Summary
	case obj.Signature().Recv() != nil && types.IsInterface(obj.Signature().Recv().Type()):
		return u.dispatch(obj, nil)
	}
	return u.imported(obj)
}

// Variable returns the address that v stands for if it is a free variable, else v.
func (u *Unit) Variable(v ssa.Value) ssa.Value { return u.captures.Variable(v) }

// imported returns the summary of a function whose body is elsewhere, or nil.
func (u *Unit) imported(obj *types.Func) *Summary {
	s, ok := u.imports[obj]
	if !ok {
		if s = u.layers.Summary(obj); s == nil {
			s = u.importSummary(obj)
		}
		if s == nil {
			s = u.layers.Contract(obj)
		}
		u.imports[obj] = s
	}
	return s
}

// Implementations returns the methods here that an interface method may be. It
// returns none if there are so many that no one of them says much of a call.
func (u *Unit) Implementations(method *types.Func) []*Func {
	const most = 8
	list, ok := u.implementations[method]
	if ok {
		return list
	}
	iface, _ := method.Signature().Recv().Type().Underlying().(*types.Interface)
	for _, f := range u.methods[method.Name()] {
		recv := f.Object.Signature().Recv().Type()
		if iface != nil && len(list) <= most && (types.Implements(recv, iface) || typeview.Pointee(recv) == nil && types.Implements(types.NewPointer(recv), iface)) {
			list = append(list, f)
		}
	}
	if len(list) > most {
		list = nil
	}
	u.implementations[method] = list
	return list
}

// dispatch returns what any known implementation of an interface method may do.
func (u *Unit) dispatch(method *types.Func, caller *Func) *Summary {
	if s := u.layers.Contract(method); s != nil {
		return s
	}
	if s := u.imported(method); s != nil && s.Documented {
		return s
	}
	if s, ok := u.dispatched[method]; ok {
		return s
	}
	var all []*Summary
	if s := u.imported(method); s != nil {
		all = append(all, s)
	}
	settled := true
	for _, f := range u.Implementations(method) {
		if s := u.SummaryOf(f, caller); s != nil {
			all = append(all, s)
		}
		settled = settled && f.state == summarized
	}
	s := union(all, isSealed(method))
	if settled {
		u.dispatched[method] = s
	}
	return s
}

// isSealed reports whether only its own package can implement a method's interface.
func isSealed(method *types.Func) bool {
	iface, ok := method.Signature().Recv().Type().Underlying().(*types.Interface)
	return ok && slices.ContainsFunc(slices.Collect(iface.Methods()), func(m *types.Func) bool { return !m.Exported() })
}

// union returns a summary that may do what any of the given ones does, or none of it.
func union(all []*Summary, sealed bool) *Summary {
	if len(all) == 0 {
		return nil
	}
	u := &Summary{NoReturn: sealed}
	for _, s := range all {
		u.NoReturn, u.Limits, u.Evicts = u.NoReturn && s.NoReturn, u.Limits || s.Limits, u.Evicts || s.Evicts
		if len(u.Bindings)+len(s.Bindings) > mostBindings {
			continue
		}
		for _, b := range s.Bindings {
			// One implementation's own state says nothing of another's.
			if b.To.Root == formal.InParam && b.To.Index == 0 && !slices.ContainsFunc(b.Shapes, func(s formal.Shape) bool { return s.From.IsArgument() && !s.From.SameRoot(b.To) }) {
				continue
			}
			i := slices.IndexFunc(u.Bindings, func(o formal.Binding) bool { return o.To == b.To })
			if i < 0 {
				i, u.Bindings = len(u.Bindings), append(u.Bindings, formal.Binding{To: b.To})
				if b.To.Root == formal.InResult && b.To.Path == "" && !sealed {
					u.Bindings[i].Shapes = []formal.Shape{{}}
				} else if b.To.IsArgument() && !strings.Contains(b.To.Path, "[") {
					u.Bindings[i].Shapes = []formal.Shape{{From: b.To, Room: formal.UnknownRoom}}
				}
			}
			for _, shape := range b.Shapes {
				if shape.From.Root == formal.Numeric {
					shape = formal.Shape{}
				}
				shape.Forks = formal.Guessed
				u.Bindings[i].Shapes = addShape(u.Bindings[i].Shapes, shape)
			}
		}
		for _, w := range s.Writes {
			if len(u.Writes) < mostWrites && (w.On.From.Path == "" || len(all) == 1 && w.On.From.Hops() == 1) {
				w.On.Forks = formal.Guessed
				u.Writes = append(u.Writes, w)
			}
		}
	}
	slices.SortStableFunc(u.Bindings, compareBindings)
	return u
}

// visitorSummary returns what a call of a function parameter keeps of its
// slices, going by the functions that the package passes for that parameter.
// It is how a walk learns that its visitor collects the paths it is shown.
func (u *Unit) visitorSummary(call *ssa.CallCommon, caller *Func) *Summary {
	visitor, ok := call.Value.(*ssa.Parameter)
	if !ok || u.external || !slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return typeview.EmbedsSlice(arg.Type()) }) {
		return nil
	}
	kept := formal.Binding{To: formal.Ref{Root: formal.WithKeeper, Index: int(ByHeap)}}
	for _, target := range u.passedFor(visitor, map[*ssa.Parameter]bool{}) {
		s := u.SummaryOf(target, caller)
		if s == nil {
			continue
		}
		for _, b := range s.Bindings {
			gathers := b.To.Root == formal.WithKeeper || b.To.Root != formal.InResult && strings.Contains(b.To.Path, "[]")
			for _, shape := range b.Shapes {
				if gathers && shape.From.Root == formal.InParam && shape.From.Hops() == 0 && shape.IsPlain() {
					kept.Shapes = addShape(kept.Shapes, formal.Shape{From: shape.From, Room: formal.UnknownRoom})
				}
			}
		}
	}
	if kept.Shapes == nil {
		return nil
	}
	return &Summary{Bindings: []formal.Binding{kept}}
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
		} else if target := u.FuncOf(u.captures.Function(arg)); target != nil {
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
