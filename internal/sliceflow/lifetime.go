package sliceflow

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/ssaview"
)

// This file says how long an object lasts, mostly by what its package does with its type.

// A Span is how long an object may last.
type Span uint8

// The spans, the shortest first.
const (
	Brief    Span = iota // the code in sight makes it, uses it and lets it go
	Private              // nothing shows how long
	Public               // as long as other modules care to keep it
	Enduring             // as long as the program, a goroutine or something shared
)

// A Life is a span, and the evidence for it.
type Life struct {
	Span Span
	Step
}

func (l Life) or(o Life) Life {
	if o.Span > l.Span || l.Text == "" && o.Span == l.Span {
		return o
	}
	return l
}

// Life returns how long the memory at or behind v lasts. It may be called once
// the package is analysed.
func (v *Value) Life() Life { return v.life(map[*Value]bool{}) }

func (v *Value) life(seen map[*Value]bool) (life Life) {
	if seen[v] || len(seen) > mostRelatives {
		return life
	}
	seen[v] = true
	f := v.Func
	if options := f.Options(v); options != nil {
		for _, option := range options {
			life = life.or(option.life(seen))
		}
		return life
	}
	switch v.Kind {
	case Global:
		pos := token.NoPos
		if v.Var != nil {
			pos = v.Var.Pos()
		}
		return Life{Enduring, Step{pos, v.Text() + " lasts as long as the program"}}
	case Pooled:
		return Life{Enduring, Step{v.Pos(), "this object comes from a pool, and goes back to it"}}
	case FieldAddr, ElemAddr, Load, Snapshot, Member, Slice, Append:
		if life = v.X.life(seen); life.Span == Brief && (v.Owner() == Local || life.Text != "") {
			return life
		}
	case Captured:
		return f.capturedLife(v, seen)
	case Param:
		if named := namedOf(v.Type); named == nil || !isStruct(named) {
			life = Life{Span: Private}
			if len(f.Callers) > 0 && !f.Exported() {
				life.Span = Brief
			}
			for _, c := range f.Callers {
				if arg := c.Arg(int(v.Int)); arg != nil && c.Mode != Callback {
					life = life.or(arg.life(seen))
				}
			}
		}
	case Opaque, Shared:
		if namedOf(v.Type) == nil {
			life.Span = Private
		}
	default:
		return life
	}
	if named := namedOf(v.Type); named != nil && !v.IsAddress() && (pointee(v.Type) != nil || !isStruct(named)) && !IsSlice(v.Type) && !isInterface(named) {
		life = life.or(f.Pkg.typeLife(named.Origin().Obj()))
	}
	return life
}

// capturedLife returns the life of a variable of an enclosing function, and of what it points to.
func (f *Func) capturedLife(v *Value, seen map[*Value]bool) (life Life) {
	for inner := f; inner.Parent != nil && inner.SSA != ssaview.Author(v.SSA); inner = inner.Parent {
		if variable := inner.Parent.Lowered(v.SSA); variable != nil {
			for _, store := range variable.stores {
				life = life.or(store.Y.life(seen))
			}
		}
		if pointee(pointee(v.Type)) == nil && inner.outlivesParent() {
			life = life.or(Life{Public, Step{inner.Pos, "this function outlives the call that makes it, and " + v.Name + " with it"}})
		}
	}
	return life
}

