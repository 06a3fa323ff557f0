// Package names has slices that are not spelled "s = append(s, …)".
package names

import "cases/loopappend/dep"

func Renamed(xs []int) (out []int) {
	for _, x := range xs {
		longer := append(out, x) // want `^out grows to len\(xs\) one`
		out = longer
	}
	return
}

type log struct{ lines []int }

func (l *log) add(line, total int) int {
	l.lines = append(l.lines, line)
	return total + line
}

func Counted(l *log, xs []int) (total int) {
	for _, x := range xs {
		total = l.add(x, total) // want `^l\.lines grows by len\(xs\) one`
	}
	return
}

type job struct{ log }

func Embedded(j *job, xs []int) {
	for _, x := range xs {
		j.add(x, 0) // want `^j\.log\.lines grows by len\(xs\) one`
	}
}

func push(list *[]int, x int) { *list = append(*list, x) }

func Pointer(list *[]int, xs []int) {
	for _, x := range xs {
		push(list, x) // want `^\*list grows by len\(xs\) one`
	}
}

func Indexed(logs []*log, xs []int) {
	for _, x := range xs {
		logs[0].add(x, 0) // want `^logs\[0\]\.lines grows by len\(xs\) one`
	}
}

func Parenthesised(l *log, xs []int) {
	for _, x := range xs {
		(*l).lines = append(l.lines, x) // want `^l\.lines grows by len\(xs\) one`
	}
}

// The caller cannot reach the slice, and gets no finding.
func Private(r *dep.Relay, xs []int) {
	for _, x := range xs {
		r.Mark(x)
	}
}
