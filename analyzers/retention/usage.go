package retention

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/habits"
	"github.com/listlint/listlint/internal/sliceflow/lifetime"
	"github.com/listlint/listlint/internal/ssaview"
)

// A usage is what the whole package does with one field, variable or named slice type.
type usage struct {
	// appends extend it in place, and regrown replace it with a larger array.
	appends, regrown []*sliceflow.Op
	noted            map[*sliceflow.Value]bool // the Appends that have been looked at
	// given says that it gets an array with elements, by any means.
	given bool
	// released says that it is given up, or replaced with a new array, after use.
	released bool
	// revived says that it is resliced beyond its length, to reuse what is there.
	revived bool
	// limited says that its size is tested against a limit.
	limited bool
	// evicted is where entries are deleted from it.
	evicted token.Pos

	// sites take a walk over the package, and are nil until they are asked for.
	sites *[]finding.Site
}

// placeOf returns the declaration that stands for the slice, buffer or map at an address, or nil.
func placeOf(addr *sliceflow.Value) types.Object {
	if inBuffer(addr) {
		addr = addr.X
	}
	if v := lifetime.Place(addr); v != nil {
		return v
	}
	if p, ok := sliceflow.Core(addr.Type).(*types.Pointer); ok {
		if named, ok := types.Unalias(p.Elem()).(*types.Named); ok && sliceflow.IsSlice(named) {
			return named.Origin().Obj()
		}
	}
	return nil
}

// inBuffer reports whether an address is that of a bytes.Buffer's own slice.
func inBuffer(addr *sliceflow.Value) bool {
	return addr.Kind == sliceflow.FieldAddr && isBuffer(addr.X.Type)
}

func isBuffer(t types.Type) bool { return sliceflow.IsNamed(t, "bytes", "Buffer") }

// usageOf returns what the package does with a place.
func (c *checker) usageOf(place types.Object) *usage {
	if c.uses == nil {
		c.uses = map[types.Object]*usage{}
		for _, fn := range c.fn.Pkg.Funcs {
			fn.Bounded(func() { c.index(fn) })
		}
	}
	if place == nil {
		return new(usage)
	}
	if c.uses[place] == nil {
		c.uses[place] = &usage{noted: map[*sliceflow.Value]bool{}}
	}
	return c.uses[place]
}

func (c *checker) index(fn *sliceflow.Func) {
	for _, op := range fn.Ops {
		if isPoolPut(op) && op.Y.Type != nil {
			c.pooledTypes = append(c.pooledTypes, op.Y.Type)
		}
		if op.Kind == sliceflow.OpStore && (sliceflow.IsSlice(op.Y.Type) || isBuffer(op.Y.Type)) && (op.Call == nil || len(op.Call.Targets) == 0 || op.Y.Kind == sliceflow.Append) {
			if place := placeOf(op.X); place != nil {
				c.usageOf(place).note(op)
			}
		}
	}
	for _, call := range fn.Calls {
		if call.Callee != nil && call.Callee.Name() == "Get" && sliceflow.QualifiedName(call.Callee) == "sync.Pool.Get" {
			pool := c.usageOf(placeOf(call.Args[0]))
			pool.regrown = append(pool.regrown, regrowths(fn)...)
		}
	}
	for _, m := range habits.Evicted(fn) {
		if u := c.usageOf(placeOf(m)); !u.evicted.IsValid() {
			u.evicted = fn.Pos
		}
	}
	for _, buffer := range habits.Limited(fn) {
		for _, v := range buffer.Predecessors() {
			c.usageOf(placeOf(v)).limited = true
		}
	}
}

