// Package size has lists of each kind of length.
package size

import (
	"bufio"
	"flag"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

func probe[T any](list T) {}

var table = []string{"a", "b", "c"}

func Constants(in []int, n int, small bool) {
	probe(make([]int, 7))  // want `exactly 7`
	probe(table)           // want `exactly 3`
	probe(in)              // want `unknown`
	probe(in[:min(n, 20)]) // want `at most 20`
	if len(in) < 5 {
		probe(in) // want `at most 5`
	}
	either := []int{1, 2}
	if small {
		either = []int{1}
	}
	probe(either) // want `at most 2`
	var squares []int
	for i := range 300 {
		squares = append(squares, i, i*i)
	}
	probe(squares)               // want `exactly 600`
	probe(make([]int, 0, n)[:n]) // want `unknown`
}

func helper(list []int) { probe(list) } // want `at most 4`

func Callers() {
	helper(make([]int, 4))
	helper(nil)
}

func Exported(list []int) { probe(list) } // want `unknown`

func CallsExported() { Exported(nil) }

func Few(name string, options ...func()) {
	probe(options)                  // want `few`
	probe(os.Args)                  // want `few`
	probe(flag.Args())              // want `few`
	probe(strings.Split(name, "/")) // want `few`
	probe(strings.Split(name, ",")) // want `unknown`
	var parents []string
	for dir := name; dir != "."; dir = filepath.Dir(dir) {
		parents = append(parents, dir)
	}
	probe(parents) // want `few`
}

func names(dir string) (list []string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		list = append(list, e.Name())
	}
	return list
}

func Inputs(path string, r io.Reader, n int) {
	data, _ := os.ReadFile(path)
	probe(data)                              // want `population`
	probe(data[:n])                          // want `unknown`
	probe(strings.Split(string(data), "\n")) // want `population`
	probe(slices.Clone(names(path)))         // want `population`
	some, _ := io.ReadAll(io.LimitReader(r, int64(n)))
	probe(some) // want `limited`
	var lines []string
	for s := bufio.NewScanner(r); s.Scan(); {
		probe(s.Text()) // want `record`
		lines = append(lines, s.Text())
	}
	probe(lines) // want `population`
}

type Server struct {
	mu                        sync.Mutex
	limit                     int
	visits, recent, last, few []string
	posts, rare, given        []string
}

func (s *Server) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	s.visits = append(s.visits, r.Host)
	if s.recent = append(s.recent, r.Host); len(s.recent) > s.limit {
		s.recent = s.recent[1:]
	}
	if len(s.few) < 10 {
		s.few = append(s.few, r.Host)
	}
	if s.last = append(s.last, r.Host); len(s.last) == 50 {
		s.last = nil
	}
}

func (s *Server) Post(text string) { s.posts = append(s.posts, text) }

func (s *Server) note(text string) { s.rare = append(s.rare, text) }

func (s *Server) drop(i int) {
	if i < len(s.given) { // a test of an index is no limit
		s.given = append(s.given[:i], s.given[i+1:]...)
	}
}

func (s *Server) Places() {
	probe(s.visits) // want `population`
	probe(s.recent) // want `limited`
	probe(s.few)    // want `at most 10`
	probe(s.last)   // want `at most 50`
	probe(s.posts)  // want `population`
	probe(s.rare)   // want `unknown`
	probe(s.given)  // want `unknown`
}

type words []string

func (w *words) String() string { return "" }

func (w *words) Set(value string) error {
	probe(strings.Split(value, ",")) // want `few`
	return nil
}
