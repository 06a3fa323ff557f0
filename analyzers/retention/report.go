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
	"github.com/listlint/listlint/internal/sliceflow/lifetime"
	"github.com/listlint/listlint/internal/ssaview"
)

// reportView words a kept piece. The others are further pieces of the same array.
func (c *checker) reportView(p piece, pieces []piece, evicted token.Pos, d doubt) {
	name, source := c.nameOf(p), sourceOf(p)
	f := draft("kept-view", d, c.viewCost(p))
	f.Summary = p.keeps(name) + ", and with it " + source
	f.Advice = "use " + cloner(c.typeOf(p)) + ".Clone"
	switch {
	case p.Element:
		f.Advice = "point to a copy of the element"
	case p.Portion < sliceflow.Piece:
		f.Rule, f.Cost.Work = "kept-slack", finding.Pin
		f.Summary = p.keeps(name) + ", and with it a grown buffer's spare capacity"
	}

	c.Evidence(&f, cmp.Or(p.Maker.Pos(), p.Root.Source().Pos()), "%s", originOf(p))
	for i, q := range pieces {
		if q.Cut != nil && !slices.ContainsFunc(pieces[:i], func(o piece) bool { return o.Cut != nil && o.Cut.Pos() == q.Cut.Pos() }) {
			c.Evidence(&f, q.Cut.Pos(), "%s", cutOf(q))
		}
		if q.op != p.op && q.kind != returned && q.kind != gathered {
			c.Evidence(&f, q.pos(), "%s too", q.keeps(c.nameOf(q)))
		}
	}
	c.explainLife(&f, p.lasts)
	if evicted != p.pos() {
		c.Evidence(&f, evicted, "entries are deleted here one by one, and the last to stay keeps the whole array")
	}
	if len(f.Related) == 0 {
		c.Evidence(&f, p.pos(), "%s is kept here", name)
	}
	f.Sites = c.sourceSites(p)
	if helper := helperOf(p); helper != nil && c.callsOf(helper) > 1 {
		f.Advice = "have " + helper.Name() + " return a copy" // which mends all its callers
	} else {
		f.Fix = c.cloneFix(pieces)
	}
	c.Add(c.placeToReport(p), f)
}

func (c *checker) callsOf(callee types.Object) (n int) {
	for _, fn := range c.fn.Pkg.Funcs {
		for _, call := range fn.Calls {
			if call.Callee == callee {
				n++
			}
		}
	}
	return n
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

// sourceOf names what a piece keeps alive.
func sourceOf(p piece) string {
	switch p.Bulk {
	case sliceflow.File:
		return "the whole file"
	case sliceflow.Stream:
		return "the whole input"
	case sliceflow.Record:
		return "the whole CSV record"
	case sliceflow.Line:
		return "the whole line"
	}
	switch maker := p.Maker.MakerName(); {
	case p.Truncated:
		return "all that was truncated"
	case p.Cut == nil:
		return "its whole array"
	case p.Maker.Call != nil && p.Maker.Call == p.Cut.Call && maker != "":
		return "the whole array that " + maker + " made"
	}
	if whole := p.Maker.Text(); whole != "nil" && p.Maker.Kind != sliceflow.Append && p.Cut.Kind != sliceflow.Append {
		return "all of " + whole
	}
	return "its whole array"
}

// originOf says why an array may be large.
func originOf(p piece) string {
	switch {
	case p.Bulk >= sliceflow.Line && p.Maker.Kind == sliceflow.Convert:
		return "this is a copy of " + sourceOf(p)
	case p.Bulk >= sliceflow.Line:
		return sourceOf(p) + " is read here, into one array"
	case p.Bulk == sliceflow.Large:
		return fmt.Sprintf("an array of %d elements is made here", p.Of)
	case p.Bulk == sliceflow.Oversized:
		return "the array is made here, at a worst-case size"
	case p.Bulk == sliceflow.Sized:
		return "the array is made here, at a size that has no bound"
	case p.Bulk != sliceflow.NoBulk:
		return "the array grows here, with no bound"
	}
	return "the array comes from here, at a size that has no bound"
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

func (c *checker) explainLife(f *finding.Finding, life lifetime.Life) {
	if life.Text != "" {
		c.Evidence(f, life.Pos, "%s", life.Text)
	}
}

// Sizes that the code leaves open, in elements.
var (
	guessedPiece  = finding.Size{Poly: []int64{32}, Guessed: true}
	guessedRecord = finding.Size{Poly: []int64{1 << 10}, Guessed: true}
)

func (c *checker) viewCost(p piece) finding.Cost {
	array := p.Value.Type
	if !sliceflow.IsSlice(array) && !sliceflow.IsString(array) || p.Element {
		array = p.Root.Type
	}
	cost := finding.Cost{Work: finding.Pin, Elem: c.fn.Pkg.Element(array), Len: finding.Assumed(""), Count: guessedPiece}
	if p.Len > 0 {
		cost.Count = finding.Exactly(p.Len)
	}
	switch {
	case p.Bulk >= sliceflow.Stream, p.Truncated && sliceflow.IsBytes(array) && p.Bulk != sliceflow.Large:
		cost.Len = finding.Size{Unbounded: true}
	case p.Bulk >= sliceflow.Line:
		cost.Len = guessedRecord
	case p.Bulk == sliceflow.Large:
		cost.Len = finding.Exactly(p.Of)
	case p.Portion < sliceflow.Piece:
		cost.Len, cost.Count = finding.Size{Poly: []int64{0, 2}}, finding.Assumed("")
	default:
		// The array is no smaller than the assumed length and the piece together.
		if size := p.Root.Length(); p.Root.Kind == sliceflow.Make && !size.IsFixed() && size.AtLeast(0) {
			if cost.Len = size.Size(); p.Root.Call != nil {
				cost.Len.Text = ""
			}
		}
		cost.Len.Poly[0] = max(cost.Len.Poly[0], p.Len)
	}
	return cost
}
