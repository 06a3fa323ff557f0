package read_line_kept

import "bufio"

// Headers gathers lines that are valid only until the reader's next call.
func Headers(r *bufio.Reader) (lines [][]byte) {
	for {
		line, _, err := r.ReadLine()
		if err != nil {
			return lines
		}
		lines = append(lines, line) // want `shares a buffer that r\.ReadLine\(\) overwrites before it is used`
	}
}
