package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"
	"sync"
)

type item struct{ ids [1]int }

func (i *item) self() *item { return i }

func mk(x int) item { return item{[1]int{x}} }

func pointer(x int) *item { return new(mk(x)) }

// A trace is all that a program shows of its run.
type trace struct {
	mu, inner sync.Mutex
	in        chan int
	calls     int
	text      strings.Builder
}

// run prints a line for each input.
func run[R any](name string, f func(*trace, []int) R) {
	for _, xs := range [][]int{nil, {0}, {1}, {3, 0}, {1, 2, 0, 4}, {1, 2, 4, 5, 6, 7, 8, 3, 9, 10, 11}} {
		t := &trace{in: make(chan int, len(xs))}
		for _, x := range xs {
			t.in <- x
		}
		close(t.in)
		func() {
			defer func() { t.log(recover()) }()
			t.log(f(t, xs))
		}()
		fmt.Println(name, xs, &t.text)
	}
}

func (t *trace) log(values ...any) {
	for _, v := range values {
		t.write(reflect.ValueOf(v))
	}
}

// write follows pointers, and tells nil from empty.
func (t *trace) write(v reflect.Value) {
	switch {
	case v.Kind() == reflect.Pointer:
		t.write(v.Elem())
	case v.Kind() == reflect.Slice && !v.IsNil():
		t.text.WriteString("( ")
		for i := range v.Len() {
			t.write(v.Index(i))
		}
		t.text.WriteString(") ")
	default:
		fmt.Fprint(&t.text, v, " ")
	}
}

func (t *trace) logFirst(s []item) {
	t.log(s[0], len(s))
	fmt.Fprint(io.Discard, s) // the check sees a use of all of it, and the trace does not
}

func (t *trace) once(at *any, v any) {
	if *at == nil {
		*at = v
	}
}

func (t *trace) next(xs []int) []int {
	t.calls++
	t.log(t.calls)
	return xs
}

func (t *trace) fails(x int) error {
	if x == 0 {
		return errors.New("zero")
	}
	return nil
}

func (t *trace) check(x int) {
	if x == 0 {
		panic("zero")
	}
}

func set(xs []int) map[item]bool {
	m := map[item]bool{}
	for _, x := range xs {
		m[mk(x+1)] = true
	}
	return m
}

func total(s []item) (sum int) {
	for _, i := range s {
		sum += i.ids[0]
	}
	return sum
}

var kept string

func file() []byte {
	data, _ := os.ReadFile("go.mod")
	return data
}

// texts stands in for package strings.
type texts struct{}

func (texts) Cut(s, sep string) (string, string, bool) { return strings.Cut(s, sep) }
