package evidence

import "sync"

const (
	row   = "aar aaa abk ace ach ada ady aeb afr agq aka akk alb ale aln alt "
	page  = row + row + row + row + row + row + row + row + row + row
	table = page + page + page + page + page + page + page + page + page + page
)

// A constant's text is part of the program.
func Code(i int) string { return table[4*i:][:3] }

type Server struct {
	size    int
	buffers sync.Pool
}

// Only a buffer of the one size goes back.
func (s *Server) Serve(more []byte) {
	b := append(s.buffers.Get().([]byte)[:0], more...)
	if cap(b) == s.size {
		s.buffers.Put(b)
	}
}
