// Package assorted has hazards in further spellings, and safe code that is much like them.
package assorted

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"sync"

	"cases/appendalias/assorted/lib"
)

func Foreign(file string) []string { return append(lib.Defaults, file) } // want `lib.Defaults's spare capacity`

func Command(cfg *lib.Config, extra string) *exec.Cmd {
	cmd := exec.Command("tool")
	cmd.Env = append(cfg.Env, extra) // want `the result is kept`
	return cmd
}

func Rows(s *lib.Sink, base []int) {
	for i := range 3 {
		s.Keep(append(base, i)) // want `writes to base's spare capacity each time`
	}
}

func Tagged(s lib.Source, tag string) []string { return append(s.Tags(), tag) } // missed: the slice is behind an interface

func Others(all []string) (rest [][]string) {
	for _, name := range all {
		rest = append(rest, lib.Remove(all, name)) // want `all`
	}
	return rest
}

func Partition(all []int) (even, odd []int) {
	even = lib.Filter(all, func(n int) bool { return n%2 == 0 })
	odd = lib.Filter(all, func(n int) bool { return n%2 == 1 }) // want `rearranges all in place`
	return even, odd
}

func Inserted(all []int, n int) (longer, same []int) {
	return slices.Insert(all, 1, n), all // want `all`
}

type State struct{ trail []int }

func Successors(s State, moves []int) (next []State) {
	for _, m := range moves {
		child := s
		child.trail = append(child.trail, m) // want `writes to s\.trail's spare capacity each time`
		next = append(next, child)
	}
	return next
}

func ByPointer(s *State, moves []int) (next []*State) {
	for _, m := range moves {
		next = append(next, &State{trail: append(s.trail, m)}) // want `writes to s\.trail's spare capacity each time`
	}
	return next
}

type Problem struct{ Path []string }

type Checker struct {
	path     []string
	problems []Problem
}

func (c *Checker) Enter(name string) { c.path = append(c.path, name) }

func (c *Checker) Leave() { c.path = c.path[:len(c.path)-1] }

func (c *Checker) Fail() {
	c.problems = append(c.problems, Problem{Path: c.path}) // want `is given away`
}

func Combos(items []int, k int) (all [][]int) {
	var cur []int
	var pick func(int)
	pick = func(from int) {
		if len(cur) == k {
			all = append(all, cur)
			return
		}
		for i := from; i < len(items); i++ {
			cur = append(cur, items[i]) // want `overwrites an element of all`
			pick(i + 1)
			cur = cur[:len(cur)-1]
		}
	}
	pick(0)
	return all
}

func climb(n int, path *[]int, all *[][]int) {
	if n == 0 {
		*all = append(*all, *path)
		return
	}
	for step := 1; step <= min(n, 2); step++ {
		*path = append(*path, step)
		climb(n-step, path, all)
		*path = (*path)[:len(*path)-1] // want `is given away`
	}
}

func Ways(n int) (all [][]int) {
	var path []int
	climb(n, &path, &all)
	return all
}

type Journal struct {
	mu      sync.Mutex
	pending []string
}

func (j *Journal) Add(line string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.pending = append(j.pending, line)
}

func (j *Journal) Drain() []string {
	j.mu.Lock()
	defer j.mu.Unlock()
	out := j.pending
	j.pending = j.pending[:0] // want `j.pending`
	return out
}

func (j *Journal) Flush(out chan<- []string) {
	out <- j.pending
	j.pending = j.pending[:0]
}

type Registry struct{ names []string }

func (r *Registry) Names() []string { return r.names }

func (r *Registry) Drop(name string) { r.names = lib.Remove(r.names, name) }

func DropAll(r *Registry) {
	for _, name := range r.Names() {
		r.Drop(name) // want `shifts r\.names while a loop reads it`
	}
}

var defaults = map[string][]string{}

func Register(kind, flag string) { defaults[kind] = append(defaults[kind], flag) }

func Flags(kind, extra string) []string { return append(defaults[kind], extra) } // want `the result is kept`

func Prefixer(prefix string) func(string) []byte {
	head := []byte(prefix)
	return func(name string) []byte { return append(head, name...) } // want `the result is kept`
}

type Option func(*lib.Config)

func WithEnv(env []string) Option {
	return func(c *lib.Config) { c.Env = append(env, c.Env...) } // want `the result is kept`
}

type Client struct{ opts []Option }

func (c *Client) Use(o Option) { c.opts = append(c.opts, o) }

func (c *Client) Clone() *Client {
	dup := *c // want `shares the spare capacity of its original's opts`
	return &dup
}

var encoders = sync.Pool{New: func() any { return new(bytes.Buffer) }}

type Message struct{ Body []byte }

func Marshal(v any) (*Message, error) {
	buf := encoders.Get().(*bytes.Buffer)
	buf.Reset()
	err := json.NewEncoder(buf).Encode(v)
	m := &Message{Body: buf.Bytes()} // want `is used after its array goes back to the pool`
	encoders.Put(buf)
	return m, err
}

func Late(v any, send func([]byte)) {
	buf := encoders.Get().(*bytes.Buffer)
	buf.Reset()
	fmt.Fprint(buf, v)
	data := buf.Bytes()
	encoders.Put(buf)
	send(data) // want `is used after its array goes back to the pool`
}

func Trimmed(line []byte) (key, all []byte) {
	return append(bytes.TrimRight(line, "\n"), ':', ' '), line // want `overwrites line`
}

func Window(all []int, emit func([]int)) {
	for i := 0; i+3 < len(all); i++ {
		emit(append(all[i:i+3], 0)) // missed: only a later turn reads the cell
	}
}

func Undo(history []int, n, next int) (redo, now []int) {
	redo = history[n:]
	history = history[:n]
	history = append(history, next) // want `overwrites redo`
	return redo, history
}

func Workers(base []string, hosts []string, run func([]string)) {
	var wg sync.WaitGroup
	for _, host := range hosts {
		args := append(base, host) // want `writes to base's spare capacity each time`
		wg.Go(func() { run(args) })
	}
	wg.Wait()
}

func Table(common []string) map[string][]string {
	return map[string][]string{
		"get": append(common, "GET"),
		"put": append(common, "PUT"), // want `overwrites an entry of map\[string\]\[\]string\{…\}`
	}
}

var (
	shared = append(make([]int, 0, 8), 1)
	first  = append(shared, 2)
	second = append(shared, 3) // want `overwrites`
)
