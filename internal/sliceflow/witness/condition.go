package witness

import (
	exact "go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/typeview"
)

// This file computes with values, and keeps the answers that a path has given to its conditions.

// An answer is what a path has settled of a condition that no arithmetic covers.
type answer struct {
	test *value
	is   bool
}

func (m *machine) boolean(is bool) *value {
	v := m.new(known)
	v.literal, v.steady = exact.MakeBool(is), true
	return v
}

func (m *machine) test(op token.Token, args ...*value) *value {
	v := m.new(test)
	v.op, v.args = op, args
	return v
}

// compare returns a test of integers as n ≥ 0 or n = 0.
func (m *machine) compare(op token.Token, x, y num) *value {
	v := m.test(token.GEQ)
	switch op {
	case token.LSS:
		v.n = y.minus(x).shift(-1)
	case token.LEQ:
		v.n = y.minus(x)
	case token.GTR:
		v.n = x.minus(y).shift(-1)
	case token.GEQ:
		v.n = x.minus(y)
	default:
		v.op, v.n = token.EQL, x.minus(y)
	}
	return v
}

func (m *machine) binary(op token.Token, x, y *value, operands types.Type) (v *value) {
	switch integers := typeview.IsInteger(operands); {
	case op == token.NEQ:
		v = m.test(token.NOT, m.binary(token.EQL, x, y, operands))
	case integers && op.Precedence() == token.EQL.Precedence():
		v = m.compare(op, m.numberOf(x), m.numberOf(y))
	case integers:
		v = m.arithmetic(op, m.numberOf(x), m.numberOf(y))
	case op == token.EQL:
		v = m.test(op, x, y)
	default:
		v = m.stranger()
	}
	v.steady = x.steady && y.steady
	return v
}

func (m *machine) arithmetic(op token.Token, x, y num) *value {
	const largestFactor = 1 << 16
	a, fixedX := x.fixed()
	b, fixedY := y.fixed()
	switch {
	case op == token.ADD:
		return m.number(x.plus(y))
	case op == token.SUB:
		return m.number(x.minus(y))
	case op == token.MUL && fixedY && max(b, -b) <= largestFactor:
		return m.number(num{}.add(b, x))
	case op == token.MUL && fixedX && max(a, -a) <= largestFactor:
		return m.number(num{}.add(a, y))
	case fixedX && fixedY && a >= 0 && b > 0 && op != token.SHL && op != token.SHR:
		if op == token.QUO {
			op = token.QUO_ASSIGN // of integers
		}
		if n, ok := exact.Int64Val(exact.BinaryOp(exact.MakeInt64(a), op, exact.MakeInt64(b))); ok {
			return m.number(constant(n))
		}
	}
	n := m.symbol(-huge, false)
	if x.isNatural() && y.isNatural() {
		suppose(num{}, n)
		if op == token.QUO || op == token.SHR || op == token.REM || op == token.AND {
			suppose(n, x)
		}
	}
	return m.number(n)
}

// settled returns a condition's answer, if the path shows it.
func (m *machine) settled(v *value) (is, ok bool) {
	switch {
	case v.kind == zero:
		return false, true
	case v.literal != nil && v.literal.Kind() == exact.Bool:
		return exact.BoolVal(v.literal), true
	case v.kind != test:
		return false, false
	case v.op == token.NOT:
		is, ok = m.settled(v.args[0])
		return !is, ok
	case v.op == token.GEQ:
		is = v.n.isNatural()
		return is, is || below(v.n, num{})
	case v.op == token.TYPE:
		if held := v.args[0]; held.kind == zero || held.dynamic != nil {
			return held.kind != zero && satisfies(held.dynamic, v.dynamic), true
		}
	case v.args == nil:
		if is = same(v.n, num{}); is || below(v.n, num{}) || below(num{}, v.n) {
			return is, true
		}
	default:
		if is, ok = equal(v.args[0], v.args[1]); ok {
			return is, true
		}
	}
	for _, a := range m.answers {
		if a.test.op == v.op && a.test.n.equals(v.n) && types.Identical(a.test.dynamic, v.dynamic) && slices.EqualFunc(a.test.args, v.args, identical) {
			return a.is, true
		}
	}
	return false, false
}

