// Package lib holds slices for its importer.
package lib

import "strings"

var Defaults = append(strings.Fields("-a -b -c"), "-d")

var Fixed = []string{"-a", "-b"}

type Config struct{ Env []string }

type Sink struct{ rows [][]int }

func (s *Sink) Keep(row []int) { s.rows = append(s.rows, row) }

func (s *Sink) Copy(row []int) { s.rows = append(s.rows, append([]int(nil), row...)) }

type Source interface{ Tags() []string }

type static struct{ tags []string }

func (s *static) Tags() []string { return s.tags }

func NewSource(text string) Source { return &static{append(strings.Fields(text), "all")} }

func Remove[T comparable](s []T, x T) []T {
	for i, v := range s {
		if v == x {
			return append(s[:i], s[i+1:]...)
		}
	}
	return s
}

func Filter[T any](s []T, keep func(T) bool) []T {
	n := 0
	for _, v := range s {
		if keep(v) {
			s[n] = v
			n++
		}
	}
	return s[:n]
}
