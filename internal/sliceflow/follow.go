package sliceflow

import (
	"iter"
	"slices"
)

// A FateKind says what becomes of a value.
type FateKind uint8

// The fates.
const (
	IsRead     FateKind = iota // its elements are read or copied
	IsPassed                   // it is an argument of Op.Call
	IsReturned                 // it is a result
	IsStored                   // it is still at Addr, outside the function's own memory, on return
	IsKept                     // Op.Keeper has it
)

// A Fate is one end of the way that a value takes through a function.
type Fate struct {
	Kind FateKind
	Op   *Op
	// Carrier is the operand of Op: a view of the value's array, or
	// something that holds one.
	Carrier *Value
	// Holder is the first store that put the value inside something else, if any.
	Holder *Op
	// Listed says that the value is, on the way, an element of a slice or map.
	Listed bool
	Addr   *Value
}

// A Damage is a write to part of the array that a followed value views.
type Damage struct {
	Op *Op
	// From and To bound the written elements, counted from the start of the
	// value; either is nil if it is not known.
	From, To *Amount
	// Gate, if it is set, is a point that control passes with the same
	// Anchor that the value was made from, or else the arrays differ.
	Gate   Point
	Anchor *Value
	// Reslices says that whoever takes a prefix of the value after the write
	// wants what was written.
	Reslices bool
}

// Follow yields the fates of v, and of each view and holder made from it.
func (f *Func) Follow(v *Value) iter.Seq[Fate] { return f.FollowPast(v, Damage{}) }

// FollowPast yields the fates that v, made before a write, has after it.
func (f *Func) FollowPast(v *Value, damage Damage) iter.Seq[Fate] {
	return func(yield func(Fate) bool) {
		w := follower{Func: f, damage: damage, yield: yield}
		w.push(carrier{v: v, from: v.At, after: damage.Op == nil, lo: damage.From, hi: damage.To})
		const mostCarriers = 200
		for i := 0; i < len(w.queue) && i < mostCarriers && !w.stopped; i++ {
			w.visit(w.queue[i])
		}
	}
}

// A carrier is a value through which the followed one can be reached.
type carrier struct {
	v      *Value
	addr   *Value   // the memory inside v that holds it, if v is an object
	fields []string // the way to it from addr, or inside a struct value
	holder *Op
	listed bool
	from   Point
	after  bool    // the damage is done
	turned bool    // it has come round a loop
	lo, hi *Amount // the damaged elements of a view
}

type follower struct {
	*Func
	damage  Damage
	queue   []carrier
	yield   func(Fate) bool
	stopped bool
}

func (w *follower) push(c carrier) {
	if !slices.ContainsFunc(w.queue, func(o carrier) bool {
		return o.v == c.v && o.addr == c.addr && (o.after || !c.after) && (o.addr == nil || o.from == c.from)
	}) {
		w.queue = append(w.queue, c)
	}
}

func (w *follower) report(c carrier, kind FateKind, op *Op) {
	w.stopped = w.stopped || !w.yield(Fate{kind, op, c.v, c.holder, c.listed, c.addr})
}

// A life is the stretch of a function in which a carrier has the value.
type life struct {
	*follower
	c       carrier
	ends    []Point
	crosses bool
}

func (w *follower) lifeOf(c carrier) life {
	l := life{follower: w, c: c, ends: []Point{c.v.At}}
	if c.addr != nil && c.addr.IsSingle() {
		addr := c.addr
		for _, name := range c.fields {
			addr = w.field(addr, name, nil)
		}
		// A store at an index that has changed since is to another element.
		if addr.At == c.v.At || c.addr.At.Block.Loop == c.v.At.Block.Loop {
			for ; addr != nil; addr = addr.enclosing() {
				for _, store := range nearest(addr.stores, mostUses, func(op *Op) bool { return c.from.Before(op.Point) }) {
					l.ends = append(l.ends, store.Point)
				}
			}
		}
	}
	l.crosses = !c.after && w.Reaches(c.from, w.damage.Op.Point, l.ends...)
	return l
}

