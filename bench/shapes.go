//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// A shape is code that can be generated at any size.
type shape struct {
	what     string
	size     int
	generate func(n int) map[string]string
}

// write makes a module of the shape.
func (s shape) write(dir string, n int) {
	files := s.generate(n)
	files["go.mod"] = "module scale\ngo 1.26\n"
	for name, text := range files {
		path := filepath.Join(dir, name)
		check(os.MkdirAll(filepath.Dir(path), 0o777))
		check(os.WriteFile(path, []byte(text), 0o666))
	}
}

var shapes = []shape{
	{"packages", 100, manyPackages},
	{"elements in one table", 10_000, file("var Table = []struct{ Name string; Codes []int }{", `{"name#", []int{#, 1}},`, "}")},

	// One long function.
	{"branches in one function", 500, file("func F(s, t []int, k int) ([]int, []int) {",
		"if k&# != 0 { s = append(s, #) } else { t = t[1:] }", "return s, t }")},
	{"cases of a stack machine", 100, file("type VM struct{ st []any }\nfunc (v *VM) Run(in []int) { for _, a := range in { switch a {",
		"case #: x := v.st[len(v.st)-1]; v.st = v.st[:len(v.st)-1]; v.st = append(v.st, x, #)", "} } }")},
	{"cases that push and pop by calls", 100, file(`type VM struct{ st []any }
func (v *VM) push(x any) { v.st = append(v.st, x) }
func (v *VM) pop() any { x := v.st[len(v.st)-1]; v.st = v.st[:len(v.st)-1]; return x }
func (v *VM) Run(in []int) any { for _, a := range in { switch a {`,
		"case #: x, y := v.pop(), v.pop(); if x == nil { return y }; v.push(y)", "} }; return nil }")},
	{"cases on a local stack", 100, file("func Run(in chan int) { var st []*int; for { switch a := <-in; a {",
		"case #: x := st[len(st)-1]; st = st[:len(st)-1]; if *x > # { st = append(st, x, &a) }", "} } }")},
	{"cases that delete", 100, file("type T struct{ s []*int }\nfunc (t *T) Run(in []int) { for i, a := range in { switch a {",
		"case #: t.s = append(t.s[:i], t.s[i+1:]...)", "} } }")},
	{"cases of a select", 100, file("type T struct{ q [][]byte }\nfunc (t *T) Run(c []chan []byte) { for { select {",
		"case b := <-c[#]: t.q = append(t.q[1:], b[:#])", "} } }")},
	{"arms of an else-if", 200, file("func F(in []int) (s []int) { for _, a := range in { if a < 0 {",
		"} else if a == # { s = append(s, #)", "} else { s = append(s, 0) } }; return s }")},
	{"loops in a row", 200, file("func F(in []int) []int { var s []int", "for _, a := range in { s = append(s, a+#) }", "return s }")},
	{"loops on one field", 200, file("type T struct{ s []int }\nfunc (t *T) F(in []int) {", "for _, a := range in { t.s = append(t.s, a+#) }", "}")},
	{"loops with a slice each", 200, file("func F(in []int, use func([]int)) {", "var s# []int; for _, a := range in { s# = append(s#, a) }; use(s#)", "}")},
	{"iterator loops in a row", 100, file("func F(seq func(func(int) bool)) (s []int) {", "for a := range seq { if a == # { return nil }; s = append(s, a) }", "return s }")},
	{"states joined by goto", 100, file("type L struct{ out [][]byte }\nfunc (l *L) F(b []byte) { goto s0",
		"s#: if len(b) == 0 { return }; l.out = append(l.out, b[:1]); b = b[1:]; if b[0] == 1 { goto s0 }; if b[0] == 2 { goto s@ }", "s$: }")},
	{"appends in a row", 500, file("func F(b []byte, s string) []byte {", `b = append(b, "#"...); b = append(b, s...)`, "return b }")},
	{"appends to one base", 200, file("func F(base []int, use func([]int)) {", "use(append(base, #))", "}")},
	{"appends to many fields", 200, func(n int) map[string]string {
		return source("type T struct {", numbered(n, "f# []*int"), "}\nfunc (t *T) F(x *int) {", numbered(n, "if *x == # { t.f# = append(t.f#[1:], x) }"), "}")
	}},
	{"steps of a decoder", 200, file("type M struct{ parts [][]byte }\nfunc (m *M) Decode(b []byte) bool {",
		"if len(b) < 2 { return false }; n# := int(b[0]); m.parts = append(m.parts, b[1:n#]); b = b[n#:]", "return true }")},
	{"fields of a decoder", 200, func(n int) map[string]string {
		return source("type M struct {", numbered(n, "f# []byte"), "}\nfunc Decode(b []byte) (*M, []byte) { m := new(M)",
			numbered(n, "if len(b) < 4 { return nil, b }; m.f# = b[:4]; b = b[4:]"), "return m, b }")
	}},
	{"reslices in a row", 500, file("func Sum(b []byte) (n int, rest []byte) {", "n += int(b[0]); b = b[1:]", "return n, b }")},
	{"reads of a cursor", 200, file(`type R struct{ b []byte }
func (r *R) next(n int) []byte { x := r.b[:n]; r.b = r.b[n:]; return x }
func (r *R) Decode(m map[int][]byte) bool {`, "if m[#] = r.next(4); len(r.b) == 0 { return false }", "return true }")},
	{"pops in a row", 200, file("type Q struct{ s []*int }\nfunc (q *Q) F(use func(*int)) {", "use(q.s[0]); q.s = q.s[1:]", "}")},
	{"defers and returns", 50, file("type T struct{ s []int }\nfunc (t *T) F(k int) {", "defer func() { t.s = t.s[1:] }(); if k == # { return }", "}")},
	{"closures in one function", 200, file("func F(run func(func())) (s []int) {", "run(func() { s = append(s, #) })", "return s }")},
	{"doublings of a bound", 20, file("func F(n int) (s []int) { k := n", "k = k*k + k", "for i := 0; i < k; i++ { s = append(s, i) }; return s }")},
	{"nested loops", 10, func(n int) map[string]string {
		return source("func F(in []int) (s []int) {", numbered(n, "for range in { s = append(s, #)"), numbered(n, "}"), "return s }")
	}},
	{"loops that may fail", 200, file("func F(in []int, try func(int) error) (s []int, err error) {",
		"for _, a := range in { if e := try(a); e != nil { return nil, e }; if a == # { return s, nil }; s = append(s, a) }", "return s, nil }")},
	{"loops that delete", 100, file("type T struct{ s []*int }\nfunc (t *T) F(n func() int) {",
		"for i := 0; i < n(); i++ { if *t.s[i] == # { t.s = append(t.s[:i], t.s[i+1:]...) } }", "}")},
	{"loops that wait", 100, file("func F(c chan []byte, use func([]byte)) { var b []byte",
		"for x := range c { b = append(b[:0], x...); use(b[#:]) }", "}")},
	{"slices that are made", 200, file("func F(in []int, use func([]int)) {", "s# := make([]int, len(in)); s# = append(s#, in...); use(s#)", "}")},
	{"tags of a decoder", 100, file("type M struct{ parts map[int][]byte; rest []byte }\nfunc (m *M) Decode(b []byte) bool { for len(b) > 0 { tag := b[0]; b = b[1:]; switch int(tag) {",
		"case #: n := 0; for b[0] > 127 { n = n<<7 | int(b[0]); b = b[1:] }; if n > len(b) { return false }; m.parts[#] = b[:n]; b = b[n:]", "} }; m.rest = b; return true }")},
	{"helpers of a decoder", 200, file("func cut(b []byte) ([]byte, []byte, bool) { if len(b) == 0 { return nil, nil, false }; return b[1:b[0]], b[b[0]:], true }\nfunc Decode(b []byte) (all [][]byte) { var x []byte; var ok bool",
		"if x, b, ok = cut(b); !ok { return all }; all = append(all, x)", "return all }")},
	{"locked sections", 200, file("type M struct{ n int }\nfunc (*M) Lock() {}\nfunc (*M) Unlock() {}\nvar q []*int\nfunc F(m []M, p *int) {",
		"m[#].Lock(); if *p > # { q = append(q[1:], p) }; m[#].Unlock()", "}")},
	{"copies of a struct", 200, file("type T struct{ a, b []int }\nfunc F(t T, k int) T {", "if k == # { u := t; u.a = append(u.b, #); t = u }", "return t }")},
	{"nested calls of append", 50, func(n int) map[string]string {
		return source("func F(s []int) []int { return "+strings.Repeat("append(", n)+"s"+strings.Repeat(", 1)", n), "}")
	}},
	{"nested closures", 20, func(n int) map[string]string {
		return source("func F(run func(func())) (s []int) {", numbered(n, "run(func() { s = append(s[1:], #)"), numbered(n, "})"), "return s }")
	}},

	// Many declarations.
	{"package variables", 200, file("", "var v# []*int\nfunc F#(p *int) { v# = append(v#[1:], p); v@ = v# }", "var v$ []*int")},
	{"interfaces with one method name", 100, file("", `type I# interface{ Add([]int, *T#) []int }
type T# struct{ s []int }
func (t *T#) Add(s []int, _ *T#) []int { return append(t.s, s...) }
func F#(i I#, s []int) []int { return i.Add(s[1:], nil) }`, "")},
	{"users of one pool", 200, file("type P struct{ free chan []byte }\nfunc (p *P) put(b []byte) { select { case p.free <- b[:0]: default: } }",
		"func (p *P) F#(in []byte) { b := <-p.free; b = append(b, in...); p.put(b) }", "")},
	{"levels of plain data", 20, file("func F(in []T0, q *[]*T0) (out []T0) { *q = (*q)[1:]; for _, x := range in { out = append(out, x) }; return out }",
		"type T# struct{ n byte; in [1]T@ }", "type T$ struct{ n int }")},
	{"queue types", 200, file("", `type T# struct{ xs []*[]byte }
func (t *T#) Push(a *[]byte) { t.xs = append(t.xs, a) }
func (t *T#) Pop() *[]byte { x := t.xs[0]; t.xs = t.xs[1:]; return x }`, "")},
	{"methods on one queue", 200, file("type T struct{ xs []*int; buf []byte }", `func (t *T) Push#(a *int, b []byte) { t.xs = append(t.xs, a); t.buf = append(t.buf[:0], b...) }
func (t *T) Pop#() *int { x := t.xs[0]; t.xs = t.xs[1:]; return x }`, "")},
	{"fields that are made", 200, file("", `type T# struct{ xs []int }
func New#(n int) *T# { return &T#{xs: make([]int, n)} }
func (t *T#) Add(a int) { t.xs = append(t.xs, a) }`, "")},
	{"callers of one helper", 200, file("func del(s []*int, i int) []*int { return append(s[:i], s[i+1:]...) }",
		"func F#(s []*int) []*int { for i := range s { s = del(s, i) }; return s }", "")},
	{"calls in a chain", 200, file("", "func F#(s []int) []int { for range 100 { s = F@(append(s, #)) }; return s[1:] }", "func F$(s []int) []int { return s }")},
	{"functions in one recursion", 200, file("", "func F#(s []int) []int { if len(s) > # { return F0(s[1:]) }; return F@(append(s, #)) }", "func F$(s []int) []int { return s }")},
	{"levels of a struct", 20, file("func F(in []T0) (out []T0) { for _, x := range in { out = append(out, x) }; return out }\nfunc G(t *T0) T0 { u := *t; return u }",
		"type T# struct{ n int; in T@ }", "type T$ struct{ s []int }")},
	{"levels of a struct that forks", 1, file("func F(in []T0) (out []T0) { for _, x := range in { out = append(out, x) }; return out }\nfunc G(t *T0, s []int) T0 { u := *t; u.s = s[1:]; return u }",
		"type T# struct{ a, b T@; s []int }", "type T$ struct{ n int }")},
}

