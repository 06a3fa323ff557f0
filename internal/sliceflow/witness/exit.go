package witness

import (
	"slices"

	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/typeview"
)

// This file looks at what a call leaves behind: who has each array, and what was done to it.

// A holding is a view that is still reachable when the call ends.
type holding struct {
	*view
	use
}

// An ending is all the holdings of one run.
type ending struct {
	*machine
	root     *frame
	holdings []holding
}

func (m *machine) finish(root *frame, results []*value) {
	e := &ending{machine: m, root: root}
	m.at = m.at.outermost()
	add := func(v *value, root Root, how Use, r reach) {
		m.walk(v, r, func(held *view, r reach) {
			if !held.isMap {
				e.holdings = append(e.holdings, holding{held, use{how: how, at: m.at, reach: r, root: root}})
			}
		})
	}
	for _, p := range root.fn.Params {
		add(root.env[p], root.env[p].origin.root, Stored, reach{})
	}
	for _, free := range root.fn.FreeVars {
		add(root.env[free], Captured, Stored, reach{})
	}
	for _, c := range m.globals {
		add(m.pointer(c), Global, Stored, reach{})
	}
	if m.context != nil {
		add(m.context, Context, Stored, reach{behind: true})
	}
	for _, v := range m.heap {
		add(v, Made, Stored, reach{behind: true, listed: true})
	}
	for i, v := range results {
		if v.kind == unknown && typeview.IsSlice(root.fn.Signature.Results().At(i).Type()) {
			m.viewOf(v)
		}
		add(v, Made, Returned, reach{})
	}
	for _, h := range e.holdings {
		// A path that is cut short has not had its chance to replace what a field holds.
		if h.born > 0 && (!m.over || h.listed) || h.how == Returned {
			m.read(h.view, h.span, h.use)
		}
	}
	if m.over {
		return
	}
	for _, l := range m.loans {
		if l.given {
			e.holdings = append(e.holdings, holding{l.view, l.use})
		}
	}
	var seen []*array
	for _, w := range m.writes {
		if w.filters {
			w.how = Shift
		}
		if a := w.base.array; w.how <= Shift && a.origin.root != Made && !slices.Contains(seen, a) {
			seen = append(seen, a)
			e.written(w)
		}
	}
	for _, l := range m.late {
		e.escaped(holding{l.view, l.use}, l.time)
	}
	for _, h := range e.holdings {
		e.escaped(h, m.clock)
	}
}

// holder returns the memory from before the call that has a view of an array, the most lasting first.
func (e *ending) holder(a *array, fits func(holding) bool) (best holding, ok bool) {
	for _, h := range e.holdings {
		if h.array == a && a.origin.root < Pooled && h.root != Made && fits(h) && (!ok || h.root.Lasts() && !best.root.Lasts()) {
			best, ok = h, true
		}
	}
	return best, ok
}

func isAsItWas(h holding) bool {
	return h.first != nil && h.cut == nil && !h.appended && h.equals(h.first.span)
}

// isGathered reports whether a view is kept beside those of other calls.
func (h holding) isGathered() bool { return h.how >= Sent || h.how == Stored && h.listed }

