// Package lists keeps a little of a list, or of a text that it builds.
package lists

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"
)

type Row struct{ Key, Value int64 }

type Index struct {
	rows  map[string][]Row
	heads map[string]string
	lines []string
	tail  []byte
}

func (x *Index) FirstPage(key string, r io.Reader) {
	var rows []Row
	json.NewDecoder(r).Decode(&rows)
	x.rows[key] = rows[:3] // want `x.rows keeps rows\[:3\]`
}

func (x *Index) AllPages(key string, r io.Reader) {
	var rows []Row
	json.NewDecoder(r).Decode(&rows)
	x.rows[key] = rows
}

func (x *Index) Negative(key string, rows []Row) {
	found, n := make([]Row, len(rows)), 0
	for _, row := range rows {
		if row.Value < 0 {
			found[n] = row
			n++
		}
	}
	x.rows[key] = found[:n] // want `x.rows keeps found\[:n\]`
}

func (x *Index) Roomy(key string, first Row) {
	rows := make([]Row, 0, 1<<16)
	x.rows[key] = append(rows, first) // want `x.rows keeps`
}

func (x *Index) ShallowCopy(path string) {
	data, _ := os.ReadFile(path)
	x.lines = slices.Clone(strings.Split(string(data), "\n")[:3]) // want `the whole file`
}

func (x *Index) AllLines(path string) {
	data, _ := os.ReadFile(path)
	x.lines = slices.Clone(strings.Split(string(data), "\n"))
}

func (x *Index) Tail(path string, n int) {
	data, _ := os.ReadFile(path)
	x.tail = data[len(data)-n:] // want `the whole file`
}

func (x *Index) Name(key string, r io.Reader, size int) {
	data := make([]byte, size)
	io.ReadFull(r, data)
	x.heads[key], _, _ = strings.Cut(string(data), "\x00") // want `the whole input`
}

func (x *Index) Built(key string, parts []string) {
	var b strings.Builder
	for _, part := range parts {
		b.WriteString(part)
	}
	x.heads[key] = b.String()[:40] // want `x.heads keeps`
}

func (x *Index) Buffered(key string, parts []string) {
	var b bytes.Buffer
	for _, part := range parts {
		b.WriteString(part)
	}
	x.heads[key] = b.String()[:40] // want `x.heads keeps`
}

func (x *Index) AllBuilt(key string, parts []string) {
	var b bytes.Buffer
	for _, part := range parts {
		b.WriteString(part)
	}
	x.heads[key] = b.String()
}

func CountPaths(log io.Reader) map[string]int {
	hits := map[string]int{}
	for lines := bufio.NewScanner(log); lines.Scan(); {
		hits[strings.Fields(lines.Text())[6]]++ // want `the whole line`
	}
	return hits
}

func CountWords(text io.Reader) map[string]int {
	counts := map[string]int{}
	for lines := bufio.NewScanner(text); lines.Scan(); {
		for _, word := range strings.Fields(lines.Text()) {
			counts[word]++
		}
	}
	return counts
}

func (x *Index) Leftover(r io.Reader, handle func([]byte)) {
	data, _ := io.ReadAll(r)
	for len(data) >= 188 {
		handle(data[:188])
		data = data[188:]
	}
	x.tail = data // want `the whole input`
}

func (x *Index) Unindented(r io.Reader) {
	data, _ := io.ReadAll(r)
	for len(data) > 0 && data[0] == ' ' {
		data = data[1:]
	}
	x.tail = data
}
