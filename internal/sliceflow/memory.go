package sliceflow

import (
	"cmp"
	"go/types"
	"sort"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file finds the value that an address holds at a point. Addresses that
// are different Values are taken to be different memory, and a callee to change
// only what its summary lists; so the answer is what the code shows, not all
// that aliasing could bring about.

// Field returns the address of a field of the struct at x.
func (f *Func) Field(x *Value, name string, field *types.Var) *Value {
	v, fresh := f.part(FieldAddr, x, name)
	if field == nil && fresh {
		field = typeview.FieldNamed(typeview.Pointee(x.Type), name)
	}
	if field != nil && v.Var == nil {
		v.Var, v.Type = field.Origin(), types.NewPointer(field.Type())
	}
	return v
}

// Elem returns the address of an element; a nil index means any.
func (f *Func) Elem(x, index *Value) *Value {
	if index != nil && index.Kind == Convert { // m[string(b)] is one element, however often it is spelled
		index = index.X
	}
	v, fresh := f.pair(pairKey{kind: ElemAddr, x: x, y: index}, nil)
	if fresh {
		v.Type = typeview.PointerTo(cmp.Or(typeview.ElemType(x.Type), yieldType(x.Type)))
		x.parts = append(x.parts, v)
	}
	return v
}

// IsSingle reports whether a store to an address replaces what was there.
func (v *Value) IsSingle() bool {
	for ; v.Kind == FieldAddr || v.Kind == ElemAddr; v = v.X {
		if v.Name == formal.KeyField || v.Kind == ElemAddr && v.Y == nil {
			return false
		}
	}
	return true
}

// Enclosing returns the address of the struct that a field is in, or nil.
func (v *Value) Enclosing() *Value {
	if v.Kind == FieldAddr {
		return v.X
	}
	return nil
}

// Member returns a field of the struct value s.
func (f *Func) Member(s *Value, name string) *Value {
	field := typeview.FieldNamed(s.Type, name)
	if s.Kind == Snapshot {
		return f.Load(f.Field(s.X, name, field), s.At)
	}
	v, fresh := f.part(Member, s, name)
	if !fresh {
		if merged := f.merged[v]; merged != nil {
			return merged
		}
		return v
	}
	if field != nil {
		v.Var, v.Type = field.Origin(), field.Type()
	}
	var merged *Value
	switch s.Kind {
	case Zero:
		merged = f.new(Zero, v.Type, s.At)
		merged.SSA = s.SSA
		f.merged[v] = merged
	case Choice:
		options := make([]*Value, len(s.Args))
		for i, arg := range s.Args {
			options[i] = f.Member(arg, name)
		}
		merged = f.choose(options, v.Type, s.At)
		f.merged[v] = merged
	case Phi:
		// Through interfaces a struct can hold its like, so that "x = x.next" never ends.
		if s.Int > Deepest {
			return v
		}
		remember := func(m *Value) {
			if f.merged[v] = m; m.Kind == Phi && m.At == s.At {
				m.Int = s.Int + 1
			}
		}
		merged = f.merge(s.At.Block, v.Type, remember, func(i int) *Value { return f.Member(f.edge(s, i), name) })
	default:
		return v
	}
	return merged
}

// Load returns the value that an address holds just before a point.
func (f *Func) Load(addr *Value, at Point) *Value {
	stored := false
	for a := addr; a != nil; a = a.Enclosing() {
		a.lastRead = max(a.lastRead, int32(at.Block.Index)+1)
		stored = stored || len(a.stores) > 0 || f.storedLater[keyOf(a)]
	}
	if typ := typeview.Pointee(addr.Type); typeview.IsStruct(typ) {
		// A struct that is stored whole, once, is that value.
		if len(addr.stores) == 1 && !addr.partial && addr.Kind == Alloc {
			if store := addr.stores[0]; store.Dominates(at) && store.Block.Loop == at.Block.Loop {
				return store.Y
			}
		}
		return f.SnapshotOf(addr, at)
	}
	if !stored || !addr.IsSingle() {
		return f.Initial(addr)
	}
	return f.reaching(addr, at)
}

// Initial returns what an address holds before the function stores to it.
func (f *Func) Initial(addr *Value) *Value {
	v, fresh := f.part(Load, addr, "")
	if !fresh {
		if zero := f.merged[v]; zero != nil {
			return zero
		}
		return v
	}
	v.Type, v.Var = typeview.Pointee(addr.Type), addr.Var
	if f.computing && v.Var != nil && typeview.IsSlice(v.Type) { // a later question is no read of the code's
		f.loads = append(f.loads, v)
	}
	variable := VariableOf(addr)
	// Summaries omit numbers, so a callee may have set a number in a field.
	if variable.Kind == Alloc && variable.Call == nil && (addr == variable || typeview.HasPointers(v.Type)) {
		zero := f.new(Zero, v.Type, variable.At)
		zero.SSA = variable.SSA
		f.merged[v] = zero
		return zero
	}
	return v
}

type blockAddr struct {
	block *ssaview.Block
	addr  *Value
}

func (f *Func) reaching(addr *Value, at Point) *Value {
	// The last store that certainly runs is the answer if no other can follow.
	last := lastStore(addr, at)
	if last != nil && (last.Block == at.Block || !f.Irreducible && last.Dominates(at) && !f.comesRound(addr, last.Block, at.Block)) {
		return f.project(last.Y, last.X, addr)
	}
	b, made := at.Block, VariableOf(addr).At.Block
	for b != made && f.inherits(b, addr, last) {
		f.spendOnce(1)
		b = b.Idom
		if last != nil && last.Block.Index > b.Index {
			last = lastStore(addr, End(b))
		}
		if last != nil && last.Block == b {
			return f.project(last.Y, last.X, addr)
		}
	}
	if len(b.Preds) == 0 || b == made {
		return f.Initial(addr)
	}
	key := blockAddr{b, addr}
	if v := f.atEntry[key]; v != nil {
		return v
	}
	return f.merge(b, typeview.Pointee(addr.Type), func(v *Value) { f.atEntry[key] = v },
		func(i int) *Value { return f.reaching(addr, End(b.Preds[i])) })
}

// VariableOf returns the variable, element or pointer that the address of a field lies in.
func VariableOf(addr *Value) *Value {
	for addr.Kind == FieldAddr {
		addr = addr.X
	}
	return addr
}

// EntersOnce reports whether a loop's header has one edge from outside the loop.
func EntersOnce(header *ssaview.Block) bool {
	return len(header.Preds) == len(header.Loop.Latches)+1
}

// lastStore returns the last store before a point, in the order of the blocks,
// to an address or to a struct around it.
func lastStore(addr *Value, at Point) (last *Op) {
	for a := addr; a != nil; a = a.Enclosing() {
		i := sort.Search(len(a.stores), func(i int) bool { return !a.stores[i].Before(at) })
		if i > 0 && (last == nil || last.Before(a.stores[i-1].Point)) {
			last = a.stores[i-1]
		}
	}
	return last
}

// inherits reports whether an address holds, at the start of a block, what it
// held at the end of the block's dominator. The last store before the block is given.
func (f *Func) inherits(b *ssaview.Block, addr *Value, last *Op) bool {
	switch {
	case len(b.Preds) <= 1:
		return len(b.Preds) == 1
	case b.IsHeader():
		return EntersOnce(b) && !f.Changes(addr, b.Loop)
	}
	return !f.Irreducible && (last == nil || last.Block.Index <= b.Idom.Index) && !f.comesRound(addr, b.Idom, b)
}

// comesRound reports whether a loop that starts after one block, and no later
// than another, stores to an address.
func (f *Func) comesRound(addr *Value, from, to *ssaview.Block) bool {
	i := sort.Search(len(f.Loops), func(i int) bool { return f.Loops[i].Header.Index > from.Index })
	for ; i < len(f.Loops) && f.Loops[i].Header.Index <= to.Index; i++ {
		if f.spendOnce(1); f.Changes(addr, f.Loops[i]) {
			return true
		}
	}
	return false
}

// project returns the part of a stored value that lies at addr.
func (f *Func) project(stored, storedAt, addr *Value) *Value {
	if addr == storedAt {
		return stored
	}
	return f.Member(f.project(stored, storedAt, addr.X), addr.Name)
}

// Changes reports whether a loop stores to an address.
func (f *Func) Changes(addr *Value, l *ssaview.Loop) bool {
	for a := addr; a != nil; a = a.Enclosing() {
		if f.loopStores[loopStore{l, keyOf(a)}] {
			return true
		}
		i := sort.Search(len(a.stores), func(i int) bool { return a.stores[i].Block.Index >= l.Header.Index })
		for end := l.Blocks[len(l.Blocks)-1]; i < len(a.stores) && a.stores[i].Block.Index <= end.Index; i++ {
			if l.Contains(a.stores[i].Block) {
				return true
			}
		}
	}
	return false
}

// An addrKey names an address in a way that lasts from one lowering to the next.
type addrKey struct {
	root ssa.Value
	name string
}

type loopStore struct {
	loop *ssaview.Loop
	addr addrKey
}

func keyOf(addr *Value) addrKey {
	root := addr
	for root.Kind == FieldAddr || root.Kind == ElemAddr || root.Kind == Load {
		root = root.X
	}
	if root.Kind == Phi || root.Kind == Global {
		return addrKey{name: addr.Name}
	}
	return addrKey{root.SSA, addr.Name}
}

// store records that addr holds v from now on.
func (f *Func) store(addr, v *Value) *Op {
	op := f.emit(OpStore, addr, v)
	addr.stores = append(addr.stores, op)
	for a := addr.Enclosing(); a != nil; a = a.Enclosing() {
		a.partial = true
	}
	// A load earlier in the loop missed this store: lower again, knowing of it.
	for l := op.Block.Loop; l != nil && !l.Contains(addr.At.Block) && addr.IsSingle(); l = l.Parent {
		key := loopStore{l, keyOf(addr)}
		if int(addr.lastRead) > l.Header.Index && !f.loopStores[key] {
			f.missed = append(f.missed, key)
		}
	}
	return op
}

// merge returns the value that is edge(i) when control enters b from its i-th
// predecessor. It passes the result to remember, at a loop's header before it
// asks for any edge, as the edges may lead back to it.
func (f *Func) merge(b *ssaview.Block, typ types.Type, remember func(*Value), edge func(int) *Value) *Value {
	f.spendOnce(mergeSteps * len(b.Preds))
	if b.Preds[len(b.Preds)-1].Index >= b.Index {
		phi := f.new(Phi, typ, Point{Block: b})
		remember(phi)
		if f.open == nil {
			f.open = map[*Value]func(int) *Value{}
		}
		f.open[phi] = edge
		if f.done {
			f.close(phi)
		} else {
			f.unclosed = append(f.unclosed, phi)
		}
		return phi
	}
	args := make([]*Value, len(b.Preds))
	for i := range args {
		args[i] = edge(i)
	}
	v := args[0]
	if !Same(args) {
		v = f.new(Phi, typ, Point{Block: b})
		for _, arg := range args {
			v.addArg(arg)
		}
	}
	remember(v)
	return v
}

// edge returns an operand of a φ-node, which may not have been filled in yet.
func (f *Func) edge(phi *Value, i int) *Value {
	if edge := f.open[phi]; edge != nil {
		return edge(i)
	}
	return phi.Args[i]
}

// close fills in the operands of a loop's φ-node, once the loop has been lowered.
func (f *Func) close(phi *Value) {
	for i := range phi.At.Block.Preds {
		phi.addArg(f.edge(phi, i))
	}
	delete(f.open, phi)
}

// IsEntry reports whether an address is in an element or key of a slice or map.
func (v *Value) IsEntry() bool { return VariableOf(v).Kind == ElemAddr || v.Name == formal.KeyField }

// SnapshotOf returns the struct at an address, as it is at a point.
func (f *Func) SnapshotOf(addr *Value, at Point) *Value {
	return f.derive(Snapshot, addr, typeview.Pointee(addr.Type), at)
}
