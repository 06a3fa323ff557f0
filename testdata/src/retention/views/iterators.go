package views

import (
	"iter"
	"slices"
)

func spans(s string, all [][]int) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for _, at := range all {
			if !yield([]string{s[at[0]:at[1]], s[at[2]:at[3]]}) {
				return
			}
		}
	}
}

func allSpans(s string, all [][]int) [][]string { return slices.Collect(spans(s, all)) }

func headers(s string, all []int) iter.Seq[header] {
	return func(yield func(header) bool) {
		for _, at := range all {
			if !yield(header{kind: s[at : at+4]}) {
				return
			}
		}
	}
}

func (x *Index) YieldedLists(path string, all [][]int) {
	for pair := range spans(text(path), all) {
		x.title = pair[1][:4] // want `x.title keeps`
	}
}

func (x *Index) CollectedLists(path string, all [][]int) {
	x.title = allSpans(text(path), all)[0][1][:4] // want `x.title keeps`
}

func (x *Index) YieldedStructs(path string, all []int) {
	for h := range headers(text(path), all) {
		x.title = h.kind[:2] // want `x.title keeps`
	}
}
