package retention

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/heat"
	"github.com/listlint/listlint/internal/sliceflow/lifetime"
)

// This file finds a small view of a large array that reaches a long-lived place.

// A piece is a view that a keep holds.
type piece struct {
	keep
	lifetime.Holding
	sliceflow.View
	lasts lifetime.Life
}

// keptViews reports each array of which the function keeps only a little.
func (c *checker) keptViews() {
	for _, call := range c.fn.Calls {
		c.pinning[c.fn] = c.pinning[c.fn] || slices.ContainsFunc(call.Targets, func(t *sliceflow.Func) bool { return c.pinning[t] })
	}
	var suspects []array
	suspected, pieces := map[array]bool{}, map[array][]piece{}
	keeps := keepsOf(c.fn)
	holdings, views := viewsHeld(c.fn, keeps)
	for i, k := range keeps {
		for _, h := range holdings[i] {
			for _, view := range views[h.Value] {
				c.fn.Spend(pieceSteps)
				p, a := piece{keep: k, Holding: h, View: view}, arrayOf(view)
				if cut := p.leftoverCut(); cut != nil {
					p.Portion, p.Cut = sliceflow.Scrap, cut
				}
				if p.isSuspect() && !suspected[a] {
					suspected[a], suspects = true, append(suspects, a)
				}
				pieces[a] = append(pieces[a], p)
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
func viewsHeld(fn *sliceflow.Func, keeps []keep) ([][]lifetime.Holding, map[*sliceflow.Value][]sliceflow.View) {
	holdings := make([][]lifetime.Holding, len(keeps))
	views, notable := map[*sliceflow.Value][]sliceflow.View{}, map[array]bool{}
	for i, k := range keeps {
		holdings[i] = lifetime.Holdings(fn, k.value, k.op)
		for _, h := range holdings[i] {
			if _, known := views[h.Value]; !known {
				views[h.Value] = h.Value.Views()
				for _, view := range views[h.Value] {
					if isNotable(view) {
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
	return holdings, views
}

// isNotable reports whether anything says that a view's array may be large.
func isNotable(view sliceflow.View) bool {
	return view.Bulk != sliceflow.NoBulk || view.Truncated || view.Element
}

// An array tells which views share memory. A summary does not say which of a
// callee's arrays are the same, so all of one kind are taken to be.
type array struct {
	root *sliceflow.Value
	call *sliceflow.Call
	bulk sliceflow.Bulk
}

func arrayOf(view sliceflow.View) array {
	switch {
	case view.Root.Call != nil && view.Bulk != sliceflow.NoBulk:
		return array{call: view.Root.Call, bulk: view.Bulk}
	case view.Root.Kind == sliceflow.Zero:
		return array{root: view.Maker}
	}
	return array{root: view.Root}
}

// isSuspect reports whether a piece may be much smaller than its array.
func (p piece) isSuspect() bool {
	if p.Portion < sliceflow.Piece {
		return p.Bulk == sliceflow.Doubled && p.kind == stored && p.isEntry()
	}
	return isNotable(p.View)
}

// leftoverCut returns the cut with which a loop consumes an input, if a piece
// is the rest that was too short for another turn; or nil.
func (p piece) leftoverCut() *sliceflow.Value {
	rest := p.Value
	if p.Bulk < sliceflow.Stream || p.Portion >= sliceflow.Piece || p.kind == carried || !rest.IsCarried() {
		return nil
	}
	i := slices.IndexFunc(rest.Args, func(v *sliceflow.Value) bool { return v.Kind == sliceflow.Slice && v.X == rest && v.Lo != nil })
	if i < 0 || !p.op.Func.GuardedBy(p.Store.Point, func(g sliceflow.Guard) bool {
		larger, smaller := g.Order()
		return larger != nil && larger.IsLimit() && smaller.Amount().Equals(rest.Length())
	}) {
		return nil
	}
	return rest.Args[i]
}

// isEntry reports whether a piece joins others of its kind, and does not replace the last.
func (p piece) isEntry() bool {
	return p.Listed || p.kind == gathered || p.kind == sent || p.evicts() || p.kind == stored && p.place.IsEntry()
}

// judge reports the worst of the pieces of one array, unless all of it is of use.
func (c *checker) judge(all []piece) {
	var kept []piece
	returnsPart := slices.ContainsFunc(all, func(p piece) bool { return p.kind == returned && p.isSuspect() })
	for _, p := range all {
		p.lasts = p.life(p.Maker)
		switch {
		case p.isSuspect():
			if p.lasts.Span > lifetime.Brief && !c.isCalleesDoing(p) {
				kept = append(kept, p)
			}
		case p.kind == returned && !returnsPart:
		case p.kind == gathered && p.lasts.Span == lifetime.Brief:
		case p.kind == handed && p.Bulk == sliceflow.Doubled: // to the writer that fills it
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
	if !evicted.IsValid() && (cover(distinct) || worst.isFromSlab()) {
		return
	}
	d, harmful := c.weigh(distinct, evicted.IsValid())
	if !harmful || worst.Portion < sliceflow.Piece && c.limits(worst) {
		return
	}
	if worst.kind != gathered { // which raises the peak of any program
		d = d.or(c.doubtAbout(worst.lasts, worst.holder()))
	}
	if _, failing := heat.ErrorPath(c.fn, worst.op.Block); failing {
		d = d.or(doubt{"it runs only after an error", true})
	}
	if c.first(helperOf(worst), d) {
		c.pinning[c.fn] = c.pinning[c.fn] || d.why == ""
		c.reportView(worst, distinct, evicted, d)
	}
}

// isCalleesDoing reports whether one call makes a piece, cuts it and puts it
// where it stays, and the callee has a finding for that.
func (c *checker) isCalleesDoing(p piece) bool {
	call := p.op.Call
	return call != nil && p.Cut != nil && p.Cut.Call == call && (p.Maker.Call == call || p.Truncated) &&
		slices.ContainsFunc(call.Targets, func(t *sliceflow.Func) bool { return c.pinning[t] })
}

// isBuried reports whether a callee put a piece inside a struct, so that what
// else the struct has of the array may be out of sight.
func (p piece) isBuried() bool {
	return p.Cut != nil && p.Store.Call != nil && p.Store.Call == p.Cut.Call && p.Store.Kind == sliceflow.OpStore
}

// helperOf returns the function that both makes and cuts a piece, or nil.
func helperOf(p piece) types.Object {
	if p.Cut == nil || p.Cut.Call == nil || p.Cut.Call.Callee == nil || p.Bulk == sliceflow.Record || p.Maker.Call != p.Cut.Call && !p.Truncated {
		return nil
	}
	return p.Cut.Call.Callee
}

// distinctPieces returns one piece for each small value that the function
// keeps, the given one first.
func distinctPieces(all []piece, first piece) []piece {
	list, seen := []piece{first}, map[*sliceflow.Value]bool{first.Value: true}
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
			if series++; series > 1 || p.Portion == sliceflow.Piece {
				return true
			}
		}
	}
	return false
}

// isFromSlab reports whether a piece is the front of an array that the code
// made, and whose rest is kept to cut the next piece from.
func (p piece) isFromSlab() bool {
	if p.Cut == nil || p.Cut.X == nil || p.Bulk >= sliceflow.Line {
		return false
	}
	slab := p.Cut.X
	return slices.ContainsFunc(slab.Derived, func(rest *sliceflow.Value) bool {
		follows := rest.Kind == sliceflow.Slice && rest.Hi == nil && rest.Lo != nil && (rest.Lo == p.Cut.Hi && p.Cut.Lo == nil || p.Element)
		return follows && (slab.IsMadeFrom(rest) || slices.ContainsFunc(rest.Ops, func(op *sliceflow.Op) bool { return op.Kind == sliceflow.OpStore && slab.ComesFrom(op.X) }))
	})
}

// eviction returns where the place that has a piece loses entries one by one, or NoPos.
func (c *checker) eviction(p piece) token.Pos {
	switch {
	case p.evicts():
		return p.pos()
	case p.kind == stored && p.place.IsEntry():
		return c.usageOf(placeOf(p.place.Object())).evicted
	}
	return token.NoPos
}

// limits reports whether the code looks at the capacity of what it keeps.
func (c *checker) limits(p piece) bool {
	return isLimited(c.fn, p.Value)
}

// weigh says whether the first of the pieces is much smaller than its array, and how sure that is.
func (c *checker) weigh(pieces []piece, evicted bool) (d doubt, harmful bool) {
	const manyParts, largeForOne = 4, 64 << 10
	p := pieces[0]
	unsure := doubt{"nothing shows that the array is much larger than the view", true}
	unless := func(sure bool) doubt {
		if sure {
			return doubt{}
		}
		return unsure
	}
	isBytes := sliceflow.IsBytes(p.Value.Type)
	switch {
	case p.isOwnedElsewhere(), p.isBuried() && (len(pieces) >= manyParts || p.Store.Call.Summary.IsPartial()):
		return d, false
	case p.Bulk >= sliceflow.Stream:
		// A function that reads its input into a list of structs is likely to use it all.
		parsed := p.kind == stored && p.isBuried() && p.Maker.Call == p.Cut.Call && p.Listed && p.Store.X.Kind == sliceflow.FieldAddr && !p.place.IsEntry() && p.value.Call == p.Cut.Call
		return unless(!parsed), !p.isOnlyPart()
	case p.Truncated:
		const shortest = 24 // a lower limit abbreviates a name or a hash
		return unless((p.Len == 0 || p.Len >= shortest || !isBytes) && (p.kind != gathered || isBytes && !p.Root.IsHeld() && !p.isBuried())), true
	case p.Bulk >= sliceflow.Line:
		// One line is little: it takes one for each entry to matter.
		counted := p.kind == gathered && sliceflow.IsMap(p.place.Object().Type) && len(pieces) == 1 && skipsMost(pieces)
		return unless(p.Bulk == sliceflow.Record || counted || p.kind != gathered && p.Maker.At.Block.Loop != nil), p.isEntry() && (len(pieces) == 1 || skipsMost(pieces)) && !p.isSeries()

	// Of the rest, the code does not show that they are ever large.
	case p.kind == pooled, p.isBuried() && p.Maker.Call == p.Cut.Call && !p.Element, len(pieces) > 1 && !evicted:
		return d, false
	case p.Element:
		given := p.Bulk == sliceflow.NoBulk && p.Root.Owner()&sliceflow.Lasting != 0
		return unless(evicted && p.Repeated || p.kind == stored && !given && !p.isBuried()), evicted || !p.isBuried() && !(given && p.Root.IsHeld())
	case p.Portion < sliceflow.Piece:
		return unless(p.evicts() || sliceflow.IsMap(p.place.Object().Type)), true
	case p.Bulk == sliceflow.Large && p.Len*4 > p.Of:
		return d, false
	case p.Len > 0 && (isBytes || p.Cut.Call == nil) || p.Inner && evicted && p.isSeries():
		return unless(p.kind != gathered || p.Bulk == sliceflow.Large || p.Len > 0 && isBytes), true
	case !isBytes && p.Bulk == sliceflow.Large && p.kind == stored && p.isEntry() && !p.isSeries():
		return d, true
	case !isBytes && p.Bulk >= sliceflow.Sized && p.isCountedPrefix():
		return d, true
	case !isBytes || p.Bulk < sliceflow.Sized:
		return d, false
	case !p.isEntry() && p.Bulk == sliceflow.Large && p.Of >= largeForOne && p.kind == stored && c.isSetOnce(p.Store):
		return d, true
	case !p.isEntry():
		// A buffer with its part in use, unless a callee returns it as its output.
		return unless(p.Bulk >= sliceflow.Oversized && !p.Inner), p.Cut.Call != nil && p.Value == p.value && !p.isBuried() && !p.isReplaced()
	}
	return unless(p.Bulk == sliceflow.Large || p.Bulk == sliceflow.Oversized && !p.Inner || p.Inner && p.Root.IsFilledByRead() || p.isRead()), true
}

// isCountedPrefix reports whether a piece is the part that a loop has used of an
// array made for the worst case, and becomes an entry of a map.
func (p piece) isCountedPrefix() bool {
	cut := p.Cut
	return p.kind == stored && p.place.IsEntry() && sliceflow.IsMap(p.place.X.Type) && p.Root.Kind == sliceflow.Make &&
		cut.Kind == sliceflow.Slice && cut.Call == nil && cut.Lo == nil && cut.Hi != nil && cut.Hi.IsCarried()
}

// skipsMost reports whether the columns that are kept of a row are fewer than half of those that it has.
func skipsMost(columns []piece) bool {
	return slices.ContainsFunc(columns, func(p piece) bool {
		elem := p.Value.Address()
		return elem != nil && elem.Y != nil && elem.Y.Kind == sliceflow.Const && elem.Y.Int >= 2*int64(len(columns))
	})
}

// isSetOnce reports whether nothing reslices or extends a field or variable in place, as the users of a buffer would.
func (c *checker) isSetOnce(store *sliceflow.Op) bool {
	return store.Kind == sliceflow.OpStore && store.X.Var != nil && store.Y.Kind == sliceflow.Slice &&
		!slices.ContainsFunc(c.fn.Pkg.StoresTo(store.X.Var), func(other *sliceflow.Op) bool { return other.Y.ComesFrom(other.X) && other.Y.Kind != sliceflow.Load })
}

// isOnlyPart reports whether a piece comes from a split that was found to have divided nothing.
func (p piece) isOnlyPart() bool {
	elem := p.Value.Address()
	return elem != nil && elem.Kind == sliceflow.ElemAddr && strings.HasPrefix(p.Cut.MakerName(), "Split") &&
		p.op.Func.GuardedBy(p.Store.Point, func(g sliceflow.Guard) bool {
			return g.Is && g.Cond.Token == token.EQL && g.Cond.X.Amount().Equals(elem.X.Length()) && g.Cond.Y.Amount().Is(1)
		})
}

// isReplaced reports whether a piece is a buffer that takes the place of a smaller one.
func (p piece) isReplaced() bool { return p.kind == stored && p.Value.ComesFrom(p.place) }

// isOwnedElsewhere reports whether an array that the function was given lasts regardless of the piece.
func (p piece) isOwnedElsewhere() bool {
	root := p.Root
	if !root.IsHeld() || root.Owner()&(sliceflow.Lasting|sliceflow.Pool) == 0 {
		return false
	}
	if root.Address() == p.place {
		// A slice that is cut where it is keeps its room for later.
		return !sliceflow.IsString(root.Type)
	}
	return p.place != nil && root.Source() == p.place.Source() || lifetime.Of(root).Span == lifetime.Enduring
}

// isRead reports whether a piece is the part of its array that a read filled.
func (p piece) isRead() bool {
	if p.Cut.Kind != sliceflow.Slice || p.Cut.Hi == nil {
		return false
	}
	return slices.ContainsFunc(p.Root.Ops, func(op *sliceflow.Op) bool {
		return op.Kind == sliceflow.OpFill && op.Call != nil && op.Call.Instr.Common() == p.Cut.Hi.Maker()
	})
}
