package sliceflow

import (
	"slices"

	"github.com/listlint/listlint/internal/typeview"
)

// This file answers questions about the places that hold slices.

// IsVariable reports whether an address is a local variable itself, or an
// argument list: storing a view there keeps it no longer than naming it does.
func (v *Value) IsVariable() bool {
	return v.Kind == Alloc && !typeview.IsStruct(typeview.Pointee(v.Type)) || v.Kind == ElemAddr && v.X.Kind == Make && v.X.Origin == Arguments && !v.X.isSpread()
}

func (v *Value) isSpread() bool {
	return slices.ContainsFunc(v.Ops, func(op *Op) bool { return op.Kind == OpAppend && op.Y == v })
}

// IsHeld reports whether v is what a field, element or variable held when the
// function began, or is an array that is part of one.
func (v *Value) IsHeld() bool {
	return v.Kind == Load || v.Kind == Member || v.Kind == Shared || v.IsAddress() && v.Kind != Alloc
}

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
	return v.MadeFrom(func(from *Value) bool { return from.Address() == addr })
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

// derivesFrom reports whether v may be an extended or shortened held slice, or a struct with one.
func (v *Value) derivesFrom(held *Value) bool {
	return v.Kind == Snapshot || v.IsMadeFrom(held)
}

// ViewsIn returns the slices that v is, points to, or has in its fields at a point.
func (f *Func) ViewsIn(v *Value, at Point) (views []*Value) {
	if typeview.IsSlice(v.Type) {
		return []*Value{v}
	}
	if typeview.IsSlice(typeview.Pointee(v.Type)) {
		return []*Value{f.Load(v, at)}
	}
	if _, array := typeview.ArrayLen(v.Type); array {
		return []*Value{v}
	}
	for _, part := range v.parts {
		if part.Kind == FieldAddr {
			views = append(views, f.ViewsIn(part, at)...)
		}
	}
	return views
}
