// Package sources keeps a small view of each kind of large array.
package sources

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net"
	"os/exec"
	"sort"
	"strings"
	"unicode/utf8"
)

type Store struct {
	name    string
	ids     map[string][]byte
	hosts   map[string]int
	packets [][]byte
	log     []string
	top     []Row
	best    *Row
	rows    map[int]*Row
}

type Row struct {
	ID, Score int
	Text      string
}

func (s *Store) Body(path string, r io.Reader) {
	body, _ := io.ReadAll(r)
	s.ids[path] = body[:16] // want `the whole input`
}

func (s *Store) Command() {
	out, _ := exec.Command("dmesg").Output()
	s.name = strings.Fields(string(out))[0] // want `the whole input`
}

func (s *Store) Buffered(r io.Reader) {
	var buf bytes.Buffer
	io.Copy(&buf, r)
	s.ids["a"] = buf.Bytes()[:16] // want `the whole input`
}

func (s *Store) BufferedText(r io.Reader) {
	buf := new(bytes.Buffer)
	buf.ReadFrom(r)
	s.name, _, _ = strings.Cut(buf.String(), "\n") // want `the whole input`
}

func (s *Store) Built(r io.Reader) {
	var text strings.Builder
	io.Copy(&text, r)
	s.name = text.String()[:20] // want `the whole input`
}

func (s *Store) Lines(r io.Reader) {
	for lines := bufio.NewScanner(r); lines.Scan(); {
		s.hosts[strings.Fields(lines.Text())[0]]++ // want `the whole record`
	}
}

func (s *Store) Frame(r io.Reader, size int) {
	frame := make([]byte, size)
	io.ReadFull(r, frame)
	s.ids["frame"] = frame[:16] // want `its whole array`
}

func (s *Store) Packet(conn net.Conn) {
	buf := make([]byte, 64<<10)
	n, _ := conn.Read(buf)
	s.packets = append(s.packets, buf[:n]) // want `64 KiB kept`
}

func (s *Store) Array(conn net.Conn) {
	var buf [1 << 16]byte
	n, _ := conn.Read(buf[:])
	s.packets = append(s.packets, buf[:n]) // want `64 KiB kept`
}

func bound(n int) int { return n + n/255 + 16 }

func compress(dst, src []byte) int { return copy(dst, src[:len(src)/9]) }

func (s *Store) WorstCase(key string, src []byte) {
	dst := make([]byte, bound(len(src)))
	s.ids[key] = dst[:compress(dst, src)]
}

func (s *Store) Roomy(key string, parts []string) {
	out := make([]byte, 0, 1<<20)
	for _, p := range parts {
		out = append(out, p...)
	}
	s.ids[key] = out // want `1 MiB kept`
}

func (s *Store) Truncate(msg string) {
	if len(msg) > 200 {
		msg = msg[:200]
	}
	s.log = append(s.log, msg) // want `all that was truncated`
}

// Both calls share the finding above.
func (s *Store) Twice(a, b string) {
	s.Truncate(a)
	s.Truncate(b)
}

func (s *Store) Min(body []byte, limit int) {
	s.ids["last"] = body[:min(len(body), limit)] // want `all that was truncated`
}

func atRune(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}

func (s *Store) Runes(err error) {
	s.name = atRune(err.Error(), 120) // want `all that was truncated`
}

func (s *Store) Tail(output string) {
	if len(output) > 512 {
		output = output[len(output)-512:]
	}
	s.name = output // want `all that was truncated`
}

func (s *Store) TopTen(load func() []Row) {
	all := load()
	sort.Slice(all, func(i, j int) bool { return all[i].Score > all[j].Score })
	if len(all) > 10 {
		all = all[:10]
	}
	s.top = all // want `all that was truncated`
}

func (s *Store) Podium(scores map[int]int) {
	var all []Row
	for id, score := range scores {
		all = append(all, Row{ID: id, Score: score})
	}
	s.top = all[:3] // want `s.top keeps all\[:3\]`
}

func (s *Store) Best(data []byte, id int) {
	var rows []Row
	json.Unmarshal(data, &rows)
	for i := range rows {
		if rows[i].ID == id {
			s.best = &rows[i]
		}
	}
}

func (s *Store) Replace(rows []Row) {
	for i := range rows {
		s.rows[rows[i].ID] = &rows[i] // want `s.rows keeps &rows\[i\]`
	}
}

func (s *Store) Remove(id int) { delete(s.rows, id) }

func (s *Store) Key(r io.Reader, size int) {
	frame := make([]byte, size)
	io.ReadFull(r, frame)
	s.ids["key"] = frame[1 : 1+frame[0]]
}

var trace []byte

func Trace(dump func([]byte) int) {
	buf := make([]byte, 1<<20)
	trace = buf[:dump(buf)] // want `1 MiB kept`
}
