// Package paths has losses that one statement or condition on the way allows or rules out.
package paths

import (
	"bytes"
	"errors"
	"os"
)

func Offered(out chan<- []byte, lines []string) {
	var buf []byte
	for _, line := range lines {
		buf = append(buf[:0], line...) // want `reuses the array of buf`
		select {
		case out <- buf:
		default:
		}
	}
}

func Kept(base []int, emit func([]int)) {
	byName := map[string][]int{"one": append(base, 1)}
	emit(append(base, 2)) // want `overwrites an entry of`
	for _, list := range byName {
		emit(list)
	}
}

func Deleted(base []int, emit func([]int)) {
	byName := map[string][]int{"one": append(base, 1)}
	delete(byName, "one")
	emit(append(base, 2))
	for _, list := range byName {
		emit(list)
	}
}

func Full(base []int) (a, b []int) {
	if spare := cap(base) - len(base); spare > 0 {
		return nil, nil
	}
	return append(base, 1), append(base, 2)
}

type option struct {
	name  string
	level int
}

func SameStruct(base []option, level int) (a, b []option) {
	return append(base, option{"v", level}), append(base, option{"v", level})
}

func OtherStruct(base []option, level int) (a, b []option) {
	return append(base, option{"v", level}), append(base, option{"q", level}) // want `both share base's spare capacity`
}

var errClosed = errors.New("closed")

func Failed(base []int, late, closed bool) (a, b []int) {
	var err error
	if a = append(base, 1); late {
		b, err = append(base, 2), errors.New("late")
	} else if closed {
		b, err = append(base, 3), errClosed
	}
	if err != nil {
		return nil, b
	}
	return a, b
}

func AskedTwice(base []int, key []byte) (a, b []int) {
	if bytes.HasPrefix(key, key) {
		a = append(base, 1)
	}
	if !bytes.HasPrefix(key, key) {
		b = append(base, 2)
	}
	return a, b
}

func OfOneType(base []int, v any) (a, b []int) {
	if _, ok := v.(int); ok {
		a = append(base, 1)
	}
	if _, ok := v.(string); ok {
		b = append(base, 2)
	}
	return a, b
}

func Exits(base []int, emit func([]int), last bool) []int {
	first := append(base, 1)
	if last {
		emit(append(base, 2))
		os.Exit(0)
	}
	return first
}

var flags = append(make([]string, 0, 4), "-a", "-b")

// What runs once is not undone by a second call.
var rest = withoutFirst()

func withoutFirst() []string { return append(flags[:0], flags[1:]...) }
