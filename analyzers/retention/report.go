package retention

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// reportView words a kept piece. The others are further pieces of the same array.
func (c *checker) reportView(p piece, pieces []piece, evicted token.Pos, v verdict) {
	f := c.draft("kept-view", v, p.lasts, c.viewCost(p))
	source, origin := sourceOf(p)
	f.Summary = p.keeps(c.nameOf(p)) + ", and with it " + source
	if f.Advice = "use " + cloner(c.typeOf(p)) + ".Clone"; p.Element {
		f.Advice = "point to a copy of the element"
	}
	c.Evidence(&f, cmp.Or(p.Maker.Pos(), p.Root.Source().Pos()), "%s", origin)
	for i, q := range pieces {
		if q.Cut != nil && !slices.ContainsFunc(pieces[:i], func(o piece) bool { return o.Cut != nil && o.Cut.Pos() == q.Cut.Pos() }) {
			c.Evidence(&f, q.Cut.Pos(), "%s", cutOf(q))
		}
		if q.op != p.op && q.kind != returned && q.kind != gathered {
			c.Evidence(&f, q.pos(), "%s too", q.keeps(c.nameOf(q)))
		}
	}
	if evicted != p.pos() {
		c.Evidence(&f, evicted, "entries are deleted here one by one, and the last to stay keeps the whole array")
	}
	f.Sites = c.sourceSites(p)
	cause := helperOf(p)
	if cause != nil && len(p.Cut.Call.Targets) == 1 && len(p.Cut.Call.Targets[0].Callers) > 1 {
		f.Advice = "have " + cause.Name() + " return a copy" // which mends all its callers
	} else {
		f.Fix = c.cloneFix(pieces)
	}
	if cause == nil && p.kind == returned {
		cause = c.fn.Object
	}
	c.add(c.placeToReport(p), f, p.lasts, cause)
}

// placeToReport returns the keep, or the part of its statement that names the piece.
func (c *checker) placeToReport(p piece) analysis.Range {
	if p.kind == carried {
		return c.At(cmp.Or(p.Cut.Pos(), p.pos()))
	}
	if stmt := c.Statement(p.pos()); stmt != nil {
		if e := c.operand(p); e != nil && stmt.Pos() <= e.Pos() && e.End() <= stmt.End() {
			return e
		}
	}
	return c.At(p.pos())
}

// typeOf returns the type that the user gives a piece.
func (c *checker) typeOf(p piece) types.Type {
	if e := c.operand(p); e != nil {
		return c.TypesInfo.TypeOf(e)
	}
	return p.Value.Type
}

func (c *checker) nameOf(p piece) string {
	if e := c.operand(p); e != nil {
		return ssaview.Text(e)
	}
	if call := p.Value.Call; p.isBuried() && call != nil && call.Callee != nil {
		return "what " + call.Callee.Name() + " cuts out"
	}
	// A value that is assigned where it is made goes by the name of its target.
	if name := p.Value.Text(); !strings.HasPrefix(name, p.holder()) && name != "a value" {
		return name
	}
	return "a view"
}

func (p piece) keeps(name string) string {
	switch p.kind {
	case carried:
		return "a loop with no set end keeps " + name
	case sent:
		return "a channel holds " + name
	}
	return p.holder() + " keeps " + name
}

// sourceOf names what a piece keeps alive, and says what its maker does.
func sourceOf(p piece) (source, origin string) {
	switch {
	case p.Array.Kind == scale.Population:
		return "the whole input", "a whole input is put in one array here"
	case p.Array.Kind == scale.Record:
		return "the whole record", "a whole line or record is put in one array here"
	case p.Array.Kind == scale.Exactly:
		return "its whole array", fmt.Sprintf("an array of %d elements is made here", p.Array.N)
	case p.Array.Kind == scale.AtLeast:
		return "its whole array", fmt.Sprintf("an array of at least %d elements is made here", p.Array.N)
	case p.Truncated:
		return "all that was truncated", "it comes from here, at any length"
	}
	return "its whole array", "the array comes from here, at any length"
}

func cutOf(p piece) string {
	switch {
	case p.Element:
		return "a pointer to one element keeps all the others"
	case p.Truncated:
		return "truncating here copies nothing, and so frees nothing"
	case p.Cut.Kind == sliceflow.Append:
		return "this may use little of the array"
	case p.Cut.Max != nil && p.Cut.Call == nil:
		return "this is a view of the array: a limit on its capacity frees nothing"
	}
	return "this is a view of the array, not a copy"
}

// Sizes that the code leaves open, in elements.
var (
	guessedPiece  = finding.Size{Poly: []int64{32}, Guessed: true}
	guessedRecord = finding.Size{Poly: []int64{1 << 10}, Guessed: true}
)

func (c *checker) viewCost(p piece) finding.Cost {
	array := p.Value.Type
	if !typeview.IsSlice(array) && !typeview.IsString(array) || p.Element {
		array = p.Root.Type
	}
	cost := finding.Cost{Work: finding.Pin, Elem: c.fn.Pkg.Element(array), Len: finding.Assumed(""), Count: guessedPiece}
	if p.Len > 0 {
		cost.Count = finding.Exactly(p.Len)
	}
	switch {
	case p.Array.Kind == scale.Exactly:
		cost.Len = finding.Exactly(p.Array.N)
	case p.Array.Kind == scale.Population, p.Truncated && typeview.IsBytes(array):
		cost.Len = finding.Size{Unbounded: true}
	case p.Array.Kind == scale.Record:
		cost.Len = guessedRecord
	default:
		cost.Len.Poly[0] = max(p.Array.N, p.Len) // the array has the assumed length to spare
	}
	return cost
}
