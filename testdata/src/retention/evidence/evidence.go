// Package evidence has hazards that the code shows to be large, beside their plain forms.
package evidence

import (
	"bytes"
	"encoding/binary"
	"io"
	"net"
	"os"
	"regexp"
	"sync"
)

func Magic(r io.Reader) []byte {
	image := make([]byte, 10<<20)
	io.ReadFull(r, image)
	return image[:16] // want `the result keeps image\[:16\].* 10 MiB kept for 16 B`
}

var serial = regexp.MustCompile(`SN[0-9]+`)

func Serial(path string) []byte {
	text, _ := os.ReadFile(path)
	return serial.Find(text) // want `the result keeps serial.Find\(text\), and with it the whole input`
}

func findSerial(path string) []byte {
	text, _ := os.ReadFile(path)
	return serial.Find(text)
}

// The finding is where the result is shown to last.
func KeepSerial(path string) { last = findSerial(path) } // want `last keeps findSerial\(path\)`

var last []byte

func Remember(path string) {
	text, _ := os.ReadFile(path)
	last = serial.Find(text) // want `last keeps`
}

func FirstLine(path string) []byte {
	text, _ := os.ReadFile(path)
	line, _, _ := bytes.Cut(text, []byte("\n"))
	return line // want `the result keeps line`
}

type Message struct{ Body []byte }

// A Store is shared, and each call adds to it.
type Store struct {
	mu           sync.Mutex
	sent, queued []*Message
	recent       []*Message
}

func (s *Store) Send(m *Message) {
	s.sent, s.queued = append(s.sent, m), append(s.queued, m)
	if len(s.recent) < 8 {
		s.recent = append(s.recent, m)
	}
}

func (s *Store) Flush() {
	s.sent = s.sent[:0] // want `every slot of s.sent`
}

func (s *Store) Next() {
	s.queued = s.queued[1:] // want `the first slot of s.queued`
}

func (s *Store) Forget() { s.recent = s.recent[:0] }

// Nothing shows how long a Batch lasts.
type Batch struct{ list []*Message }

func (b *Batch) Add(m *Message) { b.list = append(b.list, m) }

func (b *Batch) Flush() {
	b.list = b.list[:0] // want `every slot of b.list`
}

// The dropped slots are the result.
type Pages struct{ rest []*Message }

func (p *Pages) Add(m *Message) { p.rest = append(p.rest, m) }

func (p *Pages) Take(n int) []*Message {
	page := p.rest[:n]
	p.rest = p.rest[n:]
	return page
}

// An element that is deleted and appended again has only moved.
type Windows struct{ order []*Message }

func (w *Windows) Open(m *Message) { w.order = append(w.order, m) }

func (w *Windows) Raise(i int) {
	top := w.order[i]
	rest := append(w.order[:i], w.order[i+1:]...)
	w.order = append(rest, top)
}

type scratch struct{ data []byte }

var spare = sync.Pool{New: func() any { return new(scratch) }}

func (s *scratch) load(from io.Reader) {
	if cap(s.data) < 4096 { // a least capacity is no limit
		s.data = make([]byte, 0, 4096)
	}
	var piece [512]byte
	for {
		n, err := from.Read(piece[:])
		if s.data = append(s.data, piece[:n]...); err != nil {
			return
		}
	}
}

func Handle(body io.Reader, use func([]byte)) {
	s := spare.Get().(*scratch)
	s.load(body)
	use(s.data)
	s.data = s.data[:0]
	spare.Put(s) // want `s goes back to the pool`
}

func Listen(link net.Conn, deliver func([]byte)) {
	var packet []byte
	for {
		var size uint32
		if binary.Read(link, binary.BigEndian, &size) != nil {
			return
		}
		if cap(packet) < int(size) {
			packet = make([]byte, size)
		}
		packet = packet[:size] // want `packet is kept for reuse`
		io.ReadFull(link, packet)
		deliver(packet)
	}
}
