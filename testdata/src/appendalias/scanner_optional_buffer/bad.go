package scanner_optional_buffer

import (
	"bufio"
	"io"
)

func Feed(r io.Reader, longest int, rows chan<- []byte) error {
	defer close(rows)
	in := bufio.NewScanner(r)
	if longest > 0 {
		in.Buffer(make([]byte, longest), longest)
	}
	for in.Scan() {
		rows <- in.Bytes() // want `shares a buffer that in\.Scan\(\) overwrites before it is used`
	}
	return in.Err()
}
