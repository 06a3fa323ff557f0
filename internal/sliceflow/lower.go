package sliceflow

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// lowering is the state with which a Func's SSA becomes Values and Ops. Ops are
// made in one pass over the blocks, and Values when they are first asked for.
type lowering struct {
	values   map[ssa.Value]*Value
	tuples   map[ssa.Value][]*Value
	pairs    map[pairKey]*Value
	consts   map[int64]*Value
	zeros    map[types.Type]*Value
	named    map[string]*Value // package variables and string constants
	merged   map[*Value]*Value // what a Member or Load turned out to be
	atEntry  map[blockAddr]*Value
	places   map[ssa.Instruction]int // within their blocks, for the long ones
	contents map[*Value]contents
	loads    []*Value // of slices in fields and package variables
	count    int32
	nesting  int // of the containers that contentsOf is in

	open     map[*Value]func(int) *Value // loop φ-nodes whose edges are not known yet
	unclosed []*Value

	loopStores  map[loopStore]bool // stores that an earlier pass found too late
	storedLater map[addrKey]bool
	missed      []loopStore

	now      Point
	instr    ssa.Instruction
	via      *Call // the call whose summary is being applied
	defers   []*ssa.Defer
	builtins []*ssa.Call // the calls of len, cap and delete
	impure   bool
	done     bool

	visited []int32 // scratch for Reaches
	search  int32
	todo    []*ssaview.Block
}

// lower computes the function's Ops. A load at the top of a loop cannot know of
// a store further down, so a pass that finds such a store is repeated.
func (f *Func) lower() {
	const mostPasses = 4
	f.Graph = ssaview.NewGraph(f.SSA, func(call *ssa.CallCommon) bool {
		s, _ := f.Pkg.callee(call, f)
		return s != nil && s.NoReturn
	})
	for pass := 1; ; pass++ {
		f.lowerOnce()
		if len(f.missed) == 0 || pass == mostPasses {
			return
		}
		if f.loopStores == nil {
			f.loopStores, f.storedLater = map[loopStore]bool{}, map[addrKey]bool{}
		}
		for _, s := range f.missed {
			f.loopStores[s], f.storedLater[s.addr] = true, true
		}
	}
}

// forget drops what a pass has made, of which nothing may be half done.
func (f *Func) forget() {
	f.lowering = lowering{
		values:     make(map[ssa.Value]*Value, f.size/2),
		merged:     map[*Value]*Value{},
		atEntry:    map[blockAddr]*Value{},
		loopStores: f.loopStores, storedLater: f.storedLater,
	}
	f.Params, f.Ops, f.Calls, f.Returns = nil, nil, nil, nil
}

func (f *Func) lowerOnce() {
	f.forget()
	f.Params = make([]*Value, len(f.SSA.Params))
	for i, p := range f.SSA.Params {
		v := f.new(Param, p.Type(), f.Entry())
		v.SSA, v.Name, v.Int = p, p.Name(), int64(i)
		f.Params[i], f.values[p] = v, v
	}
	for _, b := range f.Blocks {
		for i, instr := range b.Instrs {
			f.now, f.instr = instrPoint(b, i), instr
			f.effect(instr)
		}
	}
	f.done = true
	for _, phi := range f.unclosed {
		f.close(phi)
	}
}

// step returns the next point of the current instruction.
func (f *Func) step() Point {
	f.now.Seq++
	return f.now
}

// effect records what an instruction does.
func (f *Func) effect(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Call:
		if name := ssaview.Builtin(&instr.Call); name != "" {
			f.builtin(name, instr)
		} else {
			f.call(instr, Direct)
		}
	case *ssa.Go:
		f.call(instr, Started)
	case *ssa.Defer:
		f.defers = append(f.defers, instr)
	case *ssa.RunDefers:
		f.runDefers()
	case *ssa.Return:
		op := f.emit(OpReturn, nil, nil)
		op.Results = f.operands(instr.Results)
		for _, v := range op.Results {
			op.uses(v)
		}
		f.Returns = append(f.Returns, op)

	case *ssa.Store:
		f.assign(instr.Addr, instr.Val)
	case *ssa.MapUpdate:
		f.updateMap(instr)
	case *ssa.Send:
		f.send(instr.X)
	case *ssa.Select:
		f.impure = true
		for _, state := range instr.States {
			if state.Send != nil {
				f.send(state.Send)
			}
		}

	case *ssa.Slice:
		f.noteRemoval(f.Value(instr))
	case *ssa.MakeSlice, *ssa.MakeClosure:
		f.Value(instr.(ssa.Value))
	case *ssa.UnOp:
		if elem := elementOf(instr.X); elem != nil {
			f.readElement(elem)
		} else if _, ok := typeview.Core(instr.X.Type()).(*types.Chan); ok {
			f.impure = true
		}
	case *ssa.Lookup:
		f.readWhole(instr.X)
	case *ssa.Next:
		f.readWhole(instr.Iter.(*ssa.Range).X)
	case *ssa.Convert:
		f.readWhole(instr.X)
	case *ssa.MultiConvert:
		f.readWhole(instr.X)
	case *ssa.SliceToArrayPointer:
		f.readWhole(instr.X)
	}
}

// operands returns the values that can be or hold a view, and nil for the others.
func (f *Func) operands(list []ssa.Value) []*Value {
	values := make([]*Value, len(list))
	for i, v := range list {
		if typeview.HasPointers(v.Type()) {
			values[i] = f.Value(v)
		}
	}
	return values
}