// namedOf returns the named type that t is or points to, or nil.
func namedOf(t types.Type) *types.Named {
	if t == nil {
		return nil
	}
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

// typeLives are the lives of a unit's types, or nil until they are asked for.
type typeLives map[*types.TypeName]Life

func livesOf(u *Unit) typeLives { return *StateOf[typeLives](&u.Memo) }

func (u *Unit) typeLife(name *types.TypeName) Life {
	if name.Pkg() != u.pass.Pkg {
		if life, ok := sharedLife(name, true); ok {
			return life
		}
		return Life{Span: Private}
	}
	if livesOf(u) == nil {
		u.findLives()
	}
	if life, ok := livesOf(u)[name]; ok {
		return life
	}
	return Life{Span: Private}
}

// sharedLife returns the life of a type that is built to be shared between
// goroutines, or to serve a connection. A channel counts if goroutines may use it.
func sharedLife(name *types.TypeName, concurrent bool) (Life, bool) {
	if fields, ok := Core(name.Type()).(*types.Struct); ok {
		for field := range fields.Fields() {
			t := field.Type()
			_, channel := Core(t).(*types.Chan)
			if channel && concurrent || IsNamed(t, "sync", "Mutex") || IsNamed(t, "sync", "RWMutex") || IsNamed(t, "sync", "Cond") || IsNamed(t, "sync", "Map") {
				return Life{Enduring, Step{field.Pos(), "each " + name.Name() + " is shared between goroutines, so it outlasts any one call"}}, true
			}
			if IsNamed(t, "net", "Conn") {
				return Life{Enduring, Step{field.Pos(), "each " + name.Name() + " lasts as long as its connection"}}, true
			}
		}
	}
	return Life{}, false
}

// findLives judges each type of the package. The strongest evidence goes first,
// and a type passes its life on to those that it holds.
func (u *Unit) findLives() {
	*StateOf[typeLives](&u.Memo) = typeLives{}
	var names, enduring []*types.TypeName
	scope := u.pass.Pkg.Scope()
	for _, id := range scope.Names() {
		if name, ok := scope.Lookup(id).(*types.TypeName); ok && !name.IsAlias() && u.File(name.Pos()) != nil {
			names = append(names, name)
		}
	}
	local, inner := u.makings()
	concurrent := slices.ContainsFunc(u.Funcs, func(f *Func) bool { return slices.ContainsFunc(f.Calls, (*Call).Starts) })
	for _, name := range names {
		if life, ok := sharedLife(name, true); ok && name.Exported() {
			enduring = u.settle(enduring, name.Type(), life)
		} else if life, ok := sharedLife(name, concurrent); ok && !isConfined(name, local) {
			enduring = u.settle(enduring, name.Type(), life)
		}
	}
	for _, f := range u.Funcs {
		for _, op := range f.Ops {
			// A variable that nothing changes is a constant, and says nothing of its type.
			if op.Kind == OpStore && op.X.Kind != Global && !f.isInitialiser() {
				if v := op.X.Source(); v.Kind == Global && u.declares(v.Var) {
					enduring = u.settle(enduring, v.Var.Type(), v.Life())
				}
			}
		}
		for _, l := range f.Loops {
			if !f.Endless(l) {
				continue
			}
			for _, v := range f.Carried(l) {
				if !IsSlice(v.Type) && v.Kind != Global {
					enduring = u.settle(enduring, v.Type, f.LoopLife(l, v.Text()))
				}
			}
		}
	}
	u.spread(enduring, 2)

	var brief, public []*types.TypeName
	for _, name := range names {
		if pos := local[name]; pos.IsValid() {
			brief = u.settle(brief, name.Type(), Life{Brief, Step{pos, "this " + name.Name() + " lasts for one call"}})
		}
	}
	if u.Importable() {
		open := func(name *types.TypeName) Life {
			return Life{Public, Step{name.Pos(), "each " + name.Name() + " lasts as long as its user keeps it"}}
		}
		for _, name := range names {
			if name.Exported() {
				public = u.settle(public, name.Type(), open(name))
			}
		}
		u.spread(public, deepest)
		u.spread(brief, deepest)
		for _, name := range names {
			if !inner[name] {
				u.settle(nil, name.Type(), open(name))
			}
		}
	}
}

// Importable reports whether other modules can import the package.
func (u *Unit) Importable() bool {
	return u.pass.Pkg.Name() != "main" && !slices.Contains(strings.Split(u.pass.Pkg.Path(), "/"), "internal")
}

// isConfined reports whether a type is used for one call, itself or as part of another.
func isConfined(name *types.TypeName, local map[*types.TypeName]token.Pos) bool {
	for holder := range local {
		if fields, ok := Core(holder.Type()).(*types.Struct); ok && !holder.Exported() {
			for field := range fields.Fields() {
				if named := namedOf(field.Type()); named != nil && named.Obj() == name {
					return true
				}
			}
		}
	}
	return local[name].IsValid()
}

// settle gives a life to the package's types that t is made of, if they have
// none yet, and adds them to a list.
func (u *Unit) settle(list []*types.TypeName, t types.Type, life Life) []*types.TypeName {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		name := t.Origin().Obj()
		if _, ok := livesOf(u)[name]; !ok && name.Pkg() == u.pass.Pkg {
			livesOf(u)[name], list = life, append(list, name)
		}
		for arg := range t.TypeArgs().Types() {
			list = u.settle(list, arg, life)
		}
	case *types.Struct:
		for field := range t.Fields() {
			list = u.settle(list, field.Type(), life)
		}
	case *types.Chan: // what passes through one is not kept by it
	case interface{ Elem() types.Type }:
		return u.settle(list, t.Elem(), life)
	}
	return list
}

