// Package meant has writes that land in a view's cells, or could, as their authors intend.
package meant

import (
	"bytes"
	"io"
	"slices"
	"sync"
)

// The pieces of an arena go when it is cut back.
type Arena struct {
	buf   []byte
	names [][]byte
}

type Series struct{ Name []byte }

func (a *Arena) Add(to *[]Series, name string) {
	start := len(a.buf)
	a.buf = append(a.buf, name...)
	*to = append(*to, Series{a.buf[start:]})
}

func (a *Arena) Undo(start int) { a.buf = a.buf[:start] }

// A header goes into the zeros that were left for it.
func Frame(w io.Writer, payload []byte) {
	buf := bytes.NewBuffer(make([]byte, 4, 512))
	buf.Write(payload)
	all := buf.Bytes()
	buf.Reset()
	buf.Write([]byte{1, 2, 3, byte(len(payload))})
	w.Write(all)
}

type Builder struct {
	msg   []byte
	start int
}

func pack(msg []byte, id int) []byte { return append(msg, byte(id>>8), byte(id)) }

func (b *Builder) Finish(id int) []byte {
	pack(b.msg[b.start:b.start], id)
	return b.msg
}

// An edit in init comes before every reader.
var algorithms = []string{"a", "b"}

func init() { algorithms = slices.DeleteFunc(algorithms, func(s string) bool { return s == "b" }) }

func Offer(to chan []string) { to <- algorithms }

// A method that does not take the lock has the object to itself.
type Tracker struct {
	mu   sync.Mutex
	done []string
}

func (t *Tracker) Add(s string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.done = append(t.done, s)
}

func (t *Tracker) Done() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.done
}

func (t *Tracker) Decode(n int) { t.done = t.done[:n] }

// A callback runs while its caller edits, and not after.
func Unique(list []int) []int {
	return slices.DeleteFunc(list, func(n int) bool { return slices.Index(list, n) > 3 })
}

// A filter looks back, by a computed index, at what it has not yet reached.
func Last(times []int) []int {
	kept := times[:0]
	for i, t := range times[1:] {
		if t > 10 {
			kept = append(kept, times[i])
		}
	}
	j := len(times) - 1
	for j > 0 && times[j-1] == times[j] {
		j--
	}
	return append(kept, times[j])
}

// A function that returns its buffer is given it to extend.
func require(b []byte, n int) []byte {
	if cap(b)-len(b) >= n {
		return b
	}
	return append(make([]byte, 0, 2*len(b)+n), b...)
}

func (s *Series) Marshal(b []byte) (o []byte, err error) {
	o = require(b, 8)
	o = append(o, 1, 2)
	if len(s.Name) > 100 {
		return nil, io.ErrShortBuffer
	}
	return append(o, s.Name...), nil
}

// The callers of put are in sight, and none reads the value again.
type request struct{ value []byte }

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func put(r *request, w io.Writer, text string) {
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	buf.WriteString(text)
	r.value = buf.Bytes()
	w.Write(r.value)
}

func Put(w io.Writer, text string) { put(new(request), w, text) }

// A delete that moves the last element skips none.
type Ring struct{ keys []int }

func (r *Ring) remove(key int) {
	for i := 0; i < len(r.keys); i++ {
		if r.keys[i] == key {
			r.keys[i] = r.keys[len(r.keys)-1]
			r.keys = r.keys[:len(r.keys)-1]
		}
	}
}

func (r *Ring) Expire(limit int) {
	for _, key := range r.keys {
		if key < limit {
			r.remove(key)
		}
	}
}
