package retention

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/drops"
	"github.com/listlint/listlint/internal/sliceflow/heat"
	"github.com/listlint/listlint/internal/sliceflow/lifetime"
	"github.com/listlint/listlint/internal/sliceflow/locks"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file finds a long-lived slice that drops slots without clearing them.

// A home is where a shortened slice goes on living.
type home struct {
	name  string
	life  lifetime.Life
	store *sliceflow.Op // nil for a variable of a loop
	place types.Object
	spare bool // the slice was filled in another field
}

func (c *checker) droppedSlots() {
	for _, cut := range c.cuts() {
		drop, ok := drops.Of(cut)
		if !ok {
			continue
		}
		h := c.homeOf(cut)
		if h.life.Span == lifetime.Brief || c.usageOf(h.place).revived || c.callersClear(h) {
			continue
		}
		d := c.weighDrop(drop, h).or(c.doubtAbout(h.life, h.name))
		if cut.Call == nil || cut.Call.Callee == nil || len(cut.Call.Targets) == 0 || c.first(cut.Call.Callee, d) {
			c.reportDrop(drop, h, d)
		}
	}
}

// cuts returns the function's reslicings of slices of pointers, and those that its callees return.
func (c *checker) cuts() (cuts []*sliceflow.Value) {
	for _, b := range c.fn.Blocks {
		for _, instr := range b.Instrs {
			if s, ok := instr.(*ssa.Slice); ok && sliceflow.IsSlice(s.X.Type()) && sliceflow.HasPointers(sliceflow.ElemType(s.Type())) {
				if v := c.fn.Value(s); v.SSA == s {
					cuts = append(cuts, v)
				}
			}
		}
	}
	for _, call := range c.fn.Calls {
		for _, result := range call.Results {
			if result != nil && sliceflow.IsSlice(result.Type) {
				for _, v := range result.Predecessors() {
					if v.Call == call && v.Kind == sliceflow.Slice && v.X.Call != call {
						cuts = append(cuts, v)
					}
				}
			}
		}
	}
	return cuts
}

// homeOf returns the place that a cut slice came from, if it goes back there.
func (c *checker) homeOf(cut *sliceflow.Value) (h home) {
	before := cut.X.Predecessors()
	for _, v := range cut.Successors(true) {
		if l := v.At.Block.Loop; v.Kind == sliceflow.Phi && v.At.Block.IsHeader() && l.Contains(cut.At.Block) && slices.Contains(before, v) && lifetime.Endless(c.fn, l) && v.Owner() == sliceflow.Local {
			return home{name: v.Text(), life: lifetime.LoopLife(c.fn, l, v.Text())}
		}
		for _, op := range v.Ops {
			if op.Y != v || h.store != nil {
				continue
			}
			switch {
			case isPoolPut(op):
				h = home{name: cut.X.Text(), store: op, life: lifeInPool(op)}
			case op.Kind == sliceflow.OpStore && lifetime.Lasts(c.fn, op):
				back := slices.ContainsFunc(before, func(b *sliceflow.Value) bool { return b.Address() == op.X || wasStored(b, op.X) })
				if back || v == cut && isSetAside(cut, cut.X.Address(), op.X) {
					h = home{name: contentsOf(op.X), life: c.lifeAt(op), store: op, place: placeOf(op.X), spare: !back}
				}
			}
		}
	}
	return h
}

// isSetAside reports whether a slice from one field is emptied and left in another, as the spare of a pair.
func isSetAside(cut *sliceflow.Value, from, to *sliceflow.Value) bool {
	return isEmptied(cut) && from != nil && from.Kind == sliceflow.FieldAddr && to.Kind == sliceflow.FieldAddr && from.X == to.X
}

func isPoolPut(op *sliceflow.Op) bool {
	return op.Kind == sliceflow.OpKeep && op.Keeper == sliceflow.ByPool
}

func lifeInPool(put *sliceflow.Op) lifetime.Life {
	return lifetime.Life{Span: lifetime.Enduring, Step: sliceflow.Step{Pos: put.Pos(), Text: "a pool keeps the array"}}
}

// contentsOf names what is at an address.
func contentsOf(addr *sliceflow.Value) string {
	if addr.IsAddress() {
		return addr.Text()
	}
	return "*" + addr.Text()
}

func wasStored(v, addr *sliceflow.Value) bool {
	return slices.ContainsFunc(v.Ops, func(op *sliceflow.Op) bool { return op.Kind == sliceflow.OpStore && op.X == addr && op.Y == v })
}

// lifeAt returns the life of the address of a store. A local variable lasts if a loop with no set end uses it.
func (c *checker) lifeAt(store *sliceflow.Op) lifetime.Life {
	life, variable := lifetime.Of(store.X), store.X.Source()
	if life.Span == lifetime.Enduring {
		return life
	}
	if i := slices.IndexFunc(variable.Ops, isPoolPut); i >= 0 {
		return lifeInPool(variable.Ops[i])
	}
	ops := []*sliceflow.Op{store}
	if variable.Kind == sliceflow.Captured {
		ops = ops[:0]
		for _, call := range c.fn.Callers {
			ops = append(ops, call.Op)
		}
	}
	for _, op := range ops {
		for l := op.Block.Loop; l != nil; l = l.Parent {
			if (op != store || !l.Contains(variable.At.Block)) && lifetime.Endless(op.Func, l) {
				return lifetime.LoopLife(op.Func, l, store.X.Text())
			}
		}
	}
	return life
}

