package main

import (
	"reflect"
	"runtime/debug"
	"slices"
)

var (
	places map[int]uintptr
	total  int64
)

// moved returns the bytes of the elements that a call shows to watch at a new address.
func moved(call func()) int64 {
	debug.SetGCPercent(-1) // so that no address is used twice
	places, total = map[int]uintptr{}, 0
	call()
	return total
}

// watch takes a slice of distinct numbers.
func watch(s []int) {
	start := reflect.ValueOf(s).Pointer()
	for i, v := range s {
		at := start + uintptr(8*i)
		if old, ok := places[v]; ok && old != at {
			total += 8
		}
		places[v] = at
	}
}

func numbers(n int) []int {
	s := make([]int, n, 2*n)
	for i := range s {
		s[i] = -1 - i
	}
	watch(s)
	return s
}

func PrependCopy(n int) (s []int) {
	for i := range n {
		s = append([]int{i}, s...)
		watch(s)
	}
	return s
}

func PrependInPlace(n int) (s []int) {
	for i := range n {
		s = slices.Insert(s, 0, i)
		watch(s)
	}
	return s
}

// Insert keeps a list sorted, as scattered keys arrive.
func Insert(n int) (s []int) {
	for i := range n {
		key := i * 6181 % 10007
		at, _ := slices.BinarySearch(s, key)
		s = slices.Insert(s, at, key)
		watch(s)
	}
	return s
}

func InsertByCopy(n int) (s []int) {
	for i := range n {
		at := len(s) / 2
		s = append(s, 0)
		copy(s[at+1:], s[at:])
		s[at] = i
		watch(s)
	}
	return s
}

func Regrow(n int) (s []int) {
	for i := range n {
		t := make([]int, len(s)+1)
		copy(t, s)
		t[len(s)] = i
		s = t
		watch(s)
	}
	return s
}

func Delete(n int) []int {
	s := numbers(n)
	for len(s) > 0 {
		at := len(s) / 2
		s = slices.Delete(s, at, at+1)
		watch(s)
	}
	return s
}

func Drain(n int) []int {
	s := numbers(n)
	for len(s) > 0 {
		s = append(s[:0], s[1:]...)
		watch(s)
	}
	return s
}

var edits = 50

func Slide(n int) []int {
	s := numbers(n)
	for i := range edits {
		copy(s, s[1:])
		s[len(s)-1] = i
		watch(s)
	}
	return s
}

func Rebuild(n int) []int {
	s := numbers(n)
	for i := range edits {
		s = slices.Clone(s)
		s[i] = i
		watch(s)
	}
	return s
}
