package witness

import (
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/typeview"
)

// This file chooses a shape for each of a summary's bindings, and makes its value.

type choice struct {
	to formal.Ref
	formal.Shape
	value *value
	doubt Doubt
}

// choose takes one of a binding's shapes. The bindings of one call take the same way where they can.
func (r *replay) choose(b formal.Binding, way int) choice {
	var buffer [8]formal.Shape
	shapes := slices.DeleteFunc(append(buffer[:0], b.Shapes...), func(s formal.Shape) bool { return !r.allows(s.When) })
	avoid := func(is func(formal.Shape) bool) {
		if len(shapes) > 1 && slices.ContainsFunc(shapes, func(s formal.Shape) bool { return !is(s) }) {
			shapes = slices.DeleteFunc(shapes, is)
		}
	}
	// Nil mostly comes with an error, which ends the caller's work.
	avoid(func(s formal.Shape) bool { return s.From.Root == formal.Nil })
	// What may append mostly does, and so does what may take from a list that has something in it.
	avoid(func(s formal.Shape) bool {
		return s.IsPlain() && slices.ContainsFunc(b.Shapes, func(o formal.Shape) bool {
			if o.From != s.From || o.IsPlain() || o.When != s.When {
				return false
			}
			if s.From == b.To {
				held := r.valueAt(r.follow(r.start(s.From), s.From.Path))
				return held != nil && isListed(held) && !held.view.isEmpty()
			}
			return o.Added.State != formal.Absent && o.Hi.State == formal.Absent
		})
	})
	// Only what is shared can come to harm, so most runs take such a shape.
	if way < 45 && slices.ContainsFunc(shapes, func(s formal.Shape) bool { return s.From.Root == formal.InParam }) {
		avoid(func(s formal.Shape) bool {
			return s.From.Root == formal.Unknown || s.From.Root == formal.Fresh && s.Size.State != formal.Absent || s.From.Root == formal.InParam && s.From.Path == "" && r.valueAt(r.start(s.From)) == r.zero
		})
	}
	c := choice{to: b.To}
	if n := len(shapes); n > 1 && r.summary.Documented && shapes[n-1].When.Set {
		shapes = shapes[n-1:] // the option that is set decides
	}
	if len(shapes) > 0 {
		c.Shape = shapes[way%len(shapes)]
		c.value, c.doubt = r.source(c.Shape), r.doubtOf(c.Shape)
		switch among := b.To.Root == formal.InResult && len(b.Shapes) > 1 && c.From.Path == ""; {
		case (c.Trimmed || c.Hi.State == formal.Inexact) && slices.ContainsFunc(b.Shapes, c.isCutOf):
			c.doubt = Possible // the cut may only take back what the callee has added
		case among && strings.Contains(b.To.Path, "[") && slices.ContainsFunc(b.Shapes, func(s formal.Shape) bool { return s.Clipped }):
			c.doubt = Possible // which of the pieces it is, is not known
		case among && b.To.Path == "" && c.IsPlain() && typeview.IsInterface(r.call.sig.Results().At(b.To.Index).Type()):
			c.doubt = Possible // what becomes of an interface may depend on its type
		case r.hasBody && b.To.Root != formal.InResult && c.From != b.To:
			c.doubt = max(c.doubt, Likely) // it may let go again of what it stores
		}
	}
	return c
}

// isCutOf reports whether another shape only extends the argument that c cuts.
func (c choice) isCutOf(o formal.Shape) bool {
	return o.From == c.From && o.From.Path == "" && o.Added.State != formal.Absent && o.Hi.State == formal.Absent
}

// doubtOf says how far a shape can be trusted. A summary does not say which
// element it means, nor which of its ways go together deep inside an object.
func (r *replay) doubtOf(s formal.Shape) Doubt {
	switch inner := strings.Count(s.From.Path, "*"); {
	case r.summary.Documented:
	case s.IsGuess(), strings.Contains(s.From.Path, "[") && !s.IsPlain(), inner > 1 && s.Added.State != formal.Absent:
		return Possible
	case s.Hi.State == formal.Inexact && s.Added.State != formal.Absent && !s.Shifted:
		return Possible
	case r.hasBody && !s.IsPlain() && (inner > 0 || s.Hi.State != formal.Absent):
		return Possible // its body was to be run, but for a bound
	}
	return r.call.doubt
}

// allows reports whether the arguments meet a condition. A flag of a library's object must be seen to be set.
func (r *replay) allows(when formal.Condition) bool {
	if when.Of.Root == formal.Unknown {
		return true
	}
	flag := r.valueAt(r.follow(r.start(when.Of), when.Of.Path))
	if flag == nil {
		return false
	}
	unset, ok := equal(flag, r.zero)
	if is, settled := r.settled(flag); settled {
		unset, ok = !is, true
	}
	return ok && unset != when.Set || !ok && !r.summary.Documented
}

func (r *replay) source(s formal.Shape) *value {
	v := r.valueAt(r.follow(r.start(s.From), s.From.Path))
	if v != nil && s.From.Path+s.From.Name != "" && (s.Room != formal.UnknownRoom || !s.IsPlain()) && v.kind != zero && v.kind != boxed {
		fresh := v.view == nil
		if r.take(v); fresh {
			v.view.room = s.Room
		}
	}
	return v
}

func (r *replay) give(to sliceflow.Keeper) {
	doubt := r.chosen[0].doubt
	switch v := r.bind(); to {
	case sliceflow.ByPool:
		if doubt < Possible {
			r.recycle(v)
		}
	case sliceflow.ByHeap:
		if r.call.object != nil {
			doubt = Possible // nothing says for how long
		}
		r.heap = append(r.heap, r.keep(r.doubted(v, doubt)))
	default:
		r.lend(v, Sent, Possible) // the callee may wait for the receiver
	}
}

