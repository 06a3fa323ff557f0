package midinsert

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/sliceflow/shifts"
	"github.com/listlint/listlint/internal/ssaview"
)

// A wording is how a kind of edit is named: as a rule, and as what is done to a slice.
type wording struct{ rule, deed string }

var wordings = map[finding.Work]wording{
	finding.Prepend:     {"prepend", "moves all of %s to prepend"},
	finding.Insert:      {"insert", "shifts the tail of %s to insert"},
	finding.Delete:      {"delete", "shifts the tail of %s to delete"},
	finding.DeleteFront: {"delete-front", "shifts all of %s to drop its front"},
	finding.Rebuild:     {"rebuild", "copies all of %s for one edit"},
	finding.Regrow:      {"regrow", "copies all of %s to make just enough room"},
	finding.Resort:      {"resort", "sorts all of %s after each append"},
}

func report(pass *check.Pass, h *hazard) {
	s := h.shift
	at := syntaxOf(pass, s)
	name := s.Subject().Text()
	if name == "nil" { // a field of a struct that the function only passes around
		name = s.Edit().Subject().Text()
	}
	deed := fmt.Sprintf(wordings[s.Work].deed, name)
	if s.Work == finding.Regrow && s.Step > 0 {
		deed = fmt.Sprintf("copies all of %s to make room for only %d more", name, s.Step)
	} else if edit := s.Edit(); s.Work == finding.Delete && edit.Copies && edit.Loop != nil {
		deed = "copies all of " + name + " to delete"
	}
	counters := h.counters(pass)
	f := finding.Finding{
		Severity: h.severity, Rule: wordings[s.Work].rule,
		Summary: actor(at) + " " + deed + h.when(),
		Cost:    h.cost(name, h.drains(counters)), Weak: h.weak, Cold: h.weak != "",
		Counters: counters, Advice: h.advice(),
	}

	if edit := s.Edit(); edit != s {
		pass.Evidence(&f, edit.Op.Pos(), "%s moves the elements here", edit.Func().Name())
	}
	seen := []token.Pos{at.Pos()}
	for _, o := range h.others {
		if where := syntaxOf(pass, o); !slices.Contains(seen, where.Pos()) {
			seen = append(seen, where.Pos())
			pass.Evidence(&f, o.Op.Pos(), "%s is moved here as well", o.Subject().Text())
			f.Sites = append(f.Sites, site(pass, where))
		}
		f.Cost.Copies = f.Cost.Copies || o.Copies
	}
	for i, link := range h.chain[1:] {
		pass.Evidence(&f, link.Op.Pos(), "%s is called here", h.chain[i].Func().Name())
	}
	if h.by != nil {
		pass.Evidence(&f, h.by.Pos, "%s", h.by.Text)
	} else {
		pass.Evidence(&f, s.Func().Pos, "each call of %s does this", s.Func().Name())
	}
	if h.length.Text != "" && (h.by == nil || h.length.Pos != h.by.Pos) {
		pass.Evidence(&f, h.length.Pos, "%s", h.length.Text)
	}
	if s.Loop != nil {
		f.Sites = append(f.Sites, site(pass, pass.At(s.Func().LoopPos(s.Loop))))
	}
	f.Fix = reverseOnce(pass, pass.Flow.Node(s.Op.Pos()))
	pass.Add(at, f)
}

func (h *hazard) top() *shifts.Shift { return h.chain[len(h.chain)-1] }

// syntaxOf returns the call that shifts, or the statement of a loop that does.
func syntaxOf(pass *check.Pass, s *shifts.Shift) analysis.Range {
	if s.Loop != nil {
		if stmt := pass.Statement(s.Op.Pos()); stmt != nil {
			return stmt
		}
	}
	return pass.At(s.Op.Pos())
}

// actor names what does the shifting.
func actor(at analysis.Range) string {
	if call, ok := at.(*ast.CallExpr); ok {
		if _, literal := ast.Unparen(call.Fun).(*ast.FuncLit); !literal {
			return ssaview.Text(call.Fun)
		}
		return "this call"
	}
	return "this loop"
}

// when says what repeats the shift.
func (h *hazard) when() string {
	top := h.top()
	where := ""
	if top != h.shift {
		where = " in " + top.Func().Outermost().Name()
	}
	switch {
	case h.by == nil && h.shift.Full:
		return ", each time that it is full"
	case h.by == nil:
		return ", on each call"
	case h.by.Loop != nil:
		return ", in a loop" + where
	}
	return ", " + h.by.When + where
}

func (h *hazard) cost(name string, drains bool) finding.Cost {
	s, top := h.shift, h.top()
	typ := s.Slice.Type
	// A caller knows the type that a generic helper is used with.
	if elem := top.Func().Pkg.Element(top.Slice.Type); !elem.Assumed {
		typ = top.Slice.Type
	}
	c := finding.Cost{Work: s.Work, Elem: s.Func().Pkg.Element(typ), Count: finding.Assumed(""), Copies: s.Copies}
	if h.by != nil && h.by.Loop != nil {
		if trips := loops.TripsOf(top.Func(), h.by.Loop); trips.Kind >= loops.BoundedTrips {
			c.Count = trips.Size()
		}
		c.Count = h.by.Times.Cost(c.Count)
	}
	if s.Work == finding.Regrow {
		c.Step = s.Step
	} else {
		c.Batch = s.Step
	}
	if removes(s.Work) || s.Work != finding.Regrow && (!top.StartsEmpty() || h.by == nil) {
		c.Len, c.Drains = h.length.Cost(finding.Assumed("len("+name+")")), drains
	} else if h.length.Kind <= scale.AtMost {
		c.Count = h.length.Cost(c.Count) // what it costs to fill
	}
	return c
}

// advice returns the remedy where the cost's own, to sort once, would be wrong:
// the list is in no order, or may be read between two edits.
func (h *hazard) advice() string {
	switch top := h.top(); {
	case top.Work != finding.Resort && top.Work != finding.Insert:
	case !top.Ordered:
		return "build a new slice in one pass"
	case h.by != nil && h.by.Loop != nil && !isReadIn(top, h.by.Loop):
	case top.Work == finding.Resort:
		return "insert in order, at slices.BinarySearch"
	default:
		return "use a tree, or sort only when it is read"
	}
	return ""
}

// isReadIn reports whether anything may read a sorted slice while a loop turns, but the edit and its own search.
func isReadIn(s *shifts.Shift, l *ssaview.Loop) bool {
	readers := map[token.Pos]bool{s.Op.Pos(): true}
	for _, v := range s.Slice.Relatives() {
		for _, op := range v.Ops {
			if l.Contains(op.Block) && (op.Kind == sliceflow.OpRead || op.Kind == sliceflow.OpCall) {
				readers[op.Pos()] = true
			}
		}
	}
	return s.Initial(l) == nil || len(readers) > 2 || len(readers) > 1 && s.Work == finding.Resort
}

func site(pass *check.Pass, r analysis.Range) finding.Site {
	line := func(pos token.Pos) int { return pass.Fset.Position(pos).Line }
	return finding.Site{Package: pass.Pkg.Path(), File: pass.Fset.Position(r.Pos()).Filename, Line: line(r.Pos()), EndLine: line(r.End())}
}
