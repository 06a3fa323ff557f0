package appendalias_test

import (
	"fmt"
	"slices"
)

// This file has the steps of the random programs, each in several spellings.

// initial returns an expression for a new slice, and its length.
func (g *generator) initial(of element) (string, int) {
	n := 1 + g.IntN(4)
	return g.spell(&place{of: of}, []string{
		"[]$T{$x}", "APPEND([]$T(nil), $x)", "APPEND(make([]$T, 0, $c), $x)", "APPEND(make([]$T, 0, $c), $x)",
	}, "$x", g.fresh(of, n), "$c", fmt.Sprint(n+g.IntN(6))), n
}

func (g *generator) start() {
	code, n := g.initial(g.main)
	g.derive(&place{of: g.main}, n, []string{"$v = " + code})
}

func (g *generator) extend() {
	p, n := g.pick(anyPlace), 1+g.IntN(2)
	g.write(p, p.least+n, []string{
		"$v = APPEND($s, $x)",
		"$v = APPEND($s, $x)",
		"$v = $s; $v = APPEND($v, $x)",
		"$v = $LAdd$E($s, $x)",
		"$v = $LAdd($s, $x)",
		"$v = func() []$T { return APPEND($s, $x) }()",
		"$t := func(s []$T) { $v = APPEND(s, $x) }; $t($s)",
		"$t := &$LList$E{Items: $s}; $t.Push($x); $v = $t.All()",
	}, "$x", g.fresh(p.of, n))
}

func (g *generator) cut() {
	p := g.pick(anyPlace)
	hi := g.IntN(p.least + 1)
	lo := g.IntN(hi+1) * g.IntN(2)
	g.derive(p, hi-lo, []string{"$v = $s[$lo:$hi]", "$v = $s[$lo:$hi]", "$v = $LFront$E($s, $hi)[$lo:]", "$v = $s[$lo:$hi:$hi]"}, "$lo", fmt.Sprint(lo), "$hi", fmt.Sprint(hi))
}

func (g *generator) detach() {
	p := g.pick(anyPlace)
	g.derive(p, p.least, []string{"$v = slices.Clip($s)", "$v = $s[:len($s):len($s)]", "$v = CLONE($s)", "$v = APPEND([]$T(nil), $s...)"})
}

// edit removes an element: in place or not, as a flag may say.
func (g *generator) edit() {
	p := g.pick(func(p *place) bool { return p.least > 0 })
	if p == nil {
		return
	}
	g.write(p, p.least-1, []string{
		"$v = APPEND($s[:$i], $s[$i+1:]...)",
		"$v = slices.Delete(OWN($s), $i, $i+1)",
		"$v = $LWithout$E($s, $i, $flag)",
		"$v = $LWithout$E($s, $i, $flag)",
		"$v = $LFilter$E($s, $i, $flag)",
		"$v = $LEditor{InPlace: $flag}.Without$E($s, $i)",
	}, "$i", fmt.Sprint(g.IntN(p.least)), "$flag", oneOf(g, "true", "false", "true", "false", "a"))
}

// hold puts a slice in a new holder.
func (g *generator) hold() {
	p := g.pick(anyPlace)
	holder := oneOf(g, [2]string{"map[int][]$T{}", "[1]"}, [2]string{"make([][]$T, 2)", "[1]"}, [2]string{"&$LList$E{}", ".Items"})
	name := g.name("h")
	g.lines = append(g.lines, name+" := "+g.spell(p, holder[:1]))
	held := &place{code: name + holder[1], of: p.of}
	g.do(held.code + " = " + p.code)
	g.assigned(held, p.least)
	g.places = append(g.places, held)
}

// overwrite gives a place another slice.
func (g *generator) overwrite() {
	p := g.pick(anyPlace)
	code, least := g.initial(p.of)
	switch other := g.pick(func(o *place) bool { return o != p && o.of == p.of }); g.IntN(5) {
	case 0:
		code, least = "nil", 0
	case 1:
		code, least = "APPEND($s, "+g.fresh(p.of, 1)+")", p.least+1
	case 2, 3:
		if other != nil {
			code, least = other.code, other.least
		}
	}
	g.do(g.spell(p, []string{"$s = " + code}))
	g.assigned(p, least)
}

// repeat appends to one base in a loop, and looks at the results in it or after it.
func (g *generator) repeat() {
	p := g.pick(anyPlace)
	each := g.spell(p, []string{"APPEND($s, x)", "$LAdd$E($s, x)", "APPEND($s[:0], x)", "APPEND(slices.Clip($s), x)", "CLONE(APPEND($s, x))"})
	g.do(g.spell(p, []string{
		"var $t [][]$T; for _, x := range []$T{$x} { $t = append($t, $each) }; for _, s := range $t { seen.$E(s) }",
		"for _, x := range []$T{$x} { seen.$E($each) }",
	}, "$each", each, "$x", g.fresh(p.of, 1+g.IntN(3))))
}

