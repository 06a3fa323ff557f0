package retention

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
	"honnef.co/go/tools/go/types/typeutil"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/habits"
	"github.com/listlint/listlint/internal/sliceflow/lifetime"
)

// This file finds a buffer that goes back to a pool at any size.

// isFreeListPut reports whether an operation offers an emptied buffer to a
// channel, or adds it to a lasting list: a pool made by hand.
func isFreeListPut(op *sliceflow.Op) bool {
	offer, _ := op.Instr.(*ssa.Select)
	switch {
	case op.Kind == sliceflow.OpKeep && offer != nil && !offer.Blocking:
	case op.Kind == sliceflow.OpStore && op.X.Kind == sliceflow.ElemAddr && slices.ContainsFunc(op.X.X.Ops, func(add *sliceflow.Op) bool {
		return add.Kind == sliceflow.OpAppend && add.X.Owner()&sliceflow.Lasting != 0 && lifetime.Of(add.X).Span >= lifetime.Public
	}):
	default:
		return false
	}
	return isBufferType(op.Y.Type) && slices.ContainsFunc(op.Func.ViewsIn(op.Y, op.Point), func(v *sliceflow.Value) bool {
		return isEmptied(v) && sliceflow.IsBytes(v.Type)
	})
}

// A growth is the evidence that a pooled buffer can be of any size.
type growth struct {
	ops []*sliceflow.Op
	// unseen says that callers in other packages may grow it.
	unseen bool
}

// pooledBuffer examines a value that is put in a pool.
func (c *checker) pooledBuffer(put *sliceflow.Op) {
	v := put.Y
	if v.Call == put.Call && v.Call != nil && len(put.Call.Args) > 1 && put.Call.Args[1] != nil {
		v = put.Call.Args[1] // a typed wrapper of a pool boxes it
	}
	name := v.Whole().Text()
	var g growth
	var pool types.Object
	if call := put.Call; call != nil && len(call.Args) > 1 && call.Args[0] != nil {
		if call.Args[0].IsEntry() {
			return // one of several pools, each for one size
		}
		pool = placeOf(call.Args[0])
		g.ops = slices.Clone(c.usageOf(pool).regrown)
	}
	if field, use := c.pooledField(v.Type); field != nil {
		if g.ops, name = use.growth(), name+"."+field.Name(); isLimited(c.fn, v) {
			return
		}
	} else if !isBufferType(v.Type) || !c.findGrowth(&g, v, put, 0) {
		return
	}
	if len(g.ops) == 0 && !g.unseen {
		return
	}
	d := c.doubtAbout(lifetime.Life{Span: lifetime.Enduring}, "")
	if !c.first(pool, d) {
		return
	}
	f := draft("pooled-buffer", d, c.bufferCost(v.Type))
	f.Summary = name + " goes back to the pool however large it has grown"
	f.Advice = "put it back only while its capacity is under a limit"
	c.explainGrowth(&f, g.ops)
	if g.unseen {
		f.Sites = nil
		c.Evidence(&f, c.fn.Pos, "callers of %s can pass a buffer of any size", c.fn.Name())
	}
	c.Add(c.At(put.Pos()), f)
}

