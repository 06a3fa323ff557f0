package place

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file says how long an object lasts, mostly by what its package does with its type.

// A Span is how long an object may last.
type Span uint8

// The spans, the shortest first.
const (
	Brief    Span = iota // the code in sight makes it, uses it and lets it go
	Unseen               // nothing shows how long
	Open                 // as long as its user cares to keep it
	Enduring             // as long as the program, a goroutine or something shared
)

// A Life is a span, and the evidence for it.
type Life struct {
	Span Span
	sliceflow.Step
}

func (l Life) or(o Life) Life {
	if o.Span > l.Span || l.Text == "" && o.Span == l.Span {
		return o
	}
	return l
}

// LifeOf returns how long the memory at or behind v lasts. It may be called once
// the package is analysed.
func LifeOf(v *sliceflow.Value) Life { return lifeOf(v, map[*sliceflow.Value]bool{}) }

func lifeOf(v *sliceflow.Value, seen map[*sliceflow.Value]bool) (life Life) {
	if seen[v] || len(seen) > sliceflow.MostRelatives {
		return life
	}
	seen[v] = true
	f := v.Func
	f.Spend(10 + len(v.Args))
	if options := f.Options(v); options != nil {
		for _, option := range options {
			life = life.or(lifeOf(option, seen))
		}
		return life
	}
	switch v.Kind {
	case sliceflow.Global:
		pos := token.NoPos
		if v.Var != nil {
			pos = v.Var.Pos()
		}
		return Life{Enduring, sliceflow.Step{Pos: pos, Text: v.Text() + " lasts as long as the program"}}
	case sliceflow.Pooled:
		return Life{Enduring, sliceflow.Step{Pos: v.Pos(), Text: "this object comes from a pool, and goes back to it"}}
	case sliceflow.FieldAddr, sliceflow.ElemAddr, sliceflow.Load, sliceflow.Snapshot, sliceflow.Member, sliceflow.Slice, sliceflow.Append:
		if life = lifeOf(v.X, seen); life.Span == Brief && (v.Owner() == sliceflow.Local || life.Text != "") {
			return life
		}
	case sliceflow.Captured:
		return capturedLife(f, v, seen)
	case sliceflow.Param:
		if named := typeview.NamedOf(v.Type); named == nil || !typeview.IsStruct(named) {
			life = Life{Span: Unseen}
			if len(f.Callers) > 0 && !f.Exported() {
				life.Span = Brief
			}
			f.Spend(len(f.Callers))
			for _, c := range f.Callers {
				if arg := c.Arg(int(v.Int)); arg != nil && c.Mode != sliceflow.Callback {
					life = life.or(lifeOf(arg, seen))
				}
			}
		}
	case sliceflow.Opaque, sliceflow.Shared:
		if typeview.NamedOf(v.Type) == nil {
			life.Span = Unseen
		}
	default:
		return life
	}
	if named := typeview.NamedOf(v.Type); named != nil && !v.IsAddress() && (typeview.Pointee(v.Type) != nil || !typeview.IsStruct(named)) && !typeview.IsSlice(v.Type) && !typeview.IsInterface(named) {
		life = life.or(typeLife(f.Pkg, named.Origin().Obj()))
	}
	return life
}

// capturedLife returns the life of a variable of an enclosing function, and of what it points to.
func capturedLife(f *sliceflow.Func, v *sliceflow.Value, seen map[*sliceflow.Value]bool) (life Life) {
	for inner := f; inner.Parent != nil && inner.SSA != ssaview.Author(v.SSA); inner = inner.Parent {
		if variable := inner.Parent.Lowered(v.SSA); variable != nil {
			for _, store := range variable.Stores() {
				life = life.or(lifeOf(store.Y, seen))
			}
		}
		if typeview.Pointee(typeview.Pointee(v.Type)) == nil && OutlivesParent(inner) {
			life = life.or(Life{Open, sliceflow.Step{Pos: inner.Pos, Text: "this function outlives the call that makes it, and " + v.Name + " with it"}})
		}
	}
	return life
}

