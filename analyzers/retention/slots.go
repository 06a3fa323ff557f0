package retention

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/heat"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/sliceflow/place"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/sliceflow/size"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file finds a long-lived slice that drops slots without clearing them.

// A home is where a shortened slice goes on living.
type home struct {
	name  string
	life  place.Life
	store *sliceflow.Op // nil for a variable of a loop
	list  types.Object
	spare bool // the slice was filled in another field
}

func (c *checker) droppedSlots() {
	// Each cut takes a walk over its slice's other views, and one list is one finding anyway.
	cuts := c.cuts()
	for _, cut := range cuts[:min(len(cuts), sliceflow.MostForms)] {
		d, ok := dropOf(cut)
		if !ok {
			continue
		}
		h := c.homeOf(cut)
		if h.life.Span > place.Brief && (h.list == nil || !c.isRevived(cut.Type)) && !c.callersClear(h) && !isHandedOn(cut) {
			length := size.Of(cut.X)
			c.reportDrop(d, h, length, c.weighDrop(d, h, length))
		}
	}
}

// cuts returns the function's reslicings of slices of pointers, and those that its callees return.
func (c *checker) cuts() []*sliceflow.Value {
	cuts := cutsIn(c.fn)
	for _, call := range c.fn.Calls {
		for _, result := range call.Results {
			if result != nil && typeview.IsSlice(result.Type) {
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
		if l := v.At.Block.Loop; v.IsCarried() && slices.Contains(before, v) && loops.Endless(c.fn, l) && v.Owner() == sliceflow.Local {
			return home{name: v.Text(), life: place.LoopLife(c.fn, l, v.Text())}
		}
		for _, op := range v.Ops {
			if op.Y != v || h.store != nil {
				continue
			}
			switch {
			case isPoolPut(op):
				h = home{name: cut.X.Text(), store: op, life: place.PoolLife(op)}
			case op.Kind == sliceflow.OpStore && lasts(c.fn, op):
				back := slices.ContainsFunc(before, func(b *sliceflow.Value) bool { return b.Address() == op.X })
				if back || isSetAside(cut, cut.X.Address(), op.X) {
					h = home{name: contentsOf(op.X), life: c.lifeAt(op), store: op, list: placeOf(op.X), spare: !back}
				}
			}
		}
	}
	return h
}

// isSetAside reports whether a slice from one field is emptied and left in another, as the spare of a pair.
func isSetAside(cut *sliceflow.Value, from, to *sliceflow.Value) bool {
	return isEmptied(cut) && from != nil && to.Kind == sliceflow.FieldAddr && from.X == to.X
}

func isPoolPut(op *sliceflow.Op) bool {
	return op.Kind == sliceflow.OpKeep && op.Keeper == sliceflow.ByPool
}

// contentsOf names what is at an address.
func contentsOf(addr *sliceflow.Value) string {
	if addr.IsAddress() {
		return addr.Text()
	}
	return "*" + addr.Text()
}

// lifeAt returns the life of the address of a store. A local variable lasts if a loop with no set end uses it.
func (c *checker) lifeAt(store *sliceflow.Op) place.Life {
	variable := store.X.Source()
	if i := slices.IndexFunc(variable.Ops, isPoolPut); i >= 0 {
		return place.PoolLife(variable.Ops[i])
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
			if (op != store || !l.Contains(variable.At.Block)) && loops.Endless(op.Func, l) {
				return place.LoopLife(op.Func, l, store.X.Text())
			}
		}
	}
	return place.LifeOf(store.X)
}

// callersClear reports whether each caller clears slots of the slice itself.
func (c *checker) callersClear(h home) bool {
	if h.list == nil || len(c.fn.Callers) == 0 || c.fn.Exported() {
		return false
	}
	ref, ok := c.fn.RefAt(h.store.X)
	return ok && !slices.ContainsFunc(c.fn.Callers, func(call *sliceflow.Call) bool {
		v := call.Resolve(ref)
		return v == nil || len(clearings(v)) == 0
	})
}

// isHandedOn reports whether the slots that a cut drops are still of use, to whoever is given the slice as it was.
func isHandedOn(cut *sliceflow.Value) bool {
	views := cut.X.DerivedIf(func(v *sliceflow.Value) bool {
		return v.Kind == sliceflow.Slice && (v.Lo == nil) != (cut.Lo == nil)
	})
	return slices.ContainsFunc(append(views, cut.X), func(v *sliceflow.Value) bool {
		return slices.ContainsFunc(v.Successors(false), func(view *sliceflow.Value) bool {
			op, f := escape(view, cut.X.Address()), cut.Func
			return op != nil && (view == v || view.Kind == sliceflow.Phi && v != cut.X) && (f.Reaches(cut.At, op.Point, cut.X.At) || f.Reaches(op.Point, cut.At, cut.X.At))
		})
	})
}

// escape returns the operation by which a view is returned, given away, or stored elsewhere than at its home; or nil.
func escape(view, home *sliceflow.Value) *sliceflow.Op {
	for _, op := range view.Ops {
		if op.Kind == sliceflow.OpReturn || op.Kind == sliceflow.OpKeep && op.Keeper != sliceflow.ByPool ||
			op.Kind == sliceflow.OpStore && op.Y == view && home != nil && op.X != home && !op.X.IsVariable() {
			return op
		}
	}
	return nil
}

// weighDrop says how much a drop leaves behind. That is much if a whole list of
// payloads, which nothing bounds, is dropped at once.
func (c *checker) weighDrop(d drop, h home, length size.Size) verdict {
	const shortList = 128
	use, load := c.usageOf(h.list), c.loadOf(typeview.ElemType(d.Cut.Type), 0)
	often := heat.Of(c.fn, d.Cut.At.Block)
	switch {
	case length.Within(shortList):
		return verdict{doubt: h.name + " is short"}
	case d.Kind == dropsAll && len(clearings(d.Cut.X)) > 0:
		return verdict{doubt: "the slots may have been cleared one by one"}
	case d.Missed != nil:
		return verdict{}
	case load == slight:
		return verdict{doubt: "what each slot refers to is likely to be small"}
	case d.Kind == refills:
		return verdict{doubt: "the slots are filled again at once"}
	case use.given && len(use.appends) == 0 && !h.spare:
		return verdict{doubt: "nothing adds to " + h.name + ", so it only walks over an array that is there anyway"}
	case often.Level == heat.Cold:
		return verdict{doubt: often.Why}
	case d.Kind == dropsBack && slices.ContainsFunc(use.appends, func(add *sliceflow.Op) bool { return add.Func == c.fn && c.fn.Reaches(add.Point, d.Cut.At) }):
		return verdict{doubt: h.name + " is filled and cut back within one call"}
	case length.Kind == scale.Limited && !d.Count.IsFixed(), slices.ContainsFunc(use.appends, isUsersOwn):
		// Whoever trims to a limit, or gives a container an element, expects what is dropped to go.
	case h.life.Span < place.Enduring:
		return verdict{doubt: h.name + " holds the work in hand, and may not outlast it"}
	case use.dropped:
		return verdict{doubt: h.name + " is set to nil elsewhere, which lets its array go"}
	case d.Kind == dropsBack:
		return verdict{doubt: "the next append overwrites the slot"}
	}
	many := d.Kind == dropsAll || d.Kind == filters
	pooled := h.store != nil && isPoolPut(h.store)
	return verdict{large: many && load == payload && (pooled || length.Kind == scale.Population && slices.ContainsFunc(use.appends, addsCallersData))}
}

// addsCallersData reports whether an append adds a payload that the function's caller has given.
func addsCallersData(add *sliceflow.Op) bool {
	return add.Kind == sliceflow.OpAppend && slices.ContainsFunc(holdings(add.Func, add.Y, add), func(h holding) bool {
		source := h.Value.Source()
		return source.Kind == sliceflow.Param && source != add.Func.Receiver() && !typeview.IsString(h.Value.Type)
	})
}

// isUsersOwn reports whether an append adds what the caller of an exported function, or of an exported type's method, has given.
func isUsersOwn(add *sliceflow.Op) bool {
	fn := add.Func
	return add.Kind == sliceflow.OpAppend && fn.IsAPI() && (fn.Receiver() == nil || typeview.NamedOf(fn.Receiver().Type).Obj().Exported()) &&
		slices.ContainsFunc(add.Elements(), func(v *sliceflow.Value) bool { return v != nil && v.Kind == sliceflow.Param && v != fn.Receiver() })
}

// A load is how much memory a value of some type can refer to.
type load uint8

const (
	slight  load = iota // text, a signal or a few bytes
	opaque              // whatever an interface, a function or a type parameter stands for
	payload             // a list, a map or a large object
)

func (c *checker) loadOf(t types.Type, depth int) (most load) {
	const few, deepest = 256, 2
	c.fn.Spend(1)
	switch u := typeview.Core(t).(type) {
	case *types.Basic, *types.Chan:
		return slight
	case *types.Slice, *types.Map:
		return payload
	case *types.Pointer:
		if c.fn.Pkg.Element(types.NewSlice(u.Elem())).Size >= few {
			return payload
		} else if depth < deepest {
			return c.loadOf(u.Elem(), depth+1)
		}
	case *types.Array:
		return c.loadOf(u.Elem(), depth)
	case *types.Struct:
		for field := range u.Fields() {
			if !typeview.IsNamed(t, "time", "Time") && !typeview.IsError(field.Type()) {
				most = max(most, c.loadOf(field.Type(), depth))
			}
		}
		return most
	}
	return opaque
}

func (c *checker) reportDrop(d drop, h home, length size.Size, v verdict) {
	cut, use := d.Cut, c.usageOf(h.list)
	cost := finding.Cost{Work: finding.StaleSlots, Elem: c.fn.Pkg.Element(cut.Type), Len: length.Cost(finding.Assumed("len(" + h.name + ")"))}
	cost.Count = cost.Len
	if n, fixed := d.Count.Constant(); d.Counted && fixed {
		cost.Count = finding.Exactly(n)
	}
	f := c.draft("stale-slots", v, h.life, cost)

	at := c.At(cut.Pos())
	if d.Shift != nil {
		at = c.At(d.Shift.Pos())
	}
	text, slots := "this cut", "slots"
	if e, ok := at.(ast.Expr); ok {
		text = ssaview.Text(e)
	}
	if d.Counted && d.Count.Is(1) {
		slots = "slot"
	}
	f.Advice = "clear the " + slots + " first"
	switch d.Kind {
	case dropsFront:
		f.Summary = text + " leaves the first " + slots + " of " + h.name + " pointing to what was dropped"
	case dropsBack:
		f.Summary = text + " leaves the last " + slots + " of " + h.name + " pointing to what was dropped"
	case dropsAll, refills:
		f.Summary = text + " leaves every slot of " + h.name + " pointing to what was dropped"
	case shifts:
		f.Summary = text + " leaves a pointer behind in the last " + slots + " of " + h.name
		f.Advice = "clear the last " + slots + ", as slices.Delete does"
	case filters:
		f.Summary = "filtering " + h.name + " in place leaves pointers behind in its last slots"
		f.Advice = "clear the rest, as slices.DeleteFunc does"
		if h.store != nil {
			at = c.At(h.store.Pos())
			c.Evidence(&f, cut.Pos(), "the result reuses the array of %s", h.name)
		}
	}
	if use.shown != nil {
		f.Advice = "move what is left to a new array"
		c.Evidence(&f, use.shown.Pos(), "a view of %s leaves here, and would see the slots cleared", h.name)
	}
	if d.Missed != nil {
		c.Evidence(&f, d.Missed.Pos(), "this does not clear the %s that the slice loses", slots)
	}
	if len(use.appends) > 0 {
		c.Evidence(&f, use.appends[0].Pos(), "%s is filled here", h.name)
	}
	if use.sites == nil {
		use.sites = new(c.elementSites(use))
	}
	f.Sites, f.Fix = *use.sites, c.clearFix(cut.Expr())
	cause := h.list
	if cut.Call != nil && cut.Call.Callee != nil {
		cause = cut.Call.Callee
	}
	c.add(at, f, h.life, cause)
}
