// Package lists keeps a little of a list, or of a text that it builds.
package lists

import (
	"bufio"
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

func (x *Index) Negative(key string, rows []Row) {
	found, n := make([]Row, len(rows)), 0
	for _, row := range rows {
		if row.Value < 0 {
			found[n] = row
			n++
		}
	}
	x.rows[key] = found[:n]
}

func (x *Index) Roomy(key string, first Row) {
	rows := make([]Row, 0, 1<<16)
	x.rows[key] = append(rows, first) // want `x.rows keeps`
}

func (x *Index) ShallowCopy(path string) {
	data, _ := os.ReadFile(path)
	x.lines = slices.Clone(strings.Split(string(data), "\n")[:3]) // want `the whole input`
}

func (x *Index) AllLines(path string) {
	data, _ := os.ReadFile(path)
	x.lines = slices.Clone(strings.Split(string(data), "\n"))
}

func (x *Index) Tail(path string, n int) {
	data, _ := os.ReadFile(path)
	x.tail = data[len(data)-n:] // want `the whole input`
}

func CountPaths(log io.Reader) map[string]int {
	hits := map[string]int{}
	for lines := bufio.NewScanner(log); lines.Scan(); {
		hits[strings.Fields(lines.Text())[6]]++ // want `the whole record`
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
