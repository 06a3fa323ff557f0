package buffer_bytes_read_after_unlock

import (
	"bytes"
	"io"
	"sync"
)

type Journal struct {
	mu      sync.Mutex
	pending bytes.Buffer
}

func (j *Journal) Note(text string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.pending.WriteString(text)
}

func (j *Journal) Ship(w io.Writer) error {
	j.mu.Lock()
	batch := j.pending.Bytes()
	j.pending.Reset() // want `is used after the unlock`
	j.mu.Unlock()
	_, err := w.Write(batch)
	return err
}
