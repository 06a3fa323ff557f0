// Package buffers pools and keeps buffers, with and without a limit.
package buffers

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"net"
	"slices"
	"strconv"
	"sync"
)

var a, b, c, d, e, f, g, h, i, j, k sync.Pool

func Encode(w io.Writer, v any) {
	buf := a.Get().(*bytes.Buffer)
	defer a.Put(buf) // want `buf goes back to the pool however large it has grown`
	buf.Reset()
	json.NewEncoder(buf).Encode(v)
	w.Write(buf.Bytes())
}

func Join(w io.Writer, parts []string) {
	p := b.Get().(*[]byte)
	line := (*p)[:0]
	for _, part := range parts {
		line = append(line, part...)
	}
	w.Write(line)
	*p = line
	b.Put(p) // want `goes back to the pool`
}

func Release(buf *bytes.Buffer) {
	buf.Reset()
	c.Put(buf) // want `goes back to the pool`
}

func Frame(r io.Reader, n int) {
	p := d.Get().(*[]byte)
	if cap(*p) < n {
		*p = make([]byte, n)
	}
	io.ReadFull(r, (*p)[:n])
	d.Put(p) // want `goes back to the pool`
}

type encoder struct{ out []byte }

func (enc *encoder) text(s string) { enc.out = append(enc.out, s...) }

func (enc *encoder) free() {
	enc.out = enc.out[:0]
	e.Put(enc) // want `enc goes back to the pool`
}

func Limited(s string) {
	buf := f.Get().(*bytes.Buffer)
	defer func() {
		if buf.Len() <= 64<<10 {
			buf.Reset()
			f.Put(buf)
		}
	}()
	buf.WriteString(s)
}

func Number(w io.Writer, n int64) {
	p := g.Get().(*[]byte)
	*p = append(strconv.AppendInt((*p)[:0], n, 10), '\n')
	w.Write(*p)
	g.Put(p)
}

type printer struct{ out []byte }

func (p *printer) text(s string) { p.out = append(p.out, s...) }

func (p *printer) free() {
	if cap(p.out) > 64<<10 {
		p.out = nil
	}
	p.out = p.out[:0]
	h.Put(p)
}

var maxPooled = 1 << 16

func Configured(buf []byte) {
	if cap(buf) <= maxPooled {
		i.Put(buf[:0])
	}
}

func Block(r io.Reader, w io.Writer) {
	buf := k.Get().([]byte)
	n, _ := r.Read(buf[:cap(buf)])
	w.Write(buf[:n])
	k.Put(buf[:0])
}

type Session struct {
	conn                   net.Conn
	in, out, capped, freed []byte
	stamp, checked         []byte
}

func (s *Session) Receive() []byte {
	var size [4]byte
	io.ReadFull(s.conn, size[:])
	n := int(binary.BigEndian.Uint32(size[:]))
	if cap(s.in) < n {
		s.in = make([]byte, n) // want `s.in is kept for reuse however large it has grown`
	}
	io.ReadFull(s.conn, s.in[:n])
	return s.in[:n]
}

func (s *Session) Checked(n int) {
	if n > 16<<10 {
		return
	}
	if cap(s.checked) < n {
		s.checked = make([]byte, n)
	}
	io.ReadFull(s.conn, s.checked[:n])
}

func (s *Session) Send(msg []byte) {
	s.out = append(s.out[:0], msg...)
	s.conn.Write(s.out)
}

func (s *Session) Capped(msg []byte) {
	s.capped = append(s.capped[:0], msg...)
	s.conn.Write(s.capped)
	if cap(s.capped) > 32<<10 {
		s.capped = nil
	}
}

func (s *Session) Freed(msg []byte) { s.freed = append(s.freed[:0], msg...) }
func (s *Session) Idle()            { s.freed = nil }

func (s *Session) Stamp(n int64) { s.stamp = strconv.AppendInt(s.stamp[:0], n, 10) }

type FreeList struct{ spare chan *bytes.Buffer }

func (l *FreeList) Put(buf *bytes.Buffer) {
	buf.Reset()
	select {
	case l.spare <- buf: // want `goes back to the pool`
	default:
	}
}

func Relay(in <-chan []byte, w io.Writer) {
	var frame []byte
	for msg := range in {
		frame = append(frame[:0], msg...)
		w.Write(frame)
	}
}

func Once(w io.Writer, lines []string) {
	var buf bytes.Buffer
	for _, line := range lines {
		buf.Reset()
		buf.WriteString(line)
		w.Write(buf.Bytes())
	}
}

var chunks sync.Pool

func fill(buf *bytes.Buffer, p []byte) (int, error) {
	return buf.Write(p[:min(len(p), 65500-buf.Len())])
}

func Chunk(p []byte) {
	buf := chunks.Get().(*bytes.Buffer)
	fill(buf, p)
	chunks.Put(buf)
}

type Decoder struct {
	saved   []byte
	longest int
}

func (d *Decoder) Save(p []byte) error {
	if d.longest != 0 && len(p) > d.longest {
		return io.ErrShortBuffer
	}
	d.saved = append(d.saved[:0], p...)
	return nil
}

type Stream struct {
	r    io.Reader
	next []byte
	text bytes.Buffer
}

func (s *Stream) Next(n int) []byte {
	s.next = slices.Grow(s.next[:0], n)[:n]
	io.ReadFull(s.r, s.next)
	return s.next
}

func (s *Stream) Log(w io.Writer, v any) {
	s.text.Reset()
	json.NewEncoder(&s.text).Encode(v)
	w.Write(s.text.Bytes())
}
