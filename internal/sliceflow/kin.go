package sliceflow

import "slices"

// This file walks from a value to those that it is made from, or that are made from it.

// A valueSet lists values in the order of their adding, each once.
type valueSet struct {
	list []*Value
	ids  [16]uint64 // a bit for each id, modulo their number, spares most searches
}

func (s *valueSet) add(v *Value) {
	word, bit := &s.ids[int(v.id)/64%len(s.ids)], uint64(1)<<(v.id%64)
	if *word&bit == 0 || !slices.Contains(s.list, v) {
		*word, s.list = *word|bit, append(s.list, v)
	}
}

// grow adds the neighbours of the values that pass a test, the nearest first.
// It asks for those of at most the given number, and stops at MostForms more.
func (s *valueSet) grow(most int, neighbours func(*Value) []*Value, test func(*Value) bool) []*Value {
	for i := 0; i < len(s.list) && i < most; i++ {
		next := neighbours(s.list[i])
		next = next[:min(len(next), most+MostForms)]
		s.list[i].Func.Spend(1 + len(next))
		for _, v := range next {
			if test != nil && !test(v) {
				continue
			}
			if s.add(v); len(s.list) >= most+MostForms {
				return s.list
			}
		}
	}
	return s.list
}

func setOf(v *Value) (s valueSet) {
	s.add(v)
	return s
}

func derivedFrom(v *Value) []*Value { return v.Derived }

func isView(v *Value) bool { return v.Kind != Snapshot && v.Kind != Closure }

// Successors returns v and the views made from it. Unless again is set, it
// leaves out those of a later turn of a loop around v.
func (v *Value) Successors(again bool) []*Value {
	s := setOf(v)
	return s.grow(MostRelatives, derivedFrom, func(d *Value) bool {
		return isView(d) && (again || !d.IsCarried() || !d.At.Block.Loop.Contains(v.At.Block))
	})
}

// Predecessors returns v and the views that it is made from.
func (v *Value) Predecessors() []*Value {
	s, operand := setOf(v), make([]*Value, 1)
	return s.grow(MostRelatives, func(v *Value) []*Value {
		if operand[0] = v.X; v.Kind == Slice || v.Kind == Append {
			return operand
		}
		return v.Args
	}, func(p *Value) bool { return p.Kind != Const })
}

// Relatives returns the views that may share v's array.
func (v *Value) Relatives() []*Value {
	var s valueSet
	for _, p := range slices.Backward(v.Predecessors()) {
		if p.Kind != Zero {
			s.add(p)
		}
	}
	return s.grow(len(s.list)+MostRelatives, derivedFrom, isView)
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
	s := setOf(v)
	return s.grow(most, neighbours, nil)
}

// DerivedIf returns the values made from v that pass a test.
func (v *Value) DerivedIf(test func(*Value) bool) []*Value {
	v.Func.Spend(len(v.Derived))
	return slices.DeleteFunc(slices.Clone(v.Derived), func(d *Value) bool { return !test(d) })
}

// IsCarried reports whether v is a φ-node of a loop's header.
func (v *Value) IsCarried() bool { return v.Kind == Phi && v.At.Block.IsHeader() }
