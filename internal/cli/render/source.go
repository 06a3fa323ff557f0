package render

import (
	"os"
	"sort"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/zeebo/xxh3"
)

// A source is a file's text, for converting positions.
type source struct {
	text   string
	sum    uint64
	starts []int // the offset of each line

	lineHashes func() []string
}

// sources holds the files read so far.
type sources map[string]*source

// read returns an empty source for a file that cannot be read, as one that
// only a //line directive names.
func (s sources) read(file string) *source {
	if s[file] == nil {
		var data []byte
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			data, _ = os.ReadFile(file)
		}
		src := &source{text: string(data), sum: xxh3.Hash(data), starts: []int{0}}
		src.lineHashes = sync.OnceValue(func() []string { return lineHashes(src.text) })
		for i, b := range data {
			if b == '\n' {
				src.starts = append(src.starts, i+1)
			}
		}
		s[file] = src
	}
	return s[file]
}

// utf16Column converts a column in bytes. It returns as it is one that the file does not have.
func (s *source) utf16Column(line, column int) int {
	if line < 1 || line > len(s.starts) || s.starts[line-1]+column-1 > len(s.text) {
		return column
	}
	before := s.text[s.starts[line-1]:][:column-1]
	return 1 + len(utf16.Encode([]rune(strings.TrimPrefix(before, "\ufeff"))))
}

// position returns the line and the UTF-16 column of an offset.
func (s *source) position(offset int) (line, column int) {
	line = sort.SearchInts(s.starts, offset+1)
	return line, s.utf16Column(line, offset-s.starts[line-1]+1)
}
