// Package once has several shifts that one finding stands for.
package once

import (
	"os"
	"slices"
)

func Both(in, keys, values []int) ([]int, []int) {
	for _, v := range in {
		keys = slices.Insert(keys, 0, v) // want `all of keys`
		values = slices.Insert(values, 0, -v)
	}
	return keys, values
}

func Edited(at, text []int) []int {
	for _, i := range at {
		if i < 0 {
			text = append(text[:len(text):len(text)], i)
			continue
		}
		text = slices.Insert(text, i, 0) // want `to insert`
	}
	return text
}

func Patched(at, text []int) []int {
	for _, i := range at {
		if text[i] < 0 {
			text = slices.Delete(text, i, i+1) // want `to delete`
			continue
		}
		text = slices.Insert(text, i, 0)
	}
	return text
}

// A helper is reported at its first caller that is not weak, and wherever it is a warning.
func cons(s []string, v string) []string { return append([]string{v}, s...) }

func Few(s []string) []string {
	for range 3 {
		s = cons(s, "")
	}
	return s
}

func First(in, s []string) []string {
	for _, v := range in {
		s = cons(s, v) // want `to prepend`
	}
	return s
}

func Second(in, s []string) []string {
	for _, v := range in {
		s = cons(s, v)
	}
	return s
}

func Files(dir string) (s []string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		s = cons(s, e.Name()) // want `to prepend`
	}
	return s
}

func Literal(in, s []int) []int {
	for _, v := range in {
		s = func(s []int) []int { return slices.Insert(s, 0, v) }(s) // want `this call moves`
	}
	return s
}
