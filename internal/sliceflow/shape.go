package sliceflow

import (
	"iter"

	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/typeview"
)

// A form is a Shape before it is put in a caller's terms.
type form struct {
	root             *Value
	lo, hi, added    extent
	trimmed, clipped bool
	moved            bool // an append has left root's array
	cutHere          bool // the function itself makes the cut
	cause            *Op  // the first append
	cut              cutting
	formal.Certainty
}

type extent struct {
	state formal.BoundState
	Amount
}

func (e extent) plus(a Amount) extent {
	sum := e.Plus(a)
	if len(sum.Terms) > mostTerms {
		return extent{state: formal.Inexact}
	}
	return extent{max(e.state, formal.Exact), sum}
}

// blur forgets an extent's amount, unless it is zero: s[:0] is empty on any turn of a loop.
func (e *extent) blur() {
	if e.state == formal.Exact && !e.Is(0) {
		e.state = formal.Inexact
	}
}

func (e extent) equals(o extent) bool { return e.state == o.state && e.Amount.Equals(o.Amount) }

type formKey struct {
	v                *Value
	lo, hi, added    bool
	trimmed, clipped bool
	portion          formal.Portion
	flagged          bool
}

// formWalk goes from a view back to the arrays that it may be a view of.
type formWalk struct {
	f       *Func
	seen    map[formKey]int // an index in extents
	extents [][3]extent
	forms   []form
	inexact bool
	steps   int
	next    *formWalk // among the idle ones
}

// forms yields each way in which v is made from a value that is no view of another.
func (f *Func) forms(v *Value) iter.Seq[form] {
	return func(yield func(form) bool) {
		// Walks are many and short, so one's memory serves the next.
		w := f.Pkg.idleWalk
		if w == nil {
			w = new(formWalk)
		}
		f.Pkg.idleWalk = w.next
		w.f, w.forms, w.extents, w.inexact, w.steps = f, w.forms[:0], w.extents[:0], false, 0
		if len(w.seen) > 0 {
			clear(w.seen)
		}
		w.visit(v, form{})
		f.Spend(formSteps * w.steps)
		for _, m := range w.forms {
			if w.inexact {
				m.blur()
			}
			if !yield(m) {
				break
			}
		}
		w.next, f.Pkg.idleWalk = f.Pkg.idleWalk, w
	}
}

// beyond returns the value that a walk gives up at.
func (f *Func) beyond() *Value {
	return f.byName("…", func() *Value { return f.new(Opaque, nil, f.Entry()) })
}

func (m *form) blur() {
	m.lo.blur()
	m.hi.blur()
	m.added.blur()
}

func (w *formWalk) visit(v *Value, m form) {
	if w.steps++; w.isOver() {
		// One form of unknown origin stands for all that lie further back.
		if w.inexact = true; len(w.forms) == 0 || w.forms[len(w.forms)-1].root != w.f.beyond() {
			m.root = w.f.beyond()
			w.forms = append(w.forms, m)
		}
		return
	}
	m.cut = m.cut.past(v)
	if m.added.state != formal.Absent && m.hi.state == formal.Absent && v.IsFull() {
		m.root, m.moved = v, true
		w.forms = append(w.forms, m)
		return
	}
	switch v.Kind {
	case Slice:
		w.visit(v.X, m.through(v))
		return
	case Append:
		if m.lo.state == formal.Absent && m.hi.state == formal.Exact && m.hi.Is(0) && !v.Reallocates() {
			w.visit(v.X, m) // what is emptied afterwards is as good as not appended
			return
		}
		if m.lo.state != formal.Absent || m.hi.state != formal.Absent {
			m.trimmed = m.added.state == formal.Absent
			m.lo, m.hi, m.added = extent{}, extent{}, extent{state: formal.Inexact}
		}
		m.added, m.cause = m.added.plus(v.Y.Length()), v.AppendOp()
		if v.Reallocates() {
			m.root, m.moved = v, true
			w.forms = append(w.forms, m)
		} else {
			w.visit(v.X, m)
		}
		return
	}
	options := w.f.Options(v)
	if options == nil {
		m.root = v
		w.forms = append(w.forms, m)
		return
	}
	if v.IsCarried() {
		m.blur()
	}
	key := formKey{v, m.lo.state != formal.Absent, m.hi.state != formal.Absent, m.added.state != formal.Absent, m.trimmed, m.clipped, m.cut.Portion, m.When.Of.Root != formal.Unknown}
	if i, ok := w.seen[key]; ok {
		old := &w.extents[i]
		w.inexact = w.inexact || !old[0].equals(m.lo) || !old[1].equals(m.hi) || !old[2].equals(m.added)
		return
	}
	if w.seen == nil {
		w.seen = map[formKey]int{}
	}
	w.seen[key], w.extents = len(w.extents), append(w.extents, [3]extent{m.lo, m.hi, m.added})
	for i, option := range options {
		over := w.isOver()
		if w.visit(option, m.by(v, i)); over {
			return
		}
	}
}

func (w *formWalk) isOver() bool { return w.steps > MostForms || len(w.forms) > mostUses }

// through restates a form of the Slice s as one of its operand.
func (m form) through(s *Value) form {
	if s.Max != nil && m.added.state == formal.Absent && m.hi.state == formal.Absent {
		m.clipped = true
	}
	if s.Lo != nil {
		m.lo = m.lo.plus(s.Offset())
		if m.hi.state != formal.Absent {
			m.hi = m.hi.plus(s.Offset())
		}
	}
	if n, array := typeview.ArrayLen(s.X.Type); m.hi.state == formal.Absent && s.IsCut() {
		if m.hi, m.cutHere = m.hi.plus(s.Hi.Amount()), s.Call == nil; m.hi.Is(0) && typeview.IsSlice(s.Type) {
			m.Emptied = emptiedAt(s)
		}
	} else if m.hi.state == formal.Absent && array {
		m.hi = m.hi.plus(Number(n))
	}
	return m
}

