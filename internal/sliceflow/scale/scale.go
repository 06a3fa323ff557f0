// Package scale is the answer to "how long can this be?", as plain data that a
// summary can carry. Package size works the answers out.
package scale

import "github.com/listlint/listlint/internal/sat"

// A Kind is what the code shows of a length.
type Kind int

// The kinds, the shortest first.
const (
	Exactly    Kind = iota - 4 // N
	AtMost                     // N
	Few                        // by construction: flags, spelled arguments, the parts of a name
	Limited                    // by a setting, whose value the code does not fix
	Unknown                    // neither long nor short
	Record                     // one line or record of an input
	AtLeast                    // N
	Population                 // all of an input, or an entry for each of its parts, and no less than N
)

// few is the length that stands for Few beside a constant.
const few = 16

// A Scale is a length, or a number of turns. The zero Scale is Unknown.
type Scale struct {
	Kind Kind
	N    int64
}

// Most returns the length that s does not exceed, if the code shows one.
func (s Scale) Most() (int64, bool) {
	if s.Kind == Few {
		return few, true
	}
	return s.N, s.Kind < Few
}

// Within reports whether s is shown to be no more than n.
func (s Scale) Within(n int64) bool {
	most, ok := s.Most()
	return ok && most <= n
}

// Reaches reports whether s is shown to come to n: by a constant, or as a population.
func (s Scale) Reaches(n int64) bool { return s.Kind == Population || s.N >= n }

// Or returns the length of what is s or t.
func (s Scale) Or(t Scale) Scale {
	if s == t {
		return s
	}
	if s.Kind == Exactly && t.Kind == Exactly {
		s.Kind = AtMost
	}
	return s.with(t, func(a, b int64) int64 { return max(a, b) })
}

// Plus returns the length of s and t together.
func (s Scale) Plus(t Scale) Scale { return s.with(t, sat.Add) }

// Times returns the length of s, t times over.
func (s Scale) Times(t Scale) Scale {
	if s.Within(0) || t.Within(0) {
		return Scale{Kind: Exactly}
	}
	return s.with(t, sat.Mul)
}

func (s Scale) with(t Scale, combine func(a, b int64) int64) Scale {
	a, _ := s.Most()
	b, _ := t.Most()
	const notable = 1 << 10 // a lesser floor says nothing of what lies above it
	switch kind := max(s.Kind, t.Kind); {
	case kind < Few:
		return Scale{kind, combine(a, b)}
	case kind == Few && max(s.N, t.N) > few:
		return Scale{AtMost, combine(a, b)}
	case kind > Limited && max(s.floor(), t.floor()) >= notable:
		return Scale{max(kind, AtLeast), max(s.floor(), t.floor())}
	default:
		return Scale{Kind: kind}
	}
}

// floor returns the constant that s is shown to reach.
func (s Scale) floor() int64 {
	if s.Kind == AtMost {
		return 0
	}
	return s.N
}

// Part returns the length of some of s.
func (s Scale) Part() Scale {
	switch {
	case s.Kind == Exactly:
		s.Kind = AtMost
	case s.Kind > Unknown:
		return Scale{}
	}
	return s
}
