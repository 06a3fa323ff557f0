package witness

import (
	"math"
	"slices"
)

// This file keeps what a path shows of its integers.

// A num is a constant plus multiples of unknown integers.
type num struct {
	c     int64
	terms []term // by the symbols' ids
}

type term struct {
	k int64
	s *symbol
}

// A symbol is an unknown integer, with what the path has shown of it.
type symbol struct {
	id     int
	lo, hi int64
	// length says that it is the length of some data, which can be as long as a witness needs.
	length bool
	// guessed says that code which the run has not entered may well fix it.
	guessed bool
	facts   []fact
	// buffers are for proofs, and are shared by all symbols of a workspace.
	buffers *[1 + deepestProof]scratch
}

// A fact is a sum that is at least zero, and has a symbol k times.
type fact struct {
	num
	k int64
}

// The bounds keep sums far from overflow, and proofs short.
const (
	huge         = 1 << 40
	mostTerms    = 6
	deepestProof = 3
)

func constant(c int64) num { return num{c: c} }

func (m *machine) symbol(lo int64, length bool) num {
	m.symbols++
	return num{terms: []term{{1, &symbol{id: m.symbols, lo: lo, hi: huge, length: length, buffers: &m.buffers}}}}
}

func (m *machine) anyLength() num { return m.symbol(0, true) }

func (a num) plus(b num) num  { return a.add(1, b) }
func (a num) minus(b num) num { return a.add(-1, b) }

func (a num) shift(c int64) num { return num{a.c + c, a.terms} }

// add returns a + k × b.
func (a num) add(k int64, b num) num {
	switch {
	case len(b.terms) == 0 || k == 0:
		return num{a.c + k*b.c, a.terms}
	case len(a.terms) == 0 && k == 1:
		return num{a.c + b.c, b.terms}
	}
	var buffer scratch
	sum := a.addIn(&buffer, k, b)
	return num{sum.c, append([]term(nil), sum.terms...)}
}

// A scratch holds the terms of a sum that is only looked at.
type scratch [2 * mostTerms]term

func (a num) addIn(buffer *scratch, k int64, b num) num {
	sum := buffer[:0]
	for x, y := a.terms, b.terms; len(x)+len(y) > 0; {
		var t term
		switch {
		case len(y) == 0 || len(x) > 0 && x[0].s.id < y[0].s.id:
			t, x = x[0], x[1:]
		case len(x) == 0 || y[0].s.id < x[0].s.id:
			t, y = term{k * y[0].k, y[0].s}, y[1:]
		default:
			t, x, y = term{x[0].k + k*y[0].k, x[0].s}, x[1:], y[1:]
		}
		if t.k != 0 {
			sum = append(sum, t)
		}
	}
	return num{a.c + k*b.c, sum}
}

func (a num) equals(b num) bool { return a.c == b.c && slices.Equal(a.terms, b.terms) }

// fixed returns a's value, if the path has settled it.
func (a num) fixed() (int64, bool) {
	for _, t := range a.terms {
		if t.s.lo != t.s.hi {
			return 0, false
		}
		a.c += t.k * t.s.lo
	}
	return a.c, true
}

func (a num) isGuessed() bool {
	return slices.ContainsFunc(a.terms, func(t term) bool { return t.s.guessed })
}

func (a num) isUnwieldy() bool {
	const largestFactor = 1 << 16
	return len(a.terms) > mostTerms || max(a.c, -a.c) >= huge || slices.ContainsFunc(a.terms, func(t term) bool { return max(t.k, -t.k) > largestFactor })
}

// least returns the bound of a term's symbol that makes the term smallest.
func (t term) least() int64 {
	if t.k > 0 {
		return t.s.lo
	}
	return t.s.hi
}

func (t term) isUnbounded() bool { return t.least() == huge || t.least() == -huge }

// isNatural reports whether the path shows that a ≥ 0.
func (a num) isNatural() bool { return atMost(num{}, a) }

// pivots returns the terms of which a fact must cancel one for a ≥ 0 to follow,
// or reports that it follows from the symbols' bounds alone.
func (a num) pivots() (from, to int, follows bool) {
	least := a.c
	for i, t := range a.terms {
		if t.isUnbounded() {
			return i, i + 1, false
		}
		least += t.k * t.least()
	}
	return 0, len(a.terms), least >= 0
}

// follows reports whether a ≥ 0 is the sum of some facts and bounds, taking at
// most one fact for each of the buffers.
func (a num) follows(buffers []scratch) bool {
	from, to, follows := a.pivots()
	recent := 1 << len(buffers) // how many of a symbol's facts are tried
	for i := from; i < to && !follows && len(buffers) > 0; i++ {
		t := a.terms[i]
		for j := len(t.s.facts) - 1; j >= max(0, len(t.s.facts)-recent) && !follows; j-- {
			if f := t.s.facts[j]; f.k > 0 == (t.k > 0) && t.k%f.k == 0 {
				follows = a.addIn(&buffers[0], -t.k/f.k, f.num).follows(buffers[1:])
			}
		}
	}
	return follows
}

// atMost, below and same report whether the path shows that a ≤ b, a < b and a = b.
func atMost(a, b num) bool {
	if slices.Equal(a.terms, b.terms) {
		return a.c <= b.c
	}
	some := a.terms
	if len(some) == 0 {
		some = b.terms
	}
	buffers := some[0].s.buffers
	return b.addIn(&buffers[0], -1, a).follows(buffers[1:])
}

func below(a, b num) bool { return atMost(a.shift(1), b) }
func same(a, b num) bool  { return atMost(a, b) && atMost(b, a) }

// suppose adds a ≤ b to what the path shows, and reports whether that is possible.
func suppose(a, b num) bool {
	if below(b, a) {
		return false
	}
	switch gap := b.minus(a); {
	case len(gap.terms) == 1:
		t := gap.terms[0]
		if bound := -float64(gap.c) / float64(t.k); t.k > 0 {
			t.s.lo = max(t.s.lo, int64(math.Ceil(bound)))
		} else {
			t.s.hi = min(t.s.hi, int64(math.Floor(bound)))
		}
	case !gap.follows(nil):
		for _, t := range gap.terms {
			t.s.facts = append(t.s.facts, fact{gap, t.k})
		}
	}
	return true
}

// canBeBelow reports whether a < b on the path, or would be if its data were longer.
func canBeBelow(a, b num) bool {
	if below(a, b) {
		return true
	}
	gap := b.minus(a)
	shrinks := func(t term) bool { return t.isUnbounded() && (t.k < 0 || !t.s.length) }
	stretches := func(t term) bool { return t.k > 0 && t.s.length }
	return !slices.ContainsFunc(gap.terms, shrinks) && slices.ContainsFunc(gap.terms, stretches) && !atMost(b, a)
}

// A span is the cells of an array from lo up to hi.
type span struct{ lo, hi num }

func (s span) size() num { return s.hi.minus(s.lo) }

func (s span) isEmpty() bool { return atMost(s.hi, s.lo) }

func (s span) equals(o span) bool { return same(s.lo, o.lo) && same(s.hi, o.hi) }

// meets reports whether the path shows two spans to share a cell, provided that neither has to be empty.
func (s span) meets(o span) bool {
	starts := func(a, b span) bool { return atMost(a.lo, b.lo) || atMost(a.hi, b.hi) || canBeBelow(a.lo, b.hi) }
	return starts(s, o) && starts(o, s) && !s.isEmpty() && !o.isEmpty()
}
