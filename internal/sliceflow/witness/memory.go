package witness

import (
	exact "go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow/formal"
)

// This file has the values and the memory of one run. What existed before the
// run is made when it is first looked at, and is taken to alias nothing else.

type kind uint8

const (
	unknown  kind = iota // it becomes a number, a slice or a pointer as it is used
	zero                 // of any type
	known                // a number, a literal, a slice, a map or a pointer
	test                 // args[0] op args[1], or a condition on n
	record               // a struct: parts, and for other fields those of base
	boxed                // an interface that holds base, of type dynamic
	function             // fn, with its free variables in args
	tuple                // args
)

type value struct {
	kind kind
	op   token.Token
	// steady says that the value is the same in each call.
	steady bool
	origin origin
	at     site // where the code first names it

	n       num
	counted bool // n is set
	literal exact.Value
	view    *view
	cell    *cell // what it points to
	text    *view // the bytes that it was converted from
	via     *view // the slice through which it points to element n

	base    *value
	parts   []part
	dynamic types.Type
	fn      *ssa.Function
	args    []*value
}

type part struct {
	name  string
	value *value
}

// An origin says how a value that the run did not make is reached.
type origin struct {
	root  Root
	param int
	field *types.Var // the last on the way
	// behind says that a pointer, slice or map lies on the way, and listed that a slice or map does.
	behind, listed bool
	guessed        bool // as for a symbol
}

// A cell is a variable, a field or an element.
type cell struct {
	name   string
	field  *types.Var
	value  *value // of a struct, only the fields that have no cell
	fields []*cell
	array  *array // if the cell is one
	walked int
	old    bool // it was there before the run
}

// An array is the memory under slices, or the entries of a map.
type array struct {
	slots []slot
	// first is the view of an array that was there before the run.
	first  *view
	origin origin
	made   site
	// room says what gives the array cells beyond its first length.
	room   formal.Room
	doubt  Doubt
	zeroed bool // the cells that have no slot are still zero
	blank  bool // nothing but appends has written to it since make zeroed it
	inline bool // it is a variable or a field
	isMap  bool

	writes   []*write
	used     num  // where the cells that no view has shown begin
	crossed  bool // some write has landed below used
	lastRead int
	// unlocked is where the lock under which the array was taken is released.
	unlocked site
	copied   []loss // in the arrays from which append has filled this one
	gathered *view  // the last to join a list
}

// isInsideCall reports whether an array that was there before the run is first met inside a callee that is not run.
func (a *array) isInsideCall() bool {
	return a.first != nil && a.origin.behind && a.made.isSummarised()
}

type slot struct {
	index num
	key   *value // in a map, or until the index is known
	cell  *cell
	// by is the call whose summary has put it at no known index.
	by *call
}

// A view is a slice as it was made at one moment.
type view struct {
	*array
	span
	limit  num // where its capacity ends
	born   int
	parent *view
	doubt  Doubt

	at   site
	cut  *view // the last reslice that left cells of the parent behind its end
	far  formal.Site
	kept site // the store that put it, or its parent, in a field or an element
	// appended says that an append made it, and informed that it was cut to a computed length.
	appended, informed bool
	shifts             bool // a callee appends elements of the same array to the cut
	byOwner            bool // the cut is of what a field holds
	emptied            bool // the cut leaves no element on any path
}

func (m *machine) new(kind kind) *value {
	v := m.values.next()
	v.kind = kind
	return v
}

func (m *machine) unknown(from origin) *value {
	v := m.new(unknown)
	v.origin = from
	return v
}

func (m *machine) stranger() *value { return m.unknown(origin{root: Stranger}) }

// guess stands for a value that the code fixes, and the run has lost track of.
func (m *machine) guess() *value { return m.unknown(origin{root: Stranger, guessed: true}) }

func (m *machine) number(n num) *value {
	if n.isUnwieldy() {
		lost := m.guess()
		if below(num{}, n) {
			suppose(constant(1), m.numberOf(lost))
		}
		return lost
	}
	v := m.new(known)
	v.n, v.counted = n, true
	return v
}

