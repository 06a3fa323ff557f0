// Package text reads and cuts for another package.
package text

import (
	"fmt"
	"os"
	"strings"
)

type Meta struct{ Author string }

func Read(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func Parse(s string) *Meta {
	author, _, _ := strings.Cut(s, "\n")
	return &Meta{Author: author}
}

func Body(s string) string { return strings.TrimSpace(s) }

func Preview(v any) string {
	s := fmt.Sprint(v)
	if len(s) > 100 {
		return s[:100]
	}
	return s
}

func Matching(s, word string) (lines []string) {
	for line := range strings.Lines(s) {
		if strings.Contains(line, word) {
			lines = append(lines, line)
		}
	}
	return lines
}

func Remove[T any](list []T, i int) []T {
	list[i] = list[len(list)-1]
	return list[:len(list)-1]
}

func RemoveCleanly[T any](list []T, i int) []T {
	list[i] = list[len(list)-1]
	clear(list[len(list)-1:])
	return list[:len(list)-1]
}
