// Package derived makes a child from a parent.
package derived

import (
	"context"
	"slices"
	"sync"
)

type Query struct {
	where []string
	limit int
}

func (q Query) Where(cond string) Query {
	q.where = append(q.where, cond) // want `shares q\.where's spare capacity`
	return q
}

type Logger struct{ fields []string }

func (l *Logger) With(field string) *Logger {
	child := *l
	child.fields = append(child.fields, field) // want `shares l\.fields's spare capacity`
	return &child
}

type Chain struct{ steps []func() }

func extend(steps []func(), more ...func()) []func() { return append(steps, more...) }

func (c Chain) Then(step func()) Chain {
	return Chain{extend(c.steps, step)} // want `shares c\.steps's spare capacity`
}

type tagsKey struct{}

func WithTag(ctx context.Context, tag string) context.Context {
	tags, _ := ctx.Value(tagsKey{}).([]string)
	return context.WithValue(ctx, tagsKey{}, append(tags, tag)) // want `the result is kept`
}

type Routes struct {
	cache sync.Map
	paths map[string][]string
}

func (r *Routes) Via(from, last string) []string {
	known, _ := r.cache.Load(from)
	return append(known.([]string), last) // want `the result is kept`
}

func (r *Routes) Branch(parent, child string) {
	r.paths[child] = append(r.paths[parent], child) // want `the result is kept`
}

func (r *Routes) Add(name, step string) {
	if r.paths == nil {
		r.paths = map[string][]string{}
	}
	r.paths[name] = append(r.paths[name], step)
}

type Router struct{ middleware []string }

func (r *Router) Use(m string) { r.middleware = append(r.middleware, m) }

func (r *Router) Group() *Router {
	return &Router{middleware: r.middleware} // want `shares the spare capacity of its original's middleware`
}

func (r *Router) Isolated() *Router { return &Router{middleware: slices.Clip(r.middleware)} }

type builder struct{ parts []string }

func (b *builder) add(part string) { b.parts = append(b.parts, part) }

func Variants(words []string) (loud, quiet []string) {
	var base builder
	for _, w := range words {
		base.add(w)
	}
	a, b := base, base
	a.add("!")
	b.add(".") // want `overwrites what b\.parts held before`
	return a.parts, b.parts
}

func Both(words []string) (loud, quiet *builder) {
	var base builder
	for _, w := range words {
		base.add(w)
	}
	a, b := base, base
	a.add("!")
	b.add(".") // want `overwrites what b\.parts held before`
	return &a, &b
}

// Batch gives its slice away, and so shares nothing.
type Batch struct{ pending []int }

func (b *Batch) Add(n int) { b.pending = append(b.pending, n) }

func (b *Batch) Finish(last int) []int {
	all := append(b.pending, last)
	b.pending = nil
	return all
}

func (b *Batch) Take(last int) []int {
	all := b.pending
	b.pending = nil
	return append(all, last)
}

func (b *Batch) plus(n int) []int { return append(b.pending, n) }

func (b *Batch) Push(n int) { b.pending = b.plus(n) }

type Prefix struct{ text []byte }

func (p Prefix) Group(name string) Prefix {
	p.text = append(p.text, ',') // want `shares p\.text's spare capacity`
	p.text = append(p.text, name...)
	return p
}

type progress struct{ blocks []int }

type Tracker struct{ files map[string]*progress }

func (t *Tracker) note(name string, blocks []int) []int {
	file, ok := t.files[name]
	if !ok {
		file = &progress{}
		t.files[name] = file
	}
	file.blocks = append(file.blocks, blocks...)
	return file.blocks
}

func (t *Tracker) Note(name string, blocks []int) []int { return t.note(name, blocks) }
