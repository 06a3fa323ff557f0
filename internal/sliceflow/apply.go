package sliceflow

import (
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/typeview"
)

// An application replays a summary at a call, as the caller's own Values and Ops.
type application struct {
	*Func
	call     *Call
	rest     []formal.Binding
	appended []appended
}

// appended is an append of the callee's, which several bindings may mention.
type appended struct {
	shape formal.Shape
	value *Value
}

func (f *Func) apply(c *Call) {
	a := application{Func: f, call: c, rest: c.Summary.Bindings}
	for _, w := range c.Summary.Writes {
		if c.excludes(w.On) {
			continue
		}
		if v := a.instance(w.On, nil); v != nil && w.Kind != OpAppend && v.Kind != Zero {
			op := f.emit(w.Kind, v, nil)
			a.blame(op, w.On)
			op.guess = op.guess || c.hinges(w.On)
		} else if v != nil && v.Kind == Append && c.hinges(w.On) {
			v.AppendOp().guess = true
		}
	}
	for len(a.rest) > 0 {
		to := a.rest[0].To
		switch {
		case to.Root == formal.InResult && to.Path == "" && c.Mode == Direct:
			results := c.Instr.Common().Signature().Results()
			if c.Results == nil {
				c.Results = make([]*Value, results.Len())
			}
			c.Results[to.Index] = a.bind(results.At(to.Index).Type(), nil)
		case to.Root == formal.WithKeeper && to.Path == "":
			if v := a.bind(nil, nil); v.Kind != Opaque && v.Kind != Zero {
				f.keep(v, Keeper(to.Index))
			}
		default:
			a.storeAt(c.address(to))
		}
	}
}

// blame ties a write to the callee's code.
func (a *application) blame(op *Op, s formal.Shape) {
	op.Cause, op.Shifted, op.Managed = a.Pkg.notes[s.Note].cause, s.Shifted, s.Managed
	op.guess = s.IsGuess()
	op.calls, op.InField = min(s.Calls+1, 9), s.From.Hops() > 0 || s.From.Root == formal.InGlobal
}

// storeAt applies the next binding to an address of the caller's.
func (a *application) storeAt(addr *Value) {
	if addr == nil {
		outer := a.rest[0].To
		for a.rest = a.rest[1:]; len(a.rest) > 0 && a.rest[0].To.Within(outer); {
			a.rest = a.rest[1:]
		}
		return
	}
	var old *Value
	if a.call.Mode >= Started && addr.IsSingle() {
		old = a.Load(addr, a.call.Op.Point)
	} else if object := addr.Object(); object.Kind == Choice && object.Call == a.call && slices.ContainsFunc(object.Args, (*Value).IsHeld) {
		old = a.Load(addr, a.step()) // the binding is of the new object, and the callee may have found an old one
	}
	guess := slices.ContainsFunc(a.rest[0].Shapes, formal.Shape.IsGuess)
	a.store(addr, a.bind(typeview.Pointee(addr.Type), old)).guess = guess
}

// bind returns the value of the next binding, with those inside it applied.
// The value may also be old, if that is given.
func (a *application) bind(typ types.Type, old *Value) *Value {
	b := a.rest[0]
	a.rest = a.rest[1:]
	if slices.ContainsFunc(b.Shapes, a.call.excludes) {
		if b.Shapes = slices.DeleteFunc(slices.Clone(b.Shapes), a.call.excludes); len(b.Shapes) == 0 {
			b.Shapes = []formal.Shape{{}}
		}
	}
	var options []*Value
	var temp *Value
	taken := make([]formal.Shape, 0, 6) // the shape of each option
	for _, s := range b.Shapes {
		switch {
		case s.From.Root == formal.FreshStruct:
			temp = a.made(Alloc, typeview.PointerTo(typ))
		case s.From.Root == formal.Nil && len(b.Shapes) > 1 && !typeview.IsSlice(typ):
			// Nothing is reached through nil, so the object keeps its identity.
		default:
			v := a.instance(s, typ)
			if v == nil {
				v = a.made(Opaque, typ)
			}
			options, taken = append(options, v), append(taken, s)
		}
	}
	if old != nil {
		options = append(options, old)
	}
	within := cursor{addr: temp}
	if temp == nil {
		if within.value = a.either(options, typ); within.value != options[0] {
			a.call.weigh(within.value, taken, options)
		}
	}
	for len(a.rest) > 0 && a.rest[0].To.Within(b.To) {
		a.storeAt(a.call.walk(within, a.rest[0].To.Path[len(b.To.Path):]).addr)
	}
	if temp == nil {
		return within.value
	}
	return a.either(append(options, a.derive(Snapshot, temp, typ, a.step())), typ)
}

