package retention

import (
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/typeview"
)

// This file lists what a value keeps alive.

// A holding is a string, slice or pointer inside another value, or that value itself.
type holding struct {
	Value *sliceflow.Value
	// Store is the operation that puts Value where it is.
	Store *sliceflow.Op
	// Listed says that it is, on the way, an element or key of a slice or map.
	Listed bool
}

// holdings returns what can be reached from v, as far as f has put it there,
// when op hands v over. The list starts with the outermost.
func holdings(f *sliceflow.Func, v *sliceflow.Value, op *sliceflow.Op) []holding {
	w := holdingWalk{Func: f, at: op.Point, seen: map[*sliceflow.Value]bool{}}
	w.visit(holding{Value: v, Store: op}, 0)
	return w.found
}

type holdingWalk struct {
	*sliceflow.Func
	at    sliceflow.Point
	seen  map[*sliceflow.Value]bool
	found []holding
}

const mostDepth, mostValues = 6, 300

// skips reports whether a value holds nothing, or lies past the walk's bounds.
func (w *holdingWalk) skips(v *sliceflow.Value, depth int) bool {
	return v.Kind == sliceflow.Zero || v.Kind == sliceflow.Const || depth > mostDepth || len(w.seen) > mostValues || v.Type != nil && !typeview.HasPointers(v.Type)
}

func (w *holdingWalk) visit(h holding, depth int) {
	v := h.Value
	w.Spend(1 + len(w.found)/16)
	if w.skips(v, depth) {
		return
	}
	if !typeview.IsStruct(v.Type) && !slices.ContainsFunc(w.found, func(o holding) bool { return o.Value == v && o.Store == h.Store }) {
		w.found = append(w.found, h)
	}
	if !typeview.IsBytes(v.Type) {
		w.inside(v, h, depth+1)
	}
}

// inside visits the fields, elements and captured variables of v.
func (w *holdingWalk) inside(v *sliceflow.Value, h holding, depth int) {
	if w.seen[v] || len(w.seen) > mostValues {
		return
	}
	w.seen[v] = true
	w.Spend(10)
	for _, option := range w.Options(v) {
		w.inside(option, h, depth)
	}
	switch v.Kind {
	case sliceflow.Snapshot:
		w.memory(v.X, v.At, false, h, depth)
	case sliceflow.Closure:
		for _, variable := range v.Args {
			w.visit(holding{variable, h.Store, h.Listed}, depth)
		}
	case sliceflow.Slice:
		if !v.Length().Is(0) {
			w.inside(v.X, h, depth)
		}
	case sliceflow.Append:
		w.inside(v.X, h, depth)
		w.inside(v.Y, h, depth)
	}
	if v.Kind != sliceflow.Alloc && v.Kind != sliceflow.Make && v.Kind != sliceflow.Choice && v.Kind != sliceflow.Phi && v.Kind != sliceflow.Slice && v.Kind != sliceflow.Append {
		return
	}
	if _, array := typeview.ArrayLen(v.Type); !array && (typeview.Pointee(v.Type) != nil || v.Kind == sliceflow.Alloc && v.Type == nil) {
		w.memory(v, w.at, true, h, depth)
	}
	h.Listed = true
	for part := range v.Parts() {
		if part.Kind == sliceflow.ElemAddr || part.Name == formal.KeyField {
			w.stores(part, h, depth)
		}
	}
}

// stores visits all that is ever stored in an element.
func (w *holdingWalk) stores(addr *sliceflow.Value, h holding, depth int) {
	for _, store := range addr.Stores() {
		w.visit(holding{store.Y, store, h.Listed}, depth)
	}
	for field := range addr.Parts() {
		w.stores(field, h, depth)
	}
}

// memory visits what an address holds at a point and, if the memory is shared, afterwards.
func (w *holdingWalk) memory(addr *sliceflow.Value, at sliceflow.Point, shared bool, h holding, depth int) {
	for i, store := range addr.Stores() {
		if w.Spend(1); w.skips(store.Y, depth) {
			continue
		}
		var others []sliceflow.Point
		for j, other := range addr.Stores()[:min(len(addr.Stores()), sliceflow.MostRelatives)] {
			if j != i && addr.IsSingle() {
				others = append(others, other.Point)
			}
		}
		switch {
		case typeview.IsStruct(store.Y.Type) && addr.IsPartlyStored():
			// Its fields may have been replaced since, one by one.
			for field := range typeview.Core(store.Y.Type).(*types.Struct).Fields() {
				if typeview.HasPointers(field.Type()) && field.Name() != "_" && addr.At.Dominates(at) {
					w.visit(holding{w.Load(w.Field(addr, field.Name(), field), at), store, h.Listed}, depth)
				}
			}
		case w.Reaches(store.Point, at, others...) || shared && w.Reaches(at, store.Point, addr.Object().At) && lasts(w.Func, store):
			w.visit(holding{store.Y, store, h.Listed}, depth)
		}
	}
	for _, field := range slices.Clone(addr.Dependents()) {
		if field.Kind == sliceflow.FieldAddr {
			w.memory(field, at, shared, h, depth)
		}
	}
}

// lasts reports whether what a store writes may still be there when f returns.
func lasts(f *sliceflow.Func, store *sliceflow.Op) bool {
	if !store.X.IsSingle() || len(f.Returns) == 0 || store.X.At.Block.Loop != nil {
		return true
	}
	var others []sliceflow.Point
	for addr := store.X; addr != nil; addr = addr.Enclosing() {
		for _, other := range sliceflow.Nearest(addr.Stores(), sliceflow.MostRelatives, func(op *sliceflow.Op) bool { return store.Before(op.Point) }) {
			if other != store {
				others = append(others, other.Point)
			}
		}
	}
	return others == nil || slices.ContainsFunc(f.Returns, func(ret *sliceflow.Op) bool { return f.Reaches(store.Point, ret.Point, others...) })
}

// variableOf returns the field or package variable that an address is, or that
// holds the map or slice which it lies in; or nil.
func variableOf(v *sliceflow.Value) *types.Var {
	for range sliceflow.LongestPath * 2 {
		switch {
		case v.Var != nil:
			return v.Var
		case v.Kind == sliceflow.Phi || v.Kind == sliceflow.Choice:
			v = v.Args[max(0, slices.IndexFunc(v.Args, (*sliceflow.Value).IsHeld))]
		case v.X == nil:
			return nil
		default:
			v = v.X
		}
	}
	return nil
}
