package sliceflow

import (
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// This file answers questions about the places that hold slices.

// IsVariable reports whether an address is a local variable itself, or an
// argument list: storing a view there keeps it no longer than naming it does.
func (v *Value) IsVariable() bool {
	return v.Kind == Alloc && !isStruct(pointee(v.Type)) || v.Kind == ElemAddr && v.X.Kind == Make && v.X.Origin == Arguments && !v.X.isSpread()
}

func (v *Value) isSpread() bool {
	return slices.ContainsFunc(v.Ops, func(op *Op) bool { return op.Kind == OpAppend && op.Y == v })
}

// IsHeld reports whether v is what a field, element or variable held when the
// function began, or is an array that is part of one.
func (v *Value) IsHeld() bool {
	return v.Kind == Load || v.Kind == Member || v.Kind == Shared || v.IsAddress() && v.Kind != Alloc
}

// IsElement reports whether v is a view of an element of a slice or map, or lies in one.
func (v *Value) IsElement() bool {
	for source := v.Source(); v != source; v = v.X {
		if v.Kind == ElemAddr {
			return true
		}
	}
	return false
}

// MayBeElement reports whether v is made from something that IsElement.
func (v *Value) MayBeElement() bool { return v.madeFrom((*Value).IsElement) }

// IsStored reports whether the function stores v anywhere.
func (v *Value) IsStored() bool {
	return slices.ContainsFunc(v.Ops, func(op *Op) bool { return op.Kind == OpStore && op.Y == v || op.Kind == OpKeep })
}

// Source returns the parameter, variable or result from which v is reached by
// fields, elements and reslicing.
func (v *Value) Source() *Value {
	for {
		switch v.Kind {
		case FieldAddr, ElemAddr, Load, Snapshot, Member, Slice:
			v = v.X
		default:
			return v
		}
	}
}

// ComesFrom reports whether v may be a view of what an address held.
func (v *Value) ComesFrom(addr *Value) bool {
	return v.madeFrom(func(from *Value) bool { return from.Address() == addr })
}

// Releases reports whether the place that a held slice was read from gives it
// up: it holds something else at a point, or is stored to afterwards.
func (f *Func) Releases(held *Value, at Point) bool {
	for held.Kind == Member {
		held = held.X
	}
	if held.Kind != Load && held.Kind != Snapshot {
		return false
	}
	later := func(store *Op) bool { return f.Reaches(at, store.Point) }
	for addr := held.X; ; addr = addr.X {
		if slices.ContainsFunc(addr.stores, later) {
			return true
		}
		switch addr.Kind {
		case ElemAddr:
			// Another index may be the same element, and a container may be rebuilt.
			for part := range addr.X.Parts() {
				if part.Kind == ElemAddr && !differ(part.Y, addr.Y) && slices.ContainsFunc(part.stores, func(op *Op) bool { return op.Y.derivesFrom(held) }) {
					return true
				}
			}
			if addr.X.deleted || f.Releases(addr.X.Whole(), at) {
				return true
			}
		case FieldAddr:
			continue
		}
		return held.Kind == Load && !f.Load(held.X, at).derivesFrom(held)
	}
}

// differ reports whether two indices are different variables.
func differ(a, b *Value) bool {
	named := func(v *Value) bool { return v != nil && (v.Kind == Param || v.Kind == Load && v.X.Kind == FieldAddr) }
	return a != b && named(a) && named(b)
}

// WritesBack reports whether the outcome of a write replaces the slice that it
// was made from, in the place that others get that slice from.
func (w *Op) WritesBack(held *Value) bool {
	f := w.Func
	outside := func(addr *Value) bool { return addr.Object().Whole().Owner() != Local }
	if f.Releases(held, w.Point) || w.Managed && !slices.ContainsFunc(w.homes(), func(addr *Value) bool { return !outside(addr) }) {
		return true
	}
	// The base may be named as any element of a container that the function also makes.
	return held.Kind == Load && held.X.IsEntry() && slices.ContainsFunc(w.X.madeOf(), func(v *Value) bool {
		return v != held && v.Kind == Load && outside(v.X) && f.Releases(v, w.Point)
	})
}

// derivesFrom reports whether v may be an extended or shortened held slice, or a struct with one.
func (v *Value) derivesFrom(held *Value) bool {
	return v.Kind == Snapshot || v.IsMadeFrom(held)
}

// IsMadeFrom reports whether v may be a view that is made from another.
func (v *Value) IsMadeFrom(other *Value) bool { return slices.Contains(v.madeOf(), other) }

// madeFrom reports whether v, or a view that it is made of, passes a test.
func (v *Value) madeFrom(test func(*Value) bool) bool { return slices.ContainsFunc(v.madeOf(), test) }

// madeOf returns v, and the nearest views that it is made from by reslicing and appending.
func (v *Value) madeOf() []*Value {
	return v.Walk(mostUses, func(view *Value) []*Value {
		if view.Kind == Slice || view.Kind == Append && !view.Reallocates() {
			return []*Value{view.X}
		}
		return view.Args
	})
}

// IsEmptyAt reports whether a test shows v to be empty or nil in a block.
func (v *Value) IsEmptyAt(p Point) bool {
	for g := range v.Func.Guards(p.Block) {
		if c := g.Cond; g.Is && c.Kind == Arith && c.Token == token.EQL && (c.X.Kind == Len && c.X.X == v && c.Y.Amount().Is(0) || c.X == v && c.Y.Kind == Zero) {
			return true
		}
	}
	return false
}

// ViewsIn returns the slices that v is, points to, or has in its fields at a point.
func (f *Func) ViewsIn(v *Value, at Point) (views []*Value) {
	if IsSlice(v.Type) {
		return []*Value{v}
	}
	if IsSlice(pointee(v.Type)) {
		return []*Value{f.Load(v, at)}
	}
	if _, array := arrayLen(v.Type); array {
		return []*Value{v}
	}
	for _, part := range v.parts {
		if part.Kind == FieldAddr {
			views = append(views, f.ViewsIn(part, at)...)
		}
	}
	return views
}

// FieldOf returns the field that a Ref into one of f's results ends in, or nil.
func (f *Func) FieldOf(ref Ref) (field *types.Var) {
	t := f.SSA.Signature.Results().At(ref.Index).Type()
	for step := range strings.SplitSeq(ref.Path[1:], ".") {
		if field = nil; step == "*" {
			t = pointee(t)
		} else if field = fieldNamed(t, step); field != nil {
			t, field = field.Type(), field.Origin()
		} else {
			return nil
		}
	}
	return field
}

// CopyPos returns where f copies a held slice's header, alone or with the struct around it.
func (f *Func) CopyPos(held *Value) token.Pos {
	for _, op := range f.Ops {
		if op.Kind == OpStore && op.Pos().IsValid() && (op.Y == held || isStruct(op.Y.Type) && op.Y.Source() == held.Source()) {
			return op.Pos()
		}
	}
	return f.Pos
}

// Walk returns v and the values that are reached from it, each once and the
// nearest first. It asks for the neighbours of at most the given number.
func (v *Value) Walk(most int, neighbours func(*Value) []*Value) []*Value {
	list := []*Value{v}
	for i := 0; i < len(list) && i < most; i++ {
		for _, next := range neighbours(list[i]) {
			if !slices.Contains(list, next) {
				list = append(list, next)
			}
		}
	}
	return list
}

// DerivedIf returns the values made from v that pass a test.
func (v *Value) DerivedIf(test func(*Value) bool) []*Value {
	return slices.DeleteFunc(slices.Clone(v.Derived), func(d *Value) bool { return !test(d) })
}
