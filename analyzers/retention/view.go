package retention

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/sat"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/sliceflow/place"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/sliceflow/size"
	"github.com/listlint/listlint/internal/typeview"
)

// This file finds a small view of a large array that reaches a long-lived place.

// A piece is a view that a keep holds.
type piece struct {
	keep
	holding
	sliceflow.View
	lasts place.Life
}

// keptViews reports each array of which the function keeps only a little.
func (c *checker) keptViews() {
	var suspects []array
	pieces := map[array][]piece{}
	keeps := keepsOf(c.fn)
	held, views := viewsHeld(c.fn, keeps)
	for i, k := range keeps {
		for _, h := range held[i] {
			for _, view := range views[h.Value] {
				c.fn.Spend(pieceSteps)
				a := arrayOf(view)
				if pieces[a] == nil {
					suspects = append(suspects, a)
				}
				pieces[a] = append(pieces[a], piece{keep: k, holding: h, View: view})
			}
		}
	}
	for _, a := range suspects {
		c.judge(pieces[a])
	}
}

// pieceSteps is what a piece counts for in the budget.
const pieceSteps = 50

// viewsHeld returns what each keep holds, and for each such value its views of
// the arrays that can have a suspect piece.
func viewsHeld(fn *sliceflow.Func, keeps []keep) ([][]holding, map[*sliceflow.Value][]sliceflow.View) {
	held := make([][]holding, len(keeps))
	views, notable := map[*sliceflow.Value][]sliceflow.View{}, map[array]bool{}
	for i, k := range keeps {
		held[i] = holdings(fn, k.value, k.op)
		for _, h := range held[i] {
			if _, known := views[h.Value]; !known {
				views[h.Value] = h.Value.Views()
				for _, view := range views[h.Value] {
					if isSuspect(view) {
						notable[arrayOf(view)] = true
					}
				}
			}
		}
	}
	for v, all := range views {
		views[v] = nil
		for _, view := range all {
			// A value that may be small is judged as small.
			if a := arrayOf(view); notable[a] && !slices.ContainsFunc(all, func(o sliceflow.View) bool { return o.Portion > view.Portion && arrayOf(o) == a }) {
				views[v] = append(views[v], view)
			}
		}
	}
	return held, views
}

// The least bytes of an array that may matter, and of one that is sure to.
const notable, large = 4 << 10, 64 << 10

// bytesOf returns the bytes that a view's array is shown to come to, or 0.
func bytesOf(view sliceflow.View) int64 {
	if view.Array.Kind == scale.AtMost {
		return 0
	}
	return sat.Mul(view.Array.N, view.Root.Func.Pkg.Element(view.Root.Type).Size)
}

// isSuspect reports whether a view is a piece of an array that may be much larger.
func isSuspect(view sliceflow.View) bool {
	open := view.Array.Kind == scale.Unknown && (view.Truncated || view.Element || view.Maker.Owner() == sliceflow.Local)
	return view.Portion >= formal.Piece && (open || view.Array.Kind == scale.Record || view.Array.Kind == scale.Population || bytesOf(view) >= notable)
}

// An array tells which views share memory. A summary does not say which of a
// callee's arrays are the same, so all of one length are taken to be.
type array struct {
	root   *sliceflow.Value
	call   *sliceflow.Call
	length scale.Scale
}

func arrayOf(view sliceflow.View) array {
	switch {
	case view.Root.Call != nil && view.Root.IsNew():
		return array{call: view.Root.Call, length: view.Array}
	case view.Root.Kind == sliceflow.Zero:
		return array{root: view.Maker}
	}
	return array{root: view.Root}
}

// isEntry reports whether a piece joins others of its kind, and does not replace the last.
func (p piece) isEntry() bool {
	return p.Listed || p.kind == gathered || p.kind == sent || p.kind == stored && p.addr.IsEntry()
}

// judge reports the worst of the pieces of one array, unless all of it is of use.
func (c *checker) judge(all []piece) {
	var kept []piece
	returnsPart := slices.ContainsFunc(all, func(p piece) bool { return p.kind == returned && isSuspect(p.View) })
	for _, p := range all {
		p.lasts = p.life(p.Maker)
		switch {
		case isSuspect(p.View):
			if p.lasts.Span > place.Brief && !p.isCalleesDoing() && (p.kind != filed || p.Truncated) {
				kept = append(kept, p)
			}
		case p.kind == returned && !returnsPart, p.kind == gathered && p.lasts.Span == place.Brief, p.kind == filed:
		default:
			return // the whole is kept anyway
		}
	}
	if len(kept) == 0 {
		return
	}
	worst := slices.MaxFunc(kept, func(a, b piece) int {
		return cmp.Or(cmp.Compare(a.lasts.Span, b.lasts.Span), cmp.Compare(a.kind, b.kind))
	})
	distinct := distinctPieces(kept, worst)
	evicted := c.eviction(worst)
	if worst.isOwnedElsewhere() || !evicted.IsValid() && cover(distinct) {
		return
	}
	if v, harmful := weigh(distinct, evicted.IsValid()); harmful {
		c.reportView(worst, distinct, evicted, v)
	}
}