// typeLives are the lives of a unit's types, or nil until they are asked for.
type typeLives map[*types.TypeName]Life

func livesOf(u *sliceflow.Unit) typeLives { return *sliceflow.StateOf[typeLives](&u.Memo) }

func typeLife(u *sliceflow.Unit, name *types.TypeName) Life {
	if livesOf(u) == nil {
		findLives(u)
	}
	if life, ok := livesOf(u)[name]; ok {
		return life
	}
	if life, ok := sharedLife(name, false); ok {
		return life
	}
	return openLife(name)
}

func openLife(name *types.TypeName) Life {
	return Life{Open, sliceflow.Step{Pos: name.Pos(), Text: "each " + name.Name() + " lasts as long as its user keeps it"}}
}

// sharedLife returns the life of a type that is built to be shared between
// goroutines, or to serve a connection. A channel counts if goroutines may use it.
func sharedLife(name *types.TypeName, concurrent bool) (Life, bool) {
	if fields, ok := typeview.Core(name.Type()).(*types.Struct); ok {
		for field := range fields.Fields() {
			t := field.Type()
			_, channel := typeview.Core(t).(*types.Chan)
			if channel && concurrent || typeview.IsNamed(t, "sync", "Mutex") || typeview.IsNamed(t, "sync", "RWMutex") || typeview.IsNamed(t, "sync", "Cond") || typeview.IsNamed(t, "sync", "Map") {
				return Life{Enduring, sliceflow.Step{Pos: field.Pos(), Text: "each " + name.Name() + " is shared between goroutines, so it outlasts any one call"}}, true
			}
			if typeview.IsNamed(t, "net", "Conn") {
				return Life{Enduring, sliceflow.Step{Pos: field.Pos(), Text: "each " + name.Name() + " lasts as long as its connection"}}, true
			}
		}
	}
	return Life{}, false
}

// findLives judges each type of the package. The strongest evidence goes first,
// and a type passes its life on to those that it holds.
func findLives(u *sliceflow.Unit) {
	*sliceflow.StateOf[typeLives](&u.Memo) = typeLives{}
	var names, enduring []*types.TypeName
	scope := u.Pass.Pkg.Scope()
	for _, id := range scope.Names() {
		if name, ok := scope.Lookup(id).(*types.TypeName); ok && !name.IsAlias() && u.File(name.Pos()) != nil {
			names = append(names, name)
		}
	}
	local := makings(u)
	concurrent := slices.ContainsFunc(u.Funcs, func(f *sliceflow.Func) bool { return slices.ContainsFunc(f.Calls, (*sliceflow.Call).Starts) })
	for _, name := range names {
		if life, ok := sharedLife(name, concurrent); ok && (name.Exported() || !local[name].IsValid()) {
			enduring = settle(u, enduring, name.Type(), life)
		}
	}
	for _, f := range u.Funcs {
		f.Bounded(func() { enduring = settleUsed(f, enduring) })
	}
	spread(u, enduring, 1)

	var brief, open []*types.TypeName
	for _, name := range names {
		if pos := local[name]; pos.IsValid() {
			brief = settle(u, brief, name.Type(), Life{Brief, sliceflow.Step{Pos: pos, Text: "this " + name.Name() + " lasts for one call"}})
		}
	}
	for _, name := range names {
		if name.Exported() {
			open = settle(u, open, name.Type(), openLife(name))
		}
	}
	spread(u, open, 1)
	spread(u, brief, sliceflow.Deepest)
}

