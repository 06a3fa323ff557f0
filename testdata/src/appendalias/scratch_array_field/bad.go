package scratch_array_field

import "sync"

// Cloakroom is safe for concurrent use.
type Cloakroom struct {
	mu     sync.RWMutex
	near   map[string]string
	Cellar func(tag []byte) string
	tagBuf [32]byte
}

// tag is valid until the next call.
func (c *Cloakroom) tag(ticket string) []byte {
	b := append(c.tagBuf[:0], "peg-"...) // want `writes to c\.tagBuf\[:0\]'s array`
	return append(b, ticket...)
}

func (c *Cloakroom) Fetch(ticket string) string {
	c.mu.RLock()
	coat, ok := c.near[ticket]
	c.mu.RUnlock()
	if ok {
		return coat
	}
	return c.Cellar(c.tag(ticket))
}
