package views

import (
	"bufio"
	"io"
	"os"
	"strings"
	"sync"

	"cases/retention/evidence/lib"
)

// This file has views whose array is in use anyway, or is not shown to be much larger.

type Arena struct {
	mu     sync.Mutex
	free   []byte
	nodes  []entry
	blocks [][]byte
	byID   map[int]*entry
	notes  []string
	top    []entry
	name   string
}

func (a *Arena) Block() {
	if len(a.free) < 32 {
		a.free = make([]byte, 1<<16)
	}
	a.blocks = append(a.blocks, a.free[:32])
	a.free = a.free[32:]
}

func (a *Arena) Node(id int) {
	if len(a.nodes) == 0 {
		a.nodes = make([]entry, 1<<12)
	}
	a.byID[id] = &a.nodes[0]
	a.nodes = a.nodes[1:]
}

func Carve(ids <-chan int, blocks map[int][]byte) {
	var free []byte
	for id := range ids {
		if len(free) < 32 {
			free = make([]byte, 1<<16)
		}
		blocks[id], free = free[:32], free[32:]
	}
}

// A slice that is cut where it is keeps its room for later, but a string has none.
func (a *Arena) Shorten() {
	if len(a.free) > 100 {
		a.free = a.free[:100]
	}
	if len(a.name) > 100 {
		a.name = a.name[:100] // want `all that was truncated`
	}
}

var motto string

func (a *Arena) Quote() {
	a.notes = append(a.notes, motto[:min(len(motto), 100)])
}

func (a *Arena) Abbreviate(hash string) {
	if len(hash) > 8 {
		hash = hash[:8]
	}
	a.notes = append(a.notes, hash)
}

func (a *Arena) Limit(all []entry, n int) { a.top = all[:min(len(all), n)] }

func Preview(s string) string { return s[:min(len(s), 100)] }

// A list, unlike a map, is taken to be the work in hand.
func (a *Arena) Column(r io.Reader) {
	for lines := bufio.NewScanner(r); lines.Scan(); {
		a.notes = append(a.notes, strings.Fields(lines.Text())[1])
	}
}

// The part in use of a buffer replaces the last.
func (a *Arena) Refill(r io.Reader) {
	buf := make([]byte, 1<<20)
	n, _ := r.Read(buf)
	a.free = buf[:n]
}

func Receive(r io.Reader) []byte {
	buf := make([]byte, 1<<20)
	n, _ := r.Read(buf)
	return buf[:n]
}

// A set that loses no entries keeps every piece.
func Prefixes(set *lib.Set, path string) {
	for i := range len(path) {
		set.Add(path[:i])
	}
}

func Titles(paths []string) {
	var titles sync.Map
	for _, path := range paths {
		go func() {
			data, _ := os.ReadFile(path)
			titles.Store(path, data[:20]) // want `titles keeps`
		}()
	}
}
