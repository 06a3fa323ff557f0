package meant

import "sync"

// Bytes are decoded in place.
func Unescape(text []byte) (string, byte) {
	out := text[:0]
	for _, c := range text {
		if c != '\\' {
			out = append(out, c)
		}
	}
	return string(out), text[0]
}

// A header is built on the front of a packet, in the room that was left for it.
type Packet struct {
	data  []byte
	start int
}

func (p *Packet) Seal(id []byte) string {
	header := append(p.data[:p.start], id...)
	p.data = append(p.data, 0)
	return string(header)
}

// The next user of a pooled struct may point it at another array.
type parser struct{ input []byte }

var parsers = sync.Pool{New: func() any { return new(parser) }}

func Rest(text string) []byte {
	p := parsers.Get().(*parser)
	defer parsers.Put(p)
	p.input = append([]byte(text), 0)
	return p.input[1:]
}
