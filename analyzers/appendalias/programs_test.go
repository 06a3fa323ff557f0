package appendalias_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// This file makes random programs. It knows only enough of what they do to keep
// their indices in range: whether one loses data is found by running it.

// An element is a type of element, with the suffix of the helpers for it.
type element struct{ name, suffix string }

var elements = []element{{"int", "Ints"}, {"string", "Words"}, {"byte", "Bytes"}}

// A place is a variable, a field or an entry that holds a slice.
type place struct {
	code  string
	of    element
	least int    // its length is at least this, on every path
	box   string // the object that it is a field of, if any
	field string
}

// A generator writes one program.
type generator struct {
	*rand.Rand
	lines         []string
	places        []*place
	main          element
	guard         string // the condition of the step that is being written, if any
	names, values int
}

// generate returns the body of a function with the parameters of signature.
func generate(random *rand.Rand) string {
	g := &generator{Rand: random}
	g.main = oneOf(g, elements[0], elements[0], elements[0], elements[1], elements[2])
	steps := []func(){g.extend, g.extend, g.extend, g.extend, g.cut, g.cut, g.detach, g.lookAtAny}
	if g.IntN(5) < 3 {
		g.object()
		steps = append(steps, g.method, g.method, g.method, g.method, g.method, g.get, g.get, g.get, g.copyObject, g.copyObject)
	} else {
		g.start()
	}
	// Each program has a few features, so that they meet each other often.
	for _, feature := range []func(){g.edit, g.hold, g.overwrite, g.repeat, g.pool, g.dispatch} {
		if g.IntN(4) == 0 {
			steps = append(steps, feature, feature, feature)
		}
	}
	guards := []string{""}
	if g.IntN(3) == 0 {
		guards = []string{"", "", "a", "!a", "a", "!a", "b", "a && b", "n > 1", "n <= 1", "n == 0"}
	}
	for range 2 + g.IntN(6) {
		g.guard = oneOf(g, guards...)
		oneOf(g, steps...)()
	}
	for _, p := range g.places {
		if g.guard = oneOf(g, guards...); (p.box == "" || p.least > 0) && g.IntN(4) > 0 {
			g.look(p)
		}
	}
	return "\t" + strings.Join(g.lines, "\n\t") + "\n"
}

func oneOf[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

// fresh returns n elements that the program has nowhere else, so that every overwrite shows.
func (g *generator) fresh(of element, n int) string {
	list := make([]string, n)
	for i := range list {
		g.values++
		if list[i] = fmt.Sprint(g.values); of.name == "string" {
			list[i] = `"` + list[i] + `"`
		}
	}
	return strings.Join(list, ", ")
}

// pick returns a place that fits, or nil. It prefers those that have elements.
func (g *generator) pick(fits func(*place) bool) *place {
	var all []*place
	for _, p := range g.places {
		if fits(p) && p.least > 0 {
			all = append(all, slices.Repeat([]*place{p}, 8)...)
		} else if fits(p) && p.box == "" {
			all = append(all, p, p, p, p)
		} else if fits(p) {
			all = append(all, p)
		}
	}
	if all == nil {
		return nil
	}
	return oneOf(g, all...)
}

func anyPlace(*place) bool  { return true }
func isField(p *place) bool { return p.box != "" }

// spell fills in one of some spellings. $s is the place, $b its object and $F its field;
// $T is its element type and $E that type's suffix; $L is this package or the imported one;
// $t is a new name. Pairs give any other words.
func (g *generator) spell(p *place, spellings []string, pairs ...string) string {
	return strings.NewReplacer(append(pairs, "$s", p.code, "$b", p.box, "$F", p.field, "$T", p.of.name, "$E", p.of.suffix,
		"$L", oneOf(g, "", "lib."), "$t", g.name("t"))...).Replace(oneOf(g, spellings...))
}

// do adds a statement, under the step's condition.
func (g *generator) do(code string) {
	if g.guard != "" {
		code = fmt.Sprintf("if %s { %s }", g.guard, code)
	}
	g.lines = append(g.lines, code)
}

// assigned notes that the step gives a place at least so many elements.
func (g *generator) assigned(p *place, least int) {
	if g.guard != "" {
		least = min(least, p.least)
	}
	p.least = least
}

// derive adds a statement that sets a new variable, $v, from a place.
func (g *generator) derive(from *place, least int, spellings []string, pairs ...string) *place {
	v := &place{code: g.name("v"), of: from.of}
	code := g.spell(from, spellings, append(pairs, "$v", v.code)...)
	if rest, ok := strings.CutPrefix(code, v.code+" = "); ok && g.guard == "" {
		g.do(v.code + " := " + rest + "; _ = " + v.code)
	} else {
		g.lines = append(g.lines, fmt.Sprintf("var %s []%s; _ = %[1]s", v.code, v.of.name))
		g.do(code)
	}
	g.assigned(v, least)
	g.places = append(g.places, v)
	return v
}

// write is derive for a statement that may write to an array. One whose result
// goes unused is taken to be deliberate, so the result is looked at.
func (g *generator) write(from *place, least int, spellings []string, pairs ...string) {
	g.look(g.derive(from, least, spellings, pairs...))
}

func (g *generator) look(p *place) {
	spellings := []string{"seen.$E($s)", "seen.$E($s)", "seen.$E($s)", "func() { seen.$E($s) }()", "$LShow$E($s)", "for _, x := range $s { seen.One$E(x) }"}
	if isField(p) {
		spellings = append(spellings, "seen.$E($b.Get$F())", "$b.Show$F()")
	}
	g.do(g.spell(p, spellings))
}

func (g *generator) lookAtAny() { g.look(g.pick(anyPlace)) }
