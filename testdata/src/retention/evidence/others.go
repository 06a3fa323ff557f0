package evidence

import (
	"bytes"
	"io"
	"sync"

	"cases/retention/evidence/lib"
)

var (
	bodies, small lib.Pool
	decoders      sync.Pool
)

func OwnPool(b *lib.Buffer, r io.Reader) {
	b.Fill(r)
	bodies.Put(b) // want `b goes back to the pool`
}

func LimitedPool(b *lib.Buffer, r io.Reader) {
	b.Fill(r)
	small.PutSmall(b)
}

// The limit belongs in Release, and the window is the Decoder's own.
func OthersPool(b *lib.Buffer, d *lib.Decoder, r io.Reader) {
	b.Fill(r)
	lib.Release(b)
	d.Fill(r)
	decoders.Put(d)
}

func Note(shelf *lib.Shelf, c lib.Call, limit int) {
	if len(c.Payload) > limit {
		c.Payload = c.Payload[:limit]
	}
	shelf.File(c) // want `all that was truncated`
}

type server struct {
	mu                                sync.Mutex
	idle, stack, ring, batch, reached []*Message
	start                             int
}

func (s *server) add(m *Message) {
	s.idle, s.stack, s.ring = append(s.idle, m), append(s.stack, m), append(s.ring, m)
}

// Closing lets the array go.
func (s *server) take()  { s.idle = s.idle[1:] }
func (s *server) close() { s.idle = nil }

// The next push overwrites the slot.
func (s *server) pop() { s.stack = s.stack[:len(s.stack)-1] }

// Each slot is cleared as the cursor passes it.
func (s *server) advance() {
	s.ring[s.start] = nil
	if s.start++; s.start == len(s.ring) {
		s.start, s.ring = 0, s.ring[:0]
	}
}

func (s *server) replace(next []*Message) { s.batch = append(s.batch[:0], next...) }

// Both arms clear the same slot.
func (s *server) either(first bool) {
	n := len(s.reached)
	if first {
		copy(s.reached, s.reached[1:])
		s.reached[n-1] = nil
		s.reached = s.reached[:n-1]
	} else {
		s.reached[n-1] = nil
		s.reached = s.reached[:n-1]
	}
}

// A callee that is given a reader may take only a little from it.
type header struct {
	mu   sync.Mutex
	host []byte
}

func (h *header) setHost(host []byte) { h.host = append(h.host[:0], host...) }

func (h *header) parse(r io.Reader, line []byte) {
	n, _ := r.Read(line)
	h.setHost(line[:n])
}

func (h *header) next(r io.Reader, line []byte) { h.parse(r, line) }

type Table struct{ rows []*Message }

func (t *Table) Add(m *Message) { t.rows = append(t.rows, m) }

// A slice that is fitted to its capacity may as well grow.
func (t *Table) Resize(n int) {
	if cap(t.rows) >= n {
		t.rows = t.rows[:n]
	}
}

type Link struct {
	mu       sync.Mutex
	in, idle bytes.Buffer
}

func (l *Link) Next(r io.Reader) {
	l.in.Reset() // want `l.in is kept for reuse`
	io.Copy(&l.in, r)
	l.idle.Reset()
	io.Copy(&l.idle, r)
}

func (l *Link) Rest() { l.idle = bytes.Buffer{} }

// The finding of a pooled object's buffer is the pool's alone.
type parcel struct{ body bytes.Buffer }

var parcels sync.Pool

func (p *parcel) fill(r io.Reader) {
	p.body.Reset()
	io.Copy(&p.body, r)
}

func Forward(r io.Reader) {
	p := parcels.Get().(*parcel)
	p.fill(r)
	parcels.Put(p) // want `p goes back to the pool`
}
