package size

import (
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/heat"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/sliceflow/place"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/sliceflow/stdlib"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file adds up a list: what it starts as, and what each append adds, as often as that runs.

// usually is the most conditions under which a list still gets a good part of a population.
const usually = 2

// held returns the length of what a field or variable holds.
func (w *walk) held(v *sliceflow.Value) Size {
	if v.Kind == sliceflow.Load && v.X.Kind == sliceflow.Global && v.X.Name == "os.Args" {
		return sized(scale.Few, v.Pos(), "these are the program's arguments")
	}
	if !w.whole {
		return Size{}
	}
	return w.kept(v.Func.Pkg, v.Var)
}

func (w *walk) kept(u *sliceflow.Unit, list *types.Var) Size {
	if !u.Declares(list) || !typeview.IsSlice(list.Type()) || slices.Contains(w.lists, list) {
		return Size{}
	}
	if n, ok := place.Table(u, list); ok {
		return exactly(n)
	}
	stores := u.StoresTo(list)
	if len(stores) == 0 || len(stores) > sliceflow.MostRelatives {
		return Size{}
	}
	// The answer is remembered only if it does not depend on a walk in progress.
	known := sliceflow.StateOf[map[*types.Var]Size](&u.Memo)
	if s, ok := (*known)[list]; ok {
		return s
	}
	values := make([]*sliceflow.Value, len(stores))
	for i, store := range stores {
		values[i] = store.Y
	}
	inner := walk{whole: true, lists: append(slices.Clip(w.lists), list)}
	if len(w.lists) > 0 {
		inner.open, inner.steps = w.open, w.steps
	}
	s := inner.grown(list, values...)
	if s.Within(0) || list.Exported() && s.Kind < scale.Unknown && s.Text == "" {
		s = Size{} // other packages, and decoders, may store more
	}
	if len(w.lists) > 0 {
		w.steps = inner.steps
	} else if *known == nil {
		*known = map[*types.Var]Size{list: s}
	} else {
		(*known)[list] = s
	}
	return s
}

// A family is the values that one list has, in a function or in a place.
type family struct {
	list    *types.Var
	members []*sliceflow.Value
}

func (fam *family) has(v *sliceflow.Value) bool {
	return slices.Contains(fam.members, v) || fam.list != nil && v.IsHeld() && v.Var == fam.list
}

// familyOf returns some values, and those whose elements they still have.
func familyOf(list *types.Var, values []*sliceflow.Value) *family {
	fam := &family{list: list}
	for _, v := range values {
		for _, m := range v.Walk(sliceflow.MostForms, parents) {
			if !slices.Contains(fam.members, m) {
				fam.members = append(fam.members, m)
			}
		}
		if len(fam.members) > sliceflow.MostForms {
			break
		}
	}
	return fam
}

func parents(v *sliceflow.Value) []*sliceflow.Value {
	if v.Kind == sliceflow.Slice && !v.Length().IsFixed() && !mayLengthen(v) {
		return []*sliceflow.Value{v.X}
	}
	if v.Kind == sliceflow.Append && v.Y.Whole().Kind != sliceflow.Make && v.X.Kind == sliceflow.Make {
		return []*sliceflow.Value{v.X, v.Y} // a prepend, or a copy
	}
	return v.Forebears()
}

// grown returns the length of the list that has some values. It is kept in a place, if one is given.
func (w *walk) grown(list *types.Var, values ...*sliceflow.Value) Size {
	fam := familyOf(list, values)
	if len(fam.members) > sliceflow.MostForms {
		return Size{} // only some of them are listed, and a sum of those would be too low
	}
	if limit, ok := w.limitOf(fam); ok {
		return limit
	}
	// What a place can hold covers all that is put back there.
	if i := slices.IndexFunc(fam.members, func(m *sliceflow.Value) bool { return m.Address() != nil && len(m.Address().Stores()) > 0 }); i >= 0 && list == nil {
		return w.of(fam.members[i])
	}
	start, added := exactly(0), exactly(0)
	for _, m := range fam.members {
		switch {
		case m.Kind == sliceflow.Append:
			added = added.plus(w.addedBy(m.AppendOp(), fam))
		case parents(m) != nil, list != nil && m.IsHeld() && m.Var == list, m.Length().Is(0):
		case start == exactly(0):
			start = w.of(m)
		default:
			start = start.or(w.of(m))
		}
	}
	return start.plus(added)
}

// addedBy returns how many elements an append adds to a list, over all its runs.
func (w *walk) addedBy(op *sliceflow.Op, fam *family) Size {
	each := exactly(1)
	switch {
	case op.Call != nil && stdlib.Drains(op.Call.Callee):
		return sized(scale.Population, op.Pos(), "this reads a whole input")
	case op.Y.Whole() == op.X.Whole(), op.Call != nil && stdlib.RoleOf(op.Call.Callee) == stdlib.Deletes:
		return exactly(0) // a delete
	case !fam.has(op.Y.Whole()):
		each = w.of(op.Y)
	case op.X.Kind == sliceflow.Make:
		each = exactly(1).part()
	}
	// A loop repeats the append if the list comes round with it.
	object := op.X
	line := op.Result.Walk(sliceflow.MostRelatives, parents)
	if i := slices.IndexFunc(line, (*sliceflow.Value).IsHeld); i >= 0 {
		object = line[i].Source()
	}
	runs := w.runs(op, func(l *ssaview.Loop) bool {
		return slices.ContainsFunc(fam.members, func(m *sliceflow.Value) bool { return m.Kind == sliceflow.Phi && m.At.Block == l.Header }) ||
			fam.list != nil && !l.Contains(object.At.Block)
	})
	if fam.list != nil && object.Owner() != sliceflow.Local {
		if runs = runs.times(w.calls(op.Func, object, 0)); heat.Tests(op.Func, op.Block, nil) > usually {
			runs = runs.part()
		}
	}
	return each.times(runs)
}

// runs returns how often an operation runs in one call, counting the loops that pass a test.
func (w *walk) runs(op *sliceflow.Op, counts func(*ssaview.Loop) bool) Size {
	runs := exactly(1)
	for l := op.Block.Loop; l != nil && counts(l); l = l.Parent {
		runs = runs.times(w.turns(op.Func, l))
		if tests := heat.Tests(op.Func, op.Block, l); tests > usually || tests > 0 && runs.Kind != scale.Population {
			runs = runs.part()
		}
	}
	return runs
}

// calls returns how often a function is called on one object: a population, if some caller shows that.
func (w *walk) calls(f *sliceflow.Func, object *sliceflow.Value, depth int) Size {
	const farthest = 3
	if h, driven := heat.Driven(f); driven && (object.Kind != sliceflow.Param || object == f.Receiver()) {
		return Size{scale.Scale{Kind: scale.Population}, h.Steps[0]}
	}
	if f.IsAPI() && object == f.Receiver() && place.LifeOf(object).Span == place.Enduring {
		return sized(scale.Population, f.Pos, "each call of "+f.Name()+" adds to it, and nothing limits that")
	}
	if f.IsInitialiser() {
		return exactly(1)
	}
	for _, c := range f.Callers {
		if w.steps++; w.steps > mostSteps || depth == farthest {
			break
		}
		caller, arg := c.Op.Func, object
		if object.Kind == sliceflow.Param {
			if arg = c.Arg(int(object.Int)); arg == nil || c.Mode == sliceflow.Callback {
				continue
			}
		}
		runs := w.runs(c.Op, func(l *ssaview.Loop) bool { return arg.Func != caller || loops.Invariant(caller, arg, l) })
		if runs.Kind != scale.Population && arg.Owner() != sliceflow.Local && heat.Tests(caller, c.Op.Block, nil) <= usually {
			runs = w.calls(caller, arg.Source(), depth+1)
		}
		if runs.Kind == scale.Population {
			return runs
		}
	}
	return Size{}
}
