package appendalias

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/overlap"
	"github.com/listlint/listlint/internal/ssaview"
)

// draft starts a finding with the cost of a write.
func (c *checker) draft(w *sliceflow.Op, severity finding.Severity) finding.Finding {
	f := c.draftFor(w.X, severity)
	if w.Kind == sliceflow.OpAppend && !w.Rearranges() {
		f.Cost.Elem = c.fn.Pkg.Element(w.Result.Type)
		if f.Cost.Count = w.Y.Length().Size(); w.Y.Call != nil && w.Y.Hi == nil {
			f.Cost.Count = oneAtLeast
		}
	} else {
		f.Cost.Count = f.Cost.Len
	}
	return f
}

var oneAtLeast = finding.Size{Poly: []int64{1}, Guessed: true}

// draftFor starts a finding in which an element of v is lost, and a copy of v would save it.
func (c *checker) draftFor(v *sliceflow.Value, severity finding.Severity) finding.Finding {
	length := v.Length()
	if length.Is(0) {
		length = v.Whole().Length()
	}
	size := length.Size()
	if len(length.Terms) > 0 {
		size = finding.Assumed("len(" + v.Whole().Text() + ")")
	}
	return finding.Finding{Severity: severity, Cost: finding.Cost{Work: finding.Overwrite, Elem: c.fn.Pkg.Element(v.Type), Len: size, Count: oneAtLeast}}
}

// describe returns a write as the user wrote it.
func (c *checker) describe(w *sliceflow.Op) string { return c.text(w.Pos()) }

func (c *checker) text(pos token.Pos) string {
	if e, ok := c.Flow.Node(pos).(ast.Expr); ok {
		return ssaview.Text(e)
	}
	return "this statement"
}

func (c *checker) line(op *sliceflow.Op) int { return c.Fset.Position(op.Pos()).Line }

func isName(text string) bool { return !strings.ContainsAny(text, "( ") }

// explainRoom says where the spare capacity of a base comes from.
func (c *checker) explainRoom(f *finding.Finding, base string, spare sliceflow.Spare) {
	v := spare.Source
	if v == nil {
		return
	}
	pos := cmp.Or(v.Pos(), v.Source().Pos())
	length, fixedLen := v.Length().Constant()
	capacity, fixedCap := v.Capacity().Constant()
	switch {
	case v.Kind == sliceflow.Slice && v.Max == nil:
		c.Evidence(f, pos, "this cut leaves the rest of %s as spare capacity", v.X.Text())
	case fixedLen && fixedCap:
		c.Evidence(f, pos, "%s has length %d and capacity %d", base, length, capacity)
	case v.Kind == sliceflow.Append:
		c.Evidence(f, pos, "%s grows here, and append leaves spare capacity", base)
	case v.Kind == sliceflow.Convert:
		c.Evidence(f, pos, "this conversion rounds the capacity of %s up", base)
	case spare.Room > sliceflow.UnknownRoom:
		c.Evidence(f, pos, "%s can have spare capacity from here", base)
	case v.Kind == sliceflow.Param:
		c.Evidence(f, pos, "a caller can pass %s with spare capacity", v.Name)
	default:
		c.Evidence(f, pos, "nothing clips %s, so it can have spare capacity", v.Text())
	}
}

// roomOf describes the spare capacity of an append's base, for explain.
func roomOf(w *sliceflow.Op, base string, spare sliceflow.Spare) finding.Room {
	v := spare.Source
	if v == nil {
		return finding.Room{}
	}
	bases := v.Bases()
	if slices.ContainsFunc(slices.Concat(bases, w.X.Bases()), func(b sliceflow.Base) bool { return b.Cut || b.Skips }) {
		return finding.Room{}
	}
	room := finding.Room{Base: base, Grown: v.Kind == sliceflow.Append || spare.Room == sliceflow.UnknownRoom}
	for _, b := range bases {
		capacity, _ := b.Root.Capacity().Constant()
		room.Cap = max(room.Cap, capacity)
	}
	room.Grown = room.Grown || room.Cap > 0 && slices.ContainsFunc(w.X.Bases(), func(b sliceflow.Base) bool { return b.Extended })
	if room.Cap == 0 && !room.Grown {
		return finding.Room{}
	}
	return room
}

// explainFate says what becomes of a view.
func (c *checker) explainFate(f *finding.Finding, name string, fate sliceflow.Fate, when string) {
	if h := fate.Holder; h != nil && !h.X.IsVariable() && c.line(h) != c.line(fate.Op) && h.Y.Home() != h.X {
		c.Evidence(f, h.Pos(), "%s is kept here", name)
		name = "it"
	}
	switch pos := fate.Op.Pos(); fate.Kind {
	case sliceflow.IsRead:
		c.Evidence(f, pos, "%s is read here%s", name, when)
	case sliceflow.IsPassed:
		c.Evidence(f, pos, "%s is passed on here%s", name, when)
	case sliceflow.IsReturned:
		c.Evidence(f, pos, "%s is returned here%s", name, when)
	case sliceflow.IsStored:
		if fate.Op.Call != nil {
			c.Evidence(f, pos, "%s is kept by this call", name)
		} else {
			c.Evidence(f, pos, "%s is stored in %s, which outlives the call", name, fate.Addr.Text())
		}
	case sliceflow.IsKept:
		c.Evidence(f, pos, "%s is handed over here, to be used later", name)
	}
}

// explainCause points at the callee's own write.
func (c *checker) explainCause(f *finding.Finding, w *sliceflow.Op) {
	switch {
	case w.Cause != nil:
		c.Evidence(f, w.Cause.Pos(), "%s writes to the array here", w.Cause.Func.Name())
	case w.Call != nil && w.Call.Callee != nil:
		callee := sliceflow.QualifiedName(w.Call.Callee)
		c.Evidence(f, w.Pos(), "%s writes to the array of %s", callee[strings.LastIndexByte(callee, '/')+1:], w.X.Whole().Text())
	case len(f.Related) == 0:
		c.Evidence(f, w.Pos(), "the array is written here")
	}
}

// picture draws an overlap, at its own sizes if they are fixed and small.
func picture(w *sliceflow.Op, o overlap.Overlap, again bool) finding.Picture {
	const most = 12
	small := func(a sliceflow.Amount, typical int) int {
		if n, ok := a.Constant(); ok && 0 <= n && n <= most {
			return int(n)
		}
		return typical
	}
	if w.Rearranges() {
		return finding.Picture{Cells: 5, From: 1, To: 5, Views: []finding.PictureView{
			{Name: o.Victim.Text(), Len: 5, Cap: 5}, {Name: "the result", Len: 4, Cap: 5}}}
	}
	at, added := small(o.First.Plus(o.Start), 3), max(1, min(small(w.Y.Length(), 1), 4))
	start := min(small(o.Start, at), at+added-1)
	end := max(start+small(o.Victim.Length(), at+added-start), at+1)
	cells := max(end, at+added, small(o.Anchor.Capacity(), at+added+2))
	victim, result := o.Victim.Text(), w.Result.Text()
	if again || victim == result {
		victim, result = "earlier result", "new result"
	}
	return finding.Picture{Cells: cells, From: max(at, start), To: min(at+added, end), Views: []finding.PictureView{
		{Name: w.X.Text(), Len: at, Cap: cells},
		{Name: victim, Start: start, Len: end - start, Cap: cells - start},
		{Name: result, Len: at + added, Cap: cells},
	}}
}
