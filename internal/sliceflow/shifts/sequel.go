package shifts

import (
	"slices"
	"strconv"
	"strings"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file says where a shifted slice comes from, and whether the slice that
// the shift yields takes its place.

const mostLineage = 48

// lineageOf returns v and the slices whose elements it still has in the same
// array, the nearest first.
func lineageOf(v *sliceflow.Value) []*sliceflow.Value { return v.Walk(mostLineage, parentsOf) }

// recentLineage is the lineage of v within one turn of any loop.
func recentLineage(v *sliceflow.Value) []*sliceflow.Value {
	return v.Walk(mostLineage, func(v *sliceflow.Value) []*sliceflow.Value {
		if v.IsCarried() {
			return nil
		}
		return parentsOf(v)
	})
}

// entering returns what a carried value is when its loop begins.
func entering(v *sliceflow.Value) *sliceflow.Value {
	header := v.At.Block
	return v.Args[slices.IndexFunc(header.Preds, func(b *ssaview.Block) bool { return !header.Loop.Contains(b) })]
}

func parentsOf(v *sliceflow.Value) []*sliceflow.Value {
	switch {
	case v.Kind == sliceflow.Slice && !v.Length().Is(0), v.Kind == sliceflow.Append:
		return []*sliceflow.Value{v.X}
	case v.Kind == sliceflow.Phi, v.Kind == sliceflow.Choice:
		return v.Args
	}
	return nil
}

func addParents(line []*sliceflow.Value, v *sliceflow.Value) []*sliceflow.Value {
	for _, p := range parentsOf(v) {
		if !slices.Contains(line, p) {
			line = append(line, p)
		}
	}
	return line
}

// A spot is a value, or something in it: a root and a path as a Ref has.
type spot struct {
	root *sliceflow.Value
	path string
}

func (p spot) then(path string) spot { return spot{p.root, p.path + path} }

func spotOf(v *sliceflow.Value) spot {
	switch v.Kind {
	case sliceflow.Load, sliceflow.Snapshot:
		return spotAt(v.X)
	case sliceflow.Member:
		return spotOf(v.X).then("." + v.Name)
	}
	return spot{root: v}
}

func spotAt(addr *sliceflow.Value) spot {
	switch addr.Kind {
	case sliceflow.FieldAddr:
		return spotAt(addr.X).then("." + addr.Name)
	case sliceflow.ElemAddr:
		if addr.Y != nil {
			return spotOf(addr.X.Whole()).then(".[" + strconv.Itoa(addr.Y.ID()) + "]")
		}
		return spotOf(addr.X.Whole()).then(".[]")
	}
	return spotOf(addr).then(".*")
}

// A sequel is what becomes of the slice that a shift yields.
type sequel struct {
	// It takes the place of the shifted slice at a store, or on the next turn of some loops.
	store *sliceflow.Op
	loops []*ssaview.Loop
	// result is where the function returns it, if it does.
	result formal.Ref
	// offset is where it starts in the slice that takes that place.
	offset sliceflow.Amount
	views  []*sliceflow.Value
	// It is changed in one spot, or by a loop of its own.
	edited, bulk bool
}

func (q *sequel) settles() bool { return q.store != nil || len(q.loops) > 0 }

// An heir holds the yielded slice, from an offset on.
type heir struct {
	spot
	offset sliceflow.Amount
}

type sequelWalk struct {
	*Shift
	sequel
	homes []spot
	heirs []heir
}

func (s *Shift) follow(yielded *sliceflow.Value) sequel {
	w := sequelWalk{Shift: s, heirs: []heir{{spot: spot{root: yielded}}}}
	for _, v := range s.lineage {
		if v.IsHeld() || v.IsCarried() {
			w.homes = append(w.homes, spotOf(v))
		}
	}
	if len(w.homes) == 0 && !slices.ContainsFunc(s.lineage, func(v *sliceflow.Value) bool {
		return v.Kind == sliceflow.Param || s.Func().Recursive && v.Instruction() != nil
	}) {
		return sequel{}
	}
	for i := 0; i < len(w.heirs) && i < mostLineage; i++ {
		w.visit(w.heirs[i])
	}
	return w.sequel
}

func (w *sequelWalk) add(p spot, offset sliceflow.Amount) {
	if !slices.ContainsFunc(w.heirs, func(h heir) bool { return h.spot == p }) && len(p.path) < 64 {
		w.heirs = append(w.heirs, heir{p, offset})
	}
}

func (w *sequelWalk) visit(h heir) {
	v := h.root
	if v.IsCarried() && v.At.Block.Loop.Contains(w.Block) && slices.Contains(w.homes, h.spot) {
		w.arrive(h)
		w.loops = append(w.loops, v.At.Block.Loop)
	}
	if h.path == "" {
		w.views = append(w.views, v)
	}
	for _, op := range v.Ops[:min(len(v.Ops), mostLineage)] {
		w.use(h, op)
	}
	for _, d := range v.Derived[:min(len(v.Derived), mostLineage)] {
		switch d.Kind {
		case sliceflow.Slice:
			if !d.Length().Is(0) {
				w.add(spot{d, h.path}, h.offset.Minus(d.Offset()))
			}
		case sliceflow.Append:
			if isKeptBack(d) || d.Call != nil {
				w.note(d.AppendOp())
			}
			fallthrough
		case sliceflow.Phi, sliceflow.Choice:
			w.add(spot{d, h.path}, h.offset)
		case sliceflow.Snapshot:
			if rest, ok := strings.CutPrefix(h.path, ".*"); ok {
				w.add(spot{d, rest}, h.offset)
			}
		}
	}
}

func (w *sequelWalk) arrive(h heir) {
	if !w.settles() {
		w.offset = h.offset
	}
}

// note records a change to the yielded slice.
func (w *sequelWalk) note(op *sliceflow.Op) {
	switch l := op.Block.Loop; {
	case l == nil || l == w.Loop || l.Contains(w.Block), op.Kind == sliceflow.OpAppend && w.addsArguments(l):
		w.edited = true
	case w.Copies && w.into != nil && (op.Kind == sliceflow.OpSet || w.Block.Dominates(op.Block)) && op.Call == nil && w.into.At.Dominates(op.Point):
		w.bulk = w.bulk || loopShift(w.Func(), op) == nil
	}
}

// addsArguments reports whether a loop runs over the function's variadic arguments, which are few beside the copy.
func (w *sequelWalk) addsArguments(l *ssaview.Loop) bool {
	f := w.Func()
	return f.SSA.Signature.Variadic() && loops.TripsOf(f, l).Over == f.Params[len(f.Params)-1]
}

func (w *sequelWalk) use(h heir, op *sliceflow.Op) {
	v := h.root
	switch {
	case op == w.Op, op.Kind != sliceflow.OpStore && !w.Func().Reaches(w.Point, op.Point):
	case op.Kind == sliceflow.OpReturn:
		if w.result.Root != formal.InResult && !w.settles() && !strings.Contains(h.path, "[") {
			w.result, w.offset = formal.Ref{Root: formal.InResult, Index: slices.Index(op.Results, v), Path: h.path}, h.offset
		}
	case op.Kind == sliceflow.OpStore && op.Y == v:
		switch to := spotAt(op.X).then(h.path); {
		case slices.Contains(w.homes, to) && !isAnyElement(op.X):
			if w.arrive(h); w.store == nil {
				w.store = op
			}
		case to.root.Kind == sliceflow.Alloc:
			w.add(to, h.offset)
		}
	case h.path != "":
	case op.Kind == sliceflow.OpAppend && op.Y == v:
		w.add(spot{root: op.Result}, h.offset.Plus(op.X.Length()))
	case op.Kind == sliceflow.OpFill && op.Y == v:
		w.add(spot{root: op.X.Whole()}, h.offset.Plus(startOf(op.X)))
	case op.Kind == sliceflow.OpSet || op.Kind == sliceflow.OpEdit:
		w.note(op)
	}
}

// isKeptBack reports whether a view goes on in a variable or a field, and is not only read.
func isKeptBack(v *sliceflow.Value) bool {
	return slices.ContainsFunc(v.Ops, func(op *sliceflow.Op) bool {
		return op.Kind == sliceflow.OpReturn || op.Kind == sliceflow.OpStore && op.Y == v && op.X.Object().Origin != sliceflow.Arguments
	}) || slices.ContainsFunc(v.Derived, func(d *sliceflow.Value) bool { return d.Forebears() != nil })
}
