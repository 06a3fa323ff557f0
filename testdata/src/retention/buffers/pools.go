package buffers

import (
	"bytes"
	"fmt"
	"io"
	"sync"

	"cases/retention/evidence/lib"
)

// One pool is one finding, so each hazard has a pool of its own.
var pool, returned, boxes, formats, letters, lazies sync.Pool

// Callers can grow a bytes.Buffer, but nothing says that they append to these.
func Return(buf *bytes.Buffer) { returned.Put(buf) } // want `goes back to the pool`
func ReturnBlock(p *[]byte)    { pool.Put(p) }
func ReturnIDs(ids []int)      { pool.Put(ids[:0]) }

func box(p []byte) { boxes.Put(&p) } // want `p goes back to the pool`

func Boxed(p []byte, msg string) { box(append(p, msg...)) }

// Each caller has a limit of its own.
func Shrunk(p []byte, msg string) {
	if p = append(p, msg...); cap(p) < 1<<16 {
		shrunk(p)
	}
}

func shrunk(p []byte) { pool.Put(p) }

func retry(p []byte, tries int) {
	if tries > 0 {
		retry(p, tries-1)
	} else {
		pool.Put(p)
	}
}

func CappedCopy(msg string) {
	p := pool.Get().(*[]byte)
	line := append((*p)[:0], msg...)
	if cap(line) <= 4096 {
		*p = line
		pool.Put(p)
	}
}

func Constant(w io.Writer) {
	buf := pool.Get().(*bytes.Buffer)
	buf.WriteString("ok")
	buf.WriteTo(w)
	pool.Put(buf)
}

func Formatted(v any) {
	buf := pool.Get().(*bytes.Buffer)
	fmt.Fprint(buf, v)
	formats.Put(buf) // want `goes back to the pool`
}

// A field is limited, or let go, wherever the package does so.
type limited struct {
	body bytes.Buffer
	tail []byte
}

type released struct {
	body bytes.Buffer
	tail []byte
}

func (l *limited) trim() {
	if cap(l.tail) > 1<<16 {
		l.tail = l.tail[:0:0]
	}
}

func (r *released) trim() { r.tail = nil }

func ReadLimited(r io.Reader) {
	l := pool.Get().(*limited)
	l.body.ReadFrom(r)
	pool.Put(l)
}

func ReadReleased(r io.Reader) {
	o := pool.Get().(*released)
	o.body.ReadFrom(r)
	pool.Put(o)
}

// What a callee empties is not filled again here.
type label struct{ text []byte }

func (l *label) Set(s string) { l.text = append(l.text, s...) }
func (l *label) reset()       { l.text = l.text[:0] }

func freeLabel(l *label) {
	l.reset()
	pool.Put(l)
}

type letter struct{ body *bytes.Buffer }

func (l *letter) fill(r io.Reader) {
	l.body.Reset() // want `l.body is kept for reuse`
	io.Copy(l.body, r)
}

func Post(r io.Reader) {
	l := pool.Get().(*letter)
	l.fill(r)
	letters.Put(l)
}

// The window is out of reach, though the type has a field that is not.
func Inflate(z *lib.Inflater, r io.Reader) {
	z.Restart(r)
	pool.Put(z)
}

// A send that waits, or of a buffer that is not emptied, hands over data.
func Deliver(out chan<- []byte, done <-chan bool, p []byte, msg string) {
	select {
	case out <- append(p, msg...):
	default:
	}
	select {
	case out <- p[:0]:
	case <-done:
	}
}

// A first array, or a larger one, lets nothing go.
type lazy struct{ out []byte }

func (l *lazy) text(s string) {
	if l.out == nil {
		l.out = make([]byte, 0, 64)
	}
	l.out = append(l.out, s...)
}

func (l *lazy) free() {
	l.out = l.out[:0]
	lazies.Put(l) // want `l goes back to the pool`
}

// An array that is made for each use is not regrown.
func Fresh(r io.Reader, n, least int) {
	if least < n {
		p := make([]byte, n)
		io.ReadFull(r, p)
		pool.Put(p)
	}
}

var classes [8]sync.Pool

// Each of several pools is for one size.
func ReturnToClass(class int, buf *bytes.Buffer) { classes[class].Put(buf) }

var replies, emptied, strs sync.Pool

type reply struct{ buf *bytes.Buffer }

func (r reply) Close() { replies.Put(r.buf) } // want `r.buf goes back to the pool`

func newReply(from io.Reader) reply {
	r := reply{replies.Get().(*bytes.Buffer)}
	r.buf.ReadFrom(from)
	return r
}

func ReturnEmptied(p []byte) { emptied.Put(p[:0]) } // want `goes back to the pool`

func Text(s string) {
	buf := strs.Get().(*bytes.Buffer)
	buf.WriteString(s)
	strs.Put(buf) // want `goes back to the pool`
}

func ShortText(s string) {
	if p := pool.Get().([]byte); len(s) < 4096 {
		pool.Put(append(p[:0], s...))
	}
}
