// Package weak has loops that only -report=all shows. Each says why.
package weak

import (
	"fmt"
	"os"
	"strings"
)

var names []string

func init() {
	var all []string
	for _, kv := range os.Environ() {
		all = append(all, kv+";") // weak: initialisation
	}
	names = all
}

func Failure(err error, ids []int) error {
	if err != nil {
		var texts []string
		for _, id := range ids {
			texts = append(texts, fmt.Sprint(id)) // weak: after an error
		}
		return fmt.Errorf("%s: %w", strings.Join(texts, ", "), err)
	}
	return nil
}

func Tiny(corners [4]int) (sum int) {
	var squares []int
	for _, c := range corners {
		squares = append(squares, c*c) // weak: short
	}
	return len(squares)
}

func Week() (days []string) {
	for d := range 7 {
		days = append(days, fmt.Sprint(d)) // weak: short
	}
	return days
}

var levels = []string{"debug", "info", "error"}

func Levels() (upper []string) {
	for _, l := range levels {
		upper = append(upper, strings.ToUpper(l)) // weak: short by construction
	}
	return upper
}

func quote(words ...string) (quoted []string) {
	for _, w := range words {
		quoted = append(quoted, "'"+w+"'") // weak: short by construction
	}
	return quoted
}

func Quoted() []string { return quote("a", "b") }

func Encode(buf []byte, xs []uint16) []byte {
	for _, x := range xs {
		buf = append(buf, byte(x>>8), byte(x)) // weak: caller's buffer
	}
	return buf
}

func Register(more []string) {
	for _, name := range more {
		names = append(names, name+";") // weak: from elsewhere
	}
}

func Second(a, b []int) (out []int) {
	for _, x := range a {
		if x > 0 {
			out = append(out, x)
		}
	}
	for _, x := range b {
		out = append(out, -x) // weak: earlier loop
	}
	return out
}

func Files(paths []string) ([][]byte, error) {
	var bodies [][]byte
	for _, path := range paths {
		body, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		bodies = append(bodies, body) // weak: I/O
	}
	return bodies, nil
}

func Entries(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var found []string
	for _, e := range entries {
		found = append(found, e.Name()) // weak: follows I/O
	}
	return found, nil
}

func Lookups(keys []string, byKey map[string][]int) (out []int) {
	for _, k := range keys {
		out = append(out, byKey[k]...) // weak: counting first
	}
	return out
}

func SharedRow(in [][]int) map[int][]int {
	out := map[int][]int{}
	for _, row := range in {
		k := len(row)
		for _, v := range row {
			out[k] = append(out[k], -v) // weak: many calls
		}
	}
	return out
}
