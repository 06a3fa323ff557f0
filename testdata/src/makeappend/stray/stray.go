// Package stray leaves zeros in front of what it appends.
package stray

import (
	"fmt"
	"iter"
	"maps"
	"strings"
)

func Counted(n int) []int {
	squares := make([]int, n) // want `fills squares with zeros`
	for i := 0; i < n; i++ {
		squares = append(squares, i*i)
	}
	return squares
}

func Filtered(words []string) []string {
	long := make([]string, len(words)) // want `fills long with zeros`
	for _, w := range words {
		if len(w) > 3 {
			long = append(long, w)
		}
	}
	fmt.Println(long, strings.Join(long, " "))
	return long
}

func Guessed(seq iter.Seq[string]) []string {
	all := make([]string, 10) // want `fills all with zeros`
	for s := range seq {
		all = append(all, s)
	}
	return all
}

func Keys[K comparable, V any](m map[K]V) []K {
	keys := make([]K, len(m), len(m)) // want `fills keys with zeros`
	for k := range maps.Keys(m) {
		keys = append(keys, k)
	}
	return keys
}

func Captured(m map[string]int, each func(func(string))) []string {
	names := make([]string, len(m)) // want `fills names with zeros`
	each(func(name string) { names = append(names, name) })
	return names
}

type list struct{ items []int }

func (l *list) add(n int) { l.items = append(l.items, n) }

func Helped(numbers []int) *list {
	l := &list{items: make([]int, len(numbers))} // want `fills l.items with zeros`
	for _, n := range numbers {
		l.add(n)
	}
	return l
}

func newList(n int) *list { return &list{items: make([]int, n)} } // want `fills l.items with zeros`

func Constructed(numbers []int) *list {
	l := newList(len(numbers))
	for _, n := range numbers {
		l.add(n)
	}
	return l
}

func Cloned(data []byte) []byte {
	return append(make([]byte, len(data)), data...) // want `with zeros`
}

func Pairs(m map[string]string) []string {
	var flat []string
	if len(m) > 0 {
		flat = make([]string, 2*len(m)) // want `fills flat with zeros`
	}
	for k, v := range m {
		flat = append(flat, k, v)
	}
	return flat
}

func Grouped(groups map[string][]int) map[string][]int {
	doubled := map[string][]int{}
	for name, numbers := range groups {
		doubled[name] = make([]int, len(numbers)) // want `with zeros`
		for _, n := range numbers {
			doubled[name] = append(doubled[name], 2*n)
		}
	}
	return doubled
}