// at returns the carrier as it is at a point, if it lives until then.
func (l life) at(p Point) (carrier, bool) {
	c := l.c
	if l.crosses && l.Reaches(l.damage.Op.Point, p, l.ends...) {
		c.after, c.from = true, p
		return c, true
	}
	if gate := l.damage.Gate; gate.Block != nil && c.holder == nil && !c.turned && !c.after && p != gate {
		if def := l.damage.Anchor.At; !l.Reaches(p, gate, def) && !l.Reaches(gate, p, def) {
			return c, false
		}
	}
	live := c.addr == nil && c.from == c.v.At && c.from.Dominates(p) || l.Reaches(c.from, p, l.ends...)
	c.from = p
	return c, live
}

// shares is at for a use that makes another reference to the carrier. An
// object can be given away before it is filled.
func (l life) shares(p Point) (carrier, bool) {
	c, live := l.at(p)
	if !live && l.c.addr != nil && l.Reaches(p, l.c.from, l.c.v.At) {
		return l.c, true
	}
	return c, live
}

func (w *follower) visit(c carrier) {
	l := w.lifeOf(c)
	if c.addr == nil {
		l.uses(c.v, c.fields)
		return
	}
	if c.v.Owner()&^Local != 0 {
		l.outlives()
	}
	fields := c.fields
	for a := c.addr; ; a = a.X {
		l.uses(a, fields)
		if a == c.v {
			return
		}
		if a.Kind == FieldAddr {
			fields = append([]string{a.Name}, fields...)
		} else {
			fields = nil
		}
	}
}

// outlives reports a store to memory that others can reach, if it lasts.
func (l life) outlives() {
	// Unlike the function's own objects, this one stays when its name moves on.
	l.ends = l.ends[1:]
	if l.c.addr.At.Block.Loop != nil {
		l.ends = nil
	}
	l.crosses = !l.c.after && l.Reaches(l.c.from, l.damage.Op.Point, l.ends...)
	store := l.c.holder
	if i := slices.IndexFunc(l.c.addr.stores, func(op *Op) bool { return op.Point == l.c.from }); i >= 0 {
		store = l.c.addr.stores[i]
	}
	if len(l.Returns) == 0 && (l.c.after || l.crosses) {
		l.report(l.c, IsStored, store)
	}
	for _, ret := range l.Returns {
		if c, live := l.at(ret.Point); live && c.after {
			l.report(c, IsStored, store)
			return
		}
	}
}

// A table has many uses and few of note, so the nearest stand for all.
const mostUses = 48

// uses follows the uses of v, which is the carrier or an address on the way into it.
func (l life) uses(v *Value, fields []string) {
	for _, op := range nearest(v.Ops, mostUses, func(op *Op) bool { return l.c.from.Before(op.Point) }) {
		l.operand(v, fields, op)
	}
	for _, d := range nearest(v.Derived, mostUses, func(d *Value) bool { return l.c.from.Before(d.At) }) {
		l.derived(v, fields, d)
	}
}

// nearest returns at most n elements of a list, from just before the first that is later.
func nearest[T *Op | *Value](list []T, n int, later func(T) bool) []T {
	if len(list) <= n {
		return list
	}
	i, _ := slices.BinarySearchFunc(list, true, func(e T, _ bool) int {
		if later(e) {
			return 1
		}
		return -1
	})
	from := min(max(0, i-n/4), len(list)-n)
	return list[from : from+n]
}

