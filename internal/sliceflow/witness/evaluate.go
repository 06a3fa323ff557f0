package witness

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/typeview"
)

// This file runs the instructions that have a value.

func (m *machine) evaluate(fr *frame, instr ssa.Value) *value {
	arg := func(x ssa.Value) *value { return m.operand(fr, x) }
	switch x := instr.(type) {
	case *ssa.Call:
		return m.pack(m.call(m.prepare(fr, x)))
	case *ssa.Extract:
		if of := arg(x.Tuple); of.kind == tuple && x.Index < len(of.args) {
			return of.args[x.Index]
		}
	case *ssa.BinOp:
		return m.binary(x.Op, arg(x.X), arg(x.Y), x.X.Type())
	case *ssa.UnOp:
		return m.unary(x, arg(x.X))

	case *ssa.ChangeType:
		return arg(x.X)
	case *ssa.ChangeInterface:
		return arg(x.X)
	case *ssa.MakeInterface:
		return m.boxed(m.typed(fr, x.X), x.X.Type())
	case *ssa.TypeAssert:
		return m.assert(arg(x.X), x)
	case *ssa.Convert:
		return m.convert(arg(x.X), x.X.Type(), x.Type())
	case *ssa.MultiConvert:
		return m.convert(arg(x.X), x.X.Type(), x.Type())

	case *ssa.Alloc:
		return m.pointer(m.newCell(m.zero))
	case *ssa.MakeSlice:
		return m.make(m.numberOf(arg(x.Len)), m.numberOf(arg(x.Cap)))
	case *ssa.MakeMap:
		v := m.make(num{}, constant(1))
		m.mapOf(v)
		return v
	case *ssa.MakeClosure:
		v := m.new(function)
		v.fn, v.args = x.Fn.(*ssa.Function), m.operands(fr, x.Bindings)
		return v

	case *ssa.FieldAddr:
		of, field := arg(x.X), fieldOf(typeview.Pointee(x.X.Type()), x.Field)
		v := m.pointer(m.field(m.target(of), field.Name(), field))
		v.via, v.n = of.via, of.n
		return v
	case *ssa.Field:
		field := fieldOf(x.X.Type(), x.Field)
		return m.member(arg(x.X), field.Name(), field)
	case *ssa.IndexAddr:
		return m.index(m.cellsOf(arg(x.X), x.X.Type()), m.numberOf(arg(x.Index)))
	case *ssa.Slice:
		return m.sliceExpr(fr, x)
	case *ssa.Lookup:
		if typeview.IsMap(x.X.Type()) {
			return m.lookup(m.mapOf(arg(x.X)), arg(x.Index), x.CommaOk)
		}
	case *ssa.Range:
		turns := m.number(num{})
		turns.base = arg(x.X)
		return turns
	case *ssa.Next:
		return m.next(arg(x.Iter), x.IsString)
	case *ssa.Select:
		return m.choose(fr, x)
	}
	return m.stranger()
}

func fieldOf(t types.Type, i int) *types.Var { return typeview.Core(t).(*types.Struct).Field(i) }

func (m *machine) pack(values []*value) *value {
	if len(values) == 1 {
		return values[0]
	}
	v := m.new(tuple)
	v.args = values
	return v
}

func (m *machine) unary(x *ssa.UnOp, v *value) *value {
	switch {
	case x.Op == token.NOT:
		return m.test(token.NOT, v)
	case x.Op == token.SUB && typeview.IsInteger(x.Type()):
		return m.number(num{}.minus(m.numberOf(v)))
	case x.Op == token.ARROW:
		m.receive(len(*x.Referrers()) == 0 || isSignal(x.X))
	case x.Op == token.MUL:
		if v.via != nil {
			m.glance(x, v)
		}
		c := m.target(v)
		if c.array != nil {
			return m.stranger()
		}
		loaded := m.load(c)
		if _, variable := x.X.(*ssa.Alloc); !variable && typeview.IsSlice(x.Type()) {
			m.take(loaded)
		}
		return loaded
	}
	return m.stranger()
}

func isIndexed(addr ssa.Value) bool {
	if field, ok := addr.(*ssa.FieldAddr); ok {
		return isIndexed(field.X)
	}
	_, ok := addr.(*ssa.IndexAddr)
	return ok
}

// isSignal reports whether a channel carries no data.
func isSignal(channel ssa.Value) bool {
	token, ok := typeview.Core(typeview.ElemType(channel.Type())).(*types.Struct)
	return ok && token.NumFields() == 0
}

func (m *machine) assert(v *value, x *ssa.TypeAssert) *value {
	holds := m.test(token.TYPE, v)
	holds.dynamic = x.AssertedType
	is, settled := m.settled(holds)
	if typeview.IsGeneric(x.AssertedType) {
		is, settled, holds = false, false, m.stranger()
	}
	held := v
	if settled && !is {
		held = m.zero
	} else if !types.IsInterface(x.AssertedType) {
		held = v.unboxed()
	}
	if x.CommaOk {
		return m.pack([]*value{held, holds})
	}
	if m.over = m.over || settled && !is; !settled {
		m.settle(holds, true)
	}
	return held
}

func (m *machine) convert(v *value, from, to types.Type) *value {
	var copied *value
	switch {
	case typeview.IsInteger(from) && typeview.IsInteger(to), typeview.IsString(from) && !typeview.IsSlice(to):
		return v
	case typeview.IsSlice(from):
		m.readAll(v, use{how: Read})
		copied = m.stranger()
		copied.text = m.viewOf(v)
	case !typeview.IsSlice(to):
		copied = m.stranger()
	case v.literal != nil:
		n := m.viewOf(v).size()
		copied = m.slice(m.newView(n, n, formal.NoRoom))
	default:
		copied = m.slice(m.roomy(m.viewOf(v).size(), formal.MaybeRoom))
	}
	copied.steady = v.steady
	return copied
}

// choose runs a select. Its sends wait for the branch that tells which case ran.
func (m *machine) choose(fr *frame, x *ssa.Select) *value {
	cases := len(x.States)
	if !x.Blocking {
		cases++
	}
	if cases == 0 {
		m.over = true
		return m.zero
	}
	i := m.pick(cases)
	if i < len(x.States) {
		if sent := x.States[i].Send; sent != nil {
			m.lend(m.typed(fr, sent), Sent, Sure)
		} else {
			m.receive(isSignal(x.States[i].Chan))
		}
	}
	return m.pack([]*value{m.number(constant(int64(i))), m.stranger()})
}