func (m *machine) slice(of *view) *value {
	v := m.new(known)
	v.view = of
	return v
}

func (m *machine) pointer(to *cell) *value {
	v := m.new(known)
	v.cell = to
	return v
}

func (m *machine) newCell(v *value) *cell {
	c := m.cells.next()
	c.value = v
	return c
}

func (m *machine) boxed(base *value, dynamic types.Type) *value {
	v := m.new(boxed)
	v.base, v.dynamic, v.steady = base, dynamic, base.steady
	return v
}

func (v *value) unboxed() *value {
	if v.kind == boxed {
		return v.base
	}
	return v
}

func (m *machine) numberOf(v *value) num {
	if !v.counted && v.kind != zero {
		v.n, v.counted = m.symbol(-huge, false), true
		v.n.terms[0].s.guessed = v.origin.guessed
	}
	return v.n
}

// newView returns the first view of a new array.
func (m *machine) newView(length, capacity num, room formal.Room) *view {
	a := m.arrays.next()
	a.made, a.room, a.used = m.at, room, length
	return m.front(a, length, capacity)
}

// front returns a view that starts where its array does.
func (m *machine) front(a *array, length, capacity num) *view {
	v := m.views.next()
	v.array, v.hi, v.limit, v.born, v.at = a, length, capacity, m.tick(), m.at
	return v
}

// roomy returns the first view of a new array whose capacity the code does not fix.
func (m *machine) roomy(length num, room formal.Room) *view {
	v := m.newView(length, length.plus(m.anyLength()), room)
	if length.c == 0 && length.isGuessed() {
		v.array.doubt = Likely // a copy of nothing has no room
	}
	return v
}

// viewOf returns v as a slice, a string or a map.
func (m *machine) viewOf(v *value) *view {
	switch v = v.unboxed(); {
	case v.view != nil:
	case v.kind == zero:
		return m.newView(num{}, num{}, formal.NoRoom)
	case v.literal != nil && v.literal.Kind() == exact.String:
		n := constant(int64(len(exact.StringVal(v.literal))))
		v.view = m.newView(n, n, formal.NoRoom)
	default:
		v.view = m.roomy(m.anyLength(), formal.UnknownRoom)
		v.view.first, v.view.origin, v.view.born = v.view, v.origin, 0
		v.view.hi.terms[0].s.guessed = v.origin.guessed || v.origin.root == Stranger && v.origin.behind && !v.origin.listed
		if v.at.in != nil {
			v.view.at, v.view.made = v.at, v.at
		}
	}
	return v.view
}

// target returns what v points to. Following nil ends the run.
func (m *machine) target(v *value) *cell {
	switch v = v.unboxed(); {
	case v.kind == zero:
		m.over = true
		return m.newCell(m.stranger())
	case v.cell == nil:
		from := v.origin
		from.behind, from.field = true, nil
		v.cell = m.newCell(m.unknown(from))
		v.cell.value.steady, v.cell.old = v.steady, from.root != Made
	}
	return v.cell
}

func (m *machine) member(v *value, name string, field *types.Var) *value {
	for v = v.unboxed(); v.kind != zero; v = v.base {
		if i := slices.IndexFunc(v.parts, func(p part) bool { return p.name == name }); i >= 0 {
			return v.parts[i].value
		}
		if v.kind != record {
			member := m.unknown(v.origin)
			if member.steady, member.origin.field = v.steady, nil; field != nil {
				member.origin.field = field.Origin()
			}
			v.parts = append(v.parts, part{name, member})
			return member
		}
	}
	return v
}

func (m *machine) field(c *cell, name string, field *types.Var) *cell {
	for _, f := range c.fields {
		if f.name == name {
			return f
		}
	}
	f := m.newCell(m.member(c.value, name, field))
	f.name, f.field, f.old = name, field, c.old
	c.fields = append(c.fields, f)
	return f
}