// spread passes the lives of some types on to those that they hold, to a depth.
func (u *Unit) spread(holders []*types.TypeName, depth int) {
	for ; depth > 0; depth-- {
		var held []*types.TypeName
		for _, name := range holders {
			held = u.settle(held, name.Type().Underlying(), livesOf(u)[name])
		}
		holders = held
	}
}

// makings returns, for each type of which the package makes an object that it
// then lets go, where it does so; and the types that it makes only for its own use.
func (u *Unit) makings() (local map[*types.TypeName]token.Pos, inner map[*types.TypeName]bool) {
	local, inner = map[*types.TypeName]token.Pos{}, map[*types.TypeName]bool{}
	consider := func(f *Func, x ssa.Value) {
		named := namedOf(x.Type())
		if named == nil || named.Obj().Pkg() != u.pass.Pkg || local[named.Origin().Obj()].IsValid() {
			return
		}
		name, v := named.Origin().Obj(), f.Value(x)
		if f.letsGo(v) {
			local[name] = v.Pos()
		}
		only, seen := inner[name]
		outer := f.Outermost()
		inner[name] = (only || !seen) && !outer.Exported() && (len(outer.Callers) > 0 || outer.Object == nil)
	}
	for _, f := range u.Funcs {
		if f.Object != nil && f.Object.Name() == "main" {
			continue
		}
		for _, b := range f.Blocks {
			for _, instr := range b.Instrs {
				switch x := instr.(type) {
				case *ssa.Alloc:
					if !slices.ContainsFunc(f.Value(x).stores, func(op *Op) bool { return op.Y.Owner()&Lasting != 0 }) {
						consider(f, x)
					}
				case *ssa.Call:
					if isConstructor(&x.Call) && pointee(x.Type()) != nil {
						consider(f, x)
					}
				case *ssa.Extract:
					if call, ok := x.Tuple.(*ssa.Call); ok && isConstructor(&call.Call) && pointee(x.Type()) != nil {
						consider(f, x)
					}
				}
			}
		}
	}
	return local, inner
}

// isConstructor reports whether a call is of a plain function, which is taken to make what it returns.
func isConstructor(call *ssa.CallCommon) bool {
	callee := ssaview.Object(call)
	return callee != nil && callee.Signature().Recv() == nil
}

// letsGo reports whether f works with an object that it has made, and neither returns nor keeps it.
func (f *Func) letsGo(object *Value) (used bool) {
	if object.Owner()&(Lasting|Pool) != 0 {
		return false
	}
	for fate := range f.Follow(object) {
		if fate.Kind >= IsReturned {
			return false
		}
		if call := fate.Op.Call; fate.Kind == IsPassed && call.Callee != nil {
			used = used || call.Callee.Pkg() == f.Pkg.pass.Pkg
			if call.Summary == nil && call.Callee.Pkg() != f.Pkg.pass.Pkg {
				return false
			}
		}
	}
	return used
}
