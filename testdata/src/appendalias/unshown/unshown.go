// Package unshown has writes that lack one link, where only a callee or a library shows it.
package unshown

import (
	"slices"
	"strconv"

	"cases/appendalias/unshown/lib"
)

// What Split returns is full.
var root = lib.Parse("system/bundles")

func Manifest(name string) []string { return append(root, name) }

// The wrapper of another package's append has nothing to mend.
func Key(name string) []string { return lib.Key(name) }

var zeros = []byte{0, 0, 0, 0}

func widest(n int) int {
	for i := range n {
		if i%3 == 0 && n > 7 {
			n += len(append(zeros, byte(i)))
		}
		if i%5 == 0 && n > 9 {
			n -= i
		}
	}
	return n
}

func pad(low, high []byte) (a, b []byte) { return append(zeros, low...), append(zeros, high...) }

func Pad(low, high []byte) (a, b []byte) {
	if widest(len(low)) > 3 {
		return pad(low, high)
	}
	return nil, nil
}

// A tail that is copied onto itself moves nothing.
func CopyOntoItself(rows [][]string) {
	for _, row := range rows {
		for i, cell := range row {
			if cell == "" {
				row = append(row[:i], row[i:]...)
			}
		}
	}
}

func remove(doc []any, outer, inner string) {
	i, _ := strconv.Atoi(outer)
	if list, ok := doc[i].([]any); ok {
		j, _ := strconv.Atoi(inner)
		again, _ := strconv.Atoi(outer)
		doc[again] = slices.Delete(list, j, j+1)
	}
}

// The shorter list is put back, at an index that is worked out anew.
func Mask(doc []any, outer, inner string, emit func([]any)) {
	remove(doc, outer, inner)
	emit(doc)
}

type Clock struct{ ticks []int }

func (c *Clock) Add(n int) { c.ticks = append(c.ticks, n) }

// Merge edits its receiver's elements, so that only its result is of use afterwards.
func (c Clock) Merge(more []int) Clock {
	if len(c.ticks) > 0 {
		c.ticks[0] = more[0]
	}
	return Clock{append(c.ticks, more...)}
}

type packet struct {
	b     []byte
	start int
}

func (p *packet) pad() { p.b = append(p.b, 0) }

// A header that is written into the front of a buffer ends before the buffer does.
func Finish(payload, id []byte, start int, send func(header, whole []byte)) {
	p := &packet{append(make([]byte, 0, 64), payload...), start}
	header := append(p.b[:p.start], id...)
	p.pad()
	send(header, p.b)
}

type options struct{ extra string }

// Only this package can name the type, and it passes no slice.
func (o *options) Apply(last string, args ...string) { run(append(args, o.extra, last)...) }

var run func(...string)

func Run(extra string) { (&options{extra}).Apply(extra, "a") }

type Querier interface {
	Select(last string, args ...string)
}

type querier struct{}

// Other packages can call it through the interface.
func (querier) Select(last string, args ...string) { run(append(args, last)...) } // want `when a slice is passed with`

func Query(q Querier, last string) { q.Select(last) }

func NewQuerier() Querier { return querier{} }
