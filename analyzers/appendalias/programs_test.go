package appendalias_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A program is a list of steps. Step i makes the slice vi, or looks at one.
type program []step

type step struct {
	kind     stepKind
	from     int   // the slice that it starts from
	lo, hi   int   // the bounds of a reslice; the length and capacity of a make
	values   []int // what a literal or an append has
	spelling int
}

type stepKind int

const (
	makes stepKind = iota
	literal
	appends
	reslices
	clips
	clones
	looks
)

// spellings has each way to write a step: $v is the new slice, $s the old one, $x the values.
var spellings = [...][]string{
	makes:   {"$v := make([]int, $lo, $hi)"},
	literal: {"$v := []int{$x}"},
	appends: {
		"$v := APPEND($s, $x)",
		"$v := $s; $v = APPEND($v, $x)",
		"$v := Add($s, $x)",
		"$v := lib.Add($s, $x)",
		"$v := func() []int { return APPEND($s, $x) }()",
		"var $v []int; set$v := func(s []int) { $v = APPEND(s, $x) }; set$v($s)",
		"box$v := Box{$s}; box$v.S = APPEND(box$v.S, $x); $v := box$v.S",
		"box$v := &Box{$s}; box$v.Push($x); $v := box$v.Get()",
		"box$v := &lib.Box{S: $s}; box$v.Push($x); $v := box$v.Get()",
	},
	reslices: {"$v := $s[$lo:$hi]", "$v := Front($s, $hi)[$lo:]", "$v := lib.Same(lib.Front($s, $hi))[$lo:]"},
	clips:    {"$v := slices.Clip($s)", "$v := $s[:len($s):len($s)]"},
	clones:   {"$v := slices.Clone($s)", "$v := append([]int(nil), $s...)"},
	looks:    {"seen.See($s)", "seen.See((&Box{$s}).Get())", "func() { seen.See($s) }()"},
}

func generate(random *rand.Rand) (p program) {
	next := 0
	values := func(n int) (list []int) {
		for range n {
			next++
			list = append(list, next)
		}
		return list
	}
	var made, lengths []int
	kinds := []stepKind{appends, appends, appends, appends, appends, reslices, reslices, clips, clones, looks}
	for i := range 3 + random.IntN(6) {
		s := step{kind: stepKind(random.IntN(2))}
		length := 0
		if i > 0 {
			j := random.IntN(len(made))
			s.kind, s.from, length = kinds[random.IntN(len(kinds))], made[j], lengths[j]
		}
		switch s.kind {
		case makes:
			s.lo = random.IntN(4)
			s.hi, length = s.lo+random.IntN(6), s.lo
		case literal, appends:
			s.values = values(1 + random.IntN(3))
			length += len(s.values)
		case reslices:
			s.hi = random.IntN(length + 1)
			s.lo = random.IntN(s.hi+1) * random.IntN(2)
			length = s.hi - s.lo
		}
		s.spelling = random.IntN(len(spellings[s.kind]))
		if p = append(p, s); s.kind != looks {
			made, lengths = append(made, i), append(lengths, length)
		}
	}
	// An append whose result goes unused is taken to be a deliberate write, so each is looked at.
	for i, s := range slices.Clone(p) {
		if s.kind == appends {
			p = append(p, step{kind: looks, from: i, spelling: random.IntN(len(spellings[looks]))})
		} else if s.kind != looks && random.IntN(2) == 0 {
			p = append(p, step{kind: looks, from: i})
		}
	}
	return p
}

func (p program) source(name string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "func %s() {\n", name)
	for i, s := range p {
		line := spellings[s.kind][s.spelling]
		if s.kind != looks {
			line += "; _ = $v"
		}
		values := strings.ReplaceAll(strings.Trim(fmt.Sprint(s.values), "[]"), " ", ", ")
		fmt.Fprintf(&text, "\t%s\n", strings.NewReplacer(
			"$v", fmt.Sprint("v", i), "$s", fmt.Sprint("v", s.from), "$x", values, "$lo", fmt.Sprint(s.lo), "$hi", fmt.Sprint(s.hi)).Replace(line))
	}
	return text.String() + "}\n"
}

// canCorrupt reports whether the program and its twin differ under some growth rule.
func (p program) canCorrupt() bool {
	twin := p.interpret(0, true)
	for spare := range 16 {
		if !slices.Equal(p.interpret(spare, false), twin) {
			return true
		}
	}
	return false
}

// interpret returns what the program sees, if each new array has some elements to spare.
func (p program) interpret(spare int, copying bool) (seen []int) {
	grown := func(s []int, need int) []int { return append(make([]int, 0, need+spare), s...) }
	vars := make([][]int, len(p))
	for i, s := range p {
		from := vars[s.from]
		switch s.kind {
		case makes:
			vars[i] = make([]int, s.lo, s.hi)
		case literal:
			vars[i] = slices.Clip(slices.Clone(s.values))
		case appends:
			if need := len(from) + len(s.values); copying || need > cap(from) {
				from = grown(from, need)
			}
			vars[i] = append(from, s.values...)
		case reslices:
			vars[i] = from[s.lo:s.hi]
		case clips:
			vars[i] = slices.Clip(from)
		case clones:
			vars[i] = grown(from, len(from))
		case looks:
			seen = append(seen, from...)
		}
	}
	return seen
}
