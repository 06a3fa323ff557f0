package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/listlint/listlint/internal/finding"
)

const (
	labelColumns = 18
	// plainCells is the most cells that are all drawn.
	plainCells = 12
)

// A frame is one drawing of an array.
type frame struct {
	finding.Picture
	title   string
	marked  string // what happens to the cells from From up to To
	content func(cell int) string
}

func (p *page) pictures(pic finding.Picture, l lesson) {
	frames, legend := l.frames, "An example. A letter is an element;"
	if pic.Cells > 0 {
		legend = "* is an element;"
		frames = []frame{{Picture: pic, title: "the array", marked: l.marked, content: func(i int) string {
			switch {
			case pic.From <= i && i < pic.To:
				return l.mark
			case slices.ContainsFunc(pic.Views, func(v finding.PictureView) bool { return v.Start <= i && i < v.Start+v.Len }):
				return "*"
			}
			return " "
		}}}
	}
	for _, fr := range frames {
		p.line("")
		p.draw(fr)
	}
	p.line("")
	p.wrap(indent, faint, legend+" [===] is a slice's length, and dots its spare capacity.")
}

// A run is the cells that one column of a drawing stands for, all alike.
type run struct{ first, cells int }

// runs returns the columns: every cell of a small array, and otherwise one or
// two for each stretch in which nothing starts or ends.
func (fr frame) runs() []run {
	edges := []int{0, fr.Cells, fr.From, fr.To}
	for _, v := range fr.Views {
		edges = append(edges, v.Start, v.Start+v.Len, v.Start+v.Cap)
	}
	edges = slices.DeleteFunc(edges, func(e int) bool { return e < 0 || e > fr.Cells })
	slices.Sort(edges)
	edges = slices.Compact(edges)
	var runs []run
	for i, end := range edges[1:] {
		if first := edges[i]; fr.Cells > plainCells && end-first > 3 {
			runs = append(runs, run{first, 1}, run{first + 1, end - first - 1})
		} else {
			for cell := first; cell < end; cell++ {
				runs = append(runs, run{cell, 1})
			}
		}
	}
	return runs
}

func (p *page) draw(fr frame) {
	runs := fr.runs()
	inner := max(3, len(strconv.Itoa(fr.Cells-1))) // a cell's width, without its wall
	runs = runs[:min(len(runs), (width-len(indent)-labelColumns-1)/(inner+1))]
	centre := func(text string) string {
		return runewidth.FillRight(strings.Repeat(" ", (inner-len(text))/2)+text, inner)
	}
	// row joins a piece, as wide as a cell and its left wall, for each column.
	row := func(piece func(run) string) string {
		var b strings.Builder
		for _, r := range runs {
			b.WriteString(piece(r))
		}
		return b.String()
	}
	isMarked := func(r run) bool { return fr.From <= r.first && r.first < fr.To }
	wall := row(func(run) string { return "+" + strings.Repeat("-", inner) }) + "+"

	p.labelled("", faint, row(func(r run) string {
		if r.cells > 1 {
			return " " + centre("")
		}
		return " " + centre(strconv.Itoa(r.first))
	}), "")
	p.labelled("", plain, wall, "")
	p.labelled(fr.title, plain, row(func(r run) string {
		text := fr.content(r.first)
		if r.cells > 1 {
			text = "..."
		}
		if isMarked(r) {
			return "|" + p.paint(alarm, centre(text))
		}
		return "|" + centre(text)
	})+"|", "")
	p.labelled("", plain, wall, "")
	if fr.From < fr.To {
		p.labelled("", alarm, strings.TrimRight(row(func(r run) string {
			if isMarked(r) {
				return " " + strings.Repeat("^", inner)
			}
			return " " + centre("")
		}), " "), fr.marked)
	}
	for _, v := range fr.Views {
		bar := []byte(row(func(r run) string {
			switch at := r.first - v.Start; {
			case at < 0 || at >= max(v.Cap, v.Len):
				return " " + centre("")
			case at < v.Len:
				return strings.Repeat("=", inner+1)
			}
			return strings.Repeat(".", inner+1)
		}) + " ")
		if from, to := slices.Index(bar, '='), strings.LastIndexByte(string(bar), '='); from >= 0 {
			bar[from], bar[to+1] = '[', ']'
		}
		p.labelled(v.Name, remark, string(bar), fmt.Sprintf("start %d, length %d, capacity %d", v.Start, v.Len, v.Cap))
	}
}

// labelled writes a row of a drawing. A label too long for the margin goes
// above the row, and a comment too long for the line below it.
func (p *page) labelled(label string, s style, row, comment string) {
	label = printable(label)
	if runewidth.StringWidth(label) >= labelColumns {
		p.wrap(indent, plain, label)
		label = ""
	}
	margin := indent + runewidth.FillRight(label, labelColumns)
	if comment == "" || len(indent)+labelColumns+len(row)+1+len(comment) <= width {
		p.line(margin + p.paint(s, strings.TrimRight(row+" "+comment, " ")))
		return
	}
	p.line(margin + p.paint(s, strings.TrimRight(row, " ")))
	p.wrap(indent+strings.Repeat(" ", labelColumns+1), s, comment)
}
