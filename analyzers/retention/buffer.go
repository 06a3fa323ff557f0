package retention

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/sliceflow/place"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/sliceflow/size"
	"github.com/listlint/listlint/internal/sliceflow/stdlib"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file finds a buffer of bytes that grows with its input and is kept for reuse, at any size.

// A reuse is a buffer that is kept, and what grows it.
type reuse struct {
	name   string
	at     token.Pos
	life   place.Life
	growth []*sliceflow.Op
	// pool is the one that the buffer is put in, if it has a name.
	pool   types.Object
	pooled bool
	// unseen says that callers in other packages may grow it.
	unseen bool
}

func (c *checker) grownBuffers() {
	for _, op := range c.fn.Ops {
		switch {
		case op.Call != nil && len(op.Call.Targets) > 0: // the callee's doing
		case isPoolPut(op), isFreeListPut(op):
			c.pooledBuffer(op)
		case op.Kind == sliceflow.OpStore && typeview.IsByteSlice(op.Y.Type):
			c.keptBuffer(op)
		}
	}
	for _, l := range c.fn.Loops {
		if loops.Endless(c.fn, l) {
			c.loopBuffers(l)
		}
	}
}

// loopBuffers examines the local buffers that go round a loop with no set end.
func (c *checker) loopBuffers(l *ssaview.Loop) {
	var seen []*sliceflow.Value
	for _, op := range c.fn.OpsIn(l) {
		if op.X == nil || !typeview.IsByteSlice(op.X.Type) {
			continue
		}
		buffer := carrier(op.X, l)
		if buffer == nil || slices.Contains(seen, buffer) {
			continue
		}
		seen = append(seen, buffer)
		views := slices.DeleteFunc(buffer.Predecessors(), func(v *sliceflow.Value) bool { return !l.Contains(v.At.Block) })
		cut := first(views, (*sliceflow.Value).IsCut)
		if cut != nil && buffer.Owner()&sliceflow.Lasting == 0 && !isCapped(c.fn, buffer) && !slices.ContainsFunc(views, isReleased) {
			name := strings.TrimSuffix(buffer.Text(), "."+stdlib.Buffer)
			c.reportReuse(reuse{name: name, at: cut.Pos(), life: place.LoopLife(c.fn, l, name), growth: growthIn(views)})
		}
	}
}

// isReleased reports whether a merge inside a loop may be nil.
func isReleased(v *sliceflow.Value) bool {
	return v.Kind == sliceflow.Phi && slices.ContainsFunc(v.Args[1:], func(arg *sliceflow.Value) bool { return arg.Kind == sliceflow.Zero })
}

// keptBuffer examines a store that empties a buffer for reuse, or regrows it to fit.
func (c *checker) keptBuffer(store *sliceflow.Op) {
	field, ok := placeOf(store.X).(*types.Var)
	if !ok || field.Pkg() != c.Pkg || store.X.IsEntry() || !slices.ContainsFunc(store.Y.Predecessors(), func(v *sliceflow.Value) bool {
		return isEmptied(v) && v.X.ComesFrom(store.X) || fitting(v) != nil
	}) {
		return
	}
	buffer := store.X
	if inBuffer(buffer) {
		buffer = buffer.X
	}
	if life := place.LifeOf(buffer); life.Span > place.Brief && !c.isPooled(buffer) {
		c.reportReuse(reuse{name: buffer.Text(), at: store.Pos(), life: life, growth: c.usageOf(field).growth(), pool: field})
	}
}

// isPooled reports whether the package pools the objects that a buffer is in, so that the finding is the pool's.
func (c *checker) isPooled(buffer *sliceflow.Value) bool {
	c.usageOf(nil)
	return buffer.Kind == sliceflow.FieldAddr && buffer.X.Type != nil &&
		slices.ContainsFunc(c.pooledTypes, func(t types.Type) bool { return types.Identical(t, buffer.X.Type) })
}

// isFreeListPut reports whether an operation offers an emptied buffer to a channel: a pool made by hand.
func isFreeListPut(op *sliceflow.Op) bool {
	offer, _ := op.Instr.(*ssa.Select)
	return op.Kind == sliceflow.OpKeep && offer != nil && !offer.Blocking && slices.ContainsFunc(op.Func.ViewsIn(op.Y, op.Point), isEmptied)
}

