// Package library pins down the capacities of the standard library's results.
package library

import (
	"bufio"
	"bytes"
	"iter"
	"regexp"
	"slices"
	"strings"
)

func probe[T any]([]T) {}

func Clipped(b, sep []byte, re *regexp.Regexp) {
	probe(bytes.Fields(b)[0]) // want "view, clipped"
	probe(re.Find(b))         // want "view, clipped"
	probe(b[1:4:4])           // want "view, clipped"
	for line := range bytes.Lines(b) {
		probe(line) // want "view, clipped"
	}
	for piece := range bytes.SplitSeq(b, sep) {
		probe(piece) // want "view, clipped"
	}
	for chunk := range slices.Chunk(b, 4) {
		probe(chunk) // want "view, clipped"
	}
}

// Split clips all but its last piece, which ends where b does.
func Split(b, sep []byte) {
	for _, piece := range bytes.Split(b, sep) {
		probe(piece) // want "view, the given room"
	}
}

func Views(b, sep []byte) {
	before, after, _ := bytes.Cut(b, sep)
	probe(before)                   // want "view, room"
	probe(after)                    // want "view, the given room"
	probe(bytes.TrimSpace(b))       // want "view, room"
	probe(bytes.TrimRight(b, "/"))  // want "view, room"
	probe(bytes.TrimSuffix(b, sep)) // want "view, room"
	probe(bytes.TrimPrefix(b, sep)) // want "view, the given room"
}

func Buffers(s *bufio.Scanner, r *bufio.Reader, buf *bytes.Buffer) {
	probe(s.Bytes()) // want "view, room"
	line, _ := r.ReadSlice('\n')
	probe(line) // want "view, room"
	head, _ := r.Peek(4)
	probe(head)        // want "view, room"
	probe(buf.Next(4)) // want "view, room"
	probe(buf.Bytes()) // want "view, room"
}

func Fresh(b []byte, text string, seq iter.Seq[int]) {
	probe(slices.Clone(b))              // want "fresh, room"
	probe(slices.Concat(b, b))          // want "fresh, room"
	probe(slices.Collect(seq))          // want "fresh, room"
	probe(bytes.Clone(b))               // want "fresh, room"
	probe(strings.SplitN(text, ",", 3)) // want "fresh, room"
	probe([]byte(text))                 // want "fresh, room"
}
