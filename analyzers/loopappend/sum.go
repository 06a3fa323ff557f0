package loopappend

import (
	"fmt"
	"slices"
	"strings"
)

// A sum is an expression of type int, as a fix will spell it.
type sum struct {
	constant int64
	terms    []term
}

// A term is a multiple of an operand, or of a product or quotient.
type term struct {
	coef int64
	text string
	// divides says that the text ends in a division, which a factor must not join.
	divides bool
	natural bool // it is never negative
}

func operand(text string) sum { return sum{terms: []term{{coef: 1, text: text}}} }

// natural returns an operand that is never negative.
func natural(text string) sum { return sum{terms: []term{{coef: 1, text: text, natural: true}}} }

// quotient returns an operand that ends in a division.
func quotient(text string) sum { return sum{terms: []term{{coef: 1, text: text, divides: true}}} }

func (s sum) isNatural() bool {
	return s.constant >= 0 && !slices.ContainsFunc(s.terms, func(t term) bool { return t.coef < 0 || !t.natural })
}

func number(n int64) sum { return sum{constant: n} }

// add returns s + k × o.
func (s sum) add(o sum, k int64) sum {
	s.constant += k * o.constant
	s.terms = slices.Clone(s.terms)
	for _, t := range o.terms {
		t.coef *= k
		if i := slices.IndexFunc(s.terms, func(u term) bool { return u.text == t.text }); i >= 0 {
			s.terms[i].coef += t.coef
		} else {
			s.terms = append(s.terms, t)
		}
	}
	s.terms = slices.DeleteFunc(s.terms, func(t term) bool { return t.coef == 0 })
	return s
}

func (s sum) times(o sum) sum {
	switch {
	case len(o.terms) == 0:
		return sum{}.add(s, o.constant)
	case len(s.terms) == 0:
		return sum{}.add(o, s.constant)
	}
	return operand(s.factor() + "*" + o.factor())
}

// over returns s divided by a divisor, rounded down.
func (s sum) over(divisor sum) sum {
	text := divisor.String()
	if strings.ContainsAny(text, "+-*/") {
		text = "(" + text + ")"
	}
	return quotient(s.factor() + "/" + text)
}

// factor returns s as an operand of a product.
func (s sum) factor() string {
	if len(s.terms) > 1 || len(s.terms) == 1 && (s.constant != 0 || s.terms[0].divides || s.terms[0].coef < 0) {
		return "(" + s.String() + ")"
	}
	return s.String()
}

func (s sum) subtracts() bool {
	return slices.ContainsFunc(s.terms, func(t term) bool { return t.coef < 0 })
}

// isPositive returns the condition that s is above zero, with no subtraction that could overflow.
func (s sum) isPositive() string {
	var low, high sum
	for _, t := range s.terms {
		if t.coef > 0 {
			high.terms = append(high.terms, t)
		} else {
			t.coef = -t.coef
			low.terms = append(low.terms, t)
		}
	}
	op := " > "
	if s.constant > 0 {
		op, high.constant = " >= ", s.constant-1
	} else {
		low.constant = -s.constant
	}
	return high.String() + op + low.String()
}

func (s sum) String() string {
	var text strings.Builder
	write := func(coef int64, operand string) {
		if coef < 0 {
			text.WriteString("-")
		} else if text.Len() > 0 {
			text.WriteString("+")
		}
		text.WriteString(operand)
	}
	first := s.constant > 0 && !slices.ContainsFunc(s.terms, func(t term) bool { return t.coef > 0 })
	if first {
		write(1, fmt.Sprint(s.constant))
	}
	for _, negative := range []bool{false, true} {
		for _, t := range s.terms {
			switch k := max(t.coef, -t.coef); {
			case t.coef < 0 != negative:
			case k == 1:
				write(t.coef, t.text)
			default:
				write(t.coef, fmt.Sprint(k, "*", sum{terms: []term{{coef: 1, text: t.text, divides: t.divides}}}.factor()))
			}
		}
	}
	if !first && (s.constant != 0 || len(s.terms) == 0) {
		write(s.constant, fmt.Sprint(max(s.constant, -s.constant)))
	}
	return text.String()
}
