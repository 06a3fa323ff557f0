package measure

import (
	"fmt"
	"go/token"
	"go/types"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/toolchain"
)

// A Type is an element type.
type Type struct {
	Syntax   string
	Pointers bool
}

// Types run from 1 byte to over 512, with and without pointers.
var Types = []Type{
	{"byte", false}, {"int16", false}, {"[3]byte", false}, {"int32", false}, {"[5]byte", false},
	{"int", false}, {"[3]int32", false}, {"complex128", false}, {"[3]int64", false}, {"[4]int64", false},
	{"[33]byte", false}, {"[100]byte", false}, {"[520]byte", false}, {"[1500]byte", false},
	{"*int", true}, {"string", true}, {"error", true}, {"[]byte", true}, {"[2]string", true},
	{"struct{ p *int; n [5]int64 }", true}, {"[17]*int", true}, {"[64]*int", true}, {"[65]*int", true},
}

// Element returns the type's layout on an architecture.
func (t Type) Element(goarch string) finding.Element {
	tv, err := types.Eval(token.NewFileSet(), nil, token.NoPos, t.Syntax)
	if err != nil {
		panic(err)
	}
	sizes := types.SizesFor("gc", goarch)
	return finding.Element{
		Type: t.Syntax, Pointers: t.Pointers,
		Size: sizes.Sizeof(tv.Type), Word: sizes.Sizeof(types.Typ[types.Uintptr]),
	}
}

// A Loop is a function that builds a slice by appending.
type Loop struct {
	Shape Shape
	Type  Type
	// Start and StartCap are 0 unless the shape has a place for them.
	Start, StartCap int64
	Batch, Turns    int64
	// Constant says that the code fixes Turns. Else it is the parameter n.
	Constant bool
}

// Loops returns n loops, the same for the same seed, taking the shapes in turn,
// as the running toolchain compiles them. Half are short, since the stack buffer matters most to those.
func Loops(seed uint64, n int, shapes []Shape) []Loop {
	r := rand.New(rand.NewPCG(seed, 0))
	loops := make([]Loop, n)
	for i := range loops {
		l := Loop{Shape: shapes[i%len(shapes)].In(toolchain.Running()), Type: Types[r.IntN(len(Types))], Batch: 1, Constant: r.IntN(2) == 0}
		l.Turns = 1 + r.Int64N([]int64{4, 12, 300, 3000}[r.IntN(4)])
		if r.IntN(3) == 0 {
			l.Batch += r.Int64N(5)
		}
		if strings.Contains(l.Shape.Body, "$len") || strings.Contains(l.Shape.Body, "$elems") {
			l.Start = 1 + r.Int64N(5)
			l.StartCap = l.Start
		}
		if strings.Contains(l.Shape.Body, "$cap") {
			l.StartCap += 1 + r.Int64N(20)
		}
		loops[i] = l
	}
	return loops
}

// Cost returns the cost that a check should find for the loop. Its assumed
// length is Turns.
func (l Loop) Cost(goarch string) finding.Cost {
	count := finding.Size{Text: "n", Poly: []int64{0, l.Batch}}
	if l.Constant {
		count = finding.Exactly(l.Turns * l.Batch)
	}
	return finding.Cost{
		Work: finding.Grow, Elem: l.Type.Element(goarch), Count: count,
		Batch: l.Batch, Start: l.Start, StartCap: l.StartCap, Stack: l.Shape.Stack, Go: toolchain.Running(),
	}
}

// Func returns the loop as a function of the given name.
func (l Loop) Func(name string) string {
	vs := func(n int64) string { return strings.TrimSuffix(strings.Repeat("v, ", int(n)), ", ") }
	turns := "n"
	if l.Constant {
		turns = strconv.FormatInt(l.Turns, 10)
	}
	body := strings.ReplaceAll(l.Shape.Body, "$loop", "for range $turns {\n\t\ts = append(s, $batch)\n\t}")
	return strings.NewReplacer(
		"$T", l.Type.Syntax, "$F", name, "$turns", turns, "$batch", vs(l.Batch), "$elems", vs(l.Start),
		"$len", strconv.FormatInt(l.Start, 10), "$cap", strconv.FormatInt(l.StartCap, 10),
	).Replace(function + strings.ReplaceAll(body, "; ", "\n\t") + "\n}\n")
}

const prelude = `package main

var total int

func size[T any](s []T) int { return len(s) }

func turns(n int) func(func() bool) {
	return func(yield func() bool) {
		for i := 0; i < n && yield(); i++ {
		}
	}
}
`

const function = `
var kept$F struct{ s []$T }

//go:noinline
func read$F(s []$T) { total += len(s) }

//go:noinline
func keep$F(s []$T) { kept$F.s = s }

//go:noinline
func $F(n int) (result []$T) {
	var v $T
	`

// Program returns the arguments of [Run] that measure the loops. Loop i is the
// function named "F" + i.
func Program(loops []Loop) (source string, calls []string) {
	var b strings.Builder
	b.WriteString(prelude)
	calls = make([]string, len(loops))
	for i, l := range loops {
		name := "F" + strconv.Itoa(i)
		b.WriteString(l.Func(name))
		calls[i] = fmt.Sprintf("%s(%d)", name, l.Turns)
	}
	return b.String(), calls
}
