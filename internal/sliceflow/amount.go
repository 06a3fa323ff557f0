package sliceflow

import (
	"go/token"
	"slices"

	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/typeview"
)

// An Amount is an integer as a sum: a constant, and multiples of values that
// cannot be taken apart further.
type Amount struct {
	Const int64
	Terms []Term // in a fixed order
}

// A Term is a multiple of a value.
type Term struct {
	Coef int64
	Atom *Value
}

// The limits keep sums cheap, and far from overflow.
const (
	mostTerms = 6
	largest   = 1 << 40
)

// Number returns the amount n.
func Number(n int64) Amount { return Amount{Const: n} }

// Atom returns the amount that is v alone.
func Atom(v *Value) Amount { return Amount{Terms: []Term{{1, v}}} }

// Plus returns a + b.
func (a Amount) Plus(b Amount) Amount { return a.add(b, 1) }

// Minus returns a - b.
func (a Amount) Minus(b Amount) Amount { return a.add(b, -1) }

// Times returns a × k.
func (a Amount) Times(k int64) Amount { return Amount{}.add(a, k) }

func (a Amount) add(b Amount, k int64) Amount {
	a.Const += k * b.Const
	if len(b.Terms) == 0 || k == 0 {
		return a
	}
	if len(a.Terms) == 0 && k == 1 {
		return Amount{a.Const, b.Terms}
	}
	a.Terms = append(make([]Term, 0, len(a.Terms)+len(b.Terms)), a.Terms...)
	for _, t := range b.Terms {
		i, found := slices.BinarySearchFunc(a.Terms, t.Atom.id, func(t Term, id int32) int { return int(t.Atom.id - id) })
		if !found {
			a.Terms = slices.Insert(a.Terms, i, Term{k * t.Coef, t.Atom})
		} else if a.Terms[i].Coef += k * t.Coef; a.Terms[i].Coef == 0 {
			a.Terms = slices.Delete(a.Terms, i, i+1)
		}
	}
	return a
}

// Constant returns a's value if the code fixes it.
func (a Amount) Constant() (int64, bool) { return a.Const, len(a.Terms) == 0 }

// IsFixed reports whether the code fixes a's value.
func (a Amount) IsFixed() bool { return len(a.Terms) == 0 }

// Is reports whether a is the constant n.
func (a Amount) Is(n int64) bool { return len(a.Terms) == 0 && a.Const == n }

// Equals reports whether a and b are the same sum.
func (a Amount) Equals(b Amount) bool { return a.Const == b.Const && slices.Equal(a.Terms, b.Terms) }

// AtLeast reports whether a ≥ n. It takes every atom to be no less than zero,
// as the lengths, counts and indices that slices are cut by are.
func (a Amount) AtLeast(n int64) bool {
	return a.Const >= n && !slices.ContainsFunc(a.Terms, func(t Term) bool { return t.Coef < 0 })
}

// AtMost reports whether a ≤ n, on the same terms.
func (a Amount) AtMost(n int64) bool {
	return a.Const <= n && !slices.ContainsFunc(a.Terms, func(t Term) bool { return t.Coef > 0 })
}

// Coef returns how many times a holds an atom.
func (a Amount) Coef(atom *Value) int64 {
	for _, t := range a.Terms {
		if t.Atom == atom {
			return t.Coef
		}
	}
	return 0
}

// Amount returns the integer v as a sum.
func (v *Value) Amount() Amount {
	switch v.Kind {
	case Const:
		return Number(v.Int)
	case Zero:
		return Amount{}
	case Len:
		return v.X.Length()
	case Cap:
		return v.X.Capacity()
	}
	if v.sum == nil {
		sum, ok := Amount{}, false
		if v.Kind == Arith {
			sum, ok = v.expandArith()
		}
		v.sum = orAtom(sum, ok, func() *Value { return v })
	}
	return *v.sum
}