func (a *application) either(options []*Value, typ types.Type) *Value {
	v := a.choose(options, typ, a.step())
	if v != options[0] {
		v.Call = a.via
	}
	return v
}

func (a *application) made(kind valueKind, typ types.Type) *Value {
	v := a.new(kind, typ, a.step())
	v.Call = a.via
	return v
}

// array returns an array that the callee made.
func (a *application) array(typ types.Type, size formal.Bound, room formal.Room) *Value {
	v := a.made(Make, typ)
	v.Origin, v.room = Returned, room
	if size.State == formal.Exact {
		v.Hi = a.call.Integer(size)
	}
	return v
}

// instance returns the caller's value for a shape, or nil if it has none.
func (a *application) instance(s formal.Shape, typ types.Type) *Value {
	var v *Value
	switch s.From.Root {
	case formal.Unknown:
		v = a.made(Opaque, typ)
	case formal.Nil:
		return a.made(Zero, typ)
	case formal.Numeric:
		return a.call.Integer(s.Size)
	case formal.Fresh:
		if s.Size.State == formal.Absent {
			return a.made(Alloc, typ)
		}
		v = a.array(typ, s.Size, s.Room)
	default:
		if v = a.call.Resolve(s.From); v == nil {
			return nil
		}
		if (v.Kind == Load || v.Kind == Member) && s.Note == 0 && s.Room != formal.UnknownRoom && s.From.Path+s.From.Name != "" && s.From.Root != formal.InCaptured && !a.Pkg.Declares(v.Var) && !v.told {
			v.told, v.room = true, s.Room
		}
	}
	root := v
	if typ == nil || typeview.IsInterface(typ) {
		if typ = v.Type; !typeview.IsSlice(typ) && !typeview.IsString(typ) && typeview.ElemType(typ) != nil && !s.IsPlain() {
			typ = types.NewSlice(typeview.ElemType(typ))
		}
	}
	if v.Type == nil && s.IsPlain() {
		v.Type = typ
	}
	if s.Added.State == formal.Absent {
		v = a.piece(v, s, typ)
	} else if i := slices.IndexFunc(a.appended, func(o appended) bool { return o.shape.SameBase(s) }); i >= 0 {
		v = a.appended[i].value
	} else {
		v = a.piece(v, s, typ)
		v = a.append(v, a.array(typ, s.Added, formal.NoRoom), typ)
		a.blame(v.AppendOp(), s)
		a.appended = append(a.appended, appended{s, v})
	}
	if s.Trimmed {
		v = a.cut(v, nil, a.made(Opaque, intType), nil, typ)
	}
	a.tell(root, v, s)
	if s.Clipped {
		n := a.Measure(Len, v)
		v = a.cut(v, nil, n, n, typ)
	}
	return v
}

func (a *application) piece(x *Value, s formal.Shape, typ types.Type) *Value {
	lo := a.call.Integer(s.Lo)
	if s.Empty {
		return a.cut(x, lo, lo, nil, typ)
	}
	v := a.cut(x, lo, a.call.Integer(s.Hi), nil, typ)
	a.noteEmptied(v, s.Emptied)
	return v
}

func (a *application) cut(x, lo, hi, limit *Value, typ types.Type) *Value {
	if lo == nil && hi == nil {
		return x
	}
	v := a.reslice(x, lo, hi, limit, typ, a.step())
	if v != x {
		v.Call = a.via
	}
	return v
}
