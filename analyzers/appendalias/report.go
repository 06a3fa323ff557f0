package appendalias

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/sliceflow/witness"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file gives a finding its evidence, its cost and its picture.

func (v *verdict) code() string { return v.codeAt(v.At) }

func (v *verdict) codeAt(pos token.Pos) string {
	if e, ok := v.Fn.Pkg.Node(pos).(ast.Expr); ok {
		return ssaview.Text(e)
	}
	return "this statement"
}

// target returns what the write's result is assigned to, or "".
func (v *verdict) target() string {
	if target := v.Fn.Pkg.Target(v.At, 0); target != nil {
		return ssaview.Text(target)
	}
	return ""
}

// clip returns the advice to take a base's room away, if the user can name the base.
func (v *verdict) clip() string {
	if v.Base == nil {
		return "give each result a copy of its own"
	}
	return "clip " + v.Name
}

// subject returns what the user calls the view that comes to harm.
func (v *verdict) subject() string { return cmp.Or(v.Victim, v.Name) }

// victim is subject for a sentence that names the base and the write too.
func (v *verdict) victim() string {
	switch name := v.subject(); {
	case v.Again && !v.Keeping.IsValid(), name == v.code():
		return "its earlier result"
	case name == v.Name:
		return "what " + name + " held before"
	case v.Layout.From >= v.Layout.Start && v.Layout.Start >= 0 && token.IsIdentifier(name) && v.Write == witness.Append:
		return fmt.Sprintf("%s[%d]", name, v.Layout.From-v.Layout.Start)
	default:
		return name
	}
}

// explain adds the links of the witness, in the order in which they run.
func (v *verdict) explain(pass *check.Pass) {
	f := &v.Finding
	say := func(pos token.Pos, format string, args ...any) {
		if pos != v.At || len(f.Related) == 0 && !v.Using.IsValid() {
			pass.Evidence(f, pos, format, args...)
		}
	}
	v.explainRoom(pass)
	name := v.subject()
	say(v.Making, "the view that loses data is made here")
	say(v.Keeping, "the view is kept here")
	if v.Far.File != "" {
		// A host knows no position in another package, and shows the call.
		pass.Evidence(f, v.At, "the callee can empty the slice, at %s:%d", filepath.Base(v.Far.File), v.Far.Line)
		span := &f.Related[len(f.Related)-1].Span
		span.File, span.Line, span.Column, span.EndLine, span.EndColumn = v.Far.File, v.Far.Line, v.Far.Column, v.Far.Line, v.Far.Column
	} else if v.Emptied {
		say(v.Cutting, "the slice is emptied here, and keeps its array")
	} else if v.Write == witness.Append {
		say(v.Cutting, "this cut leaves what follows it as spare capacity")
	}
	say(v.Rewinding, "the holder is cut back here")
	say(v.Unlocking, "the lock is released here")
	say(v.Writing, "%s", [...]string{"the append writes to the array here", "the elements are moved here", "the buffer is overwritten here", "the array goes back to the pool here"}[v.Write])
	if v.Kind != witness.Lost && v.Kind != witness.Escapes {
		name = "the result"
	}
	used := [...]string{"", "read here", "passed on here", "returned here", "stored here", "sent here, to be read at any later time", "given to a goroutine here"}[v.Use]
	if v.Kind == witness.Lost && v.Use < witness.Sent {
		used += ", after the overwrite"
	}
	say(v.Using, "%s is %s", name, used)
	say(v.sign.Pos, "%s", v.sign.Text)
	if v.Holder.Direct {
		pass.Evidence(f, v.Holder.Pos, "this is the caller's own slice, with whatever lies behind it")
		say(v.Passing, "it is passed on here")
	}
	v.cost()
	if v.Kind == witness.Lost && v.Write <= witness.Shift {
		f.Picture = v.picture()
	}
}

// explainOthers points at the other lines that have the same cause.
func (v *verdict) explainOthers(pass *check.Pass, all []*verdict) {
	const most = 6
	shown := []token.Pos{v.At, v.Passing}
	for _, o := range all {
		if at := cmp.Or(o.Passing, o.At); o.Weak == "" && o.hasCauseOf(v) && !slices.Contains(shown, at) && len(shown) < most {
			shown = append(shown, at)
			pass.Evidence(&v.Finding, at, "this has the same cause")
		}
	}
}

