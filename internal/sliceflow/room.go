package sliceflow

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/typeview"
	"github.com/listlint/listlint/models"
)

// Spare is a slice's room, and the evidence for it.
type Spare struct {
	Room formal.Room
	// Source is the make, append, conversion or reslice that leaves the room,
	// or the parameter, field or call beyond which nothing is known. It may
	// be in another function of the package.
	Source *Value
}

func (s Spare) or(o Spare) Spare {
	if o.Room > s.Room {
		return o
	}
	return s
}

// A stockFact is the fact of what is ever stored in a field or package variable.
type stockFact struct {
	Room formal.Room
	// Grown says that some function appends to it and stores the result back.
	Grown bool
}

// AFact makes a stockFact an analysis fact.
func (*stockFact) AFact() {}

func (s *stockFact) String() string {
	text := [...]string{"no room", "unknown room", "maybe room", "room"}[s.Room]
	if s.Grown {
		text += ", grown"
	}
	return text
}

// IsFull reports whether v's capacity is shown to be its length.
func (v *Value) IsFull() bool {
	switch v.Kind {
	case Zero:
		return true
	case Make, Slice, Append, Convert:
		return v.Capacity().Equals(v.Length())
	}
	return false
}

// Reallocates reports whether an Append is shown to write nothing to its base's array.
func (v *Value) Reallocates() bool {
	return v.X.IsFull() || v.X.hasKnownCapacity() && v.X.Capacity().Minus(v.Length()).AtMost(-1)
}

func (v *Value) hasKnownCapacity() bool {
	for _, t := range v.Capacity().Terms {
		if t.Atom.Kind == Cap {
			return false
		}
	}
	return true
}

// grownCapacity returns the capacity of an Append, if the code fixes it.
func (v *Value) grownCapacity() (Amount, bool) {
	before := v.X.Capacity()
	if !v.X.hasKnownCapacity() {
		return Amount{}, false
	}
	if before.Minus(v.Length()).AtLeast(0) {
		return before, true
	}
	old, fixedOld := before.Constant()
	need, fixedNeed := v.Length().Constant()
	if !fixedOld || !fixedNeed || v.Call != nil {
		return Amount{}, false
	}
	capacity, ok := v.Func.Pkg.CapacityAfter(v.Type, old, need, false)
	return Number(capacity), ok
}

// CapacityAfter returns the capacity to which append grows a slice, unless the compiler has a say in it.
func (u *Unit) CapacityAfter(slice types.Type, old, need int64, escapes bool) (int64, bool) {
	elem := u.Element(slice)
	// The compiler's stack buffer may serve the first small append.
	const stackBuffer = 32
	if elem.Assumed || elem.Size == 0 || !escapes && old == 0 && need*elem.Size <= stackBuffer {
		return 0, false
	}
	return models.GoSlice{}.Grown(models.Elem{Size: elem.Size, Word: elem.Word, Pointers: elem.Pointers}, old, need), true
}

// ownRoom returns the room of a view from its own length and capacity.
func (v *Value) ownRoom() formal.Room {
	switch spare := v.Capacity().Minus(v.Length()); {
	case spare.Is(0):
		return formal.NoRoom
	case v.Kind == Make && v.Origin == Returned:
		return v.room
	case spare.AtLeast(1):
		return formal.SureRoom
	}
	return formal.MaybeRoom
}

// Spare returns the room that v may have.
func (v *Value) Spare() Spare {
	return (&roomWalk{seen: map[*Value]bool{}}).visit(v)
}

// SpareOf returns the room of what a field or package variable may hold.
func (u *Unit) SpareOf(v *types.Var) Spare {
	return (&roomWalk{seen: map[*Value]bool{}}).stock(u, v, nil)
}

// A roomWalk looks through stores and arguments for a view with room.
type roomWalk struct{ seen map[*Value]bool }

func (w *roomWalk) visit(v *Value) Spare {
	const farthest = 2000
	v.Func.Spend(formSteps)
	if w.seen[v] {
		return Spare{}
	}
	if w.seen[v] = true; len(w.seen) > farthest {
		return Spare{formal.UnknownRoom, v}
	}
	if options := v.Func.Options(v); options != nil {
		return w.any(options)
	}
	switch v.Kind {
	case Zero, Const:
		return Spare{}
	case Slice:
		if _, array := typeview.ArrayLen(v.X.Type); v.Max == nil && !array && !v.IsCut() && !v.IsFull() {
			return w.visit(v.X)
		}
		return Spare{v.ownRoom(), v}
	case Make, Append, Convert:
		return Spare{v.ownRoom(), v}
	case Param:
		return w.arguments(v)
	case Load, Member:
		return w.stored(v)
	}
	return Spare{formal.UnknownRoom, v}
}

