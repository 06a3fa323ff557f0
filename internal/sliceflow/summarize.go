package sliceflow

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/typeview"
)

// A summarizer describes a lowered function to its callers.
type summarizer struct {
	*Func
	bindings []formal.Binding
	overflow bool
	guessing bool // that what is being described is stored at all
	places   int
}

// isFull is asked when there is more to describe, and reports whether that is left out.
func (s *summarizer) isFull() bool {
	full := s.places >= mostPlaces || len(s.bindings) >= mostBindings
	s.overflow = s.overflow || full
	return full
}

func (f *Func) summarize() *Summary {
	s := &summarizer{Func: f}
	sum := &Summary{Pure: !f.impure, NoReturn: len(f.Returns) == 0 && f.SSA.Recover == nil}
	s.results()
	s.stores()
	slices.SortStableFunc(s.bindings, compareBindings)
	sum.Bindings = s.bindings
	sum.Writes = s.writes()
	f.Pkg.layers.Summarize(f, sum)
	for i, p := range f.Params {
		if i < 64 && !p.leaked && !s.overflow && (typeview.EmbedsSlice(typeview.Pointee(p.Type)) || typeview.IsInterface(p.SSA.Type()) && p.IsStored()) {
			sum.Tame |= 1 << i
		}
	}
	if f.Object != nil {
		sum.honour(f.Pkg.layers.Contract(f.Object))
	}
	return sum
}

func compareBindings(a, b formal.Binding) int {
	return cmp.Or(cmp.Compare(a.To.Root, b.To.Root), cmp.Compare(a.To.Index, b.To.Index),
		cmp.Compare(a.To.Name, b.To.Name), cmp.Compare(a.To.Path, b.To.Path))
}

// A sample is a value, and a point at which to look inside it.
type sample struct {
	v  *Value
	at Point
}

func (s *summarizer) results() {
	results := s.SSA.Signature.Results()
	for i := range results.Len() {
		to, typ := formal.Ref{Root: formal.InResult, Index: i}, results.At(i).Type()
		if typeview.IsInteger(typ) && len(s.Returns) == 1 {
			v := s.Value(s.Returns[0].Operand(i))
			if size := s.BoundOf(v.Amount()); size.State == formal.Exact && slices.ContainsFunc(size.Terms, func(t formal.BoundTerm) bool { return t.Len }) {
				s.bindings = append(s.bindings, formal.Binding{To: to, Shapes: []formal.Shape{{From: formal.Ref{Root: formal.Numeric}, Size: size}}})
			}
		}
		if !typeview.HasPointers(typ) || typeview.IsError(typ) {
			continue
		}
		samples := make([]sample, len(s.Returns))
		for j, ret := range s.Returns {
			samples[j] = sample{ret.Results[i], ret.Point}
		}
		s.describe(to, samples, 0)
	}
}

// stores describes what the function leaves in memory that is not its own.
func (s *summarizer) stores() {
	for _, op := range s.Ops {
		switch {
		case op.Kind == OpKeep:
			s.describe(formal.Ref{Root: formal.WithKeeper, Index: int(op.Keeper)}, []sample{{op.Y, op.Point}}, 0)
		case op.Kind != OpStore || op != op.X.stores[0] || op.X.IsLocal():
		case op.X.Kind == Captured || typeview.HasPointers(op.Y.Type) && !typeview.IsError(op.Y.Type):
			s.storesAt(op.X)
		}
	}
}

func (s *summarizer) storesAt(addr *Value) {
	to, named := s.RefAt(addr)
	if !named {
		if addr.Owner() == Local {
			return
		}
		to = formal.Ref{Root: formal.WithKeeper, Index: int(ByHeap)}
	}
	if to == (formal.Ref{Root: formal.InPool, Path: ".*"}) && addr.stores[0].Y.Kind == Param { // a typed wrapper boxes what it pools
		to, named = formal.Ref{Root: formal.WithKeeper, Index: int(ByPool)}, false
	}
	if s.isFull() {
		return
	}
	var samples []sample
	if named && addr.At == s.Entry() && !strings.Contains(to.Path, "[") {
		for _, ret := range s.Returns {
			samples = append(samples, sample{s.Load(addr, ret.Point), ret.Point})
		}
	} else {
		for _, store := range addr.stores {
			samples = append(samples, sample{store.Y, store.Point})
		}
		if named && !strings.Contains(to.Path, "[") {
			samples = append(samples, sample{s.Initial(addr), addr.At})
		}
	}
	s.guessing = !slices.ContainsFunc(addr.stores, func(op *Op) bool { return !op.guess })
	s.describe(to, samples, 0)
	s.guessing = false
}