// elementOf returns the element that an address is, or lies in.
func elementOf(addr ssa.Value) *ssa.IndexAddr {
	for {
		switch a := addr.(type) {
		case *ssa.IndexAddr:
			return a
		case *ssa.FieldAddr:
			addr = a.X
		default:
			return nil
		}
	}
}

func (f *Func) readElement(elem *ssa.IndexAddr) {
	if typeview.IsSlice(elem.X.Type()) {
		f.emit(OpRead, f.Value(elem.X), f.Value(elem.Index))
	}
}

func (f *Func) readWhole(x ssa.Value) {
	switch t := typeview.Core(x.Type()).(type) {
	case *types.Slice:
		f.emit(OpRead, f.Value(x), nil)
	case *types.Map:
		if typeview.HasPointers(t.Elem()) {
			f.emit(OpRead, f.Value(x), nil)
		}
	}
}

func (f *Func) assign(to, val ssa.Value) {
	pointers := typeview.HasPointers(val.Type())
	if elem := elementOf(to); elem != nil {
		x := f.Value(elem.X)
		if x.Kind != Make || x.Origin != fromLiteral && x.Origin != Arguments || x.At.Block != f.now.Block || typeview.IsSlice(elem.X.Type()) {
			f.emit(OpSet, x, f.Value(elem.Index)).Moves = f.isElement(val, x)
			f.impure = f.impure || !x.IsLocal()
		} else if _, constant := val.(*ssa.Const); constant && !typeview.IsSlice(val.Type()) {
			return
		}
		if !pointers {
			return
		}
	}
	addr := f.Value(to)
	f.impure = f.impure || !addr.IsLocal()
	if _, constant := val.(*ssa.Const); pointers || addr.Kind != FieldAddr || constant && typeview.HasInfo(val.Type(), types.IsBoolean) {
		f.store(addr, f.Value(val))
	} else {
		f.store(addr, f.new(Opaque, val.Type(), f.step()))
	}
}

// IsLocal reports whether v lies in memory that the function makes.
func (v *Value) IsLocal() bool {
	kind := v.Object().Whole().Object().Kind
	return kind == Alloc || kind == Make
}

func (f *Func) updateMap(instr *ssa.MapUpdate) {
	m := f.Value(instr.Map)
	f.impure = f.impure || !m.IsLocal()
	if _, constant := instr.Key.(*ssa.Const); !constant && typeview.HasPointers(instr.Key.Type()) {
		f.store(f.Field(m, formal.KeyField, nil), f.Value(instr.Key))
	}
	if typeview.HasPointers(instr.Value.Type()) {
		f.store(f.Elem(m, f.Value(instr.Key)), f.Value(instr.Value))
	}
}

func (f *Func) send(x ssa.Value) {
	f.impure = true
	if typeview.HasPointers(x.Type()) {
		f.keep(f.Value(x), ByChannel)
	}
}

func (f *Func) keep(v *Value, by Keeper) { f.emit(OpKeep, nil, v).Keeper = by }

func (f *Func) runDefers() {
	f.impure = f.impure || len(f.defers) > mostDefers
	f.Spend(len(f.defers))
	replayed := 0
	for _, d := range slices.Backward(f.defers) {
		if replayed < mostDefers && f.BlockOf(d).Dominates(f.now.Block) {
			f.call(d, deferredCall)
			replayed++
		}
	}
}

func (f *Func) builtin(name string, instr *ssa.Call) {
	args := instr.Call.Args
	if name == "len" || name == "cap" || name == "delete" {
		f.builtins = append(f.builtins, instr)
	}
	switch name {
	case "append":
		v := f.append(f.Value(args[0]), f.Value(args[1]), instr.Type())
		v.SSA, f.values[instr] = instr, v
	case "copy":
		dst, src := f.Value(args[0]), f.Value(args[1])
		f.impure = f.impure || !dst.IsLocal()
		if dst.Whole() == src.Whole() {
			f.emit(OpEdit, dst, src)
		} else {
			f.emit(OpFill, dst, src)
		}
	case "clear":
		f.impure = true
		if typeview.IsSlice(args[0].Type()) {
			f.emit(OpFill, f.Value(args[0]), nil)
		}
	case "delete":
		f.impure, f.Value(args[0]).deleted = true, true
	case "close", "print", "println", "recover":
		f.impure = true
	}
}

func (f *Func) append(base, added *Value, typ types.Type) *Value {
	op := f.emit(OpAppend, base, added)
	v := f.derive(Append, base, typ, f.step())
	v.Y, v.Call, v.op, op.Result = added, f.via, op, v
	return v
}

// noteRemoval records an edit where a slice is cut short after its elements
// were moved one by one, as a swap delete or a filter does.
func (f *Func) noteRemoval(cut *Value) {
	if cut.Kind != Slice || cut.Hi == nil || cut.Lo != nil || !typeview.IsSlice(cut.X.Type) {
		return
	}
	const nearest = 16
	ops := cut.X.Ops
	for _, op := range ops[max(0, len(ops)-nearest):] {
		if op.Moves && f.Reaches(op.Point, f.now, cut.X.At) {
			edit := f.emit(OpEdit, cut.X, nil)
			edit.Result, cut.At = cut, f.step()
			return
		}
	}
}

// isElement reports whether v was read from the array that x views.
func (f *Func) isElement(v ssa.Value, x *Value) bool {
	if load, ok := v.(*ssa.UnOp); ok {
		if from, ok := load.X.(*ssa.IndexAddr); ok {
			return f.Value(from.X).Whole() == x.Whole()
		}
	}
	return false
}
