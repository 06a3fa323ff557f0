package sliceflow

import (
	"go/token"
	"slices"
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

func atom(v *Value) Amount { return Amount{Terms: []Term{{1, v}}} }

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
	case Len, Cap, Arith:
	default:
		return atom(v)
	}
	f := v.Func
	a, ok := f.amounts[v]
	if !ok {
		a = v.expand()
		tooLarge := func(n int64) bool { return n > largest || n < -largest }
		if len(a.Terms) > mostTerms || tooLarge(a.Const) || slices.ContainsFunc(a.Terms, func(t Term) bool { return tooLarge(t.Coef) }) {
			a = atom(v)
		}
		if f.amounts == nil {
			f.amounts = map[*Value]Amount{}
		}
		f.amounts[v] = a
	}
	return a
}

// Length returns len(v).
func (v *Value) Length() Amount { return v.Func.measure(Len, v).Amount() }

// Capacity returns cap(v).
func (v *Value) Capacity() Amount { return v.Func.measure(Cap, v).Amount() }

// Offset returns where a Slice starts in its operand.
func (v *Value) Offset() Amount {
	if v.Lo == nil {
		return Amount{}
	}
	return v.Lo.Amount()
}

func (v *Value) expand() Amount {
	x := v.X
	if v.Kind == Arith {
		return v.expandArith()
	}
	if n, ok := arrayLen(x.Type); ok && x.Kind != Make {
		return Number(n)
	}
	switch {
	case x.Kind == Zero:
		return Amount{}
	case x.Kind == Const:
		return Number(x.Int)
	case v.Kind == Len:
		return v.expandLen()
	case x.Kind == Make && x.Max != nil:
		return x.Max.Amount()
	case x.Kind == Slice && x.Max != nil:
		return x.Max.Amount().Minus(x.Offset())
	case x.Kind == Slice:
		return x.X.Capacity().Minus(x.Offset())
	case x.Kind == Convert && x.X.Kind == Const:
		return x.Length()
	case x.Kind == Append:
		if c, ok := x.grownCapacity(); ok {
			return c
		}
	}
	return atom(v)
}

func (v *Value) expandLen() Amount {
	switch x := v.X; x.Kind {
	case Make:
		if x.Hi != nil {
			return x.Hi.Amount()
		}
	case Slice:
		if x.Hi != nil {
			return x.Hi.Amount().Minus(x.Offset())
		}
		return x.X.Length().Minus(x.Offset())
	case Append:
		return x.X.Length().Plus(x.Y.Length())
	case Convert:
		if from, to := ElemType(x.X.Type), ElemType(x.Type); from != nil && to != nil && Core(from) == Core(to) || x.X.Kind == Const {
			return x.X.Length()
		}
	}
	return atom(v)
}

func (v *Value) expandArith() Amount {
	if v.Y == nil {
		if v.Token == token.SUB {
			return v.X.Amount().Times(-1)
		}
		return atom(v)
	}
	const largestFactor = 1 << 20
	x, y := v.X.Amount(), v.Y.Amount()
	switch v.Token {
	case token.ADD:
		return x.Plus(y)
	case token.SUB:
		return x.Minus(y)
	case token.MUL:
		if len(y.Terms) > 0 {
			x, y = y, x
		}
		if k, ok := y.Constant(); ok && -largestFactor <= k && k <= largestFactor {
			return x.Times(k)
		}
	case token.SHL:
		if k, ok := y.Constant(); ok && 0 <= k && k <= 20 {
			return x.Times(1 << k)
		}
	}
	return atom(v)
}
