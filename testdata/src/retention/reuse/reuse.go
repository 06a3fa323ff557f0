// Package reuse keeps arrays for their next use.
package reuse

import (
	"bytes"
	"io"
	"slices"
	"sync"
)

type Message struct{ Body []byte }

var batches, buffers, frames, sorters, stacks sync.Pool

func Recycle(batch *[]*Message) {
	if cap(*batch) > 1024 {
		return
	}
	*batch = (*batch)[:0] // want `every slot of \*batch`
	batches.Put(batch)
}

type Outbox struct {
	mu             sync.Mutex
	filling, spare []*Message
}

func (o *Outbox) Add(m *Message) { o.filling = append(o.filling, m) }

func (o *Outbox) Flush(send func(*Message)) {
	batch := o.filling
	o.filling = o.spare
	for _, m := range batch {
		send(m)
	}
	o.spare = batch[:0] // want `every slot of o.spare`
}

func (o *Outbox) FlushAndClear(send func(*Message)) {
	batch := o.filling
	o.filling = o.spare
	for i, m := range batch {
		send(m)
		batch[i] = nil
	}
	o.spare = batch[:0]
}

type Log struct{ entries []*Message }

func (l *Log) Overwrite(from int, entries []*Message) {
	l.entries = append(l.entries[:from], entries...) // want `the last slots of l.entries`
}

func (l *Log) ClearAndOverwrite(from int, entries []*Message) {
	clear(l.entries[from:])
	l.entries = append(l.entries[:from], entries...)
}

func (l *Log) Insert(at int, m *Message) {
	rest := slices.Clone(l.entries[at:])
	l.entries = append(l.entries[:at], m)
	l.entries = append(l.entries, rest...)
}

func (l *Log) ReplaceLast(m *Message) { l.entries = append(l.entries[:len(l.entries)-1], m) }

func MeasureTooLate(r io.Reader) {
	buf := buffers.Get().(*bytes.Buffer)
	buf.ReadFrom(r)
	buf.Reset()
	if buf.Len() < 1<<16 {
		buffers.Put(buf) // want `goes back to the pool`
	}
}

func MeasureInTime(r io.Reader) {
	buf := frames.Get().(*bytes.Buffer)
	buf.ReadFrom(r)
	if buf.Len() < 1<<16 {
		buf.Reset()
		frames.Put(buf)
	}
}
