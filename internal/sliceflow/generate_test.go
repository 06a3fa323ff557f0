package sliceflow_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// This file generates functions with every kind of control flow. They
// type-check, and are never run.

const prelude = `package p

import (
	"bytes"
	"io"
	"slices"
	"sync"
)

type T struct {
	mu         sync.Mutex
	s, spare   []*int
	buf        []byte
	array      [8]byte
	rows       [][]*int
	byKey      map[int][]*int
	next       *T
	in         struct{ s []*int }
	r          io.Reader
	w          *bytes.Buffer
	text       string
	each       func(func(int, []*int) bool)
	onAny, own func([]*int)
}

var (
	global []*int
	pool   sync.Pool
)

func (t *T) push(p *int)   { t.s = append(t.s, p) }
func (t *T) pop() (p *int) { p, t.s = t.s[len(t.s)-1], t.s[:len(t.s)-1]; return p }
func (t *T) fail()         { panic(t) }

func (t *T) paths(yield func([]*int) bool) { _ = yield(t.s[:1]) && yield(append(t.s, nil)) }

func remove[S ~[]E, E any](s S, i int) S { return append(s[:i], s[i+1:]...) }
`

// The words for each placeholder, which may hold further ones.
var grammar = map[string][]string{
	"SLICE": {"s", "s", "u", "out", "t.s", "t.s", "t.spare", "t.next.s", "v.s", "t.in.s", "global", "t.rows[i]", "t.byKey[n]"},
	"BYTES": {"b", "t.buf", "v.buf"},
	"INT":   {"i", "n", "0", "1", "i+1", "len(SLICE)-1", "len(SLICE)", "cap(BYTES)", "n/2", "min(n, 4)"},
	"INDEX": {"i", "n", "i+1", "len(SLICE)-1"},
	"VIEW": {"SLICE", "SLICE[:0]", "SLICE[1:]", "SLICE[:INT]", "SLICE[INT:]", "SLICE[i:n:n]", "[]*int{p}", "make([]*int, INT)", "make([]*int, 0, INT)",
		"append(VIEW, p)", "append(VIEW, VIEW...)", "remove(SLICE, INT)", "slices.Clone(VIEW)", "slices.Insert(SLICE, INT, p)", "slices.Grow(SLICE, INT)"},
	"TEST": {"i < n", "i == INT", "p != nil", "err != nil", "len(SLICE) > INT", "cap(BYTES) > 1<<16", "SLICE == nil", "n%16 == 0", "true", "TEST && TEST", "!(TEST || TEST)",
		"float64(len(BYTES))/float64(cap(BYTES)) < 0.25", "uint64(cap(BYTES)) > 1<<63", "string(rune(len(BYTES))) > \"a\""},
	"ITERATOR": {"t.each", "t.paths", "slices.Backward(VIEW)", "slices.Chunk(VIEW, 2)", "func(yield func([]*int) bool) { for yield(VIEW) { STEP } }"},
	"HEAD": {"", "TEST", "i = 0; i < INT; i++", "i := INT; i >= 0; i--", "range VIEW", "i, p = range VIEW", "range n", "n, u = range t.byKey", "u = range ch", "range string(b)",
		"range ITERATOR", "range ITERATOR", "range ITERATOR", "i, u = range t.each", "u = range t.paths"},
	"STEP": {"SLICE = VIEW", "SLICE = VIEW", "SLICE, SLICE = VIEW, VIEW", "s = append(s, p)", "out = append(out, p)", "t.s = append(t.s, p)", "t.s = t.s[1:]", "s = s[:len(s)-1]",
		"s = append(s[:i], s[i+1:]...)", "t.s = slices.Delete(t.s, i, i+1)", "SLICE = nil", "copy(VIEW, VIEW)", "clear(VIEW)", "SLICE[INDEX] = nil", "p = SLICE[INDEX]", "s[i] = s[i+1]",
		"t.rows = append(t.rows, VIEW)", "delete(t.byKey, n)", "t.push(p)", "p = t.pop()", "v.push(p)", "t = t.next", "t = &v", "v = *t", "*t = v", "v = T{s: VIEW, next: t}",
		"BYTES = append(BYTES[:0], BYTES...)", "BYTES = BYTES[INT:]", "BYTES = t.array[:n]", "BYTES = make([]byte, 1<<16)", "copy(t.array[:n], t.array[i:])", "n, err = t.r.Read(BYTES)",
		"i++", "n = INT", "t.mu.Lock()", "t.mu.Unlock()", "defer t.mu.Unlock()", "defer t.push(p)", "defer clear(s)", "go t.own(VIEW)", "t.onAny(VIEW)", "ch <- VIEW",
		"t.w = bytes.NewBuffer(make([]byte, 0, 1<<20))", "t.w.Write(BYTES)", "t.w.Reset()", "_, err = io.Copy(t.w, t.r)", "t.r = t.w", "t.r.(io.WriterTo).WriteTo(t.w)", "BYTES = t.w.Bytes()",
		"BYTES, err = io.ReadAll(t.r)", "BYTES, BYTES, _ = bytes.Cut(BYTES, nil)", "for BYTES = range bytes.Lines(BYTES) { STEP }", "t.text = string(BYTES)[:INT]", "pool.Put(t.w)",
		"pool.Put(BYTES)", "b = pool.Get().([]byte)", "SLICE, err = FUNC(t, VIEW, ch, INT)", "t.each = func(yield func(int, []*int) bool) { for yield(i, VIEW) { STEP } }"},
	"END": {"return", "return VIEW, nil", "return nil, err", "panic(p)", "t.fail()"},
}