// written examines the first write to an array that was there before the call.
func (e *ending) written(w *write) {
	a := w.base.array
	if a.origin.root == Global && a.isInsideCall() && w.at == a.made {
		return // a callee's write to a package variable is mended there, once for all its callers
	}
	holder, intact := e.holder(a, isAsItWas)
	kind := Edits
	switch emptied := w.base.cut != nil && w.base.cut.emptied; {
	case a.inline:
		kind, holder, intact = Scratch, holding{w.base, use{root: a.origin.root, reach: reach{behind: true}}}, emptied && !a.origin.listed
	case emptied && w.how == Append:
		kind = Scratch
		holder, intact = e.holder(a, func(h holding) bool { return h.inOld && !a.origin.listed || h.born == 0 })
	case w.base.cut == nil && w.how == Append:
		kind = Extends
	case !w.meets(a.first.span), w.how == Append && w.isDeliberateIn(e.root):
		return
	}
	if !intact {
		e.refuted[w.at.instr] = e.refuted[w.at.instr] || kind != Scratch && a.origin.root < Pooled && !a.made.isSummarised()
		e.note(w.at, WrittenBack)
		return
	}
	h := e.exposure(kind, holder, w)
	if w.how == Shift && w.at.in.depth > 0 && typeview.IsBytes(h.Type) {
		h.Doubt = Possible // bytes are decoded in place on purpose
	}
	if cut := w.base.cut; kind == Edits && cut != nil && a.isInsideCall() && a.room == formal.UnknownRoom && cut.at.isSummarised() && cut.at != w.at {
		h.Doubt = Possible // whether a library's result is a piece of what it holds may depend on the arguments
	}
	h.Varies = slices.ContainsFunc(a.writes, func(o *write) bool { return !o.steady && (o == w || !o.at.isSummarised()) })
	var keeper holding // of a view that is made from the write
	for _, kept := range e.holdings {
		switch {
		case kept.array != a || kept.born < w.time || kept.view == holder.view || kept.behind && kept.kept.in == nil || !kept.meets(w.span):
		case kept.inOld && kept.root == a.origin.root, kept.root == holder.root && kind == Extends && holder.listed && kept.kept.isSummarised():
			e.refuted[w.at.instr] = true // an object moves its buffer to another of its fields, or a cache gets its entry back
		case keeper.view == nil || kept.isGathered() && !keeper.isGathered():
			keeper = kept
		}
	}
	if keeper.view != nil {
		e.describeUse(&h, keeper.view, keeper.use)
	}
	e.add(h, w)
}

// escaped examines a view that has gone elsewhere, while its holder keeps the array, and is in use until a time.
func (e *ending) escaped(kept holding, until int) {
	if kept.first == nil || kept.isEmpty() || kept.inOld || kept.behind && kept.how >= Sent && kept.kept.in == nil || kept.how == Stored && (kept.born == 0 || kept.root != Made && !kept.listed) {
		return
	}
	holder, ok := e.holder(kept.array, func(h holding) bool {
		return (h.view != kept.view || h.born == 0) && h.viaOld && h.cell != kept.cell && (h.born == 0 || h.cell.field == h.origin.field)
	})
	if !ok || e.typeOf(kept.first) == nil || kept.how == Stored && kept.cell != nil && kept.cell.field == kept.origin.field && kept.cell.field != nil {
		return
	}
	// It stands in the innermost function that both takes the slice and lets it go.
	sites := []site{kept.made, kept.kept}
	if kept.how != Stored {
		sites = append(sites, kept.use.at)
	}
	in := meeting(sites...)
	h := e.exposure(Escapes, holder, nil)
	h.Fn, h.At = in.flow, kept.made.posIn(in)
	h.Base, h.Name = e.nameOf(kept.first, in)
	e.describeUse(&h, kept.view, kept.use)
	switch {
	case holder.cut != nil && 0 < holder.cut.born && holder.cut.born <= until && kept.meets(span{holder.hi, holder.limit}):
		at := holder.cut.at.within(meeting(append(sites, holder.cut.at)...))
		h.Fn, h.At, h.Rewinding, h.Doubt = at.in.flow, at.pos(), holder.cut.at.pos(), max(h.Doubt, holder.view.doubt)
		if holder.listed && holder.origin.listed {
			h.Doubt = Possible // a list of spare buffers, whose users take turns
		}
	case !kept.meets(holder.span), kept.how == Stored && !kept.equals(holder.span): // the pieces of an arena go when it does
		return
	case kept.how == Returned && kept.cell != nil && kept.cell.field != nil && kept.cell.field.Origin() == h.Holder.Field && !kept.listed && isAsItWas(kept) && isAsItWas(holder) && !same(kept.hi, kept.limit):
		h.Kind, h.At = Shares, kept.kept.posIn(e.root)
	}
	if kept.how == Stored && kept.kept.isSummarised() {
		h.Doubt = Possible // a summary does not say for how long
	}
	if kept.unlocked.in != nil {
		h.Unlocking = kept.unlocked.pos()
	}
	e.add(h, nil)
}