// settleUsed settles the types of what f pools, and of what its endless loops use, and adds them to a list.
func settleUsed(f *sliceflow.Func, enduring []*types.TypeName) []*types.TypeName {
	for _, op := range f.Ops {
		if op.Kind == sliceflow.OpKeep && op.Keeper == sliceflow.ByPool {
			enduring = settle(f.Pkg, enduring, op.Y.Type, PoolLife(op))
		}
	}
	for _, l := range f.Loops {
		if !loops.Endless(f, l) {
			continue
		}
		for _, v := range loops.Carried(f, l) {
			if !typeview.IsSlice(v.Type) && v.Kind != sliceflow.Global {
				enduring = settle(f.Pkg, enduring, v.Type, LoopLife(f, l, v.Text()))
			}
		}
	}
	return enduring
}

// PoolLife returns the life of what is put in a pool.
func PoolLife(put *sliceflow.Op) Life {
	return Life{Enduring, sliceflow.Step{Pos: put.Pos(), Text: "a pool keeps it"}}
}

// LoopLife returns the life of what an endless loop uses throughout.
func LoopLife(f *sliceflow.Func, l *ssaview.Loop, name string) Life {
	return Life{Enduring, sliceflow.Step{Pos: f.LoopPos(l), Text: "this loop has no set end, and uses " + name + " throughout"}}
}

// settle gives a life to the package's types that t is made of, if they have
// none yet, and adds them to a list.
func settle(u *sliceflow.Unit, list []*types.TypeName, t types.Type, life Life) []*types.TypeName {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		name := t.Origin().Obj()
		if _, ok := livesOf(u)[name]; !ok && name.Pkg() == u.Pass.Pkg {
			livesOf(u)[name], list = life, append(list, name)
		}
		for arg := range t.TypeArgs().Types() {
			list = settle(u, list, arg, life)
		}
	case *types.Struct:
		for field := range t.Fields() {
			list = settle(u, list, field.Type(), life)
		}
	case *types.Chan: // what passes through one is not kept by it
	case interface{ Elem() types.Type }:
		return settle(u, list, t.Elem(), life)
	}
	return list
}

// spread passes the lives of some types on to those that they hold, to a depth.
func spread(u *sliceflow.Unit, holders []*types.TypeName, depth int) {
	for ; depth > 0; depth-- {
		var held []*types.TypeName
		for _, name := range holders {
			held = settle(u, held, name.Type().Underlying(), livesOf(u)[name])
		}
		holders = held
	}
}

// makings returns, for each type of which the package makes an object that it then lets go, where it does so.
func makings(u *sliceflow.Unit) map[*types.TypeName]token.Pos {
	local := map[*types.TypeName]token.Pos{}
	for _, f := range u.Funcs {
		if f.Object != nil && f.Object.Name() == "main" {
			continue
		}
		f.Bounded(func() {
			for _, c := range f.Calls {
				for _, object := range c.Args {
					if object == nil || object.Kind != sliceflow.Alloc {
						continue
					}
					if named := typeview.NamedOf(object.Type); named != nil && !local[named.Origin().Obj()].IsValid() && letsGo(f, object) {
						local[named.Origin().Obj()] = object.Pos()
					}
				}
			}
		})
	}
	return local
}

// letsGo reports whether f neither returns nor keeps an object that it has made.
func letsGo(f *sliceflow.Func, object *sliceflow.Value) bool {
	for fate := range f.Follow(object) {
		if fate.Kind >= sliceflow.IsReturned {
			return false
		}
	}
	return !slices.ContainsFunc(object.Stores(), func(op *sliceflow.Op) bool { return op.Y.Owner()&sliceflow.Lasting != 0 }) // or it is a copy
}

// OutlivesParent reports whether a function literal is returned or stored for later.
func OutlivesParent(f *sliceflow.Func) bool {
	for _, use := range *f.SSA.Referrers() {
		var closure ssa.Value = f.SSA
		if made, ok := use.(*ssa.MakeClosure); ok {
			closure = made
		}
		if v := f.Parent.Lowered(closure); v != nil {
			for fate := range f.Parent.Follow(v) {
				if fate.Kind >= sliceflow.IsReturned && (fate.Kind != sliceflow.IsKept || fate.Op.Keeper != sliceflow.ByGoroutine) {
					return true
				}
			}
		}
	}
	return false
}
