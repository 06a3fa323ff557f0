package retention

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/place"
	"github.com/listlint/listlint/internal/sliceflow/size"
	"github.com/listlint/listlint/internal/sliceflow/stdlib"
	"github.com/listlint/listlint/internal/typeview"
)

// A usage is what the whole package does with one field, variable or named slice type.
type usage struct {
	// appends extend it in place, or replace it with an array that fits.
	appends []*sliceflow.Op
	noted   map[*sliceflow.Value]bool // the Appends that have been looked at
	// given says that it gets an array with elements, by any means.
	given bool
	// released says that it is given up, or replaced with a new array, after use.
	released bool
	// dropped says that it is given up for nil.
	dropped bool
	// shown is where a view of it is returned, given away or stored elsewhere, or nil.
	shown *sliceflow.Op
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
	if v := variableOf(addr); v != nil {
		return v
	}
	if p, ok := typeview.Core(addr.Type).(*types.Pointer); ok {
		if named, ok := types.Unalias(p.Elem()).(*types.Named); ok && typeview.IsSlice(named) {
			return named.Origin().Obj()
		}
	}
	return nil
}

// inBuffer reports whether an address is that of a bytes.Buffer's own slice.
func inBuffer(addr *sliceflow.Value) bool {
	return addr.Kind == sliceflow.FieldAddr && stdlib.IsBuffer(addr.X.Type)
}

// usageOf returns what the package does with a place.
func (c *checker) usageOf(list types.Object) *usage {
	if c.uses == nil {
		c.uses = map[types.Object]*usage{}
		for _, fn := range c.fn.Pkg.Funcs {
			fn.Bounded(func() { c.index(fn) })
		}
	}
	if list == nil {
		return &usage{noted: map[*sliceflow.Value]bool{}}
	}
	if c.uses[list] == nil {
		c.uses[list] = &usage{noted: map[*sliceflow.Value]bool{}}
	}
	return c.uses[list]
}

func (c *checker) index(fn *sliceflow.Func) {
	for _, op := range fn.Ops {
		if isPoolPut(op) && op.Y.Type != nil {
			c.pooledTypes = append(c.pooledTypes, op.Y.Type)
		}
		if op.Kind == sliceflow.OpStore && (typeview.IsSlice(op.Y.Type) || stdlib.IsBuffer(op.Y.Type)) && (op.Call == nil || len(op.Call.Targets) == 0 || op.Y.Kind == sliceflow.Append) {
			c.usageOf(placeOf(op.X)).note(op)
		}
	}
	for _, v := range fn.Loads() {
		if op := escape(v, v.Address()); op != nil && v.Var != nil && !fn.Releases(v, op.Point) {
			c.usageOf(v.Var).shown = op
		}
	}
	for _, cut := range cutsIn(fn) {
		if cut.Hi != nil && (cut.Hi.Kind == sliceflow.Cap || cut.Hi.Amount().Minus(cut.X.Length()).AtLeast(1) && !cut.X.IsNew()) {
			c.revived = append(c.revived, cut.Type)
		}
	}
	for _, m := range place.Evicted(fn) {
		c.usageOf(placeOf(m)).evicted = fn.Pos
	}
	for _, buffer := range size.Capped(fn) {
		for _, v := range buffer.Predecessors() {
			c.usageOf(placeOf(v)).limited = true
		}
	}
}

func (u *usage) note(store *sliceflow.Op) {
	made := store.X.Owner() == sliceflow.Local
	if stdlib.IsBuffer(store.Y.Type) {
		u.released = u.released || !made && store.Y.Owner() == sliceflow.Local && !isLazyStart(store)
		return
	}
	for _, v := range store.Y.Predecessors() {
		switch v.Kind {
		case sliceflow.Append:
			if !u.noted[v] {
				if u.noted[v], u.given = true, u.given || made; !made && !v.AppendOp().Rearranges() {
					u.appends = append(u.appends, v.AppendOp())
				}
			}
		case sliceflow.Make, sliceflow.Zero:
			u.given = u.given || !v.Length().Is(0)
			if regrowth := fitting(v); regrowth != nil {
				u.appends = append(u.appends, regrowth)
			} else if v == store.Y && !made && !isLazyStart(store) {
				u.released, u.dropped = true, u.dropped || v.Kind == sliceflow.Zero
			}
		case sliceflow.Param, sliceflow.Opaque, sliceflow.Load, sliceflow.Member:
			u.given = u.given || v.Kind != sliceflow.Load || placeOf(v.X) != placeOf(store.X)
		}
	}
}

// isRevived reports whether the package reaches past the length of such slices, for what their slots still hold.
func (c *checker) isRevived(t types.Type) bool {
	c.usageOf(nil)
	return slices.ContainsFunc(c.revived, func(r types.Type) bool { return types.Identical(r, t) })
}

// fitting returns, as an operation, the making of an array of open size because another is too small; or nil.
func fitting(array *sliceflow.Value) *sliceflow.Op {
	if array.Kind != sliceflow.Make || array.Origin != sliceflow.Zeroed || !isTooSmall(array.Func, array.At) || !isOpen(array.Func, array.At, array.Capacity()) {
		return nil
	}
	return &sliceflow.Op{Kind: sliceflow.OpStore, Point: array.At, Func: array.Func, Instr: array.Instruction(), Y: array, Result: array}
}

// isTooSmall reports whether a point is reached once a slice is found to be too small.
func isTooSmall(fn *sliceflow.Func, at sliceflow.Point) bool {
	return fn.GuardedBy(at, func(g sliceflow.Guard) bool {
		_, smaller := g.Order()
		return smaller != nil && slices.ContainsFunc(smaller.Amount().Terms, func(t sliceflow.Term) bool {
			return (t.Atom.Kind == sliceflow.Cap || t.Atom.Kind == sliceflow.Len) && typeview.IsSlice(t.Atom.X.Type) && t.Coef > 0
		})
	})
}

// isOpen reports whether a size is not fixed, and has passed no test against a limit by some point.
func isOpen(fn *sliceflow.Func, at sliceflow.Point, n sliceflow.Amount) bool {
	return !n.IsFixed() && !fn.GuardedBy(at, func(g sliceflow.Guard) bool {
		larger, smaller := g.Order()
		return larger != nil && larger.IsSetting() && larger.Kind != sliceflow.Param &&
			slices.ContainsFunc(smaller.Amount().Terms, func(t sliceflow.Term) bool { return n.Coef(t.Atom) > 0 })
	})
}

// isLazyStart reports whether a store gives a place its first array, or a larger one.
func isLazyStart(store *sliceflow.Op) bool {
	return isTooSmall(store.Func, store.Point) && store.Y.Kind != sliceflow.Zero || store.Func.GuardedBy(store.Point, func(g sliceflow.Guard) bool {
		return g.Is && g.Cond.Token == token.EQL && g.Cond.Y.Kind == sliceflow.Zero && g.Cond.X.Address() == store.X
	})
}