// settle gives a condition an answer for the rest of the path.
func (m *machine) settle(v *value, is bool) {
	switch {
	case v.kind != test:
		v.literal = exact.MakeBool(is)
		return
	case v.op == token.NOT:
		m.settle(v.args[0], !is)
		return
	case v.op == token.GEQ && is:
		suppose(num{}, v.n)
		return
	case v.op == token.GEQ:
		suppose(v.n, constant(-1))
		return
	case v.op == token.TYPE:
		if is && !types.IsInterface(v.dynamic) {
			v.args[0].dynamic = v.dynamic
		} else if held := v.args[0].view; held != nil && typeview.IsSlice(v.dynamic) {
			held.array.doubt = Possible // it is a slice, and may well be of this type
		}
	case v.args != nil:
		if is {
			equate(v.args[0], v.args[1])
			equate(v.args[1], v.args[0])
		}
	case is:
		suppose(num{}, v.n)
		suppose(v.n, num{})
	case v.n.isNatural():
		suppose(constant(1), v.n)
	case atMost(v.n, num{}):
		suppose(v.n, constant(-1))
	}
	m.answers = append(m.answers, answer{v, is})
}

// decide answers a condition that no branch is about to test.
func (m *machine) decide(v *value) bool {
	is, ok := m.settled(v)
	if !ok {
		is = m.chance(1, 2)
		m.settle(v, is)
	}
	return is
}

func satisfies(dynamic, asserted types.Type) bool {
	if iface, ok := asserted.Underlying().(*types.Interface); ok {
		return types.Implements(dynamic, iface)
	}
	return types.Identical(dynamic, asserted)
}

// equate makes an unknown value the constant that it has been found to equal.
func equate(v, to *value) {
	switch {
	case to.kind == zero && v.view != nil:
		suppose(v.view.limit, v.view.lo)
		suppose(v.view.hi, v.view.lo)
	case v.kind != unknown:
	case to.kind == zero:
		v.kind = zero
	case to.literal != nil:
		v.literal = to.literal
	}
}

func identical(x, y *value) bool {
	is, _ := equal(x, y)
	return is
}

// equal reports whether two values are equal, and whether the path shows that.
func equal(x, y *value) (is, ok bool) {
	if x.kind == zero {
		x, y = y, x
	}
	switch {
	case x == y || x.kind == zero, x.text != nil && x.text == y.text && !x.text.crossed:
		return true, true
	case y.kind == zero && x.literal != nil:
		return x.literal.ExactString() == `""` || x.literal.ExactString() == "false", true
	case y.kind == zero && x.counted:
		is = same(x.n, num{})
		return is, is
	case y.kind == zero && x.view != nil:
		return false, x.view.first == nil && !same(x.view.limit, num{}) || below(x.view.lo, x.view.hi)
	case y.kind == zero:
		return false, x.cell != nil || x.kind == boxed || x.kind == function || x.dynamic != nil
	case x.kind == boxed && y.kind == boxed:
		if !types.Identical(x.dynamic, y.dynamic) {
			return false, true
		}
		return equal(x.base, y.base)
	case x.literal != nil && y.literal != nil && x.literal.Kind() == y.literal.Kind():
		return exact.Compare(x.literal, token.EQL, y.literal), true
	case x.cell != nil && y.cell != nil:
		return x.cell == y.cell, x.cell == y.cell || x.kind == known && y.kind == known
	case x.counted && y.counted:
		is = same(x.n, y.n)
		return is, is || below(x.n, y.n) || below(y.n, x.n)
	case x.view != nil && y.view != nil:
		is = x.view.array == y.view.array && x.view.equals(y.view.span)
		return is, is
	}
	return false, false
}