// any returns the most room of any of the values. It is sure only of one value.
func (w *roomWalk) any(values []*Value) (spare Spare) {
	for _, v := range values {
		if spare = spare.or(w.visit(v)); spare.Room >= formal.MaybeRoom && len(values) > 1 {
			return Spare{formal.MaybeRoom, spare.Source}
		}
	}
	return spare
}

func (w *roomWalk) arguments(p *Value) (spare Spare) {
	f := p.Func
	if f.Exported() || len(f.Callers) == 0 {
		spare = Spare{formal.UnknownRoom, p}
	}
	f.Spend(len(f.Callers))
	var args []*Value
	for _, c := range f.Callers {
		if arg := c.Arg(int(p.Int)); arg != nil {
			args = append(args, arg)
		}
	}
	return spare.or(w.any(args))
}

// stored returns the room of what was read from a field, element or variable.
func (w *roomWalk) stored(v *Value) Spare {
	switch u := v.Func.Pkg; {
	case v.told:
		return Spare{v.room, v}
	case u.isConstant(v.Source()):
		return Spare{}
	case v.Var != nil:
		return w.stock(u, v.Var, v)
	case v.Kind == Load && v.X.Kind == Captured:
		return w.anyStored(u.cellStores[v.X.SSA])
	}
	return Spare{formal.UnknownRoom, v}
}

// stock returns the room of what a field or package variable may hold when it is read.
func (w *roomWalk) stock(u *Unit, variable *types.Var, read *Value) (spare Spare) {
	if !u.Declares(variable) {
		spare = Spare{u.importedStock(variable).Room, read}
	} else if variable.IsField() && variable.Exported() {
		spare = Spare{formal.UnknownRoom, read}
	}
	return spare.or(w.anyStored(u.stores[variable]))
}

func (w *roomWalk) anyStored(stores []*Op) Spare {
	const most = 256
	values := make([]*Value, min(len(stores), most))
	for i := range values {
		values[i] = stores[i].Y
	}
	if len(stores) > most {
		return w.any(values).or(Spare{formal.UnknownRoom, stores[most].Y})
	}
	return w.any(values)
}

// isConstant reports whether v is a package variable that has only literals in
// it: nothing is stored to it or through it, and its address goes nowhere.
func (u *Unit) isConstant(v *Value) bool {
	return v.Kind == Global && u.Declares(v.Var) && !u.changed[v.Var]
}

func (u *Unit) importedStock(v *types.Var) stockFact {
	stock := stockFact{Room: formal.UnknownRoom}
	if fact := new(stockFact); v.Pkg() != nil && u.Pass.ImportObjectFact(v, fact) {
		stock = *fact
	}
	return stock
}

// indexStores lists the stores of slices to each field and variable.
func (u *Unit) indexStores() {
	for _, f := range u.Funcs {
		for _, op := range f.Ops {
			u.noteChange(op)
			if op.Kind != OpStore || !typeview.IsSlice(typeview.Pointee(op.X.Type)) {
				continue
			}
			if op.Call != nil && op.X.Kind == FieldAddr && len(op.Call.Targets) > 0 && !op.Call.passes(op.X) {
				continue // the callee's own store is listed
			}
			if op.X.Var != nil {
				u.stores[op.X.Var] = append(u.stores[op.X.Var], op)
			} else if cell, ok := op.X.SSA.(*ssa.Alloc); ok {
				u.cellStores[cell] = append(u.cellStores[cell], op)
			}
		}
	}
}

func (u *Unit) noteChange(op *Op) {
	note := func(v *Value) {
		if source := v.Source(); source.Kind == Global && source.Var != nil {
			u.changed[source.Var] = true
		}
	}
	switch op.Kind {
	case OpStore:
		note(op.X)
	case OpCall:
		for _, arg := range op.Call.Args {
			if arg != nil && !typeview.IsSlice(arg.Type) && !typeview.IsString(arg.Type) && arg.Kind != Snapshot {
				note(arg)
			}
		}
	}
}

func (c *Call) passes(v *Value) bool {
	for _, arg := range c.Args {
		if arg == v {
			return true
		}
	}
	return false
}

// StoresTo returns the package's stores of a slice to a field or package variable.
func (u *Unit) StoresTo(v *types.Var) []*Op { return u.stores[v] }

// Extends reports whether a store puts back, at an address, the result of appending to what was there.
func (op *Op) Extends() bool {
	return op.Y.MadeFrom(func(v *Value) bool {
		return v.Kind == Append && !v.Reallocates() && !v.X.IsCut() && (v.X.ComesFrom(op.X) || v.AppendOp().updates(op.X))
	})
}

// Address returns the address that a Load was read from, or nil.
func (v *Value) Address() *Value {
	if v.Kind == Load {
		return v.X
	}
	return nil
}

// grown reports whether any known function appends to a field or package variable in place.
func (u *Unit) grown(v *types.Var) bool {
	for _, store := range u.stores[v] {
		if store.Extends() {
			return true
		}
	}
	return !u.Declares(v) && u.importedStock(v).Grown
}
