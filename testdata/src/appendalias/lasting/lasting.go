// Package lasting appends to a base that outlives the call.
package lasting

import (
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"sync"
)

var prefix = make([]byte, 2, 64)

func Key(id string) []byte {
	return append(prefix, id...) // want `shares prefix's spare capacity`
}

var flags = strings.Fields("-a -b -c")

func Run(file string) error {
	return exec.Command("tool", append(grown, file)...).Run() // want `writes to grown's spare capacity`
}

var grown = append(flags, "-d")

type server struct {
	mu     sync.Mutex
	labels []string
	count  func(...string)
}

func (s *server) label(l string) { s.labels = append(s.labels, l) }

func (s *server) handle(w http.ResponseWriter, r *http.Request) {
	s.count(append(s.labels, r.Method)...) // want `writes to s\.labels's spare capacity`
}

func (s *server) Locked(l string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.count(append(s.labels, l)...)
}

// Steady appends the same elements on every call.
func (s *server) Steady() { s.count(append(s.labels, "total")...) }

func FanOut(base, hosts []string, send func([]string)) {
	for _, host := range hosts {
		go func() {
			send(append(base, host)) // want `writes to base's spare capacity each time`
		}()
	}
}

func visit(path []string, name string, send func([]string)) { send(append(path, name)) }

func Spread(base, hosts []string, send func([]string)) {
	for _, host := range hosts {
		go visit(base, host, send) // want `writes to base's spare capacity each time`
	}
}

func Once(base []string, host string, send func([]string)) {
	go func() { send(append(base, host)) }()
}

type Client struct{ headers []string }

func NewClient(headers []string) *Client { return &Client{headers: slices.Clip(slices.Clone(headers))} }

func (c *Client) Headers(extra string) []string { return append(c.headers, extra) }

type Exact struct{ tags []string }

func NewExact(a, b []string) *Exact {
	tags := make([]string, 0, len(a)+len(b))
	tags = append(tags, a...)
	return &Exact{tags: append(tags, b...)}
}

func (e *Exact) Tags(extra string) []string { return append(e.tags, extra) }

var table = map[string][]string{"a": {"x", "y"}}

func Row(name, extra string) []string { return append(table[name], extra) }

type Lazy struct {
	base []string
	load func() []string
}

func (l *Lazy) Args(extra string) []string {
	if l.base == nil {
		l.base = l.load()
	}
	return append(l.base, extra) // want `shares l\.base's spare capacity`
}

type Settings struct{ Topics []string }

func Defaulted(s Settings, name string) Settings {
	if len(s.Topics) == 0 {
		s.Topics = append(s.Topics, name)
	}
	return s
}
