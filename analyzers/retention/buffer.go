package retention

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/lifetime"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file finds a buffer that grows with its input and is kept for reuse, at any size.

func (c *checker) grownBuffers() {
	for _, op := range c.fn.Ops {
		switch {
		case op.Call != nil && len(op.Call.Targets) > 0: // the callee's doing
		case isPoolPut(op), isFreeListPut(op):
			c.pooledBuffer(op)
		case op.Kind == sliceflow.OpStore && sliceflow.IsSlice(op.Y.Type) && sliceflow.IsBytes(op.Y.Type) && op.X.Owner()&sliceflow.Lasting != 0:
			c.keptBuffer(op)
		}
	}
	for _, l := range c.fn.Loops {
		if lifetime.Endless(c.fn, l) {
			c.loopBuffers(l)
		}
	}
}

// loopBuffers examines the local buffers that a loop with no set end empties and fills again.
func (c *checker) loopBuffers(l *ssaview.Loop) {
	var seen []*sliceflow.Value
	for _, op := range c.fn.OpsIn(l) {
		if op.Kind != sliceflow.OpAppend || !l.Contains(op.Block) || !sliceflow.IsBytes(op.Result.Type) || !growsWithInput(op) {
			continue
		}
		views := op.X.Predecessors()
		i := slices.IndexFunc(views, func(v *sliceflow.Value) bool { return v.Kind == sliceflow.Phi && v.At.Block == l.Header })
		j := slices.IndexFunc(views, func(v *sliceflow.Value) bool { return isEmptied(v) && l.Contains(v.At.Block) })
		if i < 0 || j < 0 || slices.Contains(seen, views[i]) || views[i].Owner() != sliceflow.Local || isLimited(c.fn, views[i]) ||
			slices.ContainsFunc(views, func(v *sliceflow.Value) bool { return v.Kind == sliceflow.Zero && l.Contains(v.At.Block) }) {
			continue
		}
		seen = append(seen, views[i])
		life := lifetime.LoopLife(c.fn, l, bufferName(views[i]))
		d := c.doubtAbout(life, "")
		if !op.Drains() && (op.Call != nil && len(op.Call.Targets) > 0 || !slices.ContainsFunc(op.Elements(), func(v *sliceflow.Value) bool { return v.Owner()&sliceflow.Stranger != 0 })) {
			d = sameSizes
		}
		c.reportKept(bufferName(views[i]), views[j].Pos(), []*sliceflow.Op{op}, life, d)
	}
}

// bufferName names a slice, or the bytes.Buffer that it is inside.
func bufferName(v *sliceflow.Value) string { return strings.TrimSuffix(v.Text(), ".buf") }

var sameSizes = doubt{"nothing shows that its inputs differ much in size", true}

// growsWithInput reports whether an append may add any number of bytes.
func growsWithInput(op *sliceflow.Op) bool {
	if l := op.Block.Loop; l != nil && op.X.Kind == sliceflow.Phi && !lifetime.Endless(op.Func, l) {
		trips := loops.TripsOf(op.Func, op.Block.Loop)
		if _, fixed := trips.Constant(); !fixed {
			return true
		}
	}
	if call := op.Call; call != nil && call.Callee != nil && !op.Drains() && (sliceflow.IsBytes(op.X.Type) || op.X.Type == nil) {
		// A callee that is given only numbers and constants adds little.
		return wraps(call) || slices.ContainsFunc(call.Args, func(arg *sliceflow.Value) bool {
			return arg != nil && arg != op.X && !isBuffer(arg.Type) && !isFixed(op, arg)
		})
	}
	return !isBounded(op.Func, op.Point, op.Y.Length())
}

// wraps reports whether a call that is given a buffer makes something to write to it with, such as an encoder.
func wraps(call *sliceflow.Call) bool {
	results := call.Instr.Common().Signature().Results()
	if results.Len() == 0 || !slices.ContainsFunc(call.Args, func(arg *sliceflow.Value) bool { return arg != nil && isBuffer(arg.Type) }) {
		return false
	}
	_, object := sliceflow.Core(results.At(0).Type()).(*types.Pointer)
	return object
}

func isFixed(op *sliceflow.Op, arg *sliceflow.Value) bool {
	if arg.Kind == sliceflow.Make && arg.Origin == sliceflow.Arguments {
		return len(lifetime.Holdings(op.Func, arg, op)) <= 1
	}
	return arg.Kind == sliceflow.Const || arg.Kind == sliceflow.Zero || (sliceflow.IsSlice(arg.Type) || sliceflow.IsString(arg.Type)) && arg.Length().IsFixed()
}

