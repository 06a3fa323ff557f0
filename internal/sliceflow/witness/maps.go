package witness

import (
	"go/token"
	"slices"
)

// This file runs the operations on maps. A map is an array whose slots have keys.

func (m *machine) mapOf(v *value) *view {
	entries := m.viewOf(v)
	entries.isMap = true
	return entries
}

func findKey(entries *view, key *value) int {
	return slices.IndexFunc(entries.slots, func(s slot) bool { return s.key != nil && identical(s.key, key) })
}

func (m *machine) lookup(entries *view, key *value, commaOk bool) *value {
	i := findKey(entries, key)
	if made := entries.first == nil; i < 0 && made && len(entries.slots) > 0 && m.chance(1, 2) {
		// The key may be one that the run has met before.
		if j := m.pick(len(entries.slots)); entries.slots[j].key != nil {
			if _, differs := equal(entries.slots[j].key, key); !differs {
				i, entries.slots[j].key = j, key
			}
		}
	}
	v, found := m.zero, m.boolean(i >= 0)
	switch {
	case i >= 0:
		v = m.load(entries.slots[i].cell)
	case entries.first != nil || !entries.zeroed:
		v, found = m.entryOf(entries.array), m.stranger()
		m.addSlot(entries.array, slot{key: key}, v)
	}
	if commaOk {
		return m.pack([]*value{v, found})
	}
	return v
}

func (m *machine) update(entries *view, key, v *value) {
	entries.putBack(nil, v)
	v = m.keep(v)
	if i := findKey(entries, key); i >= 0 {
		m.store(entries.slots[i].cell, v)
	} else {
		m.addSlot(entries.array, slot{key: key}, v)
		entries.hi = entries.hi.shift(1)
	}
}

// remove deletes a key. A key that the run has not met may be any of those that it has.
func (m *machine) remove(entries *view, key *value) {
	if i := findKey(entries, key); i >= 0 {
		entries.slots = slices.Delete(entries.slots, i, i+1)
	} else {
		entries.slots, entries.zeroed = nil, false
	}
	entries.hi = m.anyLength()
}

// next starts a turn of a range over a map or a string. The iterator counts the turns.
func (m *machine) next(iterator *value, isString bool) *value {
	entries, turn := m.mapOf(iterator.base), iterator.n.c
	iterator.n.c++
	more, key, v := m.compare(token.LSS, constant(turn), entries.size()), m.stranger(), m.stranger()
	switch {
	case isString:
	case int(turn) < len(entries.slots) && entries.slots[turn].key != nil:
		key, v = entries.slots[turn].key, m.load(entries.slots[turn].cell)
	case entries.first != nil:
		v = m.entryOf(entries.array)
		m.addSlot(entries.array, slot{key: key}, v)
	}
	return m.pack([]*value{more, key, v})
}