func (u *usage) note(store *sliceflow.Op) {
	made := store.X.Owner() == sliceflow.Local
	if isBuffer(store.Y.Type) {
		u.released = u.released || !made && store.Y.Owner() == sliceflow.Local && !isLazyStart(store)
		return
	}
	for _, v := range store.Y.Predecessors() {
		switch v.Kind {
		case sliceflow.Append:
			if !u.noted[v] {
				if u.noted[v] = true; !v.AppendOp().Rearranges() {
					u.appends = append(u.appends, v.AppendOp())
				}
			}
		case sliceflow.Slice:
			u.revived = u.revived || v.Hi != nil && (v.Hi.Kind == sliceflow.Cap || v.Hi.Amount().Minus(v.X.Length()).AtLeast(1))
		case sliceflow.Make, sliceflow.Zero:
			u.given = u.given || !v.Length().Is(0)
			if v.Kind == sliceflow.Make && fitsNeed(v) {
				u.regrown = append(u.regrown, store)
			} else if v == store.Y && !made && !isLazyStart(store) {
				u.released = true
			}
		case sliceflow.Param, sliceflow.Opaque, sliceflow.Load, sliceflow.Member:
			u.given = u.given || v.Kind != sliceflow.Load || placeOf(v.X) != placeOf(store.X)
		}
	}
}

// fitsNeed reports whether an array of open size is made because another is too small.
func fitsNeed(array *sliceflow.Value) bool {
	if call := array.Call; call != nil && sliceflow.QualifiedName(call.Callee) == "slices.Grow" {
		return !isBounded(array.Func, array.At, call.Arg(1).Amount())
	}
	size := array.Length()
	if array.Max != nil {
		size = array.Capacity()
	}
	if isBounded(array.Func, array.At, size) {
		return false
	}
	return array.Func.GuardedBy(array.At, func(g sliceflow.Guard) bool {
		_, smaller := g.Order()
		return smaller != nil && slices.ContainsFunc(smaller.Amount().Terms, func(t sliceflow.Term) bool {
			return (t.Atom.Kind == sliceflow.Cap || t.Atom.Kind == sliceflow.Len) && sliceflow.IsBytes(t.Atom.X.Type) && t.Coef > 0
		})
	})
}

// isBounded reports whether a size is fixed, or has passed a test against a limit by some point.
func isBounded(fn *sliceflow.Func, at sliceflow.Point, size sliceflow.Amount) bool {
	return size.IsFixed() || fn.GuardedBy(at, func(g sliceflow.Guard) bool {
		larger, smaller := g.Order()
		return larger != nil && larger.IsLimit() && larger.Kind != sliceflow.Param &&
			slices.ContainsFunc(smaller.Amount().Terms, func(t sliceflow.Term) bool { return size.Coef(t.Atom) > 0 })
	})
}

// making returns the making of an array as an operation, for evidence.
func making(array *sliceflow.Value) *sliceflow.Op {
	instr, _ := array.SSA.(ssa.Instruction)
	return &sliceflow.Op{Kind: sliceflow.OpStore, Point: array.At, Func: array.Func, Call: array.Call, Instr: instr, Y: array}
}

// regrowths returns where a function replaces a buffer that is too small.
func regrowths(fn *sliceflow.Func) (ops []*sliceflow.Op) {
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			if array, ok := instr.(*ssa.MakeSlice); ok && (fitsNeed(fn.Value(array)) || isFallback(fn.Value(array))) {
				ops = append(ops, making(fn.Value(array)))
			}
		}
	}
	return ops
}

// isFallback reports whether an array of open size is made for want of a
// buffer, or of one whose capacity reaches that size.
func isFallback(array *sliceflow.Value) bool {
	fn, size := array.Func, array.Capacity()
	return !isBounded(fn, array.At, size) && slices.ContainsFunc(fn.Blocks, func(b *ssaview.Block) bool {
		larger, smaller := comparison(fn, b)
		return larger != nil && (larger.Kind == sliceflow.Cap && smaller.Amount().Equals(size) || smaller.Kind == sliceflow.Cap && larger.Amount().Equals(size))
	})
}

// comparison returns the two sides of the test of order that ends a block, or nil.
func comparison(fn *sliceflow.Func, b *ssaview.Block) (larger, smaller *sliceflow.Value) {
	if len(b.Succs) == 2 {
		if g, ok := fn.EdgeGuard(b, b.Succs[0]); ok {
			return g.Order()
		}
	}
	return nil, nil
}

// isLazyStart reports whether a store gives a place its first value.
func isLazyStart(store *sliceflow.Op) bool {
	return store.Func.GuardedBy(store.Point, func(g sliceflow.Guard) bool {
		return g.Is && g.Cond.Token == token.EQL && g.Cond.Y.Kind == sliceflow.Zero && g.Cond.X.Address() == store.X
	})
}
