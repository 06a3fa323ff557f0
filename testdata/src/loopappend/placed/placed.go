// Package placed shows where a fix puts the room, and what it calls the result of a call.
package placed

import (
	"slices"
	"strings"
)

func Ended(xs []int) []int {
	var out []int
	for _, x := range xs {
		out = append(out, x) // want `grows`
	}
	out = append(out, 0)
	return out
}

const rounds = 100

func Constant() []int {
	var out []int
	for i := range rounds {
		out = append(out, i) // want `grows`
	}
	return out
}

func Later(rows [][]int) []int {
	out := []int{}
	row := rows[0]
	for _, x := range row {
		out = append(out, x) // want `grows`
	}
	return out
}

func pop(xs *[]int) int { *xs = (*xs)[1:]; return len(*xs) }

func Changed(xs *[]int) []int {
	out := []int{}
	n := pop(xs)
	for _, x := range *xs {
		out = append(out, x+n) // want `grows`
	}
	return out
}

func rest(xs *[]int) []int { pop(xs); return *xs }

func Moved(xs *[]int) []int {
	out := []int{}
	n := len(*xs)
	for _, v := range rest(xs) {
		out = append(out, v+n) // want `grows`
	}
	return out
}

func Together(xs []int) ([]int, []int, []int, int) {
	a, n := []int{}, 1
	for _, x := range xs {
		a = append(a, x) // want `grows`
	}
	var b, m = []int{}, 2
	for _, x := range xs {
		b = append(b, x) // want `grows`
	}
	var (
		c = []int{}
		k = 3
	)
	for _, x := range xs {
		c = append(c, x) // want `grows`
	}
	return a, b, c, n + m + k
}

func Local(xs []int) int {
	var out []int
	if len(xs) > 1 {
		for _, x := range xs {
			out = append(out, x) // want `grows`
		}
	}
	return len(out)
}

// What each pointer leads to is in memory too, so that the room is affordable.
func Pointed(ps []*int) ([][8]int, bool) {
	out := [][8]int{}
	for _, p := range ps {
		if p == nil {
			return nil, false
		}
		out = append(out, [8]int{*p}) // want `grows`
	}
	return out, true
}

func Split(line string) (out []string) {
	for _, f := range strings.Split(line, ",") {
		out = append(out, f+";") // want `grows`
	}
	return
}

func Entries(xs []int) (out []int) {
	for _, entry := range slices.Clone(xs) {
		out = append(out, -entry) // want `grows`
	}
	return
}

func Looked(xs []int) []int {
	out := []int{}
	if len(out) < len(xs) {
		xs = xs[1:]
	}
	const sign = -1
	for _, x := range xs {
		out = append(out, sign*x) // want `grows`
	}
	return out
}

func userIDs(n int) []int { return make([]int, n&7) }

func Acronym(n int) (out []int) {
	for _, id := range userIDs(n) {
		out = append(out, id+1) // want `grows`
	}
	return
}

// A loop that only skips the rest of a turn still runs to its end.
func Continued(xs []int) (out [][8]int) {
	for _, x := range xs {
		out = append(out, [8]int{x}) // want `grows`
		if x < 0 {
			continue
		}
	}
	return
}

func Typed(xs []int) int {
	out := []int{}
	type cell int
	for _, x := range xs {
		out = append(out, int(cell(x))) // want `grows`
	}
	return len(out)
}

func Sized(xs []int) ([]int, int) {
	out := []int{}
	n := len(out)
	for _, x := range xs {
		out = append(out, x) // want `grows`
	}
	return out, n
}