// keptBuffer examines a store that empties a buffer for reuse, or regrows it to fit.
func (c *checker) keptBuffer(store *sliceflow.Op) {
	place := placeOf(store.X)
	if _, field := place.(*types.Var); !field || place.Pkg() != c.Pkg || c.blamed[place] || store.X.IsEntry() {
		return
	}
	emptied := slices.ContainsFunc(store.Y.Bases(), func(b sliceflow.Base) bool { return b.Emptied && b.Root.Address() == store.X }) ||
		isEmptied(store.Y) && wasStored(store.Y.X, store.X)
	if !emptied && !slices.ContainsFunc(store.Y.Predecessors(), func(v *sliceflow.Value) bool { return v.Kind == sliceflow.Make && fitsNeed(v) }) {
		return
	}
	use := c.usageOf(place)
	ops := use.growth()
	if use.limited || use.released || len(ops) == 0 {
		return
	}
	buffer := store.X
	if inBuffer(buffer) {
		buffer = buffer.X
	}
	life := lifetime.Of(buffer)
	if life.Span == lifetime.Brief || c.isPooled(buffer) {
		return
	}
	d := c.doubtAbout(life, buffer.Text())
	// What one call adds and another empties is bounded by how the two are used.
	if !slices.ContainsFunc(ops, func(op *sliceflow.Op) bool {
		return takesInput(op) && !testsInput(op.Func) && (op.Func == c.fn || op.Drains() || life.Span == lifetime.Enduring)
	}) {
		d = sameSizes
	}
	c.blamed[place] = true
	c.reportKept(buffer.Text(), store.Pos(), ops, life, d)
}

func (c *checker) reportKept(name string, at token.Pos, growth []*sliceflow.Op, life lifetime.Life, d doubt) {
	f := draft("kept-buffer", d, c.bufferCost(nil))
	f.Summary = name + " is kept for reuse however large it has grown"
	f.Advice = "let it go when its capacity is over a limit"
	c.explainGrowth(&f, growth)
	c.explainLife(&f, life)
	c.Add(c.At(at), f)
}

// takesInput reports whether a buffer grows by what comes from outside the
// program: from a reader, or straight from the caller of an exported function.
func takesInput(op *sliceflow.Op) bool {
	fn := op.Func
	fromCaller := func(v *sliceflow.Value) bool {
		if v == nil || !fn.IsAPI() {
			return false
		}
		source := v.Source()
		return source.Kind == sliceflow.Param && (source.Int > 0 || fn.SSA.Signature.Recv() == nil)
	}
	switch {
	case op.Kind == sliceflow.OpStore: // a regrowth
		return slices.ContainsFunc(op.Y.Predecessors(), func(v *sliceflow.Value) bool {
			return v.Kind == sliceflow.Make && slices.ContainsFunc(v.Capacity().Terms, func(t sliceflow.Term) bool {
				return t.Atom.Kind == sliceflow.Len && fromCaller(t.Atom.X) || fromCaller(t.Atom)
			})
		}) || op.Y.IsFilledByRead()
	case op.Call != nil:
		return op.Drains() || op.Result.IsFilledByRead() || len(op.Call.Targets) == 0 && (slices.ContainsFunc(op.Call.Args, fromCaller) || wraps(op.Call) && fn.IsAPI())
	}
	return fromCaller(op.Y)
}

// testsInput reports whether a function compares the length of some bytes with a setting.
func testsInput(fn *sliceflow.Func) bool {
	return slices.ContainsFunc(fn.Blocks, func(b *ssaview.Block) bool {
		larger, smaller := comparison(fn, b)
		return larger != nil && larger.Kind == sliceflow.Len && sliceflow.IsBytes(larger.X.Type) && smaller.IsLimit() && !smaller.Amount().IsFixed()
	})
}

// isPooled reports whether the package pools the objects that a buffer is in, so that the finding is the pool's.
func (c *checker) isPooled(buffer *sliceflow.Value) bool {
	if buffer.Kind == sliceflow.Load {
		buffer = buffer.X
	}
	if buffer.Kind != sliceflow.FieldAddr || buffer.X.Type == nil {
		return false
	}
	return slices.ContainsFunc(c.pooledTypes, func(t types.Type) bool { return types.Identical(t, buffer.X.Type) })
}

func (c *checker) explainGrowth(f *finding.Finding, ops []*sliceflow.Op) {
	const most = 3
	var seen []token.Pos
	for _, op := range ops {
		if pos := op.Pos(); !slices.Contains(seen, pos) {
			if seen = append(seen, pos); len(seen) <= most {
				c.Evidence(f, pos, "it grows here to fit its input")
			}
		}
	}
	// What a writer adds is allocated on lines that are not known.
	if !slices.ContainsFunc(ops, func(op *sliceflow.Op) bool { return op.Kind == sliceflow.OpStore && isBuffer(op.Y.Type) }) {
		f.Sites = c.sites(seen...)
	}
}

// bufferCost costs one large input, after which the uses are of the assumed length.
func (c *checker) bufferCost(t types.Type) finding.Cost {
	if p, ok := sliceflow.Core(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	if !sliceflow.IsSlice(t) {
		t = types.Typ[types.String]
	}
	return finding.Cost{Work: finding.Slack, Elem: c.fn.Pkg.Element(t), Len: finding.Size{Unbounded: true}, Count: finding.Assumed("")}
}