// describe adds a binding for a place that is one of the samples, if a caller
// could care, and reports whether it did.
func (s *summarizer) describe(to formal.Ref, samples []sample, depth int) bool {
	if s.isFull() {
		return false
	}
	s.places++
	shapes := make([]formal.Shape, 0, 6) // most are not worth keeping, and stay on the stack
	var inside insides
	slice, taken := false, 0
	for i, smp := range samples {
		if i > 0 && smp.v == samples[i-1].v && smp.v.Kind != Alloc {
			continue
		}
		if taken++; taken > mostSamples {
			shapes = addShape(shapes, formal.Shape{}) // of unknown origin, for all the rest
			break
		}
		slice = slice || typeview.IsSlice(smp.v.Type)
		holds := false
		for m := range s.forms(smp.v) {
			if m.within(s.Func, smp.at.Block); s.guessing {
				m.Forks = formal.Guessed
			}
			shape := s.shape(smp.v, m)
			shape.Pin = m.pinOf(smp.v, shape.From, to)
			shapes = addShape(shapes, shape)
			holds = holds || shape.From.Root == formal.Fresh || shape.Added.State != formal.Absent
			if depth < Deepest && !m.moved {
				inside.addFields(s.Func, m.root, shape.From.Root, smp.at)
			}
		}
		if holds && depth < Deepest {
			inside.addElements(s.Func, smp)
		}
	}

	worth := worthBinding(to, shapes, slice)
	at := len(s.bindings)
	s.bindings = append(s.bindings, formal.Binding{To: to})
	for _, in := range inside {
		to := to
		to.Path += in.path
		worth = s.describe(to, in.samples, depth+1) || worth
	}
	old := slices.IndexFunc(s.bindings[:at], func(b formal.Binding) bool { return b.To == to })
	if depth == 0 && isHousekeeping(to, shapes, slice) {
		s.bindings = slices.Delete(s.bindings, at, at+1)
		return worth
	}
	if worth && old < 0 {
		s.bindings[at].Shapes = slices.Clone(shapes)
		return true
	}
	s.bindings = slices.Delete(s.bindings, at, at+1)
	if worth {
		for _, shape := range shapes {
			s.bindings[old].Shapes = addShape(s.bindings[old].Shapes, shape)
		}
	}
	return worth
}

func worthBinding(to formal.Ref, shapes []formal.Shape, slice bool) bool {
	return slices.ContainsFunc(shapes, func(s formal.Shape) bool {
		switch {
		case s.From == to && s.IsPlain(), to.Root == formal.InPool: // a pooled object is scratch space
			return false
		case to.Root == formal.InGlobal || to.Root == formal.WithKeeper || to.Root == formal.InShared:
			return s.From.IsArgument() && !strings.Contains(s.From.Path, "*")
		case to.Root == formal.InCaptured && to.Path == "":
			return true
		case to.Root == formal.InResult && s.Pin.IsNotable():
			return true
		case to.Root == formal.InResult && slice:
			return s.From.Root != formal.Unknown || s.Clipped
		case to.Root == formal.InResult:
			return s.From.IsGiven()
		case to.IsArgument() && to.IsRemote():
			return s.From.IsArgument() && !s.From.SameRoot(to)
		}
		return slice || s.From.IsArgument() && !s.From.SameRoot(to)
	})
}

// isHousekeeping reports whether a store only keeps an object's own state in
// order, in a way that a caller cannot follow: far inside it, or by making a
// part on first use. What is put inside the stored value still counts.
func isHousekeeping(to formal.Ref, shapes []formal.Shape, slice bool) bool {
	return to.IsGiven() && (!slice || to.IsRemote()) && slices.ContainsFunc(shapes, func(s formal.Shape) bool { return s.From == to }) &&
		!slices.ContainsFunc(shapes, func(s formal.Shape) bool { return s.From.IsArgument() && !s.From.SameRoot(to) })
}

// insides are the fields and elements of the samples of one binding.
type insides []inside

type inside struct {
	path    string
	samples []sample
}

func (list *insides) add(path string, v *Value, at Point) {
	i := slices.IndexFunc(*list, func(in inside) bool { return in.path == path })
	if i < 0 {
		i, *list = len(*list), append(*list, inside{path: path})
	}
	(*list)[i].samples = append((*list)[i].samples, sample{v, at})
}

func (list *insides) addFields(f *Func, v *Value, root formal.Root, at Point) {
	switch {
	case root == formal.FreshStruct:
		list.addMemory(f, "", v.X, v.At, false)
	case root == formal.Fresh && v.Kind == Alloc && v.At.Dominates(at):
		if _, array := typeview.ArrayLen(v.Type); v.IsAddress() && !array {
			list.addMemory(f, ".*", v, at, false)
		}
	case root == formal.Fresh && v.Kind == Alloc && v.IsAddress():
		list.addMemory(f, ".*", v, End(v.At.Block), false)
	}
}

