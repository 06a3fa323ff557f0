package targets

import (
	"slices"

	"cases/loopappend/dep"
)

func Named(xs []int) (doubled []int) {
	for _, x := range xs {
		doubled = append(doubled, 2*x) // want `^doubled grows to len\(xs\) one`
	}
	return
}

type Report struct {
	Title string
	Rows  []string
}

func (r *Report) Fill(names []string) {
	for _, name := range names {
		r.Rows = append(r.Rows, name+";") // want `^r\.Rows grows by len\(names\) one`
	}
}

func (r *Report) Retitle(names []string) {
	r.Title = "names"
	for _, name := range names {
		r.Rows = append(r.Rows, name+";") // want `^r\.Rows grows by len\(names\) one`
	}
}

func Value(names []string) Report {
	var r Report
	for _, name := range names {
		r.Rows = append(r.Rows, name+";") // want `^r\.Rows grows to len\(names\) one`
	}
	return r
}

func Generic[S ~[]E, E, F any](in []F, convert func(F) E) S {
	out := S{}
	for _, f := range in {
		out = append(out, convert(f)) // want `^out grows to len\(in\) one`
	}
	return out
}

func Header(names []string) []string {
	lines := []string{"name", "----"}
	for _, name := range names {
		lines = append(lines, name+";") // want `^lines grows to len\(names\) \+ 2 one`
	}
	return lines
}

func Given(dst []int, xs []int) []int {
	for _, x := range xs {
		dst = append(dst, -x) // want `^dst grows by len\(xs\) one`
	}
	return dst
}

func Cloned(base, xs []int) []int {
	out := slices.Clone(base)
	for _, x := range xs {
		out = append(out, -x) // want `^out grows by len\(xs\) one`
	}
	return out
}

func Copied(base, xs []int) []int {
	out := make([]int, len(base))
	copy(out, base)
	for _, x := range xs {
		out = append(out, -x) // want `^out grows by len\(xs\) one`
	}
	return out
}

func Led(base, xs []int) []int {
	out := []int{}
	out = append(out, base...)
	for _, x := range xs {
		out = append(out, -x) // want `^out grows by len\(xs\) one`
	}
	return out
}

func Pointer(out *[]int, xs []int) {
	for _, x := range xs {
		*out = append(*out, -x) // want `^\*out grows by len\(xs\) one`
	}
}

func Function(xs []int) []int {
	var out []int
	for _, x := range xs {
		out = dep.Pair(out, x) // want `^out grows to 2 × len\(xs\) one`
	}
	return out
}

func Method(xs []int) *dep.Ring {
	r := new(dep.Ring)
	for _, x := range xs {
		r.Mark(x) // want `^r\.Marks grows to len\(xs\) one`
	}
	return r
}

func push(list *[]int, v int) { *list = append(*list, v) }

func ByAddress(xs []int) []int {
	var out []int
	for _, x := range xs {
		push(&out, x) // want `^out grows to len\(xs\) one`
	}
	return out
}

func Closure(xs []int) []int {
	var out []int
	add := func(v int) { out = append(out, v) }
	for _, x := range xs {
		add(x) // want `^out grows to len\(xs\) one`
	}
	return out
}

func Running(xs []int, first int) []int {
	out := []int{first}
	for i := 1; i < len(xs); i++ {
		out = append(out, out[i-1]+xs[i]) // want `^out grows to len\(xs\) one`
	}
	return out
}

func newReport() *Report { return &Report{Title: "new"} }

func Constructed(names []string) *Report {
	r := newReport()
	for _, name := range names {
		r.Rows = append(r.Rows, name+";") // want `^r\.Rows grows by len\(names\) one`
	}
	return r
}
