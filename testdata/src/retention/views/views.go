// Package views keeps each kind of view of a whole file.
package views

import (
	"bytes"
	"encoding/csv"
	"io"
	"os"
	"regexp"
	"strings"
	"unsafe"
)

type Index struct {
	magic   []byte
	title   string
	byName  map[string]string
	seen    map[string]bool
	raw     map[string][]byte
	headers map[string]*header
	entries []entry
}

type header struct{ kind, version string }

type entry struct {
	id   int
	name string
}

func text(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func (x *Index) Subslice(path string) {
	data, _ := os.ReadFile(path)
	x.magic = data[:8] // want `x.magic keeps data\[:8\], and with it the whole input; use bytes.Clone; an assumed 1 MiB kept for 8 B$`
}

func (x *Index) FullSliceExpression(path string) {
	data, _ := os.ReadFile(path)
	x.raw[path] = data[4:20:20] // want `x.raw keeps data\[4:20:20\]`
}

func (x *Index) Substring(path string) {
	s := text(path)
	x.title = s[:strings.IndexByte(s, '\n')] // want `x.title keeps`
}

func (x *Index) Trailer(path string) {
	s := text(path)
	x.byName[path] = s[len(s)-32:] // want `kept for 32 B$`
}

func (x *Index) LastLine(path string) {
	s := text(path)
	x.byName[path] = s[strings.LastIndex(s, "\n")+1:] // want `x.byName keeps`
}

func (x *Index) Split(path string) {
	x.title = strings.SplitN(text(path), "\n", 2)[0] // want `x.title keeps`
}

func (x *Index) Fields(path string) {
	words := strings.Fields(text(path))
	x.seen[strings.ToLower(words[2])] = true // want `x.seen keeps`
}

func (x *Index) BytesCut(r io.Reader) {
	body, _ := io.ReadAll(r)
	first, _, _ := bytes.Cut(body, []byte("\r\n"))
	x.magic = bytes.TrimSpace(first) // want `and with it the whole input`
}

func (x *Index) Between(path string) {
	_, after, _ := strings.Cut(text(path), "<title>")
	title, _, _ := strings.Cut(after, "</title>")
	x.byName[path] = title // want `x.byName keeps title`
}

var link = regexp.MustCompile(`href="([^"]+)"`)

func (x *Index) Submatch(path string) {
	if m := link.FindStringSubmatch(text(path)); m != nil {
		x.byName[path] = m[1] // want `x.byName keeps m\[1\]`
	}
}

func (x *Index) AllMatches(path string) {
	for _, m := range link.FindAllStringSubmatch(text(path), -1) {
		x.seen[m[1]] = true // want `x.seen keeps m\[1\]`
	}
}

func (x *Index) Find(path string) {
	data, _ := os.ReadFile(path)
	x.raw[path] = link.Find(data) // want `x.raw keeps link.Find\(data\)`
}

func (x *Index) Iterator(path string) {
	for line := range strings.SplitSeq(text(path), "\n") {
		if version, ok := strings.CutPrefix(line, "Version: "); ok {
			x.title = version // want `x.title keeps version`
		}
	}
}

func (x *Index) ChosenLines(path string) {
	for i, line := range strings.Split(text(path), "\n") {
		if strings.Contains(line, "ERROR") {
			x.entries = append(x.entries, entry{id: i, name: line}) // want `x.entries keeps line`
		}
	}
}

func (x *Index) FirstWords(path string) {
	for line := range strings.Lines(text(path)) {
		word, _, _ := strings.Cut(line, " ")
		x.seen[word] = true // want `x.seen keeps word`
	}
}

func (x *Index) Column(r io.Reader, column int) {
	rows, _ := csv.NewReader(r).ReadAll()
	for _, row := range rows {
		x.seen[row[column]] = true // want `the whole record`
	}
}

func (x *Index) Unsafe(r io.Reader) {
	body, _ := io.ReadAll(r)
	x.seen[unsafe.String(&body[2], 12)] = true // want `x.seen keeps`
}

func (x *Index) OldUnsafe(r io.Reader) {
	body, _ := io.ReadAll(r)
	name := body[2:14]
	x.seen[*(*string)(unsafe.Pointer(&name))] = true // want `x.seen keeps`
}

func (x *Index) InStruct(path string) {
	s := text(path)
	h := &header{kind: s[:4]}
	h.version = s[4:12]
	x.headers[path] = h // want `x.headers keeps`
}

func parseHeader(s string) header { return header{kind: s[:4], version: s[4:12]} }

func (x *Index) FromParser(path string) {
	h := parseHeader(text(path))
	x.headers[path] = &h // want `x.headers keeps`
}

var hooks []func() string

func InClosure(path string) {
	name := text(path)[:16]
	hooks = append(hooks, func() string { return name }) // want `hooks keeps`
}

// The write must reach the kept view, so there is no fix.
func (x *Index) WrittenLater(path string) {
	data, _ := os.ReadFile(path)
	x.raw[path] = data[:8] // want `x.raw keeps data\[:8\]`
	data[0] = 0
}

