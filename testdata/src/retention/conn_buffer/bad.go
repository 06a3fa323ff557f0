package conn_buffer

import (
	"bytes"
	"io"
)

type Link struct {
	wire    io.Reader
	inbound bytes.Buffer
}

// Next reads one message of the given size and passes it to handle.
func (l *Link) Next(size int64, handle func([]byte)) error {
	if _, err := io.CopyN(&l.inbound, l.wire, size); err != nil {
		return err
	}
	handle(l.inbound.Bytes())
	l.inbound.Reset() // want `is kept for reuse`
	return nil
}
