package buffers

import (
	"bytes"
	"io"
	"strconv"
	"sync"
	"text/template"

	"cases/retention/evidence/lib"
)

// A Peer lasts, but these of its buffers take in no whole input.
type Peer struct {
	mu          sync.Mutex
	head, line  []byte
	scratch, in []byte
	page        bytes.Buffer
	words       []string
	z           *lib.Inflater
}

func (p *Peer) Head(fields []string) {
	p.head = p.head[:0]
	for _, field := range fields {
		p.head = append(p.head, field...)
	}
}

func (p *Peer) Learn(word string) { p.words = append(p.words, word) }

func (p *Peer) Words() {
	p.line = p.line[:0]
	for _, word := range p.words {
		p.line = append(p.line, word...)
	}
}

func (p *Peer) Scratch(src []byte, use func([]byte)) {
	if cap(p.scratch) < len(src) {
		p.scratch = make([]byte, len(src))
	}
	copy(p.scratch, src)
	use(p.scratch)
}

func (p *Peer) Page(t *template.Template, data any) {
	p.page.Reset()
	t.Execute(&p.page, data)
}

// The buffer is another package's own.
func (p *Peer) Restart(r io.Reader) { p.z.Restart(r) }

// A limit on a field holds for a loop that uses it.
func (p *Peer) Serve(r io.Reader, sizes <-chan int) {
	for n := range sizes {
		if cap(p.in) < n {
			p.in = make([]byte, n)
		}
		p.in = p.in[:n]
		io.ReadFull(r, p.in)
	}
}

func (p *Peer) Trim() {
	if cap(p.in) > 1<<16 {
		p.in = nil
	}
}

func ServeCapped(r io.Reader, sizes <-chan int) {
	var in []byte
	for n := range sizes {
		if cap(in) < n {
			in = make([]byte, n)
		}
		in = in[:n]
		io.ReadFull(r, in)
		if cap(in) > 1<<16 {
			in = nil
		}
	}
}

// Nothing shows how long a Parser lasts, and it drains no reader.
type Parser struct{ token []byte }

func (p *Parser) Token(r io.Reader, n int) {
	if cap(p.token) < n {
		p.token = make([]byte, n)
	}
	io.ReadFull(r, p.token[:n])
}

type Channel struct {
	mu           sync.Mutex
	byCode       map[int][]byte
	all, bounded []byte
	quoted       []byte
	body         *bytes.Buffer
}

// Which entry of a map is meant is not known.
func (c *Channel) Entry(code, n int, r io.Reader) {
	p := c.byCode[code]
	if cap(p) < n {
		p = make([]byte, n)
	}
	io.ReadFull(r, p)
	c.byCode[code] = p
}

func (c *Channel) All(r io.Reader) {
	c.all = c.all[:0] // want `c.all is kept for reuse`
	var piece [512]byte
	for {
		n, err := r.Read(piece[:])
		if c.all = append(c.all, piece[:n]...); err != nil {
			return
		}
	}
}

func (c *Channel) Body(r io.Reader) {
	c.body.Reset()
	io.Copy(c.body, r)
}

func (c *Channel) Idle() { c.body = new(bytes.Buffer) }

// A callee that grows a buffer from another buffer takes in no input.
func (c *Channel) Copy(from *bytes.Buffer) { c.bounded = appendFrom(c.bounded[:0], from) }

func appendFrom(p []byte, from *bytes.Buffer) []byte { return append(p, from.Bytes()...) }

// What a callee adds from its arguments is no whole input.
func (c *Channel) Quote(s string) { c.quoted = strconv.AppendQuote(c.quoted[:0], s) }

// A buffer of the size of an argument takes in no input, whoever makes it.
type Coder struct {
	mu  sync.Mutex
	out []byte
}

func grown(p, src []byte) []byte { return append(p, src...) }

func (c *Coder) Code(src []byte) {
	c.out = grown(c.out[:0], src)
}

// A loop that stops by itself takes a token, not an input.
type Lexer struct {
	mu    sync.Mutex
	token []byte
}

func (l *Lexer) Digits(next func() []byte, more func() bool) {
	l.token = l.token[:0]
	for i := 0; i < 8 && more(); i++ {
		l.token = append(l.token, next()...)
	}
}
