package retention

import (
	"go/token"
	"slices"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/sliceflow/place"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file lists the ways in which a function makes a value last.

type keepKind uint8

const (
	returned keepKind = iota // to the caller, who decides
	handed                   // to a goroutine, or an object that has no name here
	carried                  // through a loop with no set end
	gathered                 // in a local list or map, from each of many inputs
	sent                     // on a channel
	pooled
	filed  // in a struct that is given to a method which adds to its receiver
	stored // in memory that is not the function's own
)

// A keep is one way in which a function makes a value last.
type keep struct {
	kind  keepKind
	op    *sliceflow.Op
	value *sliceflow.Value
	// addr is the address, or the local list, that has the value.
	addr *sliceflow.Value
	loop *ssaview.Loop
}

func keepsOf(fn *sliceflow.Func) (keeps []keep) {
	for _, op := range fn.Ops {
		switch op.Kind {
		case sliceflow.OpStore:
			switch l := op.Block.Loop; {
			case op.Y.Type != nil && !typeview.HasPointers(op.Y.Type):
			case op.Call != nil && op.X.Source().Call == op.Call: // in the callee's result
			case op.X.Owner() != sliceflow.Local:
				keeps = append(keeps, keep{kind: stored, op: op, value: op.Y, addr: op.X})
			case l != nil && op.X.IsEntry() && op.X.Object().Origin != sliceflow.Arguments:
				keeps = append(keeps, keep{kind: gathered, op: op, value: op.Y, addr: op.X})
			}
		case sliceflow.OpAppend:
			if op.Block.Loop != nil && op.X.Kind == sliceflow.Phi && typeview.HasPointers(typeview.ElemType(op.X.Type)) && op.X.Owner() == sliceflow.Local {
				keeps = append(keeps, keep{kind: gathered, op: op, value: op.Y, addr: op.X})
			}
		case sliceflow.OpKeep:
			kind := [...]keepKind{sliceflow.ByHeap: handed, sliceflow.ByChannel: sent, sliceflow.ByGoroutine: handed, sliceflow.ByPool: pooled}[op.Keeper]
			keeps = append(keeps, keep{kind: kind, op: op, value: op.Y})
		case sliceflow.OpCall:
			// A summary leaves out the strings of a wide struct that the callee stores whole.
			for _, arg := range op.Call.Args[min(1, len(op.Call.Args)):] {
				if arg != nil && arg.Kind == sliceflow.Snapshot && storesInReceiver(op.Call) {
					keeps = append(keeps, keep{kind: filed, op: op, value: arg, addr: op.Call.Args[0]})
				}
			}
		case sliceflow.OpReturn:
			for _, v := range op.Results {
				if v != nil {
					keeps = append(keeps, keep{kind: returned, op: op, value: v})
				}
			}
		}
	}
	for _, l := range fn.Loops {
		if loops.Endless(fn, l) {
			op := &sliceflow.Op{Point: sliceflow.End(l.Header), Func: fn}
			for _, v := range loops.Carried(fn, l) {
				keeps = append(keeps, keep{kind: carried, op: op, value: v, addr: v, loop: l})
			}
		}
	}
	return keeps
}

func storesInReceiver(c *sliceflow.Call) bool {
	return c.Callee != nil && c.Callee.Signature().Recv() != nil && c.Args[0] != nil && c.Summary != nil && len(c.Targets) == 0 &&
		slices.ContainsFunc(c.Summary.Bindings, func(b formal.Binding) bool {
			return b.To.Root == formal.InParam && b.To.Index == 0 && b.Shapes[0].Added.State != formal.Absent
		})
}

func (k keep) pos() token.Pos {
	if k.kind == carried {
		return k.op.Func.LoopPos(k.loop)
	}
	return k.op.Pos()
}

// life returns how long a keep holds a view whose array is made by source.
func (k keep) life(source *sliceflow.Value) place.Life {
	fn := k.op.Func
	enduring := func(pos token.Pos, text string) place.Life {
		return place.Life{Span: place.Enduring, Step: sliceflow.Step{Pos: pos, Text: text}}
	}
	switch k.kind {
	case stored:
		if !lasts(fn, k.op) {
			return place.Life{}
		}
		if k.addr.Owner()&sliceflow.Enclosing != 0 && (k.addr.IsEntry() || k.op.Extends()) &&
			slices.ContainsFunc(fn.Callers, func(c *sliceflow.Call) bool { return c.Mode == sliceflow.Callback || c.Op.Block.Loop != nil }) {
			return enduring(fn.Pos, "each call of this function adds what it cuts from another input")
		}
		return place.LifeOf(k.addr)
	case filed:
		return place.LifeOf(k.addr)
	case gathered:
		list := k.addr.Object().Whole()
		for l := k.op.Block.Loop; l != nil; l = l.Parent {
			if l.Contains(source.At.Block) && (!l.Contains(list.At.Block) || carrier(list, l) != nil) {
				return enduring(fn.LoopPos(l), "each turn of this loop adds what it cuts from another input")
			}
		}
	case carried:
		return place.LoopLife(fn, k.loop, k.value.Text())
	case sent, pooled:
		return enduring(token.NoPos, "")
	case handed:
		if call := k.op.Call; k.op.Keeper == sliceflow.ByGoroutine && call != nil {
			for _, target := range call.Targets {
				if i := slices.IndexFunc(target.Loops, func(l *ssaview.Loop) bool { return loops.Endless(target, l) }); i >= 0 {
					return enduring(target.LoopPos(target.Loops[i]), "the goroutine runs this loop, which has no set end")
				}
			}
		}
	case returned:
		if fn.IsAPI() {
			return enduring(fn.Pos, "callers of "+fn.Name()+" cannot tell that its result holds more than it shows")
		}
	}
	return place.Life{}
}

// carrier returns the φ-node by which a list goes from one turn of a loop to the next, or nil.
func carrier(list *sliceflow.Value, l *ssaview.Loop) *sliceflow.Value {
	return first(list.Predecessors(), func(v *sliceflow.Value) bool { return v.IsCarried() && v.At.Block == l.Header })
}

// evicts reports whether the value goes to another package's method that also deletes entries, as a cache's does.
func (k keep) evicts() bool {
	call := k.op.Call
	return call != nil && len(call.Targets) == 0 && call.Summary != nil && call.Summary.Evicts
}

// holder names what has the value, for a message.
func (k keep) holder() string {
	call := k.op.Call
	switch {
	case k.kind == returned:
		return "the result"
	case k.kind == pooled:
		return "a pool"
	case k.kind == handed && k.op.Keeper == sliceflow.ByGoroutine:
		return "a goroutine"
	case call != nil && len(call.Targets) == 0 && call.Callee != nil && call.Callee.Signature().Recv() != nil && call.Args[0] != nil:
		return call.Args[0].Text() // its insides are another package's business
	case k.addr == nil:
		return "an object"
	}
	holder := k.addr
	for holder.IsEntry() {
		holder = holder.X
	}
	return holder.Text()
}