// callersClear reports whether each caller clears slots of the slice itself.
func (c *checker) callersClear(h home) bool {
	if h.place == nil || len(c.fn.Callers) == 0 || c.fn.Exported() {
		return false
	}
	ref, ok := c.fn.RefAt(h.store.X)
	return ok && !slices.ContainsFunc(c.fn.Callers, func(call *sliceflow.Call) bool {
		v := call.Resolve(ref)
		return v == nil || !drops.IsCleared(v)
	})
}

// weighDrop returns what makes a drop less than worth mending.
func (c *checker) weighDrop(drop drops.Drop, h home) doubt {
	use := c.usageOf(h.place)
	elem := sliceflow.ElemType(drop.Cut.Type)
	switch {
	case isPlainData(drop, h):
		return doubt{why: h.name + " is plain data, whose elements are likely to be held elsewhere too"}
	case drop.Missed != nil:
		return doubt{}
	case isCopiedAfter(drop, h):
		return doubt{why: "the rest may be moved to a new array at once"}
	case drop.Kind == drops.Refills:
		return doubt{"the slots are filled again at once", true}
	case drop.Kind == drops.DropsAll && drops.IsCleared(drop.Cut.X):
		return doubt{why: "the slots may have been cleared one by one"}
	case use.given && len(use.appends) == 0 && !h.spare:
		return doubt{why: "nothing adds to " + h.name + ", so it only walks over an array that is there anyway"}
	case heat.CallHeat(c.fn).Level == heat.Cold:
		return doubt{heat.CallHeat(c.fn).Why, true}
	case h.place != nil && h.store.X.Kind == sliceflow.Global && !c.fn.Pkg.Importable() && !locks.LockedAt(c.fn, h.store.Point):
		return doubt{"nothing shows that " + h.name + " is in use for long", true}
	case (drop.Kind == drops.DropsBack || drop.Kind == drops.DropsAll && h.life.Span < lifetime.Enduring) && c.isScratch(use):
		return doubt{h.name + " is filled and emptied within one call", true}
	case c.cutsBackToMark(drop):
		return doubt{h.name + " is cut back to a mark, like a stack of work in hand", true}
	case c.isSlight(elem, 0) && (drop.Kind == drops.DropsAll || !sliceflow.IsString(elem) || !slices.ContainsFunc(use.appends, addsCallersText)):
		return doubt{"what each slot refers to is likely to be small", true}
	}
	if _, failing := heat.ErrorPath(c.fn, drop.Cut.At.Block); failing {
		return doubt{"it runs only after an error", true}
	}
	return doubt{}
}

// isCopiedAfter reports whether the code goes on to put a copy in the place of what it has cut.
func isCopiedAfter(drop drops.Drop, h home) bool {
	return h.store != nil && h.store.X != nil && slices.ContainsFunc(h.store.X.Stores(), func(later *sliceflow.Op) bool {
		return later.Call != nil && later.Block == h.store.Block && !later.Before(h.store.Point) && slices.ContainsFunc(later.Y.Bases(), func(b sliceflow.Base) bool {
			return b.Root.Call == later.Call && b.Root.Kind == sliceflow.Make && !b.Extended && b.Root.IsFull()
		})
	})
}

// isPlainData reports whether a slice is an exported field, edited other than
// by a method with which its owner gives up one element or all, or is a
// list in a tree of untyped values, such as decoded JSON.
func isPlainData(drop drops.Drop, h home) bool {
	if h.store != nil && h.store.Kind == sliceflow.OpStore && h.store.X.IsEntry() && sliceflow.IsInterface(sliceflow.ElemType(drop.Cut.Type)) {
		if m, ok := sliceflow.Core(h.store.X.X.Type).(*types.Map); ok && sliceflow.IsInterface(m.Elem()) {
			return true
		}
	}
	field, ok := h.place.(*types.Var)
	if !ok || !field.IsField() || !field.Exported() {
		return false
	}
	fn := h.store.Func
	own := fn.SSA.Signature.Recv() != nil && h.store.X.X == fn.Params[0]
	return !own || drop.Kind != drops.DropsAll && !drop.Count.Is(1) || fn.Object != nil && !fn.IsAPI()
}

// cutsBackToMark reports whether a function cuts a slice to a length that is
// fixed or that its own package gives it, and does not move the rest elsewhere.
func (c *checker) cutsBackToMark(drop drops.Drop) bool {
	cut := drop.Cut
	return drop.Kind == drops.DropsBack && (cut.Hi.Kind == sliceflow.Param && !c.fn.Exported() || cut.Hi.Kind == sliceflow.Const) &&
		!c.fn.GuardedBy(cut.At, func(g sliceflow.Guard) bool {
			larger, _ := g.Order()
			return larger != nil && larger.Amount().Equals(cut.X.Length())
		}) &&
		!slices.ContainsFunc(cut.X.Derived, func(v *sliceflow.Value) bool { return v.Kind == sliceflow.Slice && v.Lo != nil })
}

