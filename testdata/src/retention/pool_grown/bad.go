package pool_grown

import (
	"io"
	"sync"
)

type Printer struct{ spare sync.Pool }

func (p *Printer) take() []byte {
	if b, ok := p.spare.Get().([]byte); ok {
		return b
	}
	return make([]byte, 0, 512)
}

func (p *Printer) release(b []byte) {
	p.spare.Put(b[:0]) // want `goes back to the pool`
}

func (p *Printer) Receipt(w io.Writer, lines []string) error {
	b := p.take()
	defer func() { p.release(b) }()
	for _, l := range lines {
		b = append(append(b, l...), '\n')
	}
	_, err := w.Write(b)
	return err
}
