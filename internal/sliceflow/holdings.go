package sliceflow

import (
	"go/types"
	"slices"
)

// This file lists what a value keeps alive.

// A Holding is a string, slice or pointer inside another value, or that value itself.
type Holding struct {
	Value *Value
	// Store is the operation that puts Value where it is.
	Store *Op
	// Listed says that it is, on the way, an element or key of a slice or map.
	Listed bool
}

// Holdings returns what can be reached from v, as far as f has put it there,
// when op hands v over. The list starts with the outermost.
func (f *Func) Holdings(v *Value, op *Op) []Holding {
	w := holdingWalk{Func: f, at: op.Point, seen: map[*Value]bool{}}
	w.visit(Holding{Value: v, Store: op}, 0)
	return w.found
}

type holdingWalk struct {
	*Func
	at    Point
	seen  map[*Value]bool
	found []Holding
}

func (w *holdingWalk) visit(h Holding, depth int) {
	const mostDepth, mostValues = 6, 300
	v := h.Value
	if v.Kind == Zero || v.Kind == Const || depth > mostDepth || len(w.seen) > mostValues || v.Type != nil && !HasPointers(v.Type) {
		return
	}
	if !isStruct(v.Type) && !slices.ContainsFunc(w.found, func(o Holding) bool { return o.Value == v && o.Store == h.Store }) {
		w.found = append(w.found, h)
	}
	if !IsBytes(v.Type) {
		w.inside(v, h, depth+1)
	}
}

// inside visits the fields, elements and captured variables of v.
func (w *holdingWalk) inside(v *Value, h Holding, depth int) {
	if w.seen[v] {
		return
	}
	w.seen[v] = true
	for _, option := range w.Options(v) {
		w.inside(option, h, depth)
	}
	switch v.Kind {
	case Snapshot:
		w.memory(v.X, v.At, false, h, depth)
	case Closure:
		for _, variable := range v.Args {
			w.visit(Holding{variable, h.Store, h.Listed}, depth)
		}
	case Slice:
		if !v.Length().Is(0) {
			w.inside(v.X, h, depth)
		}
	case Append:
		w.inside(v.X, h, depth)
		w.inside(v.Y, h, depth)
	case ElemAddr, FieldAddr:
		if v.isLocal() {
			w.memory(v, w.at, true, h, depth)
		}
	}
	if v.Kind != Alloc && v.Kind != Make && v.Kind != Choice && v.Kind != Phi && v.Kind != Slice && v.Kind != Append {
		return
	}
	if _, array := arrayLen(v.Type); !array && (pointee(v.Type) != nil || v.Kind == Alloc && (v.Type == nil || isInterface(v.Type))) {
		w.memory(v, w.at, true, h, depth)
	}
	h.Listed = true
	for part := range v.Parts() {
		if part.Kind == ElemAddr || part.Name == KeyField {
			w.stores(part, h, depth)
		}
	}
}

// stores visits all that is ever stored in an element.
func (w *holdingWalk) stores(addr *Value, h Holding, depth int) {
	for _, store := range addr.stores {
		w.visit(Holding{store.Y, store, h.Listed}, depth)
	}
	for field := range addr.Parts() {
		w.stores(field, h, depth)
	}
}

// memory visits what an address holds at a point and, if the memory is shared, afterwards.
func (w *holdingWalk) memory(addr *Value, at Point, shared bool, h Holding, depth int) {
	for i, store := range addr.stores {
		var others []Point
		for j, other := range addr.stores[:min(len(addr.stores), mostRelatives)] {
			if j != i && addr.IsSingle() {
				others = append(others, other.Point)
			}
		}
		switch {
		case isStruct(store.Y.Type) && addr.partial:
			// Its fields may have been replaced since, one by one.
			for field := range Core(store.Y.Type).(*types.Struct).Fields() {
				if HasPointers(field.Type()) && field.Name() != "_" && addr.At.Dominates(at) {
					w.visit(Holding{w.Load(w.field(addr, field.Name(), field), at), store, h.Listed}, depth)
				}
			}
		case w.Reaches(store.Point, at, others...) || shared && w.Reaches(at, store.Point, addr.Object().At) && w.Lasts(store):
			w.visit(Holding{store.Y, store, h.Listed}, depth)
		}
	}
	for _, field := range slices.Clone(addr.parts) {
		if field.Kind == FieldAddr {
			w.memory(field, at, shared, h, depth)
		}
	}
}

// Lasts reports whether what a store writes may still be there when f returns.
func (f *Func) Lasts(store *Op) bool {
	if !store.X.IsSingle() || len(f.Returns) == 0 || store.X.At.Block.Loop != nil {
		return true
	}
	var others []Point
	for addr := store.X; addr != nil; addr = addr.enclosing() {
		for _, other := range addr.stores {
			if other != store {
				others = append(others, other.Point)
			}
		}
	}
	return others == nil || slices.ContainsFunc(f.Returns, func(ret *Op) bool { return f.Reaches(store.Point, ret.Point, others...) })
}

// Outlives reports whether what an append adds to a field or variable may still be there when f returns.
func (f *Func) Outlives(add *Op) bool {
	for _, v := range add.Result.Successors(true) {
		for _, store := range v.Ops {
			if store.Kind == OpStore && store.Y == v && v.Kind != Slice && f.Lasts(store) {
				return true
			}
		}
	}
	return false
}

// Place returns the field or package variable that an address is, or that
// holds the map or slice which it lies in; or nil.
func (v *Value) Place() *types.Var {
	for range longestPath * 2 {
		switch {
		case v.Var != nil:
			return v.Var
		case v.Kind == Phi || v.Kind == Choice:
			v = v.Args[max(0, slices.IndexFunc(v.Args, (*Value).IsHeld))]
		case v.X == nil:
			return nil
		default:
			v = v.X
		}
	}
	return nil
}
