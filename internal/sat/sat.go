// Package sat does arithmetic on counts that stops at the largest int64
// instead of overflowing. Operands are never negative.
package sat

import (
	"math"
	"math/bits"
)

// Max stands for every count too large to hold.
const Max = math.MaxInt64

// Add returns a + b.
func Add(a, b int64) int64 {
	if a > Max-b {
		return Max
	}
	return a + b
}

// Mul returns a × b.
func Mul(a, b int64) int64 {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	if hi != 0 || lo > Max {
		return Max
	}
	return int64(lo)
}

// CeilDiv returns a / b, rounded up.
func CeilDiv(a, b int64) int64 {
	if a%b != 0 {
		return a/b + 1
	}
	return a / b
}

// A Series is the N numbers First, First + Step, First + 2×Step, …
type Series struct{ First, Step, N int64 }

// Last returns the greatest number of a series that is not empty.
func (s Series) Last() int64 { return Add(s.First, Mul(s.Step, s.N-1)) }

// Plus adds k to each number.
func (s Series) Plus(k int64) Series { return Series{Add(s.First, k), s.Step, s.N} }

// Times multiplies each number by k.
func (s Series) Times(k int64) Series { return Series{Mul(s.First, k), Mul(s.Step, k), s.N} }

// Cut returns how many of the numbers are at most limit, and the others.
func (s Series) Cut(limit int64) (n int64, rest Series) {
	if s.First > limit {
		return 0, s
	}
	n = s.N
	if s.Step > 0 {
		n = min(n, Add((limit-s.First)/s.Step, 1))
	}
	return n, Series{Add(s.First, Mul(n, s.Step)), s.Step, s.N - n}
}

// Sum returns the sum of the numbers.
func (s Series) Sum() int64 {
	if s.N == 0 {
		return 0
	}
	pairs := Mul(s.N/2, s.N-1)
	if s.N%2 == 1 {
		pairs = Mul(s.N, s.N/2)
	}
	return Add(Mul(s.First, s.N), Mul(s.Step, pairs))
}

// SumDiv returns the sum of the numbers, each divided by d and rounded down,
// in as many steps as Euclid's algorithm takes: it counts the lattice points
// under a line by rows and by columns in turn.
func (s Series) SumDiv(d int64) int64 {
	var sum int64
	for s.N > 0 {
		sum = Add(sum, Series{s.First / d, s.Step / d, s.N}.Sum())
		step := s.Step % d
		top := Add(Mul(step, s.N), s.First%d)
		if top == Max {
			return Max
		}
		s, d = Series{top % d, d, top / d}, step
	}
	return sum
}
