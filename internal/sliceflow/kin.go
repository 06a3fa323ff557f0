package sliceflow

import "slices"

// This file walks from a value to those that it is made from, or that are made from it.

// Successors returns v and the views made from it. Unless again is set, it
// leaves out those of a later turn of a loop around v.
func (v *Value) Successors(again bool) []*Value {
	list := []*Value{v}
	for i := 0; i < len(list) && len(list) < MostRelatives; i++ {
		for _, d := range list[i].Derived {
			nextTurn := d.IsCarried() && d.At.Block.Loop.Contains(v.At.Block)
			if d.Kind != Snapshot && d.Kind != Closure && (again || !nextTurn) && !slices.Contains(list, d) {
				list = append(list, d)
			}
		}
	}
	return list
}

// Predecessors returns v and the views that it is made from.
func (v *Value) Predecessors() []*Value {
	list := []*Value{v}
	for i := 0; i < len(list) && len(list) < MostRelatives; i++ {
		from := list[i].Args
		if kind := list[i].Kind; kind == Slice || kind == Append {
			from = []*Value{list[i].X}
		}
		for _, p := range from {
			if p.Kind != Const && !slices.Contains(list, p) {
				list = append(list, p)
			}
		}
	}
	return list
}

// Relatives returns the views that may share v's array.
func (v *Value) Relatives() (list []*Value) {
	for _, p := range slices.Backward(v.Predecessors()) {
		if p.Kind != Zero && !slices.Contains(list, p) {
			for _, s := range p.Successors(true) {
				if !slices.Contains(list, s) {
					list = append(list, s)
				}
			}
		}
	}
	return list
}

// Forebears returns what an Append extends, or what a merge may be; else nil.
func (v *Value) Forebears() []*Value {
	switch v.Kind {
	case Append:
		return []*Value{v.X}
	case Phi, Choice:
		return v.Args
	}
	return nil
}

// IsMadeFrom reports whether v may be a view that is made from another.
func (v *Value) IsMadeFrom(other *Value) bool { return slices.Contains(v.MadeOf(), other) }

// MadeFrom reports whether v, or a view that it is made of, passes a test.
func (v *Value) MadeFrom(test func(*Value) bool) bool { return slices.ContainsFunc(v.MadeOf(), test) }

// MadeOf returns v, and the nearest views that it is made from by reslicing and appending.
func (v *Value) MadeOf() []*Value {
	return v.Walk(mostUses, func(view *Value) []*Value {
		if view.Kind == Slice || view.Kind == Append && !view.Reallocates() {
			return []*Value{view.X}
		}
		return view.Args
	})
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

// IsCarried reports whether v is a φ-node of a loop's header.
func (v *Value) IsCarried() bool { return v.Kind == Phi && v.At.Block.IsHeader() }
