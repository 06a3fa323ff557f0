package witness

import (
	"slices"
)

// This file follows goroutines, channels and locks. A goroutine runs where it
// is started, and is taken to go on using what it has used.

type threads struct {
	thread, started int
	locks           mutexes
	loans           []loan
	taken           []*view // from memory, under the locks that are held
	late            []loan  // the uses of those after the locks are released
}

// mutexes counts those that are held.
type mutexes struct{ exclusive, shared int }

// A loan is a view that another goroutine may read at any time.
type loan struct {
	view *view
	use
	time int
	// to is the goroutine that has it, if that is known.
	by, to int
}

func (m *machine) lend(v *value, how Use, doubt Doubt) {
	m.walk(v, reach{}, func(held *view, r reach) {
		if !r.inOld && !held.isMap && (!r.behind || held.born > 0) {
			lent := held
			if !r.behind {
				lent = m.derive(held)
			}
			u := use{how: how, reach: r, given: true, doubt: max(doubt, m.at.in.doubt)}
			m.read(held, held.span, u)
			u.at = m.at
			m.loans = append(m.loans, loan{lent, u, m.tick(), m.thread, -1})
		}
	})
}

// share notes a use that other goroutines' writes can hit.
func (m *machine) share(v *view, u use) {
	isOf := func(l loan) bool { return l.view == v }
	if m.thread != 0 && m.locks == (mutexes{}) && v.appended && !u.inOld && !slices.ContainsFunc(m.loans, isOf) {
		u.how, u.given = Started, v.kept.isCapture()
		m.loans = append(m.loans, loan{v, u, m.clock, 0, m.thread})
	}
	if v.unlocked.in != nil && m.locks == (mutexes{}) && !u.behind && !slices.ContainsFunc(m.late, isOf) {
		m.late = append(m.late, loan{view: v, use: u, time: m.clock})
	}
}

func (m *machine) checkLoans(a *array) {
	for _, l := range m.loans {
		if l.view.array == a && l.to != m.thread && (!l.behind || !l.given || l.cell == nil || l.cell.value.view == l.view) {
			m.read(l.view, l.view.span, l.use)
		}
	}
}

// receive ends the loans that a receive may be the answer to: those of the same
// turn, or all if it is made only to wait.
func (m *machine) receive(waits bool) {
	turn := m.turnStart()
	m.loans = slices.DeleteFunc(m.loans, func(l loan) bool { return l.by == m.thread && (waits || l.time > turn) })
}

func (m *machine) spawn(c call) {
	for _, arg := range c.args {
		m.lend(arg, Started, Sure)
	}
	if body, _ := m.bodyOf(c); m.over || body == nil {
		return
	}
	at, outer, locked, loans := m.at, m.thread, m.locks, len(m.loans)
	m.started++
	m.thread, m.locks, m.watching = m.started, mutexes{}, true
	for i := range loans {
		if l := &m.loans[i]; l.at == at && l.to < 0 {
			l.to = m.thread
		}
	}
	m.call(c)
	m.at, m.thread, m.locks, m.over = at, outer, locked, false
}

// take notes that a slice is read from memory.
func (m *machine) take(v *value) {
	if v.kind == unknown && v.at.in == nil {
		v.at = m.at
	}
	if v.kind == zero || v.kind == boxed || m.viewOf(v).origin.root == Made {
		return
	}
	if v.view.unlocked = (site{}); m.locks != (mutexes{}) {
		m.taken = append(m.taken, v.view)
	}
}

func (m *machine) unlock(count *int) {
	if *count = max(*count-1, 0); m.locks == (mutexes{}) {
		for _, v := range m.taken {
			v.unlocked, m.watching = m.at, true
		}
		m.taken = nil
	}
}
