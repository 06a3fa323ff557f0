// Package silent has views that are no hazard.
package silent

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

type Doc struct {
	text, title, body string
	data, head        []byte
	lines             []string
	words             map[string]bool
	values            map[string]string
	blobs             map[string][]byte
	rows              [][]string
	nodes             []node
	root              *node
	byID              map[int]*node
}

type node struct{ id int }

func read(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func (d *Doc) WholeKept(path string) {
	d.text = read(path)
	d.title = d.text[:20]
}

func (d *Doc) setText(text string) { d.text = text }

func (d *Doc) WholeKeptByHelper(path string) {
	text := read(path)
	d.title = text[:20]
	d.setText(text)
}

func (d *Doc) HeadAndRest(path string) {
	d.title, d.body, _ = strings.Cut(read(path), "\n\n")
}

func (d *Doc) HeaderAndPayload(path string) {
	data, _ := os.ReadFile(path)
	d.head, d.data = data[:16], data[16:]
}

func (d *Doc) MostOfIt(path string) {
	d.text = strings.TrimSpace(strings.TrimPrefix(read(path), "\ufeff"))
}

func (d *Doc) WithoutChecksum(path string) {
	data, _ := os.ReadFile(path)
	d.data = data[4 : len(data)-4]
}

func (d *Doc) WithoutFooter(path string) {
	data, _ := os.ReadFile(path)
	end := len(data) - 32
	d.blobs[path] = data[:end:end]
}

func (d *Doc) TrimmedByHand(path string) {
	s := read(path)
	end := len(s)
	for end > 0 && s[end-1] == '\n' {
		end--
	}
	d.text = s[:end]
}

func (d *Doc) AfterFrontMatter(path string) {
	_, d.body, _ = strings.Cut(read(path), "---\n")
}

func (d *Doc) AllLines(path string) { d.lines = strings.Split(read(path), "\n") }

func (d *Doc) LinesButComments(path string) {
	for _, line := range strings.Split(read(path), "\n") {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#") {
			d.lines = append(d.lines, line)
		}
	}
}

func (d *Doc) LinesByHand(path string) {
	for rest := read(path); rest != ""; {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		d.lines = append(d.lines, line)
	}
}

func (d *Doc) AllWords(path string) {
	for line := range strings.Lines(read(path)) {
		for _, word := range strings.Fields(line) {
			d.words[word] = true
		}
	}
}

func (d *Doc) Collected(path string) { d.lines = slices.Collect(strings.Lines(read(path))) }

func parse(text string) map[string]string {
	values := map[string]string{}
	for _, line := range strings.Split(text, "\n") {
		if parts := strings.SplitN(line, "=", 2); len(parts) == 2 {
			values[parts[0]] = parts[1]
		}
	}
	return values
}

func (d *Doc) Parsed(path string) { d.values = parse(read(path)) }

func (d *Doc) Chunks(path string) {
	data, _ := os.ReadFile(path)
	for i := 0; i+512 <= len(data); i += 512 {
		d.blobs[fmt.Sprint(i)] = data[i : i+512]
	}
}

func (d *Doc) AllColumns(r io.Reader) {
	for rows := csv.NewReader(r); ; {
		row, err := rows.Read()
		if err != nil {
			return
		}
		d.rows = append(d.rows, row)
	}
}

func (d *Doc) BothColumns(r io.Reader) {
	rows, _ := csv.NewReader(r).ReadAll()
	for _, row := range rows {
		d.values[row[0]] = row[1]
	}
}

func (d *Doc) WholeLines(r io.Reader) {
	for lines := bufio.NewScanner(r); lines.Scan(); {
		d.words[strings.TrimSpace(lines.Text())] = true
	}
}

func (d *Doc) Copied(path string) {
	data, _ := os.ReadFile(path)
	d.head = append([]byte(nil), data[:8]...)
	d.blobs["a"] = append(data[:0:0], data[:8]...)
	d.blobs["b"] = slices.Clone(data[:8])
	d.blobs["c"] = bytes.ToUpper(data[:8])
	d.title = fmt.Sprintf("%s", data[:8])
	d.body = string(data[8:16])
}

func (d *Doc) CopiedLater(path string) {
	d.title = read(path)[:20]
	d.title = strings.Clone(d.title)
}

func (d *Doc) CopiedWhenTruncated(msg string) {
	if len(msg) > 200 {
		msg = msg[:200] + "…"
	}
	d.lines = append(d.lines, msg)
}

func (d *Doc) SmallSource(r io.Reader) {
	buf := make([]byte, 64)
	n, _ := r.Read(buf)
	d.blobs["small"] = buf[:n]
}

func (d *Doc) CheckedLength(id string) error {
	if len(id) < 40 {
		return io.ErrUnexpectedEOF
	}
	d.title = id[:40]
	return nil
}

func (d *Doc) Decoded(text string) { d.blobs[text], _ = base64.StdEncoding.DecodeString(text) }

func (d *Doc) Path(path string) { d.title = filepath.Clean(strings.TrimSpace(read(path))) }

func (d *Doc) Refill(r io.Reader) {
	buf := make([]byte, 32<<10)
	n, _ := r.Read(buf)
	d.data = buf[:n]
}

func (d *Doc) OwnElement(i int) { d.root = &d.nodes[i] }

func (d *Doc) EveryElement(nodes []node) {
	for i := range nodes {
		d.byID[nodes[i].id] = &nodes[i]
	}
}

func (d *Doc) LookedUp(path string) bool { return d.words[read(path)[:8]] }

func IsScript(path string) bool {
	first, _, _ := strings.Cut(read(path), "\n")
	return strings.HasPrefix(first, "#!")
}

type probe struct{ kind string }

func (p *probe) load(path string) { p.kind = read(path)[:4] }

func Probe(path string) bool {
	var p probe
	p.load(path)
	return p.kind == "\x7fELF"
}

func PrintEach(paths []string) {
	for _, path := range paths {
		var parts []string
		parts = append(parts, read(path)[:8])
		fmt.Println(parts, read(path)[:4])
	}
}

func Serve(path string, requests <-chan int, reply func(string)) {
	text := read(path)
	title := text[:20]
	for n := range requests {
		reply(title)
		reply(text[n:])
	}
}

type page struct{ text, title string }

func loadPage(path string) *page {
	text := read(path)
	return &page{text: text, title: text[:20]}
}

var pages = map[string]*page{}

func WholeKeptByConstructor(path string) { pages[path] = loadPage(path) }

type pair struct{ key, value string }

func loadPairs(path string) (list []pair) {
	for line := range strings.Lines(read(path)) {
		key, value, _ := strings.Cut(line, "=")
		list = append(list, pair{key, value})
	}
	return list
}

var pairs []pair

func CoveredByConstructor(path string) { pairs = loadPairs(path) }

var regions = map[string]string{}

func region(path string) string {
	data, _ := os.ReadFile(path)
	parts := strings.Split(string(data), "-")
	return strings.Join(parts[:2], "-")
}

func NoteRegion(path string) { regions[path] = region(path) }
