// Package forms shows the ways in which a fix is written.
package forms

import "strings"

type ids []int

func Empty(xs []int) ids {
	out := ids{} // never nil
	for _, x := range xs {
		out = append(out, -x) // want `^out grows to len\(xs\) one`
	}
	return out
}

func Joined(xs []string) string {
	// The quoted words.
	var quoted []string
	for _, x := range xs {
		quoted = append(quoted, "'"+x+"'") // want `^quoted grows to len\(xs\) one`
	}
	return strings.Join(quoted, " ")
}

func Two(m map[string]int) ([]string, []int) {
	keys := []string{}
	var values []int

	// Order does not matter.
	for k, v := range m {
		keys = append(keys, k)     // want `^keys grows to len\(m\) one`
		values = append(values, v) // want `^values grows to len\(m\) one`
	}
	return keys, values
}

func Hoisted(line string, items int) []string {
	out := []string{}
	for _, f := range strings.Fields(line) {
		out = append(out, f[:items]) // want `^out grows to len\(strings\.Fields\(line\)\) one`
	}
	return out
}

func Reassigned(xs, more []int) []int {
	out := []int{}
	xs = more
	for _, x := range xs {
		out = append(out, -x) // want `^out grows to len\(xs\) one`
	}
	return out
}

func Returns(xs *[]int) []int {
	out := []int{}
	if xs == nil {
		return out
	}
	for _, x := range *xs {
		out = append(out, -x) // want `^out grows to len\(\*xs\) one`
	}
	return out
}

func Labelled(rows [][]int) (firsts []int) {
rows:
	for _, row := range rows {
		for _, v := range row {
			if v > 0 {
				firsts = append(firsts, v) // want `^firsts grows to len\(rows\) one`
				continue rows
			}
		}
		firsts = append(firsts, 0)
	}
	return firsts
}

func Label(xs []int) (out []int) {
next:
	for _, x := range xs {
		out = append(out, x) // want `^out grows to len\(xs\) one`
		for range x {
			if x > 3 {
				continue next
			}
		}
	}
	return out
}

func Shadow(slices [][]int) (sizes []int) {
	for _, s := range slices {
		sizes = append(sizes, len(s)) // want `^sizes grows to len\(slices\) one`
	}
	return sizes
}

func Clause(kind int, xs []int) (out []int) {
	switch kind {
	case 1:
		for _, x := range xs {
			out = append(out, -x) // want `^out grows to len\(xs\) one`
		}
	}
	return out
}
