package assorted

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"sort"
	"strings"
	"sync"

	"cases/appendalias/assorted/lib"
)

func Literal(file string) []string { return append(lib.Fixed, file) }

func Copied(s *lib.Sink, base []int) {
	for i := range 3 {
		s.Copy(append(base, i))
	}
}

func Inherit(extra string) *exec.Cmd {
	cmd := exec.Command("tool")
	cmd.Env = append(os.Environ(), extra)
	cmd.Args = append(cmd.Args, "-v")
	return cmd
}

type Tracer struct {
	path  []string
	found [][]string
}

func (t *Tracer) Visit(name string, kids []string) {
	t.path = append(t.path, name)
	defer func() { t.path = t.path[:len(t.path)-1] }()
	t.found = append(t.found, slices.Clone(t.path))
	fmt.Println(strings.Join(t.path, "/"), kids)
}

func (t *Tracer) Path() []string { return t.path }

type Queue struct{ now, spare []int }

func (q *Queue) Push(n int) { q.now = append(q.now, n) }

func (q *Queue) Run(do func(int)) {
	batch := q.now
	q.now, q.spare = q.spare[:0], batch
	for _, n := range batch {
		do(n)
	}
}

func (q *Queue) Take() []int {
	out := q.now
	q.now = nil
	return out
}

func (q *Queue) Write(w io.Writer) {
	fmt.Fprint(w, q.now)
	q.now = q.now[:0]
}

func (q *Queue) Pop() int {
	n := q.now[len(q.now)-1]
	q.now = q.now[:len(q.now)-1]
	return n
}

func Unique(words []string) []string {
	sort.Strings(words)
	out := words[:min(1, len(words))]
	for _, w := range words[len(out):] {
		if w != out[len(out)-1] {
			out = append(out, w)
		}
	}
	return out
}

func Sorted(all []int, n int) []int {
	i := sort.SearchInts(all, n)
	all = append(all, 0)
	copy(all[i+1:], all[i:])
	all[i] = n
	return all
}

func Rotate(all []int) []int { return append(all[1:], all[0]) }

func Front(all []int, i int) []int {
	v := all[i]
	all = append(all[:i], all[i+1:]...)
	return append(all, v)
}

func Retry(args []string, run func([]string) error) error {
	if err := run(append(args, "--fast")); err == nil {
		return nil
	}
	return run(append(args, "--slow"))
}

func Rollback(buf []byte, try func([]byte) bool) []byte {
	mark := len(buf)
	buf = append(buf, "long form"...)
	if !try(buf) {
		buf = append(buf[:mark], "short"...)
	}
	return buf
}

func longest(base []byte, tails []string) (best []byte) {
	for _, tail := range tails {
		if try := append(base, tail...); len(try) > len(best) {
			best = append(best[:0], try...)
		}
	}
	return best
}

var scratch = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func Copy(v any) []byte {
	buf := scratch.Get().(*bytes.Buffer)
	defer scratch.Put(buf)
	buf.Reset()
	fmt.Fprint(buf, v)
	return append([]byte(nil), buf.Bytes()...)
}

func Lease() ([]byte, func()) {
	buf := scratch.Get().(*bytes.Buffer)
	return buf.Bytes(), func() { scratch.Put(buf) }
}

type Frozen struct{ items []int }

func (f Frozen) With(n int) Frozen {
	items := append(f.items, n)
	return Frozen{items[:len(items):len(items)]}
}

type Index map[string][]int

func (x Index) Move(from, to string) {
	x[to] = append(x[to], x[from]...)
	delete(x, from)
}

func (x Index) Remove(key string, n int) { x[key] = lib.Remove(x[key], n) }

func Records(r io.Reader) (all []string) {
	buf := make([]byte, 64)
	for {
		n, err := r.Read(buf)
		if err != nil {
			return all
		}
		all = append(all, string(buf[:n]))
	}
}

func Sum(numbers ...int) (total int) {
	numbers = append(numbers[:len(numbers):len(numbers)], 0)
	for _, n := range numbers {
		total += n
	}
	return total
}

func Carry(r io.Reader, line func([]byte)) {
	var pending []byte
	buf := make([]byte, 64)
	for {
		n, err := r.Read(buf)
		pending = append(pending, buf[:n]...)
		for i := bytes.IndexByte(pending, '\n'); i >= 0; i = bytes.IndexByte(pending, '\n') {
			line(pending[:i])
			pending = append(pending[:0], pending[i+1:]...)
		}
		if err != nil {
			return
		}
	}
}

type Notes struct{ all []*note }

type note struct{ lines []string }

func (n *Notes) last() *note {
	for _, open := range n.all {
		return open
	}
	fresh := new(note)
	n.all = append(n.all, fresh)
	return fresh
}

func (n *Notes) Add(line string) { n.last().lines = append(n.last().lines, line) }