// addMemory adds what is stored at an address, field by field.
func (list *insides) addMemory(f *Func, path string, addr *Value, at Point, whole bool) {
	if len(*list) > mostPlaces || strings.Count(path, ".") > LongestPath {
		return
	}
	f.Spend(1 + len(*list))
	typ := typeview.Pointee(addr.Type)
	fields, ok := typeview.Core(typ).(*types.Struct)
	if !ok && !addr.partial {
		if typeview.HasPointers(typ) && !typeview.IsError(typ) && (whole || len(addr.stores) > 0) {
			list.add(path, f.Load(addr, at), at)
		}
		return
	}
	if whole = whole || len(addr.stores) > 0 || !addr.IsLocal(); whole && ok {
		// Of a struct copied whole, only the views are worth a binding each.
		for field := range fields.Fields() {
			if typeview.EmbedsSlice(field.Type()) || typeview.IsString(field.Type()) && fields.NumFields() <= mostBindings/2 {
				f.Field(addr, field.Name(), field)
			}
		}
	}
	for _, part := range addr.parts {
		if part.Kind == FieldAddr && part.Name != "_" {
			list.addMemory(f, path+"."+part.Name, part, at, whole)
		}
	}
}

func (list *insides) addElements(f *Func, smp sample) {
	if elem := typeview.ElemType(smp.v.Type); typeview.IsFunc(smp.v.Type) || elem != nil && typeview.HasPointers(elem) {
		added, _ := f.contentsOf(smp.v)
		for _, v := range added {
			at := smp.at
			if !v.At.Dominates(at) {
				at = End(v.At.Block)
			}
			list.add(".[]", v, at)
		}
	}
	for _, part := range smp.v.parts {
		if part.Name == formal.KeyField {
			for _, store := range part.stores {
				list.add("."+formal.KeyField, store.Y, store.Point)
			}
		}
	}
}

// writes lists the changes to the caller's arrays.
func (s *summarizer) writes() (writes []Write) {
	type subject struct {
		kind opKind
		x    *Value
	}
	seen := map[subject]bool{}
	for _, op := range s.Ops {
		if op.Kind > OpSet || op.Moves || op.X.Kind == Append || op.X.Owner()&(Caller|Enclosing|program) == 0 || seen[subject{op.Kind, op.X}] {
			continue
		}
		if seen[subject{op.Kind, op.X}] = true; len(seen) > MostForms || len(writes) == mostWrites {
			break
		}
		if op.Kind == OpEdit && slices.ContainsFunc(op.X.Whole().Ops, func(fill *Op) bool { return fill.Kind == OpFill && fill.X == op.X.Whole() && fill.Dominates(op.Point) }) {
			continue // it moves what the function has put there itself
		}
		forms := slices.Collect(s.forms(op.X))
		if op.Kind == OpAppend && op.Block.Loop != nil && slices.ContainsFunc(forms, func(m form) bool { return m.root.IsNew() }) {
			continue // a loop that copies on its first change: a flag keeps it from the original
		}
		for _, m := range forms {
			if m.added.state != formal.Absent || op.Kind == OpAppend && (m.clipped || !op.MayWrite()) {
				continue
			}
			if m.cause = op; op.Kind == OpAppend {
				m.added = m.added.plus(op.Y.Length())
			}
			m.within(s.Func, op.Block)
			w := Write{op.Kind, s.shape(op.X, m)}
			if op.isDeliberate() {
				w.Kind, w.On.Added = OpSet, formal.Bound{}
			}
			if i := slices.IndexFunc(writes, func(o Write) bool { return o.Kind == w.Kind && o.On.SameBase(w.On) }); i >= 0 {
				writes[i].On.Certainty = writes[i].On.Or(w.On.Certainty)
			} else if s.worthListing(w) && len(writes) < mostWrites {
				writes = append(writes, w)
			}
		}
	}
	return writes
}

func (s *summarizer) worthListing(w Write) bool {
	from := w.On.From
	direct := from.IsArgument() && from.Path == ""
	switch {
	case !from.IsArgument() && from.Root != formal.InGlobal:
		return false
	case w.On.Calls >= 2 && (w.Kind == OpEdit || w.On.Hi.State != formal.Absent && w.Kind == OpAppend):
		return false // too many conditions lie between
	case w.Kind == OpEdit:
		return from.Hops() <= 2 && !strings.Contains(from.Path, "[")
	case w.Kind != OpAppend:
		return direct
	}
	implied := slices.ContainsFunc(s.bindings, func(b formal.Binding) bool {
		return slices.ContainsFunc(b.Shapes, func(o formal.Shape) bool { return o.Added.State != formal.Absent && o.SameBase(w.On) })
	})
	implied = implied || slices.ContainsFunc(s.bindings, func(b formal.Binding) bool { return b.To == from })
	return !implied && (direct || w.On.Shifted && from.Hops() <= 2 && !strings.Contains(from.Path, "["))
}
