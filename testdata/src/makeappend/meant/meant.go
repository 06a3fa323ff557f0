// Package meant fills its zeros, or wants them.
package meant

import (
	"crypto/rand"
	"encoding/binary"
	"io"
)

type point struct{ x, y int }

func (p *point) move() { p.x++ }

func Fields(n int) []point {
	points := make([]point, n)
	for i := range points {
		points[i].x = i
	}
	for range n {
		points = append(points, point{})
	}
	return points
}

func Methods(n int) []point {
	points := make([]point, n)
	for i := range n {
		points[i].move()
		points = append(points, point{})
	}
	return points
}

func Random(data []byte) []byte {
	salt := make([]byte, len(data))
	rand.Read(salt)
	return append(salt, data...)
}

func Read(r io.Reader, data []byte) []byte {
	head := make([]byte, len(data))
	io.ReadFull(r, head)
	return append(head, data...)
}

func Closure(words []string, each func(func(int))) []string {
	all := make([]string, len(words))
	each(func(i int) { all[i] = words[i] })
	return append(all, words...)
}

type table struct{ rows []string }

func (t *table) load() {
	for i := range t.rows {
		t.rows[i] = "row"
	}
}

func Loaded(extra []string) *table {
	t := &table{rows: make([]string, len(extra))}
	t.load()
	t.rows = append(t.rows, extra...)
	return t
}

func FromOne(names []string) []string {
	byID := make([]string, 1)
	for _, name := range names {
		byID = append(byID, name)
	}
	return byID
}

func Header(fields [][]byte) []byte {
	msg := make([]byte, 8)
	for _, f := range fields {
		msg = append(msg, f...)
	}
	return msg
}

func Wide(n uint32) []byte { return binary.BigEndian.AppendUint32(make([]byte, 4), n) }

func Window(samples []int, width int) []int {
	padded := make([]int, width)
	for _, s := range samples {
		padded = append(padded, s)
	}
	return padded[width:]
}

func Sums(numbers []int) []int {
	sums := make([]int, 1, len(numbers)+1)
	for i, n := range numbers {
		sums = append(sums, sums[i]+n)
	}
	return sums
}

func Counters(n int, ids []int) []int {
	counts := make([]int, n)
	for _, id := range ids {
		for id >= len(counts) {
			counts = append(counts, 0)
		}
		counts[id]++
	}
	return counts
}

// Neither a literal nor a helper's array is made of zeros.
func Options(verbose bool, a, b string) []string {
	args := []string{"run"}
	if verbose {
		args = append(args, "-v")
	}
	if a == b {
		args = append(args, "-q")
	}
	return append(append(args, a), b)
}

func pair(a, b string) []string { return []string{a, b} }

func Paired(a, b string, more []string) []string {
	all, both := []string{a, b}, pair(a, b)
	for _, s := range more {
		all, both = append(all, s), append(both, s)
	}
	return append(all, both...)
}
