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
	// Holder is the store that put the value inside something else, if any:
	// the first that is not to a plain variable.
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
	// Route lists the points that control must pass, in order, for the write
	// to reach the value's array. The last is the write. The array is made
	// anew at Origin, so that must not come before the first.
	Route  []Point
	Origin Point
	// Homes are the addresses that the write's own result goes to. What they
	// held before is the slice that is being updated, not another holder's.
	Homes []*Value
	// Reslices says that whoever takes a prefix of the value after the write
	// wants what was written.
	Reslices bool
}

// Follow yields the fates of v, and of each view and holder made from it.
// A nil v, such as the Result of an Op that has none, has no fates.
func (f *Func) Follow(v *Value) iter.Seq[Fate] { return f.FollowPast(v, Damage{}) }

// FollowPast yields the fates that v, made before a write, has after it.
func (f *Func) FollowPast(v *Value, damage Damage) iter.Seq[Fate] {
	return func(yield func(Fate) bool) {
		if v == nil {
			return
		}
		w := follower{Func: f, damage: damage, yield: yield, queue: f.Pkg.queue[:0]}
		f.Pkg.queue = nil
		w.push(carrier{v: v, from: v.At, lo: damage.From, hi: damage.To})
		for i := 0; i < len(w.queue) && !w.stopped; i++ {
			w.visit(w.queue[i])
		}
		f.Pkg.queue = w.queue
	}
}

// A carrier is a value through which the followed one can be reached.
type carrier struct {
	v      *Value
	addr   *Value   // the memory inside v that holds it, if v is an object
	fields []string // the way to it from addr, or inside a struct value
	inner  []Point  // stores that empty the object through which v holds it
	holder *Op
	listed bool
	from   Point
	stage  int     // how much of the damage's route lies behind
	lo, hi *Amount // the damaged elements of a view
}

type follower struct {
	*Func
	damage  Damage
	queue   []carrier
	yield   func(Fate) bool
	stopped bool
}

// isPast reports whether the damage, if there is any, is done.
func (w *follower) isPast(c carrier) bool { return c.stage == len(w.damage.Route) }

func (w *follower) push(c carrier) {
	for i := range w.queue {
		if o := &w.queue[i]; o.v == c.v && o.addr == c.addr && o.stage == c.stage && (o.addr == nil || o.from == c.from) {
			return
		}
	}
	if len(w.queue) < mostCarriers {
		w.queue = append(w.queue, c)
	}
}

func (w *follower) report(c carrier, kind FateKind, op *Op) {
	w.stopped = w.stopped || !w.yield(Fate{kind, op, c.v, c.holder, c.listed, c.addr})
}