// explainRoom says where the spare capacity of a base comes from.
func (v *verdict) explainRoom(pass *check.Pass) {
	spare, f, base := v.Spare, &v.Finding, v.Name
	source := spare.Source
	if source == nil || v.Holder.Direct || v.Kind == witness.Escapes {
		return
	}
	pos := cmp.Or(source.Pos(), source.Source().Pos())
	length, fixedLen := source.Length().Constant()
	capacity, fixedCap := source.Capacity().Constant()
	switch {
	case source.Kind == sliceflow.Slice && source.Max == nil:
		pass.Evidence(f, pos, "this cut leaves the rest of %s as spare capacity", source.X.Text())
	case fixedLen && fixedCap && v.Base != nil && !v.Base.Length().Is(length):
		pass.Evidence(f, pos, "the array of %s has capacity %d", base, capacity)
	case fixedLen && fixedCap:
		pass.Evidence(f, pos, "%s has length %d and capacity %d", base, length, capacity)
	case source.Kind == sliceflow.Append:
		pass.Evidence(f, pos, "%s grows here, and append leaves spare capacity", base)
	case source.Kind == sliceflow.Convert:
		pass.Evidence(f, pos, "this conversion rounds the capacity of %s up", base)
	case spare.Room > formal.UnknownRoom:
		pass.Evidence(f, pos, "%s can have spare capacity from here", base)
	case source.Kind == sliceflow.Param:
		pass.Evidence(f, pos, "a caller can pass %s with spare capacity", source.Name)
	default:
		pass.Evidence(f, pos, "nothing clips %s, so it can have spare capacity", base)
	}
	if v.Kind <= witness.Extends && source.Kind != sliceflow.Slice && (fixedCap || source.Kind == sliceflow.Append || spare.Room == formal.UnknownRoom) {
		f.Room = finding.Room{Base: base, Grown: !fixedCap || v.Base != nil && v.Base.IsCarried(), Cap: max(capacity, 0)}
	}
}

// cost counts the elements that are lost, and those that a copy would take.
func (v *verdict) cost() {
	c := finding.Cost{Work: finding.Overwrite, Elem: v.Fn.Pkg.Element(v.Type), Len: finding.Assumed("len(" + v.Name + ")"), Count: finding.Size{Poly: []int64{1}, Guessed: true}}
	if v.Base != nil && v.Base.Length().IsFixed() && !v.Base.Length().Is(0) {
		c.Len = v.Base.Length().Size()
	}
	if v.Write != witness.Append || v.Emptied {
		c.Count = c.Len
	} else if v.Layout.Count > 0 {
		c.Count = finding.Exactly(v.Layout.Count)
	}
	v.Cost = c
}

// picture draws the overlap, at its own sizes if the code fixes them and they are small.
func (v *verdict) picture() finding.Picture {
	victim := v.subject()
	if v.Again || victim == v.Name || strings.Contains(victim, " ") {
		victim = "earlier result"
	}
	if v.Write == witness.Shift {
		return finding.Picture{Cells: 5, From: 1, To: 5, Views: []finding.PictureView{{Name: v.subject(), Len: 5, Cap: 5}, {Name: "the result", Len: 4, Cap: 5}}}
	}
	const most = 12
	l := v.Layout
	if fixed := v.Base != nil && v.Base.Length().IsFixed(); !fixed || min(l.Start, l.End, l.From, l.Count) < 0 || max(l.End, l.From+l.Count) > most {
		l = witness.Layout{From: 3, End: 4, Count: 1, Cap: 4}
		if v.Emptied {
			l.From = 0
		} else if v.Cut {
			l.End = 6
		}
	}
	to := int(l.From + l.Count)
	cells := max(int(l.End), to, min(int(l.Cap), most))
	result := "new result"
	if target := v.target(); target != "" && target != victim && target != v.Name && !v.Again {
		result = target
	}
	return finding.Picture{Cells: cells, From: int(max(l.From, l.Start)), To: min(to, int(l.End)), Views: []finding.PictureView{
		{Name: v.Name, Len: int(l.From), Cap: cells},
		{Name: victim, Start: int(l.Start), Len: int(l.End - l.Start), Cap: cells - int(l.Start)},
		{Name: result, Len: to, Cap: cells},
	}}
}

// appends returns the calls that a clip would have to mend: all those of v's cause. It has nil for any that is no such call.
func (v *verdict) appends(pass *check.Pass, all []*verdict) (calls []*ast.CallExpr) {
	for _, o := range all {
		if o == v || o.Weak == "" && o.Fn == v.Fn && o.hasCauseOf(v) {
			call, _ := pass.Flow.Node(o.At).(*ast.CallExpr)
			if !strings.HasPrefix(o.Advice, "clip ") || o.Doubt == witness.Possible {
				call = nil
			}
			if !slices.Contains(calls, call) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}
