// Package claims has counts that input claims, which get no finding, and their like which something backs.
package claims

import (
	"bufio"
	"encoding/binary"
	"io"
)

func Header(data []byte) (out []int) {
	for i := range int(data[0])<<24 | int(data[1])<<16 {
		out = append(out, i)
	}
	return
}

func Decoded(data []byte) (out []uint32) {
	for i := range binary.BigEndian.Uint32(data) {
		out = append(out, i)
	}
	return
}

func Asked(r io.Reader, count func(io.Reader) int) (out []int) {
	for i := range count(r) {
		out = append(out, i)
	}
	return
}

type stream struct{ in *bufio.Reader }

func (s *stream) next() byte {
	b, _ := s.in.ReadByte()
	return b
}

// Neither guard limits n by something in memory.
func (s *stream) Unchecked(n, claimed, most int) (out []byte) {
	if claimed > 100 || n > most {
		return nil
	}
	for range n {
		out = append(out, s.next())
	}
	return
}

func (s *stream) Checked(n int) (out []byte) {
	if n > 1000 {
		return nil
	}
	for range n {
		out = append(out, s.next()) // want `grows to n one`
	}
	return
}

func (s *stream) Half(xs []int) (out []byte) {
	for range len(xs) / 2 {
		out = append(out, s.next()) // want `grows to len\(xs\) ?/ ?2 one`
	}
	return
}

type shape struct{ sides int }

func Listed(sizes []int, s *shape) (a, b []int) {
	for i := range sizes[0] {
		a = append(a, i) // want `grows to sizes\[0\] one`
	}
	for i := range s.sides {
		b = append(b, i) // want `grows to s\.sides one`
	}
	return
}

var calls int

func tick() int { calls++; return calls }
func tock() int { calls--; return calls }

func Unrelated() (out []int) {
	for range tick() {
		out = append(out, tock()) // want `grows to tick\(\) one`
	}
	return
}

func (s *stream) Counted(xs []int) (out []byte) {
	n := 0
	for _, x := range xs {
		n += x & 1
	}
	for range n {
		out = append(out, s.next()) // want `grows to n one`
	}
	return
}

func Fits(data []byte) (out []int) {
	n := int(data[0])<<24 | int(data[1])<<16
	if n > len(data) {
		return nil
	}
	for i := range n {
		out = append(out, i) // want `grows to n one`
	}
	return
}

func Pointed(n *int) (out []int) {
	for i := range *n {
		out = append(out, i) // want `grows to \*n one`
	}
	return
}

// A number that is subtracted claims nothing.
func (s *stream) Rest(xs []int, from int) (out []byte) {
	for i := from; i < len(xs); i++ {
		out = append(out, s.next()) // want `grows to len\(xs\)-from one`
	}
	return
}