// Nearest returns at most n elements of a list, from just before the first that is later.
func Nearest[T *Op | *Value](list []T, n int, later func(T) bool) []T {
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

func (w *follower) visit(c carrier) {
	w.Spend(mostUses)
	l := w.lifeOf(c, w.endsOf(c))
	if c.addr == nil {
		l.uses(c.v, c.fields)
		return
	}
	l.home = len(c.fields) == 0 && slices.Contains(w.damage.Homes, c.addr)
	if !l.home && c.v.Owner()&^Local != 0 {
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
func (l *life) outlives() {
	// Unlike the function's own objects, this one stays when its name moves on.
	ends := l.ends[1:]
	if l.c.addr.At.Block.Loop != nil && !l.staysPut(l.c.addr) {
		ends = nil // a later store may be to another element
	}
	lasting := l.lifeOf(l.c, ends)
	l = &lasting
	store := l.c.holder
	if i := slices.IndexFunc(l.c.addr.stores, func(op *Op) bool { return op.Point == l.c.from }); i >= 0 {
		store = l.c.addr.stores[i]
	}
	if len(l.Returns) == 0 && l.outlastsDamage() {
		l.report(l.c, IsStored, store)
	}
	for _, ret := range l.Returns {
		if l.isPastAt(ret.Point) {
			l.report(l.c, IsStored, store)
			return
		}
	}
}

// uses follows the uses of v, which is the carrier or an address on the way into it.
func (l *life) uses(v *Value, fields []string) {
	if !l.home {
		for _, op := range Nearest(v.Ops, mostUses, func(op *Op) bool { return l.c.from.Before(op.Point) }) {
			l.operand(v, fields, op)
		}
	}
	for _, d := range Nearest(v.Derived, mostUses, func(d *Value) bool { return l.c.from.Before(d.At) }) {
		if !l.home || d.Kind == Snapshot {
			l.derived(v, fields, d)
		}
	}
}

func (l *life) operand(v *Value, fields []string, op *Op) {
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
		for c, m := l.c, l.shares(op.Point); m.next(&c); {
			if kept := l.lifeOf(c, nil); kept.outlastsDamage() {
				l.report(c, IsKept, op)
				return
			}
		}
	case OpStore:
		if op.Y != v {
			return
		}
		if !IsStruct(v.Type) {
			fields = nil
		}
		for c, m := l.c, l.shares(op.Point); m.next(&c); {
			if c.holder == nil || c.holder.X.IsVariable() {
				c.holder = op
			}
			c.listed = c.listed || op.X.IsEntry() && op.X.Object().Origin != Arguments
			c.v, c.addr, c.fields = op.X.Object(), op.X, fields
			c.inner = l.innerEnds(IsStruct(v.Type))
			l.push(c)
		}
	case OpAppend, OpFill, OpEdit:
		if op.Y == v && l.c.holder == nil {
			l.end(IsRead, op)
		} else if op.Y == v {
			l.copied(op)
		}
	}
}

// copied follows the elements of a holder to the slice that they are copied to.
func (l *life) copied(op *Op) {
	for c, m := l.c, l.at(op.Point); m.next(&c); {
		c.v, c.addr, c.fields, c.listed = op.Result, nil, nil, true
		if op.Kind == OpAppend {
			c.from = c.v.At
		} else {
			c.v = op.X.Whole()
			c.addr = l.Elem(c.v, nil)
		}
		l.push(c)
	}
}

func (l *life) end(kind FateKind, op *Op) {
	if l.isPastAt(op.Point) {
		l.report(l.c, kind, op)
	}
}

func (l *life) derived(v *Value, fields []string, d *Value) {
	switch d.Kind {
	case Append: // the use is the append's own operation
		l.becomes(d, Point{d.At.Block, d.At.Seq - 1}, fields)
	case Phi:
		for i, arg := range d.Args {
			if arg == v {
				l.becomes(d, End(d.At.Block.Preds[i]), fields)
			}
		}
	default:
		l.becomes(d, d.At, fields)
	}
}

// becomes follows the carrier into a value that is made from it at a point.
func (l *life) becomes(d *Value, at Point, fields []string) {
	var m moment
	if d.Kind == Snapshot {
		m = l.at(at)
	} else {
		m = l.shares(at)
	}
	for c := l.c; m.next(&c); c = l.c {
		c.v, c.addr, c.fields = d, nil, nil
		c.inner = l.innerEnds(d.Kind == Snapshot)
		if c.from == at {
			c.from = d.At
		}
		direct, damaged := c.holder == nil, l.damage.Op != nil
		switch {
		case damaged && c.stage == 0 && d.Kind == Phi && d.At == l.damage.Origin:
			continue // the next turn has another array
		case IsStruct(d.Type) || d.Kind == Snapshot:
			c.fields = fields
		case d.Kind == Slice && d.Length().Is(0) && (damaged || !direct):
			continue
		case !direct:
		case damaged && l.isPast(c) && d == l.damage.Op.X && l.damage.Op.Kind == OpAppend && d.slides():
			l.report(c, IsRead, l.damage.Op) // the window has moved on, over what was written
			continue
		case d.Kind == Closure, damaged && l.isPast(c) && l.damage.intends(d, at), damaged && d.Kind == Slice && !c.enter(d):
			continue
		case d.Kind == Append && (d.Reallocates() || damaged && d == l.damage.Op.Result):
			if l.isPast(c) && at != l.damage.point() {
				l.report(c, IsRead, d.AppendOp())
			}
			continue
		}
		l.push(c)
	}
}

func (d Damage) point() Point {
	if d.Op == nil {
		return Point{}
	}
	return d.Op.Point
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
	end := offset.Plus(s.Length())
	if !c.covers(offset, end) || s.IsCut() && c.lo != nil && !c.lo.AtMost(0) && !end.Minus(*c.lo).AtLeast(0) {
		return false
	}
	for _, bound := range []**Amount{&c.lo, &c.hi} {
		if *bound != nil {
			*bound = new((*bound).Minus(offset))
		}
	}
	return true
}

// slides reports whether v is a window that a loop moves along one array.
func (v *Value) slides() bool {
	l := v.At.Block.Loop
	return l != nil && v.Kind == Slice && v.Lo != nil && v.Hi != nil && !v.Length().Is(0) && l.Contains(v.Lo.At.Block) && !l.Contains(v.X.At.Block)
}