func (m *machine) load(c *cell) *value {
	if !m.isChanged(c) {
		return c.value
	}
	v := m.new(record)
	v.base, v.steady, v.parts = c.value, c.value.steady, make([]part, len(c.fields))
	for i, f := range c.fields {
		v.parts[i] = part{f.name, m.load(f)}
		v.steady = v.steady && v.parts[i].value.steady
	}
	return v
}

// isChanged reports whether a field of a cell has been stored to since the whole was.
func (m *machine) isChanged(c *cell) bool {
	return slices.ContainsFunc(c.fields, func(f *cell) bool { return f.value != m.member(c.value, f.name, f.field) || m.isChanged(f) })
}

func (m *machine) store(c *cell, v *value) {
	c.value, c.array = v, nil
	for _, f := range c.fields {
		m.store(f, m.member(v, f.name, f.field))
	}
}

// whole returns a view of all of the array that a cell is.
func (m *machine) whole(c *cell, length int64) *view {
	n := constant(length)
	if c.array == nil {
		c.array = m.arrays.next()
		*c.array = array{made: m.at, room: formal.SureRoom, origin: c.value.origin, inline: true, blank: c.value.kind == zero, zeroed: c.value.kind == zero, used: n}
	}
	return m.front(c.array, n, n)
}

// element returns the cell at an index. Indices that are not shown to be equal are taken to differ.
func (m *machine) element(a *array, index num) *cell {
	if c := a.slotAt(index); c != nil {
		return c
	}
	// What a callee has put in a new list, at an unknown index, may be at this one.
	if i := slices.IndexFunc(a.slots, func(s slot) bool { return s.key != nil }); i >= 0 && a.first == nil {
		a.slots[i].index, a.slots[i].key = index, nil
		return a.slots[i].cell
	}
	if a.zeroed && len(a.writes) == 0 {
		return m.addSlot(a, slot{index: index}, m.zero)
	}
	return m.addSlot(a, slot{index: index}, m.entryOf(a))
}

func (a *array) slotAt(index num) *cell {
	for _, s := range slices.Backward(a.slots) {
		if s.key == nil && same(s.index, index) {
			return s.cell
		}
	}
	return nil
}

func (m *machine) entryOf(a *array) *value {
	from := a.origin
	if from.behind, from.listed, from.field = true, true, nil; from.root == Made {
		from.root = Stranger
	}
	return m.unknown(from)
}

func (m *machine) addSlot(a *array, s slot, v *value) *cell {
	const mostSlots = 24 // the oldest stand for a long table
	if s.cell = m.newCell(v); len(a.slots) < mostSlots {
		a.slots = append(a.slots, s)
	} else {
		a.zeroed = false
	}
	return s.cell
}

// shows reports whether a slot is one of v's elements.
func (v *view) shows(s slot) bool {
	return s.key != nil || atMost(v.lo, s.index) && below(s.index, v.hi)
}

// derive returns a view of the same cells that is made now.
func (m *machine) derive(v *view) *view {
	child := m.views.next()
	*child = *v
	child.parent, child.born, child.informed = v, m.tick(), false
	return child
}

// descendsFrom reports whether v is made from another view, or is that view.
func (v *view) descendsFrom(other *view) bool {
	for v != nil && v != other {
		v = v.parent
	}
	return v != nil
}

// doubted returns v, marked as resting on a guess if it is a slice.
func (m *machine) doubted(v *value, doubt Doubt) *value {
	if v.view == nil || doubt <= v.view.doubt {
		return v
	}
	unsure := m.derive(v.view)
	unsure.doubt = doubt
	return m.slice(unsure)
}

// An arena hands out zeroed objects, and takes them all back after a run.
type arena[T value | cell | view | array] struct {
	chunks [][]T
	used   int
}

func (a *arena[T]) next() *T {
	const chunk = 128
	if a.used == len(a.chunks)*chunk {
		a.chunks = append(a.chunks, make([]T, chunk))
	}
	object := &a.chunks[a.used/chunk][a.used%chunk]
	a.used++
	*object = *new(T)
	return object
}
