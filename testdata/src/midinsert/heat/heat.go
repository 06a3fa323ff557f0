// Package heat has the same edits under each kind of heat.
package heat

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"cases/midinsert/heat/gin"
)

type Server struct{ visits, seen []string }

func (s *Server) Serve(c *gin.Context) {
	s.visits = append([]string{c.Path}, s.visits...) // want `prepend, on each request`
	s.note(c.Host)
	println(append([]string{"text/html"}, c.Accept...))
	c.Accept = append([]string{"text/plain"}, c.Accept...)
}

func (s *Server) note(host string) {
	i, _ := slices.BinarySearch(s.seen, host)
	s.seen = slices.Insert(s.seen, i, host) // want `on each request in Serve`
}

func Recent() func(*gin.Context) {
	var paths []string
	return func(c *gin.Context) {
		paths = slices.Insert(paths, 0, c.Path) // want `on each request`
	}
}

type Feed struct{ marked, plain []int }

//listlint:hot
func (f *Feed) Marked(v int) {
	f.marked = slices.Insert(f.marked, 0, v) // want `on a hot path`
}

// Plain is exported, and nothing in sight calls it.
func (f *Feed) Plain(v int) { f.plain = slices.Insert(f.plain, 0, v) }

// Cons is documented too.
//
//listlint:hot
func Cons(v int, s []int) []int {
	return append([]int{v}, s...) // want `on a hot path`
}

type Link struct {
	Value int
	Next  *Link
}

func Values(l *Link) []int {
	if l == nil {
		return nil
	}
	return append([]int{l.Value}, Values(l.Next)...) // want `at each step of a recursion`
}

func Reversed(l *Link, acc []int) []int {
	if l == nil {
		return acc
	}
	return Reversed(l.Next, append([]int{l.Value}, acc...)) // want `at each step of a recursion`
}

type Tree struct {
	Key  int
	Kids []*Tree
}

type Index struct{ keys, order []int }

func (x *Index) Visit(t *Tree) {
	i, _ := slices.BinarySearch(x.keys, t.Key)
	x.keys = slices.Insert(x.keys, i, t.Key) // want `at each step of a recursion`
	for _, kid := range t.Kids {
		x.Visit(kid)
	}
}

func Topological(root *Tree) (order []int) {
	var visit func(*Tree)
	visit = func(t *Tree) {
		for _, kid := range t.Kids {
			visit(kid)
		}
		order = append([]int{t.Key}, order...) // want `moves all of order`
	}
	visit(root)
	return order
}

// Each call has a slice of its own.
func (t *Tree) Graft(kid *Tree) {
	for _, k := range t.Kids {
		k.Graft(kid)
	}
	t.Kids = slices.Insert(t.Kids, 0, kid)
}

func Paths(t *Tree, path []int, visit func([]int)) {
	path = append(slices.Clone(path), t.Key)
	visit(path)
	for _, kid := range t.Kids {
		Paths(kid, path, visit)
	}
}

func Permute(rest []int, visit func(int)) {
	for i := range rest {
		visit(rest[i])
		Permute(slices.Concat(rest[:i], rest[i+1:]), visit)
	}
}

func Files(root string) (names []string, err error) {
	err = filepath.WalkDir(root, func(name string, _ os.DirEntry, _ error) error {
		names = append([]string{name}, names...) // want `on each call of a callback`
		return nil
	})
	return names, err
}

var (
	table, lazy []string
	once        sync.Once
	built       = build(os.Args)
)

func init() {
	for _, arg := range os.Args {
		table = append([]string{arg}, table...)
	}
}

func build(args []string) (out []string) {
	for _, arg := range args {
		out = slices.Insert(out, 0, arg)
	}
	return out
}

func Lazy() []string {
	once.Do(func() {
		for _, arg := range os.Args {
			lazy = append([]string{arg}, lazy...)
		}
	})
	return lazy
}

func RunAll(jobs []func() error) error {
	var errs []error
	for _, job := range jobs {
		if err := job(); err != nil {
			errs = append([]error{err}, errs...)
		}
	}
	return errors.Join(errs...)
}

func CheckCycle(l *Link, cyclic bool) error {
	if !cyclic {
		return nil
	}
	var path []int
	for ; l != nil; l = l.Next {
		path = append([]int{l.Value}, path...)
	}
	return fmt.Errorf("cycle: %v", path)
}

// Eviction shows by itself that there are many calls.
type Tail struct {
	most  int
	lines []string
}

func (t *Tail) Add(line string) {
	if len(t.lines) >= t.most {
		t.lines = append(t.lines[:0], t.lines[1:]...) // want `on each call`
	}
	t.lines = append(t.lines, line)
}
