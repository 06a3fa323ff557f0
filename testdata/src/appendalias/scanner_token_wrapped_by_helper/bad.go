package scanner_token_wrapped_by_helper

import (
	"bufio"
	"io"
)

type Verse struct {
	Index int
	Words []byte
}

func newVerse(index int, words []byte) *Verse {
	return &Verse{Index: index, Words: words}
}

func ReadPoem(r io.Reader) []*Verse {
	var poem []*Verse
	in := bufio.NewScanner(r)
	for in.Scan() {
		v := newVerse(len(poem), in.Bytes()) // want `shares a buffer that in\.Scan\(\) overwrites before it is used`
		poem = append(poem, v)
	}
	return poem
}