// pooledBuffer examines a value that is put in a pool.
func (c *checker) pooledBuffer(put *sliceflow.Op) {
	v, r := put.Y, reuse{at: put.Pos(), life: place.PoolLife(put), pooled: true}
	if call := put.Call; call != nil {
		// The pool is another package's own, or one of several that are each for one size.
		if call.Callee == nil || call.Callee.Signature().Recv() == nil || len(call.Args) < 2 || call.Args[0] == nil || call.Args[0].IsEntry() ||
			call.Summary != nil && call.Summary.Limits {
			return
		}
		if r.pool = placeOf(call.Args[0]); v.Call == call && call.Args[1] != nil {
			v = call.Args[1] // a typed wrapper of a pool boxes it
		}
	}
	if r.name = v.Whole().Text(); !c.findGrowth(&r, v, put, 0) {
		return
	}
	if fields, ok := typeview.Core(typeview.Pointee(v.Type)).(*types.Struct); ok && !stdlib.IsBuffer(v.Type) {
		// Of an object's buffers, those are of note that take in whole inputs, or are emptied here to be filled again.
		r.growth, r.unseen = slices.DeleteFunc(r.growth, func(op *sliceflow.Op) bool { return !takesInput(op) }), false
		for field := range fields.Fields() {
			use := c.usageOf(field.Origin())
			if use.limited || use.released {
				return
			}
			if slices.ContainsFunc(c.fn.ViewsIn(v, put.Point), func(b *sliceflow.Value) bool { return isEmptied(b) && b.Call == nil && b.X.Var == field }) {
				r.growth = append(r.growth, use.growth()...)
			}
		}
	}
	c.reportReuse(r)
}

// findGrowth adds to r what grows a buffer before an operation, there and in
// the callers that pass it. It reports whether any way there has no limit.
func (c *checker) findGrowth(r *reuse, v *sliceflow.Value, at *sliceflow.Op, depth int) bool {
	const mostDepth = 3
	fn, root := at.Func, v.Whole()
	if isCapped(fn, v) {
		return false
	}
	views := fn.ViewsIn(v, at.Point)
	if named := typeview.NamedOf(v.Type); named != nil && named.Obj().Pkg() != c.Pkg && !stdlib.IsBuffer(v.Type) {
		// What another package keeps to itself is not the reader's to limit.
		views = slices.DeleteFunc(views, func(view *sliceflow.Value) bool {
			return !slices.ContainsFunc(slices.Collect(v.Parts()), func(field *sliceflow.Value) bool {
				return token.IsExported(field.Name) && fn.Load(field, at.Point) == view
			})
		})
	}
	for _, view := range views {
		if r.growth = append(r.growth, growthIn(view.Predecessors())...); view.Whole().Kind == sliceflow.Param {
			root = view.Whole() // its address is what is pooled
		}
	}
	if root.Kind == sliceflow.Load && root.Var != nil {
		use := c.usageOf(placeOf(root.X))
		r.growth = append(r.growth, use.growth()...)
		return !use.limited
	}
	ref, given := fn.RefOf(root)
	if !given || !ref.IsArgument() || depth == mostDepth {
		return true
	}
	// What is emptied before it is pooled is there to be appended to.
	r.unseen = r.unseen || fn.IsAPI() && (stdlib.IsBuffer(v.Type) || slices.ContainsFunc(views, func(v *sliceflow.Value) bool { return isEmptied(v) && typeview.IsBytes(v.Type) }))
	unlimited := len(fn.Callers) == 0
	for _, call := range fn.Callers {
		if arg := call.Resolve(ref); arg != nil && c.findGrowth(r, arg, call.Op, depth+1) {
			unlimited = true
		}
	}
	return unlimited
}

// isCapped reports whether a function tests the size of something like v against a limit.
func isCapped(fn *sliceflow.Func, v *sliceflow.Value) bool {
	return slices.ContainsFunc(size.Capped(fn), func(tested *sliceflow.Value) bool {
		return typeview.IsByteSlice(tested.Type) || stdlib.IsBuffer(tested.Type) || tested.Source() == v.Source()
	})
}

func isEmptied(v *sliceflow.Value) bool { return v.Kind == sliceflow.Slice && v.Length().Is(0) }

// growth returns what grows a buffer that nothing limits or lets go.
func (u *usage) growth() []*sliceflow.Op {
	if u.limited || u.released {
		return nil
	}
	const most = 64 // each function that reuses the buffer asks
	return slices.DeleteFunc(slices.Clone(u.appends[:min(len(u.appends), most)]), func(op *sliceflow.Op) bool { return !growsFreely(op) })
}

