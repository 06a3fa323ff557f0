package witness

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// This file decides whether a view that is used has lost data to a write.

// A use is what is done with a view.
type use struct {
	how Use
	at  site
	reach
	root  Root // whose memory it is Stored in
	doubt Doubt
	// blind says that nothing shows whether the callee wants the elements, or only their memory.
	blind bool
	// given says that a view is handed to another goroutine, and not just used by one.
	given bool
	// computed says that an element is read at an index which is worked out, and not counted up.
	computed bool
}

// A reach says how a view is reached from the value that is used.
type reach struct {
	behind, listed bool
	// inOld says that it is in an object that was there before the run, which keeps its own fields in order.
	// viaOld says that such an object lies on the way.
	inOld, viaOld bool
	cell          *cell // the last on the way
	depth         int
	hops          int // the pointers on the way
}

// walk visits the views that a value is or holds, as far as the run has looked at them.
func (m *machine) walk(v *value, r reach, visit func(*view, reach)) {
	m.walks++
	m.walkValue(v, r, nil, visit)
}

func (m *machine) walkValue(v *value, r reach, hidden []string, visit func(*view, reach)) {
	const deepest = 10
	if r.depth++; r.depth > deepest {
		return
	}
	if v.view != nil {
		visit(v.view, r)
		for _, s := range v.view.slots {
			if v.view.shows(s) {
				m.walkCell(s.cell, reach{behind: r.behind, listed: true, viaOld: r.viaOld, depth: r.depth, hops: r.hops}, visit)
			}
		}
	}
	if v.cell != nil {
		m.walkCell(v.cell, reach{behind: true, listed: r.listed && !v.cell.old, inOld: v.cell.old, viaOld: r.viaOld || v.cell.old, depth: r.depth, hops: r.hops + 1}, visit)
	}
	for _, p := range v.parts {
		if !slices.Contains(hidden, p.name) {
			hidden = append(hidden, p.name)
			m.walkValue(p.value, r, nil, visit)
		}
	}
	switch v.kind {
	case record, boxed:
		r.depth--
		m.walkValue(v.base, r, hidden, visit)
	case function:
		for _, free := range v.args {
			m.walkValue(free, r, nil, visit)
		}
	}
}

func (m *machine) walkCell(c *cell, r reach, visit func(*view, reach)) {
	if c.walked == m.walks {
		return
	}
	c.walked, r.cell = m.walks, c
	var hidden []string
	for _, f := range c.fields {
		hidden = append(hidden, f.name)
		m.walkCell(f, r, visit)
	}
	m.walkValue(c.value, r, hidden, visit)
}

// readAll uses each view that a value is or holds.
func (m *machine) readAll(v *value, u use) {
	if m.watching {
		m.walk(v, u.reach, func(held *view, r reach) {
			u.reach = r
			m.read(held, held.span, u)
		})
	}
}

// read uses some cells of a view.
func (m *machine) read(v *view, cells span, u use) {
	if u.at.in == nil {
		u.at = m.at
		m.share(v, u)
	}
	m.losses(v, cells, func(l loss) { m.judge(l, u) })
}

// A loss is a write that has landed in a view's cells.
type loss struct {
	*write
	victim *view
	cells  span // that have the wrong data, in the array that is used
	doubt  Doubt
	// informed says that the view has been cut since, to a length that was worked out.
	informed bool
	cloned   site // where the victim is read for the copy that is used
}

// A glance is the load of an element that is lost. It counts once the element is put to use.
type glance struct {
	element ssa.Value
	loss
	use
}

// glance loads an element.
func (m *machine) glance(x *ssa.UnOp, at *value) {
	u := use{how: Read, at: m.at, computed: at.n.minus(at.via.lo).terms != nil}
	if !isIndexed(x.X) {
		u.doubt = Possible // a pointer is to the cell, whichever element comes to lie there
	}
	m.share(at.via, u)
	m.glances = slices.DeleteFunc(m.glances, func(g glance) bool { return g.element == x })
	m.losses(at.via, span{at.n, at.n.shift(1)}, func(l loss) { m.glances = append(m.glances, glance{x, l, u}) })
}

// carry gives a new array the losses of a view that is copied to an index of it. They count once the copy is used.
func (m *machine) carry(to *view, at num, from *view, cloned site) {
	m.share(from, use{how: Read, at: m.at})
	m.losses(from, from.span, func(l loss) {
		l.cells = span{l.cells.lo.plus(at).minus(from.lo), l.cells.hi.plus(at).minus(from.lo)}
		l.cloned = cmp.Or(l.cloned, cloned)
		to.copied = append(to.copied, l)
	})
}

func (m *machine) judge(l loss, u use) {
	if l.cloned.in != nil {
		u = use{how: Read, at: l.cloned}
	}
	if m.harms(l.write, l.victim, l.informed, u) {
		m.lose(l.write, l.victim, u, max(m.doubtOf(l.write, l.victim, u), u.doubt, l.doubt, m.at.in.doubt))
	}
}

// losses yields the writes to some cells of a view. Each view that it was made from had them until the next was made.
func (m *machine) losses(v *view, cells span, yield func(loss)) {
	for _, l := range v.copied {
		if l.cells.meets(cells) {
			yield(l)
		}
	}
	if !v.crossed || v.born > v.writes[len(v.writes)-1].time && v.parent == nil {
		return
	}
	for _, w := range slices.Backward(recent(v.writes)) {
		if w.how == Append && !w.crosses || w.how == moved || w.how == repeated || !w.meets(cells) {
			continue
		}
		if renews := w.how == filled || w.how == assigned || w.how == Refill; renews && (w.base.descendsFrom(v) || v.born > w.time && v.kept.in == nil) {
			return // the cells have been given new contents, on purpose
		}
		if !w.harms() {
			continue
		}
		victim, informed := v, false
		for ; victim != nil && victim.born > w.time && w.meets(victim.span); victim = victim.parent {
			informed = informed || victim.informed
		}
		if victim != nil && victim.born < w.time && w.meets(victim.span) && victim.meets(cells) {
			yield(loss{write: w, victim: victim, cells: w.span, doubt: max(w.doubt, v.doubt, victim.doubt, v.array.doubt), informed: informed})
		}
	}
}
