// Package open has writes to what a function is given, which are faults or not by who may call it.
package open

import "sync"

type Options struct {
	Args []string
	Env  []string
}

func WithArg(o *Options, arg string) { o.Args = append(o.Args, arg) }

func run(args []string) { println(len(args), args[0]) }

func Run(o Options, arg string) { run(append(o.Args, arg, "9")) } // want `a copy of the struct`

func runHere(o Options, arg string) { run(append(o.Args, arg, "10")) }

func RunPointer(o *Options, arg string) { run(append(o.Args, arg, "11")) }

func HandsBack(o Options, arg string) Options {
	o.Args = append(o.Args, arg)
	return o
}

type Command struct{ Args []string }

func Wraps(o Options, arg string) Command { return Command{append(o.Args, arg, "12")} } // want `the result is kept`

func WrapsPointer(o *Options, arg string) *Command { return &Command{append(o.Args, arg, "13")} } // want `the result is kept`

func wraps(o *Options, arg string) *Command { return &Command{append(o.Args, arg, "14")} }

func DropsFirst(o Options) Options {
	o.Env = append(o.Env[:0], o.Env[1:]...)
	return o
}

func Sum(data []byte) int {
	data = append(data, 0)
	return int(data[0])
}

func First(first []string, rest ...string) { run(append(first, rest[0])) }

func unexported(s string, rest ...string) { run(append(rest, s)) }

func Field(s string, rest ...Options) { run(append(rest[0].Args, s)) }

func Reuses(s string, rest ...string) { run(append(rest[:0], s)) } // want `the caller's elements`

func Scratch(buf []byte, s string, out chan []byte) { out <- append(buf[:0], s...) }

type List []int

func (l List) Without(i int) List { return append(l[:i], l[i+1:]...) } // want `rearranges`

func (l List) without(i int) List { return append(l[:i], l[i+1:]...) }

var names = []string{"a", "b", "c"}

func others(i int) { run(append(names[:i], names[i+1:]...)) } // want `rearranges`

type Encoder struct {
	mu  sync.RWMutex
	buf []byte
}

func (e *Encoder) Write(s string) { println(string(append(e.buf[:0], s...))) }

func (e *Encoder) Keep(s string, raw *[]byte) { *raw = append(e.buf[:0], s...) }

type Builder struct{ parts []string }

func (b *Builder) Add(s string) { b.parts = append(b.parts, s) }

func (b *Builder) Fork() *Builder { return &Builder{parts: b.parts} } // want `appends to either`

func (b *Builder) fork() *Builder { return &Builder{parts: b.parts} }

type private struct{ parts []string }

func (p *private) add(s string) { p.parts = append(p.parts, s) }

func (p *private) Fork() *private { return &private{parts: p.parts} }

// A loop that looks for a key mostly matches once. One that does more, or looks for a constant, is the worse for a skip.
func DropKey(list []string, key string) []string {
	for i, s := range list {
		if s == key {
			list = append(list[:i], list[i+1:]...) // want `while a loop reads it`
		}
	}
	return list
}

func KeepKey(list []string, key string) []string {
	for i, s := range list {
		if s != key {
			list = append(list[:i], list[i+1:]...) // want `while a loop reads it`
		}
	}
	return list
}

func DropEmpty(list []string) []string {
	for i, s := range list {
		if s == "" {
			list = append(list[:i], list[i+1:]...) // want `while a loop reads it`
		}
	}
	return list
}

func DropNil(list []*int) []*int {
	for i, p := range list {
		if p == nil {
			list = append(list[:i], list[i+1:]...) // want `while a loop reads it`
		}
	}
	return list
}

func DropAndVisit(list []string, key string, visit func(string)) []string {
	for i, s := range list {
		if s == key {
			list = append(list[:i], list[i+1:]...) // want `while a loop reads it`
		} else {
			visit(s)
		}
	}
	return list
}

func DropTwins(list []Command, keys []int) []Command {
	for i, c := range list {
		if len(c.Args) == keys[i] {
			list = append(list[:i], list[i+1:]...) // want `while a loop reads it`
		}
	}
	return list
}
