// Package across reads, cuts and keeps through other packages.
package across

import (
	"io"

	"cases/retention/across/cache"
	"cases/retention/across/text"
)

type Site struct {
	metas  map[string]*text.Meta
	bodies map[string]string
	todo   map[string][]string
	trace  []string
	blocks *cache.LRU
	open   []io.Closer
}

func (s *Site) Load(path string) {
	s.metas[path] = text.Parse(text.Read(path)) // want `s.metas keeps`
	s.bodies[path] = text.Body(text.Read(path))
	s.todo[path] = text.Matching(text.Read(path), "TODO") // want `s.todo keeps`
}

func (s *Site) Trace(v any) {
	s.trace = append(s.trace, text.Preview(v)) // want `all that was truncated`
}

func (s *Site) Fetch(r io.Reader, blocks, size int) []byte {
	data := make([]byte, blocks*size)
	io.ReadFull(r, data)
	for i := range blocks {
		s.blocks.Add(i, data[i*size:(i+1)*size]) // want `s.blocks keeps`
	}
	return data
}

func (s *Site) Open(c io.Closer) { s.open = append(s.open, c) }

func (s *Site) Close(i int) {
	s.open = text.Remove(s.open, i)
}

func (s *Site) CloseCleanly(i int) { s.open = text.RemoveCleanly(s.open, i) }

var spare cache.Pool[[]byte]

func Send(w io.Writer, buf []byte, msg string) {
	buf = append(buf, msg...)
	w.Write(buf)
	spare.Put(buf[:0]) // want `goes back to the pool`
}
