// Package released lets go of what the check would otherwise say is kept.
package released

import (
	"bytes"
	"io"
	"net"
	"sync"
)

func Serve(c net.Conn, sizes <-chan int, idle func() bool) {
	var buf []byte
	for n := range sizes {
		if cap(buf) < n {
			buf = make([]byte, n)
		}
		buf = buf[:n]
		io.ReadFull(c, buf)
		if idle() {
			buf = nil
		}
	}
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

type Exchange struct{ body *bytes.Buffer }

func (e *Exchange) Read(r io.Reader) {
	buf := buffers.Get().(*bytes.Buffer)
	io.Copy(buf, r)
	if e.body.Cap() < 1<<16 {
		buffers.Put(buf)
	}
}

type Entry struct {
	Body string
	N    int
}

type Log struct{ entries []Entry }

func (l *Log) Add(e Entry) { l.entries = append(l.entries, e) }

func (l *Log) Drop() {
	l.entries[0].Body = ""
	l.entries = l.entries[1:]
}

var short = map[int]string{}

func Abbreviate(id int, hash string) { short[id] = hash[:min(len(hash), 8)] }

type Names struct {
	slab []byte
	byID map[int][]byte
}

func (n *Names) Add(id int, name string) {
	if len(n.slab) < len(name) {
		n.slab = make([]byte, 1<<20)
	}
	piece := n.slab[:len(name)]
	n.slab = n.slab[len(name):]
	copy(piece, name)
	n.byID[id] = piece
}

func Carve(byID map[int][]byte, n int) {
	slab := make([]byte, 1<<20)
	for i := range n {
		byID[i], slab = slab[:16], slab[16:]
	}
}
