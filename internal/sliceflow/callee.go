package sliceflow

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/ssaview"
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
				return u.summary(target, caller), []*Func{target}
			}
			return nil, nil
		}
		obj = obj.Origin()
	}
	if call.IsInvoke() {
		return u.dispatch(obj, caller), u.Implementations(obj)
	}
	if target := u.declared[obj]; target != nil {
		return u.summary(target, caller), []*Func{target}
	}
	return u.imported(obj), nil
}

// imported returns the summary of a function whose body is elsewhere, or nil.
func (u *Unit) imported(obj *types.Func) *Summary {
	s, ok := u.imports[obj]
	if !ok {
		if s = known(obj); s == nil {
			s = u.importSummary(obj)
		}
		if s == nil {
			s = contract(obj)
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
		if iface != nil && (types.Implements(recv, iface) || pointee(recv) == nil && types.Implements(types.NewPointer(recv), iface)) {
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
	if s := contract(method); s != nil {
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
		if s := u.summary(f, caller); s != nil {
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
			if b.To.Root == InParam && b.To.Index == 0 && !slices.ContainsFunc(b.Shapes, func(s Shape) bool { return s.From.isArgument() && !s.From.sameRoot(b.To) }) {
				continue
			}
			i := slices.IndexFunc(u.Bindings, func(o Binding) bool { return o.To == b.To })
			if i < 0 {
				i, u.Bindings = len(u.Bindings), append(u.Bindings, Binding{To: b.To})
				if b.To.Root == InResult && b.To.Path == "" && !sealed {
					u.Bindings[i].Shapes = []Shape{{}}
				} else if b.To.isArgument() && !strings.Contains(b.To.Path, "[") {
					u.Bindings[i].Shapes = []Shape{{From: b.To, Room: UnknownRoom}}
				}
			}
			for _, shape := range b.Shapes {
				if shape.From.Root == Numeric {
					shape = Shape{}
				}
				u.Bindings[i].Shapes = addShape(u.Bindings[i].Shapes, shape)
			}
		}
		for _, w := range s.Writes {
			if len(u.Writes) < mostWrites && (w.On.From.Path == "" || len(all) == 1 && w.On.From.hops() == 1) {
				u.Writes = append(u.Writes, w)
			}
		}
	}
	slices.SortStableFunc(u.Bindings, compareBindings)
	return u
}
