// Package double serves tests, so what it holds lives for one test.
package double

import (
	"sync"
	"testing"
)

type Outbox struct {
	tb   testing.TB
	mu   sync.Mutex
	sent [][]byte
}

func (o *Outbox) Send(mail []byte) { o.sent = append(o.sent, mail) }

func (o *Outbox) Reset() { o.sent = o.sent[:0] }
