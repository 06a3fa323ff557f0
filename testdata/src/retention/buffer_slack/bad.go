package buffer_slack

import (
	"bytes"
)

type Thumbs struct {
	used  int
	byKey map[int][]byte
}

func (c *Thumbs) put(key int, img []byte) {
	c.used += len(img)
	c.byKey[key] = img
}

func (c *Thumbs) Render(key int, rows [][]byte) {
	var buf bytes.Buffer
	for _, row := range rows {
		buf.Write(row)
	}
	c.put(key, buf.Bytes()) // want `spare capacity`
}
