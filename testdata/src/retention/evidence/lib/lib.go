// Package lib has pools and stores for other packages to use.
package lib

import (
	"bytes"
	"io"
	"sync"
)

type Buffer struct{ B []byte }

func (b *Buffer) Fill(r io.Reader) {
	data, _ := io.ReadAll(r)
	b.B = append(b.B, data...)
}

type Decoder struct{ window []byte }

func (d *Decoder) Fill(r io.Reader) {
	data, _ := io.ReadAll(r)
	d.window = append(d.window, data...)
}

type Pool struct{ pool sync.Pool }

func (p *Pool) Put(b *Buffer) { p.pool.Put(b) }

func (p *Pool) PutSmall(b *Buffer) {
	if cap(b.B) <= 64<<10 {
		p.pool.Put(b)
	}
}

var shared sync.Pool

func Release(b *Buffer) { shared.Put(b) }

type Call struct {
	ID, User, Tenant, Region, Route, Method, Agent, Peer string
	Payload                                              string
}

type Shelf struct {
	mu    sync.Mutex
	calls []*Call
}

func (s *Shelf) File(c Call) { s.calls = append(s.calls, &c) }

type Inflater struct {
	Name   []byte
	window bytes.Buffer
}

func (z *Inflater) Restart(r io.Reader) {
	z.window.Reset() // want `z.window is kept for reuse`
	z.window.ReadFrom(r)
}

type Set struct{ Members map[string]bool }

func (s *Set) Add(member string) { s.Members[member] = true }

func (s *Shelf) Weigh(c Call) int { return len(s.calls) + len(c.Payload) }

var settings = map[string]string{}

func Put(key, value string) { settings[key] = value }