// AppendOp returns the operation that made an Append.
func (v *Value) AppendOp() *Op { return v.op }

// shape puts a form of v in a caller's terms.
func (f *Func) shape(v *Value, m form) formal.Shape {
	bound := func(e extent) formal.Bound {
		if e.state == formal.Exact {
			return f.BoundOf(e.Amount)
		}
		return formal.Bound{State: e.state}
	}
	s := formal.Shape{Lo: bound(m.lo), Hi: bound(m.hi), Added: bound(m.added), Trimmed: m.trimmed, Clipped: m.clipped}
	s.Empty = m.lo.state == formal.Exact && m.lo.equals(m.hi)
	root := m.root
	switch {
	case m.moved || m.added.state != formal.Absent && root.IsNew():
		s = formal.Shape{From: formal.Ref{Root: formal.Fresh}, Size: f.BoundOf(v.Length()), Room: formal.MaybeRoom}
		if m.clipped || v.IsFull() || root.Kind == Make && root.Capacity().Equals(root.Length().Plus(m.added.Amount)) {
			s.Room = formal.NoRoom
		}
	case root.Kind == Zero:
		s = formal.Shape{From: formal.Ref{Root: formal.Nil}}
	case root.Kind == Make || root.Kind == Convert:
		s.From, s.Size, s.Room = formal.Ref{Root: formal.Fresh}, f.BoundOf(root.Length()), root.ownRoom()
	case root.Kind == Alloc || root.Kind == Closure:
		s.From = formal.Ref{Root: formal.Fresh}
		if n, ok := typeview.ArrayLen(root.Type); ok {
			s.Size = f.BoundOf(Number(n))
		}
	case root.Kind == Snapshot && (root.X.IsLocal() || root.X.partial || len(root.X.stores) > 0):
		s.From = formal.Ref{Root: formal.FreshStruct}
	default:
		ref, ok := f.RefOf(root)
		if !ok {
			return formal.Shape{Clipped: m.clipped}
		}
		s.From, s.Room, s.Certainty = ref, formal.UnknownRoom, m.Certainty
		s.Managed = m.cause != nil && (m.cause.Managed || f.Releases(root, m.cause.Point) || m.cause.isPutBack())
		if m.cause != nil {
			if s.Calls = m.cause.calls; m.cause.guess {
				s.Forks = formal.Guessed
			}
		}
		if m.hi.state != formal.Absent && m.cutHere && m.added.state != formal.Absent {
			s.Calls = 0 // what matters of a reset is where it is decided
		}
		s.Shifted = m.hi.state != formal.Absent && m.cause != nil && m.cause.Rearranges()
		if typeview.IsSlice(root.Type) || m.cause != nil {
			s.Note = f.Pkg.note(root, m.cause)
		}
	}
	return s
}

// IsNew reports whether v is a new array or variable.
func (v *Value) IsNew() bool { return v.Kind == Make || v.Kind == Convert || v.Kind == Alloc }

// addShape adds s to a list, merging it with one that differs only in amounts.
func addShape(list []formal.Shape, s formal.Shape) []formal.Shape {
	const mostShapes = 5
	for i := range list {
		old := &list[i]
		if old.From == s.From && old.Trimmed == s.Trimmed && old.Clipped == s.Clipped && old.Lo.Alike(s.Lo) && old.Hi.Alike(s.Hi) && old.Added.Alike(s.Added) {
			old.Empty = old.Empty && s.Empty
			old.Lo.Merge(s.Lo)
			old.Hi.Merge(s.Hi)
			old.Added.Merge(s.Added)
			old.Size.Merge(s.Size)
			old.Pin, old.Certainty = old.Pin.Or(s.Pin), old.Or(s.Certainty)
			old.Room, old.Shifted = max(old.Room, s.Room), old.Shifted || s.Shifted
			return list
		}
	}
	if len(list) >= mostShapes && s.From.Root != formal.Unknown {
		return addShape(list, formal.Shape{})
	}
	return append(list, s)
}

// A Base is an array that a view may lie in, and how the view was made from it.
type Base struct {
	// Root is the first view of the array: a parameter, a field's value, a make.
	Root *Value
	// Skips and Cut say that the view starts after Root's start, and that it
	// was cut off before Root's end. Emptied says that the cut left nothing.
	Skips, Cut, Emptied bool
	// Extended says that the view was appended to.
	Extended bool
}

// Bases returns each way in which v may be made from an array.
func (v *Value) Bases() (bases []Base) {
	for m := range v.Func.forms(v) {
		bases = append(bases, Base{
			Root: m.root, Skips: m.lo.state != formal.Absent, Cut: m.hi.state != formal.Absent, Emptied: m.hi.state == formal.Exact && m.hi.Is(0),
			Extended: m.added.state != formal.Absent,
		})
	}
	return bases
}

// Shares returns the slices that f hands, as they are, to fields of the objects that it returns.
func (f *Func) Shares() (shares []*Value) {
	for _, b := range f.Summary.Bindings {
		for _, s := range b.Shapes {
			if root := f.Pkg.notes[s.Note].root; b.To.Root == formal.InResult && b.To.Path != "" && s.IsPlain() && root != nil && root.Func == f {
				shares = append(shares, root)
			}
		}
	}
	return shares
}