// isBufferType reports whether t is a bytes.Buffer or a slice, or points to one.
func isBufferType(t types.Type) bool {
	if p, ok := sliceflow.Core(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	return isBuffer(t) || sliceflow.IsSlice(t)
}

// pooledField returns a buffer in a struct that the package grows, and neither limits nor releases.
func (c *checker) pooledField(t types.Type) (*types.Var, *usage) {
	if p, ok := sliceflow.Core(t).(*types.Pointer); ok && !isBuffer(t) {
		if fields, ok := sliceflow.Core(p.Elem()).(*types.Struct); ok {
			for field := range fields.Fields() {
				if field.Pkg() == c.Pkg && (isBuffer(field.Type()) || sliceflow.IsSlice(field.Type()) && !sliceflow.HasPointers(sliceflow.ElemType(field.Type()))) {
					// A list of numbers is mostly working space, sized by the package itself.
					sized := func(op *sliceflow.Op) bool {
						return isBuffer(field.Type()) || sliceflow.IsBytes(field.Type()) || takesInput(op)
					}
					if use := c.usageOf(field.Origin()); !use.limited && !use.released && slices.ContainsFunc(use.growth(), sized) {
						return field, use
					}
				}
			}
		}
	}
	return nil, nil
}

func (u *usage) growth() []*sliceflow.Op {
	return append(slices.DeleteFunc(slices.Clone(u.appends), func(op *sliceflow.Op) bool { return !growsWithInput(op) }), u.regrown...)
}

// isLimited reports whether a function, or a literal in it, tests the size of something like v.
func isLimited(fn *sliceflow.Func, v *sliceflow.Value) bool {
	return slices.ContainsFunc(habits.Limited(fn), func(tested *sliceflow.Value) bool {
		return isBufferType(tested.Type) || tested.Source() == v.Source()
	})
}

// findGrowth adds to g what grows a buffer before an operation, there and in
// the callers that pass it. It reports whether any way there has no limit.
func (c *checker) findGrowth(g *growth, v *sliceflow.Value, at *sliceflow.Op, depth int) bool {
	const mostDepth = 3
	fn := at.Func
	if isLimited(fn, v) || slices.ContainsFunc(v.Ops, func(op *sliceflow.Op) bool {
		return op.Kind == sliceflow.OpStore && op.Y == v && op.X.Var != nil && c.usageOf(op.X.Var).limited
	}) {
		return false
	}
	views := fn.ViewsIn(v, at.Point)
	if isBuffer(v.Type) && escapesAsWriter(v, at) != nil {
		g.ops = append(g.ops, escapesAsWriter(v, at))
	}
	for _, view := range views {
		for _, p := range view.Predecessors() {
			switch {
			case p.Kind == sliceflow.Append && growsWithInput(p.AppendOp()):
				g.ops = append(g.ops, p.AppendOp())
			case p.Kind == sliceflow.Make && fitsNeed(p):
				g.ops = append(g.ops, making(p))
			}
		}
	}
	root := v.Whole()
	if i := slices.IndexFunc(views, func(view *sliceflow.Value) bool { return view.Whole().Kind == sliceflow.Param }); i >= 0 {
		root = views[i].Whole() // its address is what is pooled
	}
	if root.Kind == sliceflow.Load && root.Var != nil {
		use := c.usageOf(placeOf(root.X))
		g.ops = append(g.ops, use.growth()...)
		return !use.limited
	}
	ref, given := fn.RefOf(root)
	if !given || ref.Root != sliceflow.InParam && ref.Root != sliceflow.InCaptured || depth == mostDepth {
		return true
	}
	unlimited := len(fn.Callers) == 0
	// What is emptied before it is pooled is there to be appended to.
	g.unseen = g.unseen || fn.Object != nil && (isOpen(fn) || len(fn.Callers) == 0) && (isBuffer(v.Type) || slices.ContainsFunc(views, isEmptied))
	for _, call := range fn.Callers {
		if arg := call.Resolve(ref); arg != nil && c.findGrowth(g, arg, call.Op, depth+1) {
			unlimited = true
		}
	}
	return unlimited
}

// isOpen reports whether other packages can name a function.
func isOpen(fn *sliceflow.Func) bool {
	recv := fn.Object.Signature().Recv()
	if recv == nil {
		return fn.Object.Exported()
	}
	named, ok := types.Unalias(typeutil.Dereference(recv.Type())).(*types.Named)
	return ok && named.Obj().Exported() && fn.Object.Exported()
}

func isEmptied(v *sliceflow.Value) bool { return v.Kind == sliceflow.Slice && v.Length().Is(0) }

// escapesAsWriter returns an operation that puts a buffer inside something
// else, such as an encoder, which may then write to it; or nil.
func escapesAsWriter(buffer *sliceflow.Value, put *sliceflow.Op) *sliceflow.Op {
	for _, op := range buffer.Ops {
		if op.Kind == sliceflow.OpStore && op.Y == buffer && !op.X.IsVariable() && op.Before(put.Point) {
			return op
		}
	}
	return nil
}
