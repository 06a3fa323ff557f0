package buffers

import (
	"bytes"
	"io"
	"sync"
	"text/template"

	"cases/retention/evidence/lib"
)

// A Peer lasts, but these of its buffers take in no whole input.
type Peer struct {
	mu           sync.Mutex
	head, digits []byte
	scratch, in  []byte
	page         bytes.Buffer
	z            *lib.Inflater
}

func (p *Peer) Head(fields []string) {
	p.head = p.head[:0]
	for _, field := range fields {
		p.head = append(p.head, field...)
	}
}

func (p *Peer) Digits(s string) {
	p.digits = p.digits[:0]
	for i := 0; s[i] != ' '; i++ {
		p.digits = append(p.digits, s[i:]...)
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
