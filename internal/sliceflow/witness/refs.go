package witness

import (
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/sliceflow/formal"
)

// This file finds what a summary's Refs and Bounds stand for in a run.

// A cursor is a cell or a value on the way along a Ref.
type cursor struct {
	cell  *cell
	value *value
	in    *array // the container, if the cell is an element
	adds  bool   // an element at the end of the way is a new one
}

func (r *replay) start(ref formal.Ref) cursor {
	switch ref.Root {
	case formal.InParam:
		if ref.Index < len(r.call.args) {
			return cursor{value: r.call.args[ref.Index]}
		}
	case formal.InResult:
		return cursor{value: r.results[ref.Index]}
	case formal.InGlobal:
		return cursor{cell: r.global(ref.Name, r.unit.Global(ref.Name))}
	case formal.InShared:
		if r.context == nil {
			r.context = r.unknown(origin{root: Context, behind: true})
		}
		return cursor{value: r.context}
	case formal.InPool:
		return cursor{value: r.unknown(origin{root: Pooled})} // each is from a Get of its own, for all that a summary says
	}
	return cursor{}
}

func (r *replay) valueAt(at cursor) *value {
	if at.cell != nil {
		return r.load(at.cell)
	}
	return at.value
}

func (r *replay) follow(at cursor, path string) cursor {
	if path == "" {
		return at
	}
	adds := at.adds
	for step := range strings.SplitSeq(path[1:], ".") {
		switch v := r.valueAt(at); {
		case v == nil || v.kind == zero && (step == "*" || step[0] == '['), step == "&" && at.cell == nil:
			return cursor{}
		case step == "&":
			at = cursor{value: r.pointer(at.cell)}
		case step == "*":
			at = cursor{cell: r.target(v)}
		case step[0] == '[':
			if box := v.unboxed().cell; box != nil && r.summary.Documented { // a library's container
				if box.value.kind == zero {
					box.value = r.unknown(origin{})
				}
				v = box.value
			}
			at = cursor{cell: r.anyElement(r.viewOf(v), adds), in: r.viewOf(v).array}
		case at.cell != nil:
			at = cursor{cell: r.field(at.cell, step, nil)}
		default:
			at = cursor{value: r.member(v, step, nil)}
		}
	}
	return at
}

// anyElement returns a new element of a container, or the one that it has if a getter's arguments can pick that again.
func (r *replay) anyElement(of *view, adds bool) *cell {
	if len(of.slots) == 1 && !adds && of.shows(of.slots[0]) {
		keys, by := r.call.args[min(1, len(r.call.args)):], of.slots[0].by
		isOld := func(key *value) bool {
			return slices.ContainsFunc(by.args, func(arg *value) bool { return identical(arg, key) })
		}
		if by == nil || by == &r.call || len(keys) == 0 && (r.summary.Pure || r.summary.Documented) || slices.ContainsFunc(keys, isOld) {
			return of.slots[0].cell
		}
	}
	return r.addSlot(of.array, slot{key: r.stranger(), by: &r.call}, r.entryOf(of.array))
}

func (r *replay) integer(b formal.Bound) num {
	sum := constant(b.Const)
	for _, t := range b.Terms {
		switch v := r.valueAt(r.follow(r.start(t.Of), t.Of.Path)); {
		case v == nil:
			b.State = formal.Inexact
		case t.Len:
			sum = sum.add(t.Coef, r.viewOf(v).size())
		default:
			sum = sum.add(t.Coef, r.numberOf(v))
		}
	}
	if b.State != formal.Exact {
		return r.anyLength()
	}
	return sum
}