// growthIn returns the operations that make some views of a buffer larger, by any amount.
func growthIn(views []*sliceflow.Value) (ops []*sliceflow.Op) {
	for _, v := range views {
		op := fitting(v)
		if v.Kind == sliceflow.Append {
			op = v.AppendOp()
		}
		if v.Kind == sliceflow.Make && v.Call != nil && typeview.IsBytes(v.Type) && takesInput(v.Call.Op) {
			ops = append(ops, v.Call.Op)
		} else if op != nil && growsFreely(op) {
			ops = append(ops, op)
		}
	}
	return ops
}

// growsFreely reports whether an append or a regrowth may add any number of bytes.
func growsFreely(op *sliceflow.Op) bool {
	switch l := op.Block.Loop; {
	case op.Result.Type != nil && !typeview.IsBytes(op.Result.Type):
		return false
	case op.Kind == sliceflow.OpStore, l != nil && op.X.Kind == sliceflow.Phi && !loops.Endless(op.Func, l) && size.Turns(op.Func, l).Kind >= scale.Unknown:
		return true
	case op.Call != nil:
		// A callee that is given only numbers and constants adds little.
		return slices.ContainsFunc(op.Call.Args, func(arg *sliceflow.Value) bool {
			return arg != nil && arg != op.X && (len(op.Call.Args) == 1 && op.Call.Summary != nil && !op.Call.Summary.Documented ||
				!stdlib.IsBuffer(arg.Type) && (!typeview.IsBytes(arg.Type) || size.Of(arg).Kind >= scale.Unknown))
		})
	}
	return size.Of(op.Y).Kind >= scale.Unknown && isOpen(op.Func, op.Point, op.Y.Length())
}

// takesInput reports whether a buffer grows by a whole input: a call takes that
// from a reader, a loop reads it piece by piece, or a read fills the new array.
func takesInput(op *sliceflow.Op) bool {
	switch l := op.Block.Loop; {
	case op.Cause != nil:
		return takesInput(op.Cause)
	case op.Call != nil:
		return stdlib.Drains(op.Call.Callee) || slices.ContainsFunc(op.Call.Args, func(arg *sliceflow.Value) bool {
			return arg != nil && typeview.IsInterface(op.Call.PassedAs(arg)) && stdlib.IsReader(op.Call.PassedAs(arg)) && !stdlib.IsBuffer(arg.Type)
		})
	case op.Kind == sliceflow.OpAppend:
		return l != nil && !loops.Endless(op.Func, l) && loops.TripsOf(op.Func, l).Kind == loops.UnknownTrips && size.Turns(op.Func, l).Kind == scale.Population
	}
	return slices.ContainsFunc(op.Result.Successors(true), func(view *sliceflow.Value) bool {
		return slices.ContainsFunc(view.Ops, func(fill *sliceflow.Op) bool { return fill.Kind == sliceflow.OpFill && fill.Call != nil })
	})
}

func (c *checker) reportReuse(r reuse) {
	if len(r.growth) == 0 && !r.unseen {
		return
	}
	v := verdict{large: slices.ContainsFunc(r.growth, takesInput)}
	drains := slices.ContainsFunc(r.growth, func(op *sliceflow.Op) bool { return op.Call != nil && takesInput(op) })
	if !r.pooled && (!v.large || !drains && r.life.Span < place.Enduring) {
		v.doubt = "nothing shows that its inputs differ much in size"
	}
	if variable, ok := r.pool.(*types.Var); r.pooled || ok && !variable.IsField() {
		v.large = false // a collection empties a pool that is idle, and a package variable has only the one
	}
	// The cost is that of one large input, after which the uses are of the assumed length.
	cost := finding.Cost{Work: finding.Slack, Elem: c.fn.Pkg.Element(types.Typ[types.String]), Len: finding.Size{Unbounded: true}, Count: finding.Assumed("")}
	f := c.draft("kept-buffer", v, r.life, cost)
	f.Summary, f.Advice = r.name+" is kept for reuse however large it has grown", "let it go when its capacity is over a limit"
	if r.pooled {
		f.Rule, r.life.Text = "pooled-buffer", ""
		f.Summary, f.Advice = r.name+" goes back to the pool however large it has grown", "put it back only while its capacity is under a limit"
	}
	const mostShown = 3
	var seen []token.Pos
	for _, op := range r.growth {
		if pos := op.Pos(); !slices.Contains(seen, pos) {
			if seen = append(seen, pos); len(seen) <= mostShown {
				c.Evidence(&f, pos, "it grows here to fit its input")
			}
		}
	}
	if r.unseen {
		c.Evidence(&f, c.fn.Pos, "callers of %s can pass a buffer of any size", c.fn.Name())
	} else {
		f.Sites = c.sites(seen...)
	}
	c.add(c.At(r.at), f, r.life, r.pool)
}
