package witness

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/typeview"
)

// This file runs what makes, cuts and writes to slices, and keeps each array's writes.

// A write is a change to some cells of an array.
type write struct {
	how Write
	span
	base *view // the slice that it is made through
	at   site
	time int
	addition
	doubt  Doubt
	thread int
	locks  mutexes
	// after and before bound the births of the views that a refill is not meant for.
	after, before int
	// byHand says that it is spelled as stores to elements, or as a copy.
	byHand  bool
	crosses bool // it lands below the cells that no view has shown
	filters bool
}

// An addition is what an append adds.
type addition struct {
	source *view    // the elements, if they are known
	inputs []*value // or what a callee makes them from
	steady bool     // they are the same in each call
}

// The writes that every view of an array is meant to see, unless what follows makes them more.
const (
	moved Write = Recycle + 1 + iota
	filled
	assigned
	repeated // an append of what was there
)

// isSeveral reports whether the code spells out more than one element for an append.
func (w *write) isSeveral() bool { return w.source != nil && len(w.source.slots) > 1 }

// movesTail reports whether an append takes its elements from the same array.
func (w *write) movesTail() bool {
	return w.base.cut != nil && w.base.cut.shifts || w.source != nil && w.source.array == w.base.array
}

// recent returns those of an array's writes that are compared with another, or with a read.
func recent(writes []*write) []*write {
	const most = 16
	return writes[max(0, len(writes)-most):]
}

func (w *write) harms() bool { return w.how <= Recycle }

func (m *machine) make(length, capacity num) *value {
	if !suppose(num{}, length) || !suppose(length, capacity) {
		m.over = true
	}
	v := m.newView(length, capacity, formal.SureRoom)
	v.blank, v.zeroed = true, true
	return m.slice(v)
}

// cellsOf returns a view of what an index or slice expression applies to.
func (m *machine) cellsOf(v *value, t types.Type) *view {
	if n, isArray := typeview.ArrayLen(t); isArray {
		return m.whole(m.target(v), n)
	}
	return m.viewOf(v)
}

func (m *machine) index(of *view, i num) *value {
	i = of.lo.plus(i)
	if !suppose(of.lo, i) || !suppose(i.shift(1), of.hi) {
		m.over = true
	}
	of.lastRead = m.tick()
	v := m.pointer(m.element(of.array, i))
	v.via, v.n = of, i
	return v
}

func (m *machine) sliceExpr(fr *frame, x *ssa.Slice) *value {
	of := m.cellsOf(m.operand(fr, x.X), x.X.Type())
	bound := func(b ssa.Value, absent num) num {
		if b == nil {
			return absent
		}
		return of.lo.plus(m.numberOf(m.operand(fr, b)))
	}
	v := m.reslice(of, span{bound(x.Low, of.lo), bound(x.High, of.hi)}, bound(x.Max, of.limit))
	_, literal := x.High.(*ssa.Const)
	v.informed = x.High != nil && !literal
	if v.cut == v {
		v.byOwner = isField(x.X)
		v.emptied = x.High != nil && (x.High == x.Low || literal && v.isEmpty())
		if x.Low == nil && !typeview.IsBytes(x.Type()) && m.promote(v.array, moved, Shift, Sure, func(w *write) bool { return w.byHand && w.at.in == m.at.in }) {
			v.informed = true
		}
	}
	if alloc, ok := x.X.(*ssa.Alloc); ok && alloc.Comment == "makeslice" { // SSA's spelling of make with a constant capacity
		v.parent, v.cut, v.used, v.inline, v.made = nil, nil, v.hi, false, m.at
	}
	return m.slice(v)
}

func isField(x ssa.Value) bool {
	if load, ok := x.(*ssa.UnOp); ok {
		_, ok = load.X.(*ssa.FieldAddr)
		return ok
	}
	return false
}

