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

// Both halves go to the caller.
func Halves(path string) (head, rest string) {
	s := text(path)
	at := strings.Index(s, "--\n")
	return s[:at], s[at:]
}

// A key of a short line is most of it, and a record with a limit is small.
func (a *Arena) Port(r io.Reader, ports map[string]int) {
	for lines := bufio.NewScanner(r); lines.Scan(); {
		line := lines.Text()
		ports[line[:strings.IndexByte(line, '\t')]]++
	}
}

func (a *Arena) head(path string) { a.name = text(path)[:8] } // want `a.name keeps`

// The callee has the finding.
func (a *Arena) Head(path string) { a.head(path) }

// A method that stores nothing in its receiver files nothing.
func (a *Arena) Measure(shelf *lib.Shelf, c lib.Call) int {
	c.Payload = c.Payload[:min(len(c.Payload), 100)]
	return shelf.Weigh(c)
}

func Setting(path string) {
	lib.Put("mode", text(path)[:8]) // want `lib.settings keeps text\(path\)\[:8\]`
}

func (x *Index) Filled(path string, n int) {
	list := make([]entry, 8)
	list[0].name = text(path)[:8]
	x.entries = list[:n] // want `the whole input`
}

// The only line of a file is all of it.
func (x *Index) OnlyLine(path string) {
	lines := strings.Split(text(path), "\n")
	if len(lines) != 1 {
		return
	}
	x.title = lines[0]
}

func brief(s string) string {
	if len(s) > 100 {
		return s[:100]
	}
	return s
}

func (a *Arena) note(s string, _ ...int) { a.notes = append(a.notes, s) }

// A helper that truncates is one finding, for all its callers.
func (a *Arena) Note(s string)      { a.note(brief(s)) } // want `have brief return a copy`
func (a *Arena) NoteAgain(s string) { a.note(brief(s), 1) }

// A limit on an array's length does not say that it is that long.
func (a *Arena) Bounded(r io.Reader, n uint16, id int) {
	if n > 1<<15 {
		return
	}
	buf := make([]byte, n)
	got, _ := r.Read(buf)
	a.blocks = append(a.blocks, buf[:got])
}

// The result has a fixed piece of an array that is not large.
func Stamp(r io.Reader) []byte {
	buf := make([]byte, 8<<10)
	io.ReadFull(r, buf)
	return buf[:8] // want `the result keeps buf\[:8\]`
}

// The part in use of a buffer is the caller's to keep or not.
func Collect(dst [][]byte, r io.Reader, blocks int) [][]byte {
	for range blocks {
		buf := make([]byte, 8<<10)
		n, _ := r.Read(buf)
		dst = append(dst, buf[:n])
	}
	return dst
}

func Option(path string) {
	lib.Put(text(path)[:8], "on") // want `lib.settings keeps text\(path\)\[:8\]`
}

// A view in a struct that is the loop's own goes with its turn.
func Probe(paths []string, use func(string)) {
	var last header
	for _, path := range paths {
		func() { use(last.kind) }()
		last.kind = text(path)[:4]
	}
}
