package finding

import (
	"slices"

	"github.com/listlint/listlint/internal/sat"
)

// unboundedBytes is the size assumed of a source with no bound.
const unboundedBytes = 1 << 20

// A Size is a number of elements: a polynomial in the assumed length n,
// divided by Div and rounded up. A product of unknowns counts as one, n itself.
type Size struct {
	Text string  // in the user's terms, such as "len(users)" or "rows × cols"
	Poly []int64 // coefficients of 1, n, n², …
	Div  int64   // 0 means 1
	// Unbounded marks a source with no bound, such as a file; it is assumed
	// to be 1 MiB, and Poly is unused.
	Unbounded bool
	// Guessed marks a constant that the code does not fix.
	Guessed bool
	// Bounded marks a constant that is the most that the code allows, and
	// Measured one that a profile shows.
	Bounded, Measured bool
}

// Exactly returns the size that the code fixes at n.
func Exactly(n int64) Size { return Size{Poly: []int64{n}} }

// AtMost returns the size that the code limits to n.
func AtMost(n int64) Size { return Size{Poly: []int64{n}, Bounded: true} }

// Measured returns the size that a profile shows to be n.
func Measured(n int64) Size { return Size{Poly: []int64{n}, Measured: true} }

// Assumed returns the size that the user calls text, and the code does not fix.
func Assumed(text string) Size { return Size{Text: text, Poly: []int64{0, 1}} }

// A Basis says where a length came from.
type Basis string

// The bases.
const (
	BasisAssumed  Basis = "assumed"
	BasisBounded  Basis = "bounded"
	BasisMeasured Basis = "measured"
	BasisConstant Basis = "constant"
)

// Basis says where the size comes from.
func (s Size) Basis() Basis { return basisOf(s) }

// basisOf returns the basis of a figure that follows from some sizes: that of the least certain.
func basisOf(sizes ...Size) Basis {
	switch {
	case slices.ContainsFunc(sizes, Size.assumed):
		return BasisAssumed
	case slices.ContainsFunc(sizes, func(s Size) bool { return s.Bounded }):
		return BasisBounded
	case slices.ContainsFunc(sizes, func(s Size) bool { return s.Measured }):
		return BasisMeasured
	}
	return BasisConstant
}

// IsZero reports whether the size is known to be none.
func (s Size) IsZero() bool { return !s.assumed() && s.at(1, 1) == 0 }

// degree is the power of n with which the size grows.
func (s Size) degree() int {
	if s.Unbounded {
		return 1
	}
	for i, k := range slices.Backward(s.Poly) {
		if k != 0 {
			return i
		}
	}
	return 0
}

// assumed reports whether the code leaves the size open.
func (s Size) assumed() bool { return s.Guessed || s.degree() > 0 }

// at evaluates the size, for elements of the given bytes. It is never negative.
func (s Size) at(n, elemBytes int64) int64 {
	switch degree := s.degree(); {
	case s.Unbounded:
		return sat.CeilDiv(unboundedBytes, max(elemBytes, 1))
	case degree > 1 || degree == 1 && s.Guessed:
		return n
	}
	var plus, minus int64
	for _, k := range slices.Backward(s.Poly) {
		plus = sat.Add(sat.Mul(plus, n), max(k, 0))
		minus = sat.Add(sat.Mul(minus, n), max(-k, 0))
	}
	if plus == sat.Max {
		return sat.Max
	}
	return sat.CeilDiv(max(plus-minus, 0), max(s.Div, 1))
}