// reslice takes a cut that nothing settles to leave something behind its end.
func (m *machine) reslice(of *view, cells span, limit num) *view {
	if !suppose(of.lo, cells.lo) || !suppose(cells.lo, cells.hi) || !suppose(cells.hi, limit) || !suppose(limit, of.limit) {
		m.over = true
	}
	v := m.derive(of)
	v.span, v.limit, v.at, v.kept = cells, limit, m.at, site{}
	adds := cells.hi.minus(of.hi)
	if slices.ContainsFunc(adds.terms, func(t term) bool { return t.s.guessed && !t.s.length }) {
		v.doubt = Possible
	}
	switch spelledAsSum := adds.c >= 0 && !slices.ContainsFunc(adds.terms, func(t term) bool { return t.k < 0 }); {
	case !spelledAsSum && !atMost(of.hi, cells.hi) && suppose(cells.hi.shift(1), of.hi):
		v.cut, v.far, v.shifts, v.byOwner = v, formal.Site{}, false, false
		v.slots = slices.DeleteFunc(v.slots, func(s slot) bool { return s.by != nil }) // they may be what is cut off
	case !atMost(cells.hi, of.hi):
		v.parent, v.cut = nil, nil // whoever grows a view by hand knows what is there
	}
	return v
}

// promote makes harmful some of the writes of one kind, with at least some doubt.
func (m *machine) promote(a *array, from, to Write, doubt Doubt, which func(*write) bool) (did bool) {
	for _, w := range a.writes {
		if w.how == from && which(w) {
			w.how, w.before, w.doubt = to, w.time, max(w.doubt, doubt)
			m.cross(w)
			did = true
		}
	}
	return did
}

// cross notes that a write has landed in cells that a view may show. Only one that is not a guess is worth more runs.
func (m *machine) cross(w *write) {
	w.crosses, w.base.crossed, m.watching = true, true, true
	m.promising = m.promising || m.visited && w.doubt < Possible
	m.note(w.at, NotRead)
	m.checkLoans(w.base.array)
}

func (m *machine) record(how Write, base *view, cells span) *write {
	w := &write{how: how, span: cells, base: base, at: m.at, time: m.began, doubt: max(base.doubt, m.at.in.doubt), thread: m.thread, locks: m.locks}
	if m.began == 0 {
		w.time = m.tick()
	}
	base.writes, m.writes = append(base.writes, w), append(m.writes, w)
	return w
}

// append adds n elements.
func (m *machine) append(base *view, n num, what addition) *view {
	if !suppose(constant(1), n) {
		return base
	}
	added := span{base.hi, base.hi.plus(n)}
	from := what.source
	var v *view
	if m.fits(base, added.hi) {
		if from != nil {
			m.read(from, from.span, use{how: Read})
		}
		m.overwrite(base, added, what)
		v = m.derive(base)
		v.hi, v.at, v.kept = added.hi, m.at, site{}
		m.overlay(v, added, from)
	} else {
		m.note(m.at, NoRoom)
		v = m.grown(base, added.hi.minus(base.lo))
		m.copySlots(v, base)
		m.overlay(v, span{base.size(), v.hi}, from)
		if m.carry(v, num{}, base, site{}); from != nil {
			m.carry(v, base.size(), from, m.at)
		}
	}
	v.appended = true
	return v
}

// splice makes a call's first argument longer or shorter at an index, and moves or clears all that follows.
func (m *machine) splice(c call, at, change num) *view {
	of := m.viewOf(c.args[0])
	at = of.lo.plus(at)
	if m.over = m.over || !suppose(of.lo, at) || !suppose(at, of.hi) || !suppose(at, of.hi.plus(change)); m.over || same(change, num{}) {
		return of
	}
	end := of.hi.plus(change)
	if change.isNatural() && (same(at, of.hi) || !m.fits(of, end)) {
		return m.append(of, change, addition{})
	}
	front := m.reslice(of, span{of.lo, at}, of.limit)
	front.shifts, front.emptied, front.byOwner = true, false, isField(c.common.Args[0]) && m.at.in.depth > 0
	if !change.isNatural() {
		end = of.hi
	}
	v := m.append(front, end.minus(at), addition{})
	v.hi = of.hi.plus(change)
	return v
}