// pool fills a pool's buffer once or twice, and keeps it or a clone.
func (g *generator) pool() {
	for range 1 + g.IntN(2) {
		g.write(&place{of: g.main}, 2, []string{
			"$v = $LLend$E($x)",
			"$v = $LLendClone$E($x)",
			"$t := $LPool$E.Get().(*[]$T); $v = POOLED((*$t)[:0], $x); $LPool$E.Put($t)",
			"$t := $LPool$E.Get().(*[]$T); $v = CLONE(POOLED((*$t)[:0], $x)); $LPool$E.Put($t)",
		}, "$x", g.fresh(g.main, 2))
	}
}

// dispatch appends through an interface, whose implementation the program shows or is given.
func (g *generator) dispatch() {
	p := g.pick(anyPlace)
	g.write(p, p.least+1, []string{
		"var $t $LAdder = $LSharing{}; $v = $t.Add$E($s, $x)",
		"var $t $LAdder = $LCopying{}; $v = $t.Add$E($s, $x)",
		"$v = near.Join$E($s, $x)",
		"$v = far.Join$E($s, $x)",
	}, "$x", g.fresh(p.of, 1))
}

// object makes a Box, with something in one or two of its fields.
func (g *generator) object() {
	name := g.name("o")
	g.do(g.spell(&place{}, []string{"$b := $LBox{}; _ = $b", "$b := *$LNewBox(); _ = $b"}, "$b", name))
	if g.IntN(2) == 0 {
		g.lines[len(g.lines)-1] = g.spell(&place{}, []string{"$b := &$LBox{}; _ = $b", "$b := $LNewBox(); _ = $b"}, "$b", name)
	}
	other := oneOf(g, boxFields...)
	for _, f := range boxFields {
		p := &place{code: name + "." + f.name, of: f.of, box: name, field: f.name}
		if g.places = append(g.places, p); f.name == g.main.suffix || f == other {
			var code string
			code, p.least = g.initial(f.of)
			g.do(g.spell(p, []string{"$s = " + code, "$b.Set$F(" + code + ")"}))
		}
	}
}

// method changes a field of an object.
func (g *generator) method() {
	p := g.pick(isField)
	push := func() {
		g.do(g.spell(p, []string{"$b.Push$F($x)", "$b.Push$F($x)", "$s = APPEND($s, $x)", "$t := $b.Push$F; $t($x)", "$b.Pusher().Push$F($x)"}, "$x", g.fresh(p.of, 1)))
		g.assigned(p, p.least+1)
	}
	switch g.IntN(6) {
	case 0:
		g.do(g.spell(p, []string{"$b.Pop$F()", "if len($s) > 0 { $s = $s[:len($s)-1] }"}))
		g.assigned(p, max(p.least-1, 0))
	case 1, 2:
		g.do(g.spell(p, []string{"$b.Reset$F()", "$s = $s[:0]", "$b.Clear$F(true)", "$b.Clear$F(false)"}))
		g.assigned(p, 0)
	case 3:
		g.do(g.spell(p, []string{"$b.DropFirst$F()"}))
		g.assigned(p, max(p.least-1, 0))
	default:
		push()
		return
	}
	if g.IntN(3) > 0 {
		push()
	}
}

// get takes a field's slice, or a copy of it.
func (g *generator) get() {
	p := g.pick(isField)
	if g.IntN(6) > 0 {
		g.derive(p, p.least, []string{"$v = $b.Get$F()", "$v = $b.Get$F()", "$v = $s", "$v = $b.Snapshot$F()"})
		return
	}
	g.derive(p, p.least, []string{"$v = $b.Take$F()"})
	g.assigned(p, 0)
}

// copyObject copies an object, with or without its arrays.
func (g *generator) copyObject() {
	p, name := g.pick(isField), g.name("o")
	g.lines = append(g.lines, g.spell(p, []string{
		"$o := *$b.Self(); _ = $o", "$o := $b.Copy(); _ = $o", "$o := $b.Clone(); _ = $o", "$o := $b.With$F($x); $o.Show$F()",
	}, "$o", name, "$x", g.fresh(p.of, 1)))
	for _, f := range slices.Clone(g.places) {
		if f.box == p.box {
			g.places = append(g.places, &place{code: name + "." + f.field, of: f.of, least: f.least, box: name, field: f.field})
		}
	}
}
