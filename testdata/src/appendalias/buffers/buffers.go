// Package buffers reuses a buffer while an earlier result is held.
package buffers

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strconv"
	"sync"
)

func Keys(ids []int64) (keys [][]byte) {
	var buf []byte
	for _, id := range ids {
		buf = strconv.AppendInt(buf[:0], id, 10) // want `reuses the array`
		keys = append(keys, buf)
	}
	return keys
}

func Batches(items []int, out chan<- []int) {
	batch := make([]int, 0, 10)
	for _, item := range items {
		batch = append(batch, item) // want `reuses the array`
		if len(batch) == 10 {
			out <- batch
			batch = batch[:0]
		}
	}
}

func Groups(items []int) (groups [][]int) {
	var group []int
	for _, item := range items {
		group = append(group, item)
		switch {
		case item == 0:
			groups = append(groups, group)
			group = nil
		case item < 0:
			group = group[:0]
		}
	}
	return groups
}

func Lines(r io.Reader) (lines [][]byte) {
	for s := bufio.NewScanner(r); s.Scan(); {
		lines = append(lines, s.Bytes()) // want `shares a buffer that s\.Scan\(\) overwrites before it is used`
	}
	return lines
}

func Texts(r io.Reader) (lines []string) {
	for s := bufio.NewScanner(r); s.Scan(); {
		lines = append(lines, string(s.Bytes()))
	}
	return lines
}

func Packets(r io.Reader, out chan<- []byte) {
	buf := make([]byte, 1500)
	for {
		n, err := r.Read(buf)
		if err != nil {
			return
		}
		out <- buf[:n] // want `shares a buffer that r\.Read\(buf\) overwrites before it is used`
	}
}

func Slab(r io.Reader, count int) (records [][]byte) {
	slab := make([]byte, 8*count)
	for i := range count {
		record := slab[8*i : 8*i+8 : 8*i+8]
		io.ReadFull(r, record)
		records = append(records, record)
	}
	return records
}

func Grid(height, width int) (rows [][]int) {
	row := make([]int, width)
	for y := range height {
		for x := range row {
			row[x] = x * y
		}
		rows = append(rows, row) // want `shares a buffer that row\[x\] overwrites before it is used`
	}
	return rows
}

func Rendered(names []string) (pages [][]byte) {
	var buf bytes.Buffer
	for _, name := range names {
		buf.Reset()
		fmt.Fprintln(&buf, name) // want `reuses the array`
		pages = append(pages, buf.Bytes())
	}
	return pages
}

func Two(a, b string) (first, second []byte) {
	var buf bytes.Buffer
	buf.WriteString(a)
	first = buf.Bytes()
	buf.Reset()
	buf.WriteString(b) // want `reuses the array`
	return first, buf.Bytes()
}

func Longer(a, b string) (first, second []byte) {
	var buf bytes.Buffer
	buf.WriteString(a)
	first = buf.Bytes()
	buf.WriteString(b)
	return first, buf.Bytes()
}

var pool = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func take() *bytes.Buffer { return pool.Get().(*bytes.Buffer) }

func give(b *bytes.Buffer) {
	b.Reset()
	pool.Put(b)
}

func Encode(v any) []byte {
	buf := take()
	defer give(buf)
	fmt.Fprint(buf, v)
	return buf.Bytes() // want `is used after its array goes back to the pool`
}

func EncodeText(v any) string {
	buf := take()
	defer give(buf)
	fmt.Fprint(buf, v)
	return buf.String()
}

type Store struct {
	scratch []byte
	queue   [][]byte
}

func (s *Store) key(id int64) []byte {
	s.scratch = strconv.AppendInt(s.scratch[:0], id, 10)
	return s.scratch
}

func (s *Store) Range(from, to int64, scan func(from, to []byte)) {
	scan(s.key(from), s.key(to)) // want `reuses the array`
}

func (s *Store) Each(from, to int64, get func([]byte)) {
	get(s.key(from))
	get(s.key(to))
}

func (s *Store) Enqueue(text string) {
	s.scratch = append(s.scratch[:0], text...) // want `append\(s\.scratch\[:0\]`
	s.queue = append(s.queue, s.scratch)
}

type Small struct {
	items  []int
	inline [4]int
}

func (s *Small) Reset(first int) { s.items = append(s.inline[:0], first) }

func Lent(w *bufio.Writer, numbers []int64) {
	for _, n := range numbers {
		w.Write(append(strconv.AppendInt(w.AvailableBuffer(), n, 10), ' '))
	}
}

var blocks = sync.Pool{New: func() any { return make([]byte, 1024) }}

func Outgrown(size int, read func([]byte)) []byte {
	buf := blocks.Get().([]byte)
	if size > len(buf) {
		blocks.Put(buf)
		buf = make([]byte, size)
	}
	read(buf)
	return buf[:size]
}