// fits reports whether an append stays in its array. Where the code leaves that open, it does.
func (m *machine) fits(base *view, end num) bool {
	if first := base.first; first != nil && base.cut == nil && !atMost(end, base.limit) {
		// An empty slice that is given a default is nil, in practice.
		if first.isEmpty() || m.spare(base.array).Room == formal.NoRoom {
			return false
		}
	}
	return suppose(end, base.limit)
}

// grown returns the new array of an append. Its capacity is known only where
// the code fixes the length on every path, since a loop's first turns stand for any.
func (m *machine) grown(base *view, length num) *view {
	if call, ok := m.at.instr.(*ssa.Call); ok {
		if v := m.at.in.flow.Lowered(call); v != nil && v.Kind == sliceflow.Append && v.Length().IsFixed() {
			if capacity, fixed := v.Capacity().Constant(); fixed && atMost(length, constant(capacity)) {
				return m.newView(length, constant(capacity), formal.SureRoom)
			}
		}
	}
	old, fixedOld := base.limit.minus(base.lo).fixed()
	need, fixedNeed := length.fixed()
	if t := m.typeOf(base); fixedOld && fixedNeed && t != nil && base.first == nil && base.isFixed() && m.at.isSummarised() && m.at.block().Loop == nil {
		if capacity, ok := m.unit.CapacityAfter(t, old, need, true); ok {
			return m.newView(length, constant(capacity), formal.SureRoom)
		}
	}
	return m.roomy(length, formal.MaybeRoom)
}

// overwrite records an append that stays in its array.
func (m *machine) overwrite(base *view, cells span, what addition) {
	w := m.record(Append, base, cells)
	w.addition = what
	// A filter reads an element of the array in the turn that appends one.
	if base.cut != nil && (w.movesTail() || base.lastRead > max(base.cut.born, m.turnStart()) && m.turnStart() > 0) {
		w.how = Shift
	}
	if atMost(base.used, cells.lo) {
		base.used = cells.hi
		m.note(m.at, NoOverlap)
		return
	}
	if atMost(base.used, cells.hi) {
		base.used = cells.hi
	}
	// A filter that has dropped nothing yet stands for one that has.
	if l := m.at.block().Loop; m.repeats(w) {
		w.filters = w.how == Shift && !w.movesTail() && l != nil && !loops.EveryTurn(l, m.at.block())
		w.how = repeated
		m.note(m.at, SameData)
		m.promising = true
		return
	}
	m.cross(w)
}

// overlay gives some cells the elements of a view, or unknown ones if there is none.
func (m *machine) overlay(to *view, cells span, from *view) {
	var copied []slot
	if from != nil {
		for _, s := range from.slots {
			if index := cells.lo.plus(s.index.minus(from.lo)); s.key == nil && from.shows(s) && !atMost(cells.hi, index) {
				copied = append(copied, slot{index: index, cell: m.newCell(m.keep(m.load(s.cell)))})
			}
		}
	}
	to.slots = slices.DeleteFunc(to.slots, func(s slot) bool { return !below(s.index, cells.lo) && !atMost(cells.hi, s.index) })
	to.copied = slices.DeleteFunc(to.copied, func(l loss) bool { return atMost(cells.lo, l.cells.lo) && atMost(l.cells.hi, cells.hi) })
	for _, s := range copied {
		m.addSlot(to.array, s, s.cell.value)
	}
}

func (m *machine) copySlots(to, from *view) {
	for _, s := range from.slots {
		if from.shows(s) {
			s.index = s.index.minus(from.lo)
			m.addSlot(to.array, s, m.load(s.cell))
		}
	}
}