// weigh says whether the first of the pieces is much smaller than its array, and how sure that is.
func weigh(pieces []piece, evicted bool) (v verdict, harmful bool) {
	const manyParts, shortest = 3, 24 // a lower limit abbreviates a name or a hash
	p := pieces[0]
	bytes, isText := bytesOf(p.View), typeview.IsBytes(p.Value.Type)
	unless := func(sure bool) verdict {
		if sure {
			return verdict{}
		}
		return verdict{doubt: "nothing shows that the array is much larger than the view"}
	}
	switch tiny := p.Len > 0 || p.Portion == formal.Match; {
	case p.isOnlyPart(), p.kind == pooled && !tiny, len(pieces) >= manyParts && !p.Truncated, p.isBuried() && p.Store.Call.Summary.IsPartial(), p.Array.Kind == scale.Exactly && p.Len*4 > p.Array.N:
		return v, false
	case p.Array.Kind == scale.Population && isText, bytes >= large && tiny:
		v = unless(tiny || p.kind != returned || p.Value == p.value)
		v.large = tiny && (p.kind != returned || p.Array.Kind != scale.Population) // most inputs are small, and most results soon done with
		return v, true
	case p.Truncated:
		return unless(p.kind >= sent && (isText && (p.Len == 0 || p.Len >= shortest) || !isText && p.Len > 0 && !p.Root.IsHeld())), true
	case p.Array.Kind == scale.Record:
		// One record is little: it takes one for each entry to matter.
		return unless(p.Portion >= formal.Scrap && (p.kind == stored || p.kind == gathered) && typeview.IsMap(p.addr.Object().Type)), p.isEntry() && len(pieces) == 1 && !p.isSeries()
	case bytes > 0 && !p.Repeated:
		// The part in use of a buffer is kept beside others, and does not replace the last.
		return unless(p.isEntry() || p.Len > 0 || bytes >= large && p.kind == stored && p.addr.Kind == sliceflow.Global), len(pieces) == 1 && (p.kind != returned || p.Len > 0)
	}
	// Of an array whose length is unknown, a fixed piece may be little; so may the last of many, once the rest are deleted.
	return unless(evicted && p.Repeated || !p.Element && p.Len > 0 && p.kind == stored), p.kind > carried && p.Cut.Call == nil
}

// isOnlyPart reports whether a piece is from a list of parts that was found to have no other.
func (p piece) isOnlyPart() bool {
	elem := p.Value.Address()
	return elem != nil && elem.Kind == sliceflow.ElemAddr && p.Portion == formal.Scrap && size.At(elem.X, p.Store.Block).Within(1)
}

// isCalleesDoing reports whether one call makes a piece, cuts it and puts it where it stays.
func (p piece) isCalleesDoing() bool {
	return p.op.Call != nil && p.Cut != nil && p.Cut.Call == p.op.Call && p.Maker.Call == p.op.Call
}

// isBuried reports whether a callee put a piece inside a struct, so that what
// else the struct has of the array may be out of sight.
func (p piece) isBuried() bool {
	return p.Cut != nil && p.Store.Call != nil && p.Store.Call == p.Cut.Call && p.Store.Kind == sliceflow.OpStore
}

// helperOf returns the function that both makes and cuts a piece, or nil.
func helperOf(p piece) types.Object {
	if p.Cut == nil || p.Cut.Call == nil || p.Cut.Call.Callee == nil || p.Maker.Call != p.Cut.Call && !p.Truncated {
		return nil
	}
	return p.Cut.Call.Callee
}

// distinctPieces returns one piece for each small value that the function
// keeps, the given one first.
func distinctPieces(all []piece, worst piece) []piece {
	list, seen := []piece{worst}, map[*sliceflow.Value]bool{worst.Value: true}
	for _, p := range all {
		if !seen[p.Value] {
			seen[p.Value], list = true, append(list, p)
		}
	}
	return list
}

// isSeries reports whether a piece stands for many that are all kept.
func (p piece) isSeries() bool {
	if !p.Repeated || !p.isEntry() {
		return false
	}
	if p.Store.Call != nil && p.Store.Call == p.Cut.Call || isEveryElement(p.Value) || slices.ContainsFunc(p.Value.Args, isEveryElement) {
		return true
	}
	l := p.Store.Block.Loop
	return l != nil && !l.Contains(p.Maker.At.Block)
}

// isEveryElement reports whether v stands for all the elements of a list, as when a callee copies them.
func isEveryElement(v *sliceflow.Value) bool {
	return v.Kind == sliceflow.Load && v.X.Kind == sliceflow.ElemAddr && v.X.Y == nil
}

// cover reports whether some pieces make up most of their array: all its
// parts, or several parts of each part.
func cover(pieces []piece) bool {
	series := 0
	for _, p := range pieces {
		if p.isSeries() {
			if series++; series > 1 || p.Portion == formal.Piece {
				return true
			}
		}
	}
	return false
}

// eviction returns where the place that has a piece loses entries one by one, or NoPos.
func (c *checker) eviction(p piece) token.Pos {
	switch {
	case p.evicts():
		return p.pos()
	case p.kind == stored && p.addr.IsEntry():
		return c.usageOf(placeOf(p.addr.Object())).evicted
	}
	return token.NoPos
}

// isOwnedElsewhere reports whether an array that the function was given lasts regardless of the piece.
func (p piece) isOwnedElsewhere() bool {
	root := p.Root
	if !root.IsHeld() {
		return false
	}
	if root.Address() == p.addr {
		// A slice that is cut where it is keeps its room for later.
		return !typeview.IsString(root.Type)
	}
	return p.addr != nil && root.Source() == p.addr.Source() || place.LifeOf(root).Span == place.Enduring
}