var placeholder = regexp.MustCompile(`\b[A-Z]{3,}\b`)

type generator struct {
	*rand.Rand
	funcs, labels int
	used          map[string]bool
}

// A scope says how deep a statement is, and which jumps it may make.
type scope struct {
	depth int
	jumps []string
}

func (s scope) inside(jumps ...string) scope {
	return scope{s.depth + 1, slices.Concat(s.jumps, jumps)}
}

// generate returns a package of so many functions.
func generate(seed uint64, funcs int) string {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 0)), funcs: funcs, used: map[string]bool{}}
	text := prelude
	for i := range funcs {
		text += "\nfunc " + funcName(i) + "(t *T, s []*int, ch chan []*int, n int) (out []*int, err error) {\n" +
			"var (u []*int; b []byte; p *int; i int; v T)\n_, _, _, _, _ = u, b, p, i, v\n" + g.block(scope{}) + "return\n}\n"
	}
	return regexp.MustCompile(`L\d+:`).ReplaceAllStringFunc(text, func(label string) string {
		if g.used[strings.TrimSuffix(label, ":")] {
			return label
		}
		return ""
	})
}

// funcName exports every other function.
func funcName(i int) string { return fmt.Sprintf("%c%d", "Ff"[i%2], i) }

func (g *generator) pick(words []string) string { return words[g.IntN(len(words))] }

func (g *generator) expand(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		if name == "FUNC" {
			return funcName(g.IntN(g.funcs))
		}
		return g.expand(g.pick(grammar[name]))
	})
}

// block returns statements, each with a label that all in the block may go to.
func (g *generator) block(s scope) (text string) {
	labels := make([]string, 1+g.IntN(max(5-s.depth, 2)))
	for i := range labels {
		g.labels++
		labels[i] = fmt.Sprint("L", g.labels)
		s.jumps = append(slices.Clip(s.jumps), "goto "+labels[i])
	}
	for _, label := range labels {
		text += label + ":" + g.statement(s, label) + "\n"
	}
	if s.depth > 0 && g.IntN(3) == 0 {
		text += g.jump(s) + "\n"
	}
	return text
}

func (g *generator) jump(s scope) string {
	if g.IntN(4) == 0 {
		return g.expand("END")
	}
	jump := g.pick(s.jumps)
	_, label, _ := strings.Cut(jump, " ")
	g.used[label] = true
	return jump
}

func (g *generator) statement(s scope, label string) string {
	if g.IntN(4) < s.depth {
		return g.expand("STEP")
	}
	arm := func() string { return g.block(s.inside("break", "break "+label)) }
	switch g.IntN(12) {
	case 0, 1, 2, 3:
		return g.expand("for HEAD {\n") + g.block(s.inside("break", "continue", "break "+label, "continue "+label)) + "}"
	case 4:
		return g.expand("if TEST {\n") + g.block(s.inside()) + "} else {\n" + g.block(s.inside()) + "}"
	case 5:
		return g.expand("if TEST { ") + g.jump(s) + " }"
	case 6:
		return g.expand("switch {\ncase TEST:\n") + arm() + g.pick([]string{"", "fallthrough\n"}) + g.pick([]string{"default:\n", g.expand("case TEST:\n")}) + arm() + "}"
	case 7:
		return "select {\ncase u = <-ch:\n" + arm() + g.pick([]string{"default:\n", g.expand("case ch <- VIEW:\n")}) + arm() + "}"
	case 8:
		return g.pick([]string{"", "go ", "defer "}) + "func() (out []*int, err error) {\n" + g.pick([]string{"", "if recover() == nil { return }\n"}) +
			g.block(scope{depth: s.depth + 1}) + "return\n}()"
	}
	return g.expand("STEP")
}
