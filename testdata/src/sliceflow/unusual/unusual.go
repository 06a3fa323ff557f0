// Package unusual has code that is easy to trip over. No check may fail on it.
package unusual

import (
	"bytes"
	"io"
)

// A size may be compared as any type of number, or as none.

func sparse(b []byte) bool  { return float64(len(b))/float64(cap(b)) < 0.25 }
func huge(b []byte) bool    { return uint64(cap(b)) > 1<<63 }
func letter(b []byte) bool  { return string(rune(len(b))) > "a" }
func half(b []byte) float32 { return 0.5 - float32(cap(b)) }

// An iterator appends when it is run, not when it is made.

type scanner struct{ key []byte }

func (s *scanner) next() bool { s.key = append(s.key[:0], 'k'); return len(s.key) > 0 }

type Header struct{ raw []byte }

func (h *Header) All() func(func([]byte) bool) {
	return func(yield func([]byte) bool) {
		s := scanner{h.raw}
		for s.next() && yield(s.key) {
		}
	}
}

// An edit by copy has no result.

type Lexer struct {
	src  io.Reader
	buf  [1024]byte
	view []byte
	at   int
}

func (l *Lexer) Fill() {
	left := len(l.view) - l.at
	copy(l.buf[:left], l.buf[l.at:])
	n, _ := l.src.Read(l.buf[left:])
	l.view = l.buf[:left+n]
}

func (l *Lexer) Slide() { copy(l.buf[:l.at], l.buf[l.at:]) }

// Unknown code may append to a buffer, though it has no summary.

var body io.Reader

func Upload(fill func(io.Writer)) {
	buffer := bytes.NewBuffer(make([]byte, 0, 1<<20))
	fill(buffer)
	body = buffer
}

// A jump may lead back to the block that calls an iterator.

func retry(seq func(func(int) bool)) (s []int) {
again:
	s = s[:0]
	for v := range seq {
		if v < 0 {
			goto again
		}
		s = append(s, v)
	}
	return s
}
