package sources

import (
	"os"
	"strings"
)

// This file has the strings that a fix may copy, and those that it may not.

type name string

var (
	title  string
	label  name
	titles map[string]string
	tables []map[string]int
)

func Literal(path string) {
	data, _ := os.ReadFile(path)
	tables = append(tables, map[string]int{string(data)[:8]: 1}) // want `tables keeps string\(data\)\[:8\]`
}

func Key(path, value string) {
	data, _ := os.ReadFile(path)
	titles[string(data)[:8]] = value // want `titles keeps string\(data\)\[:8\]`
}

func Named(path string) {
	data, _ := os.ReadFile(path)
	label = name(data)[:8] // want `label keeps`
}

func Reassigned(path, other string) {
	data, _ := os.ReadFile(path)
	s := string(data)
	if other != "" {
		s = other
	}
	title = s[:8] // want `title keeps`
}

// Copies of one text, on each turn or call, could take more than it does.
func Overlapping(path string, starts []int) {
	data, _ := os.ReadFile(path)
	s := string(data)
	for _, at := range starts {
		title = s[at : at+8] // want `title keeps`
	}
}

func same(s string) string { return s }

func Unknown(path string) {
	data, _ := os.ReadFile(path)
	title = strings.TrimSpace(same(string(data)))[:8] // want `title keeps`
}

// Only "q = q[1:]" as a statement, for elements that can be nil, has a fix.
func Pairs(in <-chan *[]byte) {
	var q []*[]byte
	for p := range in {
		if q = append(q, p); len(q) > 1000 {
			q = q[2:] // want `the first slots`
		}
	}
}

func Values(in <-chan struct{ p []byte }) {
	var q []struct{ p []byte }
	for p := range in {
		if q = append(q, p); len(q) > 1000 {
			q = q[1:] // want `the first slot`
		}
	}
}

func Header(in <-chan []byte, idle func() bool) {
	var q [][]byte
	for p := range in {
		if q = append(q, p); len(q) > 1000 {
			if q = q[1:]; idle() { // want `the first slot`
				return
			}
		}
	}
}

func Generic[T any](in <-chan T) {
	var q []T
	for v := range in {
		if q = append(q, v); len(q) > 1000 {
			q = q[1:] // want `the first slot`
		}
	}
}

func Shown(in <-chan []byte, show func([][]byte)) {
	var q [][]byte
	for p := range in {
		if q = append(q, p); len(q) > 1000 {
			show(q)
			q = q[1:] // want `the first slot`
		}
	}
}