// Length returns len(v).
func (v *Value) Length() Amount {
	if n, ok := v.fixedSize(); ok {
		return Number(n)
	}
	if v.Kind == Make && v.Hi != nil {
		return v.Hi.Amount()
	}
	if v.length == nil {
		sum, ok := v.expandLen()
		v.length = orAtom(sum, ok, func() *Value { return v.Func.Measure(Len, v) })
	}
	return *v.length
}

// Capacity returns cap(v).
func (v *Value) Capacity() Amount {
	if n, ok := v.fixedSize(); ok {
		return Number(n)
	}
	if v.Kind == Make && v.Origin == Returned && v.room == formal.NoRoom {
		return v.Length()
	}
	if v.capacity == nil {
		sum, ok := v.expandCap()
		v.capacity = orAtom(sum, ok, func() *Value { return v.Func.Measure(Cap, v) })
	}
	return *v.capacity
}

// orAtom returns a sum if there is one and it is within the limits, or else the value itself.
func orAtom(a Amount, ok bool, self func() *Value) *Amount {
	tooLarge := func(n int64) bool { return n > largest || n < -largest }
	if !ok || len(a.Terms) > mostTerms || tooLarge(a.Const) || slices.ContainsFunc(a.Terms, func(t Term) bool { return tooLarge(t.Coef) }) {
		a = Atom(self())
	}
	return &a
}

// fixedSize returns the length and capacity of nil, a string constant or an array.
func (v *Value) fixedSize() (int64, bool) {
	switch v.Kind {
	case Make, Slice, Append, Convert:
		return 0, false
	case Const:
		return v.Int, true
	}
	n, array := typeview.ArrayLen(v.Type)
	return n, array || v.Kind == Zero
}

// Offset returns where a Slice starts in its operand.
func (v *Value) Offset() Amount {
	if v.Lo == nil {
		return Amount{}
	}
	return v.Lo.Amount()
}

func (v *Value) expandCap() (Amount, bool) {
	switch {
	case v.Kind == Make && v.Max != nil:
		return v.Max.Amount(), true
	case v.Kind == Slice && v.Max != nil:
		return v.Max.Amount().Minus(v.Offset()), true
	case v.Kind == Slice:
		return v.X.Capacity().Minus(v.Offset()), true
	case v.Kind == Convert && v.X.Kind == Const:
		return v.Length(), true
	case v.Kind == Append:
		return v.grownCapacity()
	}
	return Amount{}, false
}

func (v *Value) expandLen() (Amount, bool) {
	switch v.Kind {
	case Slice:
		if v.Hi != nil {
			return v.Hi.Amount().Minus(v.Offset()), true
		}
		return v.X.Length().Minus(v.Offset()), true
	case Append:
		return v.X.Length().Plus(v.Y.Length()), true
	case Choice:
		length := v.Args[0].Length()
		return length, !slices.ContainsFunc(v.Args[1:], func(arg *Value) bool { return !arg.Length().Equals(length) })
	case Convert:
		if from, to := typeview.ElemType(v.X.Type), typeview.ElemType(v.Type); from != nil && to != nil && typeview.Core(from) == typeview.Core(to) || v.X.Kind == Const {
			return v.X.Length(), true
		}
	}
	return Amount{}, false
}

func (v *Value) expandArith() (Amount, bool) {
	if v.Y == nil {
		if v.Token == token.SUB {
			return v.X.Amount().Times(-1), true
		}
		return Amount{}, false
	}
	const largestFactor = 1 << 20
	x, y := v.X.Amount(), v.Y.Amount()
	switch v.Token {
	case token.ADD:
		return x.Plus(y), true
	case token.SUB:
		return x.Minus(y), true
	case token.MUL:
		if len(y.Terms) > 0 {
			x, y = y, x
		}
		if k, ok := y.Constant(); ok && -largestFactor <= k && k <= largestFactor {
			return x.Times(k), true
		}
	case token.SHL:
		if k, ok := y.Constant(); ok && 0 <= k && k <= 20 {
			return x.Times(1 << k), true
		}
	}
	return Amount{}, false
}