func (l life) operand(v *Value, fields []string, op *Op) {
	switch op.Kind {
	case OpRead:
		if l.c.holder != nil || op.Y == nil || l.c.covers(op.Y.Amount(), op.Y.Amount().Plus(Number(1))) {
			l.end(IsRead, op)
		}
	case OpCall:
		l.end(IsPassed, op)
	case OpReturn:
		l.end(IsReturned, op)
	case OpKeep:
		if c, live := l.shares(op.Point); live && (c.after || l.Reaches(op.Point, l.damage.Op.Point)) {
			l.report(c, IsKept, op)
		}
	case OpStore:
		if c, live := l.shares(op.Point); live && op.Y == v {
			if !isStruct(v.Type) {
				fields = nil
			}
			listed := c.listed || !op.X.isPlain() && op.X.Object().Origin != Arguments
			l.push(carrier{v: op.X.Object(), addr: op.X, fields: fields, holder: firstOf(c.holder, op), listed: listed, from: c.from, after: c.after})
		}
	case OpAppend, OpFill, OpEdit:
		if op.Y != v {
			return
		}
		if l.c.holder == nil {
			l.end(IsRead, op)
		} else if c, live := l.at(op.Point); live && op.Kind == OpAppend {
			l.push(carrier{v: op.Result, holder: c.holder, listed: true, from: op.Result.At, after: c.after})
		} else if live {
			into := op.X.Whole()
			l.push(carrier{v: into, addr: l.elem(into, nil), holder: c.holder, listed: true, from: op.Point, after: c.after})
		}
	}
}

// isPlain reports whether an address is in no element of a slice or map.
func (v *Value) isPlain() bool {
	return variableOf(v).Kind != ElemAddr && v.Name != KeyField
}

func firstOf(a, b *Op) *Op {
	if a != nil {
		return a
	}
	return b
}

func (l life) end(kind FateKind, op *Op) {
	if c, live := l.at(op.Point); live && c.after {
		l.report(c, kind, op)
	}
}

func (l life) derived(v *Value, fields []string, d *Value) {
	points := []Point{d.At}
	switch d.Kind {
	case Append:
		points[0].Seq-- // the append's own operation
	case Phi:
		points = points[:0]
		for i, arg := range d.Args {
			if arg == v {
				points = append(points, End(d.At.Block.Preds[i]))
			}
		}
	}
	for _, p := range points {
		c, live := l.shares(p)
		if d.Kind == Snapshot {
			c, live = l.at(p)
		}
		if !live {
			continue
		}
		c.v, c.addr, c.fields = d, nil, nil
		c.turned = c.turned || d.Kind == Phi && d.At.Block.IsHeader()
		if c.from == p {
			c.from = d.At
		}
		switch {
		case isStruct(d.Type) || d.Kind == Snapshot:
			c.fields = fields
		case c.holder != nil:
			if d.Kind == Slice && d.Length().Is(0) {
				continue
			}
		case d.Kind == Closure:
			continue
		case l.damage.Op == nil:
			if d.Kind == Append && d.Reallocates() {
				l.report(c, IsRead, d.AppendOp())
				continue
			}
		case c.after && l.damage.intends(d, p), d.Kind == Slice && (d.Length().Is(0) || !c.enter(d)):
			continue
		case d.Kind == Append && (d.Reallocates() || d == l.damage.Op.Result):
			if c.after {
				l.report(c, IsRead, d.AppendOp())
			}
			continue
		}
		l.push(c)
	}
}

// intends reports whether a view that is made after the write is meant to see it.
func (d Damage) intends(v *Value, at Point) bool {
	return v.Call != nil && v.Call == d.Op.Call || v == d.Op.Result && v.Kind == Slice ||
		d.Reslices && v.Kind == Slice && v.Lo == nil && d.Op.Dominates(at)
}

// covers reports whether the damage may touch the elements from lo up to hi.
func (c *carrier) covers(lo, hi Amount) bool {
	return (c.lo == nil || !hi.Minus(*c.lo).AtMost(0)) && (c.hi == nil || !c.hi.Minus(lo).AtMost(0))
}

// enter restates the damage for a reslice, and reports whether any is left in it.
func (c *carrier) enter(s *Value) bool {
	offset := s.Offset()
	if !c.covers(offset, offset.Plus(s.Length())) {
		return false
	}
	for _, bound := range []**Amount{&c.lo, &c.hi} {
		if *bound != nil {
			*bound = new((*bound).Minus(offset))
		}
	}
	return true
}