func (m *machine) copy(dst, src *view) num {
	n := src.size()
	if !suppose(n, dst.size()) {
		n = dst.size()
	}
	m.read(src, span{src.lo, src.lo.plus(n)}, use{how: Read})
	cells := span{dst.lo, dst.lo.plus(n)}
	if dst.array == src.array {
		m.record(moved, dst, cells).byHand = atMost(dst.lo, src.lo) // a move to the right loses nothing
	} else {
		m.fill(dst, cells, true)
	}
	m.overlay(dst, cells, src)
	return n
}

// fill records new contents. If the same code has filled the cells before, the
// views that were made in between stand for the old contents.
func (m *machine) fill(v *view, cells span, byHand bool) {
	v.blank = false
	earlier := v.writes
	w := m.record(filled, v, cells)
	w.byHand = byHand
	for _, old := range slices.Backward(earlier) {
		if old.at.instr == w.at.instr && old.meets(cells) {
			w.how, w.after, w.before = Refill, old.time, m.roundAfter(old.time)
			m.cross(w)
			return
		}
	}
	m.note(m.at, NoOverlap)
}

// putBack takes a store of a slice that has been edited in place to replace the
// slice as it was, wherever else in the container the run has that.
func (a *array) putBack(at *cell, v *value) {
	if edited := v.unboxed().view; edited != nil && edited.cut != nil && edited.appended {
		a.slots = slices.DeleteFunc(a.slots, func(s slot) bool {
			old := s.cell.value.unboxed().view
			return s.cell != at && old != nil && edited.cut.descendsFrom(old)
		})
	}
}

// set records a store to an element, or to a field of one.
func (m *machine) set(to *value, c *cell, v *value) {
	a := to.via.array
	a.blank = false
	a.putBack(c, v)
	isElement := func(s slot) bool { return s.cell != c && s.cell.value.original() == v.original() }
	if v.original().kind != zero && slices.ContainsFunc(a.slots, isElement) {
		m.record(moved, to.via, span{to.n, to.n.shift(1)}).byHand = true
	} else if (a.gathered != nil && c.value != m.zero || a.crossed) && !identical(c.value, v) {
		m.record(assigned, to.via, span{to.n, to.n.shift(1)}).byHand = true
	}
}

// keep returns a value as a field or an element holds it. If the same code has
// kept the same cells before, what was assigned to them since was meant for this turn alone.
func (m *machine) keep(v *value) *value {
	if v.kind == boxed && v.base.view != nil {
		return m.boxed(m.keep(v.base), v.dynamic)
	}
	if v.view == nil || v.literal != nil || v.view.isMap {
		return v
	}
	kept := m.derive(v.view)
	kept.kept, kept.doubt = m.at, max(kept.doubt, m.at.in.doubt)
	if old := kept.gathered; old != nil && old.kept.instr == m.at.instr && old.equals(kept.span) {
		m.promote(kept.array, assigned, Refill, Sure, func(w *write) bool { return w.time > old.born })
	}
	kept.gathered = kept
	return m.slice(kept)
}

// recycle gives what a pooled object holds to its next user.
func (m *machine) recycle(object *value) {
	m.walk(object, reach{}, func(v *view, r reach) {
		own := v.origin.root == Pooled || len(v.writes) > 0 || r.cell == nil || r.cell == object.unboxed().cell
		if own && !r.listed && !v.isMap {
			w := m.record(Recycle, v, span{hi: constant(huge / 2)})
			// The next user of a struct may start its fields afresh, and point it at other objects.
			refills := func(w *write) bool { return w.how == filled || w.base.cut != nil && w.base.cut.emptied }
			if w.doubt = max(w.doubt, Likely); r.hops > 1 || r.cell != nil && r.cell.field != nil && !slices.ContainsFunc(v.writes, refills) {
				w.doubt = Possible
			}
			m.cross(w)
		}
	})
}