// bind returns the value of the next binding, with those inside it applied.
func (r *replay) bind() *value {
	c := r.chosen[0]
	r.chosen = r.chosen[1:]
	within := cursor{value: r.instance(c)}
	if c.From.Root == formal.FreshStruct {
		within = cursor{cell: r.newCell(within.value)}
	}
	for len(r.chosen) > 0 && r.chosen[0].to.Within(c.to) {
		if within.value != nil && within.value == c.value && c.to.Root == formal.InResult {
			r.skip() // what is said of the inside is said of a new value
		} else {
			r.storeAt(within, r.chosen[0].to.Path[len(c.to.Path):])
		}
	}
	return r.valueAt(within)
}

func (r *replay) skip() {
	outer := r.chosen[0].to
	for r.chosen = r.chosen[1:]; len(r.chosen) > 0 && r.chosen[0].to.Within(outer); {
		r.chosen = r.chosen[1:]
	}
}

func (r *replay) storeAt(from cursor, path string) {
	c := r.chosen[0]
	from.adds = true
	to := r.follow(from, path)
	if to.cell == nil || c.From == c.to && c.IsPlain() {
		r.skip()
		return
	}
	v := r.bind()
	if to.in != nil && to.in.isMap && v.view != nil { // an entry that has been extended goes back under its key
		to.in.slots = slices.DeleteFunc(to.in.slots, func(s slot) bool { return s.cell.value.view != nil && v.view.descendsFrom(s.cell.value.view) })
	}
	r.store(to.cell, r.keep(v))
}

func (r *replay) instance(c choice) *value {
	v := c.value
	switch root := c.From.Root; {
	case root == formal.Nil:
		return r.zero
	case root == formal.Numeric:
		return r.number(r.integer(c.Size))
	case root == formal.Fresh && c.Size.State != formal.Absent:
		n := r.integer(c.Size)
		if c.Size.State == formal.Inexact {
			n.terms[0].s.guessed = slices.ContainsFunc(r.call.args, isListed)
		}
		if c.Room == formal.NoRoom || c.Size.Terms != nil && same(n, num{}) {
			v = r.slice(r.newView(n, n, formal.NoRoom))
		} else {
			v = r.slice(r.roomy(n, c.Room))
		}
	case v == nil, c.doubt == Possible && v.view == nil && c.From.Path != "" && c.IsPlain(): // only a view can carry a doubt
		v = r.unknown(origin{root: Stranger, guessed: slices.ContainsFunc(r.call.args, isListed)})
		if v.steady = r.steady && root == formal.Unknown; root == formal.Fresh {
			r.target(v).old = false
		}
	}
	if c.IsPlain() {
		return r.doubted(v, c.doubt)
	}
	of := r.viewOf(r.doubted(r.slice(r.viewOf(v)), c.doubt))
	if isListed(r.slice(of)) && c.Shifted && c.Added.State == formal.Inexact {
		of = r.viewOf(r.doubted(r.slice(of), Likely)) // the code settles what moves, and the summary does not say
	}
	if c.Added.State == formal.Absent {
		of = r.cut(of, c.Shape)
	} else if i := slices.IndexFunc(r.appended, func(o choice) bool { return o.SameBase(c.Shape) }); i >= 0 {
		of = r.appended[i].value.view
	} else {
		added := r.symbol(0, c.Shifted) // an encoder adds only so much
		if c.Added.State == formal.Exact {
			added = r.integer(c.Added)
		}
		piece := c.Shape
		if c.Shifted && c.Hi.State == formal.Inexact && c.Lo.State == formal.Absent {
			piece.Hi = formal.Bound{State: formal.Exact} // an edit that may be anywhere may be at the front
		}
		if of = r.cut(of, piece); of.cut == of && piece.Hi.State != formal.Absent {
			of.shifts, of.emptied = c.Shifted, isEmptying(c.Shape)
		}
		of = r.append(of, added, addition{inputs: r.inputs, steady: r.steady})
		c.value = r.slice(of)
		r.appended = append(r.appended, c)
	}
	if c.Trimmed {
		of = r.reslice(of, span{of.lo, of.lo.plus(r.symbol(0, false))}, of.limit)
	}
	if c.Clipped {
		of = r.reslice(of, of.span, of.hi)
	}
	return r.slice(of)
}

func (r *replay) cut(of *view, s formal.Shape) *view {
	if s.Lo.State == formal.Absent && s.Hi.State == formal.Absent {
		return of
	}
	bound := func(b formal.Bound, absent num) num {
		if b.State == formal.Inexact {
			return of.lo.plus(r.symbol(0, false))
		} else if b.State == formal.Exact {
			return of.lo.plus(r.integer(b))
		}
		return absent
	}
	cells := span{bound(s.Lo, of.lo), bound(s.Hi, of.hi)}
	if s.Empty {
		cells.hi = cells.lo
	}
	if s.Hi.State == formal.Inexact {
		suppose(cells.hi, of.hi)
	}
	v := r.reslice(of, cells, of.limit)
	if v.informed = s.Hi.State == formal.Inexact || s.Hi.Terms != nil; v.cut == v {
		doubt := Sure
		if s.Hi.State == formal.Inexact && v.first != nil {
			doubt = Likely // whether a filter drops anything depends on elements that are not known
		}
		r.promote(v.array, moved, Shift, doubt, func(w *write) bool { return w.time == r.began })
		v.byOwner = s.From.Path != ""
		v.far, v.emptied = s.Emptied, isEmptying(s)
	}
	return v
}
