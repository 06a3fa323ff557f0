package witness

import "slices"

// This file decides whether a write stores what its cells hold already.

// repeats reports whether an append writes what its cells hold already.
func (m *machine) repeats(w *write) bool {
	for _, old := range slices.Backward(recent(w.base.writes[:len(w.base.writes)-1])) {
		if old.meets(w.span) {
			if same(old.lo, w.lo) && m.addAlike(old, w) {
				return true
			}
			break
		}
	}
	if w.source == nil || !isSpelled(w.source) {
		return w.source != nil && w.source.array == w.base.array && same(w.source.lo, w.lo)
	}
	return !slices.ContainsFunc(w.source.slots, func(s slot) bool {
		old := w.base.slotAt(w.lo.plus(s.index.minus(w.source.lo)))
		return old == nil || !m.alike(m.load(old), m.load(s.cell))
	})
}

// addAlike reports whether two appends add the same elements.
func (m *machine) addAlike(a, b *write) bool {
	if a.source == nil || b.source == nil {
		return a.at.instr == b.at.instr && a.steady && b.steady && slices.EqualFunc(a.inputs, b.inputs, m.listsAlike)
	}
	return m.listsAlike(m.slice(a.source), m.slice(b.source))
}

// listsAlike is alike for values that may be lists of arguments.
func (m *machine) listsAlike(a, b *value) bool {
	if a.view == nil || b.view == nil || a.literal != nil || identical(a, b) {
		return m.alike(a, b)
	}
	return isSpelled(a.view) && isSpelled(b.view) &&
		slices.EqualFunc(a.view.slots, b.view.slots, func(x, y slot) bool { return m.alike(m.load(x.cell), m.load(y.cell)) })
}

// isSpelled reports whether the run knows each element of a view, as it does of a list of arguments.
func isSpelled(v *view) bool {
	n, fixed := v.size().fixed()
	return fixed && int(n) == len(v.slots)
}

// alike reports whether two values are equal, or are one expression of what never changes.
func (m *machine) alike(x, y *value) bool {
	if is, ok := equal(x, y); ok {
		return is
	}
	if x.kind == record || y.kind == record {
		return x.original() == y.original() && m.hasPartsOf(x, y) && m.hasPartsOf(y, x)
	}
	return x.steady && y.steady && x.at.instr != nil && x.at.instr == y.at.instr
}

// hasPartsOf reports whether a struct has each field that another has been given.
func (m *machine) hasPartsOf(x, y *value) bool {
	differs := func(p part) bool { return !m.alike(p.value, m.member(x, p.name, nil)) }
	return y.kind != record || !slices.ContainsFunc(y.parts, differs) && m.hasPartsOf(x, y.base)
}

// isSteady reports whether a value, or each element of a list that the code spells out, is the same in each call.
func (m *machine) isSteady(v *value) bool {
	if v.steady || v.kind == zero || v.view == nil || v.view.first != nil {
		return v.steady || v.kind == zero
	}
	return isSpelled(v.view) && !slices.ContainsFunc(v.view.slots, func(s slot) bool { return !m.load(s.cell).steady })
}

// original returns the struct that v is a copy of, or v.
func (v *value) original() *value {
	for v.kind == record {
		v = v.base
	}
	return v
}
