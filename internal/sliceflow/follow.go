package sliceflow

import (
	"iter"
	"slices"

	"github.com/listlint/listlint/internal/typeview"
)

// A fateKind says what becomes of a value.
type fateKind uint8

// The fates.
const (
	IsRead     fateKind = iota // its elements are read or copied
	IsPassed                   // it is an argument of Op.Call
	IsReturned                 // it is a result
	isStored                   // it is still stored, outside the function's own memory, on return
	IsKept                     // Op.Keeper has it
)

// A fate is one end of the way that a value takes through a function.
type fate struct {
	Kind fateKind
	Op   *Op
	// Holder is the store that put the value inside something else, if any:
	// the first that is not to a plain variable.
	Holder *Op
}

// Follow yields the fates of v, and of each view and holder made from it.
// A nil v, such as the Result of an Op that has none, has no fates.
func (f *Func) Follow(v *Value) iter.Seq[fate] {
	return func(yield func(fate) bool) {
		if v == nil {
			return
		}
		w := follower{Func: f, yield: yield, queue: f.Pkg.queue[:0]}
		f.Pkg.queue = nil
		w.push(carrier{v: v, from: v.At})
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
	from   Point
}

type follower struct {
	*Func
	queue   []carrier
	yield   func(fate) bool
	stopped bool
}

func (w *follower) push(c carrier) {
	for i := range w.queue {
		if o := &w.queue[i]; o.v == c.v && o.addr == c.addr && (o.addr == nil || o.from == c.from) {
			return
		}
	}
	if len(w.queue) < mostCarriers {
		w.queue = append(w.queue, c)
	}
}

func (w *follower) report(c carrier, kind fateKind, op *Op) {
	w.stopped = w.stopped || !w.yield(fate{kind, op, c.holder})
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
	l := life{w, c, w.endsOf(c)}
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
func (l *life) outlives() {
	// Unlike the function's own objects, this one stays when its name moves on.
	ends := l.ends[1:]
	if l.c.addr.At.Block.Loop != nil {
		ends = nil // a later store may be to another element
	}
	lasting := life{l.follower, l.c, ends}
	l = &lasting
	store := l.c.holder
	if i := slices.IndexFunc(l.c.addr.stores, func(op *Op) bool { return op.Point == l.c.from }); i >= 0 {
		store = l.c.addr.stores[i]
	}
	if len(l.Returns) == 0 {
		l.report(l.c, isStored, store)
	}
	for _, ret := range l.Returns {
		if l.reaches(ret.Point) {
			l.report(l.c, isStored, store)
			return
		}
	}
}

// uses follows the uses of v, which is the carrier or an address on the way into it.
func (l *life) uses(v *Value, fields []string) {
	for _, op := range Nearest(v.Ops, mostUses, func(op *Op) bool { return l.c.from.Before(op.Point) }) {
		l.operand(v, fields, op)
	}
	for _, d := range Nearest(v.Derived, mostUses, func(d *Value) bool { return l.c.from.Before(d.At) }) {
		l.derived(v, fields, d)
	}
}

func (l *life) operand(v *Value, fields []string, op *Op) {
	switch op.Kind {
	case OpRead:
		l.end(IsRead, op)
	case OpCall:
		l.end(IsPassed, op)
	case OpReturn:
		l.end(IsReturned, op)
	case OpKeep:
		if c, ok := l.shares(op.Point); ok {
			l.report(c, IsKept, op)
		}
	case OpStore:
		if op.Y != v {
			return
		}
		if !typeview.IsStruct(v.Type) {
			fields = nil
		}
		if c, ok := l.shares(op.Point); ok {
			if c.holder == nil || c.holder.X.IsVariable() {
				c.holder = op
			}
			c.v, c.addr, c.fields = op.X.Object(), op.X, fields
			c.inner = l.innerEnds(typeview.IsStruct(v.Type))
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
	if c, ok := l.at(op.Point); ok {
		c.v, c.addr, c.fields = op.Result, nil, nil
		if op.Kind == OpAppend {
			c.from = c.v.At
		} else {
			c.v = op.X.Whole()
			c.addr = l.Elem(c.v, nil)
		}
		l.push(c)
	}
}

func (l *life) end(kind fateKind, op *Op) {
	if l.reaches(op.Point) {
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
	use := l.shares
	if d.Kind == Snapshot {
		use = l.at
	}
	c, ok := use(at)
	if !ok {
		return
	}
	c.v, c.addr, c.fields = d, nil, nil
	c.inner = l.innerEnds(d.Kind == Snapshot)
	if c.from == at {
		c.from = d.At
	}
	switch direct := c.holder == nil; {
	case typeview.IsStruct(d.Type) || d.Kind == Snapshot:
		c.fields = fields
	case d.Kind == Slice && d.Length().Is(0) && !direct:
		return
	case !direct:
	case d.Kind == Closure:
		return
	case d.Kind == Append && d.Reallocates():
		l.report(c, IsRead, d.AppendOp())
		return
	}
	l.push(c)
}