// numbered repeats a line n times, with # replaced by the count so far and @ by the next.
func numbered(n int, line string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.NewReplacer("#", strconv.Itoa(i), "@", strconv.Itoa(i+1)).Replace(line) + "\n")
	}
	return all.String()
}

func source(parts ...string) map[string]string {
	return map[string]string{"p.go": "package p\n" + strings.Join(parts, "\n") + "\n"}
}

// file puts a numbered line between a head and a tail, in which $ is the number of lines.
func file(head, line, tail string) func(n int) map[string]string {
	return func(n int) map[string]string {
		return source(head, numbered(n, line), strings.ReplaceAll(tail, "$", strconv.Itoa(n)))
	}
}

// manyPackages makes a graph in which every type reaches all that lie below it.
func manyPackages(n int) map[string]string {
	files := map[string]string{"p0/p.go": "package p\ntype T struct{ Items []int }\nfunc Add(s []int) []int { return append(s, 1) }\n"}
	for i := 1; i < n; i++ {
		files[fmt.Sprintf("p%d/p.go", i)] = fmt.Sprintf(`package p
import (near "scale/p%d"; far "scale/p%d")
type T struct{ Items []int; Near *near.T; Far *far.T }
func Add(s []int) []int { return append(far.Add(s), 1) }
`, i*3/4, i/2) + numbered(20, `
func (t *T) Collect#(in []int) (out []int) {
	for _, v := range in {
		if v > # {
			out = append(out, v)
		}
	}
	t.Items = near.Add(t.Items)
	return out[1:]
}
`)
	}
	return files
}