// isScratch reports whether the function that cuts a slice, or each caller of it, also fills it.
func (c *checker) isScratch(use *usage) bool {
	fills := func(fn *sliceflow.Func) bool {
		return slices.ContainsFunc(use.appends, func(op *sliceflow.Op) bool { return op.Func.Outermost() == fn.Outermost() })
	}
	elsewhere := slices.ContainsFunc(c.fn.Callers, func(call *sliceflow.Call) bool { return !fills(call.Op.Func) })
	if fills(c.fn) {
		// A batch that is added to and flushed when full lasts from call to call.
		return !slices.ContainsFunc(use.appends, func(op *sliceflow.Op) bool { return op.Func == c.fn && lifetime.Outlives(c.fn, op) })
	}
	return len(c.fn.Callers) > 0 && !elsewhere && !c.fn.Exported() && !slices.ContainsFunc(use.appends, func(op *sliceflow.Op) bool { return lifetime.Outlives(op.Func, op) && op.Func.Exported() })
}

// addsCallersText reports whether an append adds strings that come from other modules, and so have any length.
func addsCallersText(op *sliceflow.Op) bool {
	return op.Func.IsAPI() && slices.ContainsFunc(op.Elements(), func(v *sliceflow.Value) bool {
		return v != nil && v.Kind == sliceflow.Param && sliceflow.IsString(v.Type)
	})
}

// isSlight reports whether all that a value of a type can refer to is text, or a few bytes.
func (c *checker) isSlight(t types.Type, depth int) bool {
	const few = 256
	c.fn.Spend(1)
	switch u := sliceflow.Core(t).(type) {
	case *types.Basic:
		return true
	case *types.Pointer:
		return depth < 2 && c.isSlight(u.Elem(), depth+1) && c.fn.Pkg.Element(types.NewSlice(u.Elem())).Size < few
	case *types.Array:
		return c.isSlight(u.Elem(), depth)
	case *types.Struct:
		if sliceflow.IsNamed(t, "time", "Time") {
			return true
		}
		for field := range u.Fields() {
			if !c.isSlight(field.Type(), depth) {
				return false
			}
		}
		return true
	}
	return false
}

func (c *checker) reportDrop(drop drops.Drop, h home, d doubt) {
	cut := drop.Cut
	cost := finding.Cost{Work: finding.StaleSlots, Elem: c.fn.Pkg.Element(cut.Type), Len: finding.Assumed("len(" + h.name + ")")}
	cost.Count = cost.Len
	if n, fixed := drop.Count.Constant(); drop.Counted && fixed && n > 0 {
		cost.Count = finding.Exactly(n)
	}
	f := draft("stale-slots", d, cost)

	at := c.At(cut.Pos())
	if drop.Kind == drops.Shifts && drop.Refill != nil {
		at = c.At(drop.Refill.Pos())
	}
	text := "this cut"
	if e, ok := at.(ast.Expr); ok {
		text = ssaview.Text(e)
	}
	slots := "slots"
	if drop.Counted && drop.Count.Is(1) {
		slots = "slot"
	}
	f.Advice = "clear the " + slots + " first"
	switch drop.Kind {
	case drops.DropsFront:
		f.Summary = text + " leaves the first " + slots + " of " + h.name + " pointing to what was dropped"
	case drops.DropsBack:
		f.Summary = text + " leaves the last " + slots + " of " + h.name + " pointing to what was dropped"
	case drops.DropsAll, drops.Refills:
		f.Summary = text + " leaves every slot of " + h.name + " pointing to what was dropped"
	case drops.Shifts:
		f.Summary = text + " leaves a pointer behind in the last " + slots + " of " + h.name
		f.Advice = "clear the last " + slots + ", as slices.Delete does"
	case drops.Filters:
		f.Summary = "filtering " + h.name + " in place leaves pointers behind in its last slots"
		f.Advice = "clear the rest, as slices.DeleteFunc does"
		if h.store != nil {
			at = c.At(h.store.Pos())
			c.Evidence(&f, cut.Pos(), "the result reuses the array of %s", h.name)
		}
	}
	if drop.Missed != nil {
		c.Evidence(&f, drop.Missed.Pos(), "this does not clear the %s that the slice loses", slots)
	}
	if appends := c.usageOf(h.place).appends; len(appends) > 0 {
		c.Evidence(&f, appends[0].Pos(), "%s is filled here", h.name)
	}
	c.explainLife(&f, h.life)
	if len(f.Related) == 0 {
		c.Evidence(&f, cmp.Or(h.store.Pos(), cut.Pos()), "%s keeps its array, and so all its slots", h.name)
	}
	use := c.usageOf(h.place)
	if use.sites == nil {
		use.sites = new(c.elementSites(use))
	}
	f.Sites = *use.sites
	f.Fix = c.clearFix(cut.Expr())
	c.Add(at, f)
}
