// Package rows has slices that lie in a table or an object which the function makes.
package rows

func Grid(in [][]int) [][]int {
	out := make([][]int, len(in))
	for i, row := range in {
		for _, v := range row {
			out[i] = append(out[i], -v) // want `^out\[i\] grows by len\(row\)`
		}
	}
	return out
}

type Report struct {
	title string
	lines []int
}

func newReport() *Report { return &Report{} }

func (r *Report) titled(title string) *Report {
	r.title = title
	return r
}

func (r *Report) add(line int) { r.lines = append(r.lines, line) }

func Chained(in []int) *Report {
	report := newReport().titled("all")
	for _, v := range in {
		report.add(v) // want `^report\.lines grows by len\(in\) .*reserve the room first`
	}
	return report
}
