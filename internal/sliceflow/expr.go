package sliceflow

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// Value returns what an SSA value of this function is.
func (f *Func) Value(x ssa.Value) *Value {
	if c, ok := x.(*ssa.Const); ok {
		return f.literal(c)
	}
	v := f.values[x]
	if v == nil {
		v = f.evaluate(x)
		if v.SSA == nil && v.Kind != Const {
			v.SSA = x
		}
		// An assertion, or a use of what a generic callee returned, tells the type.
		if v.Type == nil || typeview.IsInterface(v.Type) && !typeview.IsInterface(x.Type()) {
			v.Type = x.Type()
		}
		f.values[x] = v
	}
	return v
}

// pointOf returns the point just before an instruction.
func (f *Func) pointOf(instr ssa.Instruction) Point {
	b := f.BlockOf(instr)
	if b == nil {
		return f.Entry()
	}
	// Most values are asked for by an instruction close behind them.
	const near = 32
	last := len(b.Instrs) - 1
	if b == f.now.Block && !f.done {
		last = int(f.now.Seq>>instrShift) - 1
	}
	for i := last; i >= 0 && i > last-near; i-- {
		if b.Instrs[i] == instr {
			return instrPoint(b, i)
		}
	}
	if last < near {
		return instrPoint(b, 0)
	}
	if f.places == nil {
		f.places = map[ssa.Instruction]int{}
	}
	if _, listed := f.places[b.Instrs[0]]; !listed {
		for i, instr := range b.Instrs {
			f.places[instr] = i
		}
	}
	return instrPoint(b, f.places[instr])
}

func (f *Func) literal(c *ssa.Const) *Value {
	switch {
	case c.Value == nil:
		return f.zero(c.Type())
	case c.Value.Kind() == constant.Int && typeview.IsInteger(c.Type()):
		if n, ok := constant.Int64Val(c.Value); ok && -largest <= n && n <= largest {
			return f.Constant(n)
		}
	case c.Value.Kind() == constant.String:
		text := constant.StringVal(c.Value)
		return f.byName(`"`+text, func() *Value {
			v := f.new(Const, types.Typ[types.String], f.Entry())
			v.Int = int64(len(text))
			return v
		})
	}
	return f.byName(c.Value.ExactString(), func() *Value {
		v := f.new(Opaque, c.Type(), f.Entry())
		v.SSA = c
		return v
	})
}

func (f *Func) zero(typ types.Type) *Value {
	if f.zeros == nil {
		f.zeros = map[types.Type]*Value{}
	}
	if f.zeros[typ] == nil {
		f.zeros[typ] = f.new(Zero, typ, f.Entry())
	}
	return f.zeros[typ]
}

func (f *Func) byName(name string, create func() *Value) *Value {
	if f.named == nil {
		f.named = map[string]*Value{}
	}
	v := f.named[name]
	if v == nil {
		v = create()
		f.named[name] = v
	}
	return v
}

// global returns the address of a package variable, named as "path.Name".
func (f *Func) global(name string, variable *types.Var) *Value {
	v := f.byName(name, func() *Value { return f.new(Global, nil, f.Entry()) })
	v.Name = name
	if variable != nil && v.Var == nil {
		if f.Pkg.Declares(variable) {
			f.Pkg.globals[name] = variable
		}
		v.Var, v.Type = variable, types.NewPointer(variable.Type())
	}
	return v
}

// variable returns the address of a variable of this function or of one around it.
func (f *Func) variable(addr ssa.Value) *Value {
	if ssaview.Author(addr) == f.SSA {
		return f.Value(addr)
	}
	v := f.values[addr]
	if v == nil {
		v = f.new(Captured, addr.Type(), f.Entry())
		v.SSA, f.values[addr] = addr, v
		if alloc, ok := addr.(*ssa.Alloc); ok {
			v.Name = alloc.Comment
		}
	}
	return v
}

func (f *Func) evaluate(x ssa.Value) *Value {
	switch x := x.(type) {
	case *ssa.Global:
		if obj, ok := x.Object().(*types.Var); ok {
			return f.global(obj.Pkg().Path()+"."+obj.Name(), obj)
		}
	case *ssa.FreeVar:
		if addr := f.Pkg.captures.Variable(x); addr != x {
			return f.variable(addr)
		}
	case *ssa.Function:
		f.Pkg.usedAsValue(x)
		return f.new(Closure, x.Type(), f.Entry())
	case *ssa.Parameter: // of the body of a range-over-func loop
		if header := f.RangeHeader(x.Parent()); header != nil {
			return f.yielded(x, header)
		}
	case ssa.Instruction:
		return f.compute(x)
	}
	return f.new(Opaque, x.Type(), f.Entry())
}

// yielded returns a variable of a range-over-func loop. An iterator is treated
// as a container of the last of the values that it yields.
func (f *Func) yielded(x *ssa.Parameter, header *ssaview.Block) *Value {
	turn := f.new(Opaque, x.Type(), Point{Block: header})
	if params := x.Parent().Params; x != params[len(params)-1] || !typeview.HasPointers(x.Type()) {
		return turn
	}
	addr := f.Elem(f.Value(header.Range.Call.Value), turn)
	addr.Type = types.NewPointer(x.Type())
	return f.Load(addr, Point{Block: header, Seq: 1})
}

func (f *Func) compute(instr ssa.Instruction) *Value {
	typ := instr.(ssa.Value).Type()
	switch x := instr.(type) {
	case *ssa.ChangeType:
		return f.Value(x.X)
	case *ssa.ChangeInterface:
		return f.Value(x.X)
	case *ssa.MakeInterface:
		return f.Value(x.X)
	case *ssa.SliceToArrayPointer:
		return f.Value(x.X)
	case *ssa.TypeAssert:
		return f.Value(x.X)
	case *ssa.Convert:
		return f.convert(x.X, typ, instr)
	case *ssa.MultiConvert:
		return f.convert(x.X, typ, instr)

	case *ssa.Alloc:
		return f.alloc(x)
	case *ssa.MakeMap, *ssa.MakeChan:
		return f.new(Alloc, typ, f.pointOf(instr))
	case *ssa.MakeSlice:
		v := f.new(Make, typ, f.pointOf(instr))
		v.Hi, v.Max = f.Value(x.Len), f.Value(x.Cap)
		return v
	case *ssa.MakeClosure:
		return f.closure(x)
	case *ssa.Slice:
		return f.slice(x)

	case *ssa.FieldAddr:
		field := typeview.Core(typeview.Pointee(x.X.Type())).(*types.Struct).Field(x.Field)
		return f.Field(f.Value(x.X), field.Name(), field)
	case *ssa.Field:
		return f.Member(f.Value(x.X), typeview.Core(x.X.Type()).(*types.Struct).Field(x.Field).Name())
	case *ssa.IndexAddr:
		return f.Elem(f.Value(x.X), f.Value(x.Index))
	case *ssa.Index:
		return f.Load(f.Elem(f.Value(x.X), f.Value(x.Index)), f.pointOf(instr))
	case *ssa.Lookup:
		return f.Load(f.Elem(f.Value(x.X), f.Value(x.Index)), f.pointOf(instr))
	case *ssa.UnOp:
		if x.Op == token.MUL {
			addr := f.Value(x.X)
			if addr.Type == nil {
				addr.Type = x.X.Type()
			}
			return f.Load(addr, f.pointOf(instr))
		}
		if x.Op != token.ARROW {
			return f.Arith(x.Op, f.Value(x.X), nil, typ)
		}
	case *ssa.BinOp:
		if !typeview.IsString(typ) {
			return f.Arith(x.Op, f.Value(x.X), f.Value(x.Y), typ)
		}
	case *ssa.Phi:
		b := f.BlockOf(x)
		edges := b.PhiEdges(x)
		v := f.merge(b, typ, func(v *Value) { f.values[x] = v }, func(i int) *Value { return f.Value(edges[i]) })
		if v.Kind == Phi && v.At.Block == b && v.Name == "" {
			v.Name = x.Comment
		}
		return v
	case *ssa.Extract:
		if v := f.extract(x); v != nil {
			return v
		}
	case *ssa.Call:
		if v := f.result(x, 0); v != nil {
			return v
		}
	}
	return f.new(Opaque, typ, f.pointOf(instr))
}

func (f *Func) convert(from ssa.Value, to types.Type, instr ssa.Instruction) *Value {
	x := f.Value(from)
	switch {
	case typeview.IsSlice(to) || typeview.IsString(to) && typeview.IsSlice(from.Type()):
		v := f.new(Convert, to, f.pointOf(instr))
		v.X = x
		return v
	case typeview.IsInteger(to) && typeview.IsInteger(from.Type()), typeview.HasPointers(to) && typeview.HasPointers(from.Type()):
		return x
	}
	return f.new(Opaque, to, f.pointOf(instr))
}

func (f *Func) alloc(x *ssa.Alloc) *Value {
	use := ssaview.HiddenArray(x)
	if use == ssaview.Declared {
		v := f.new(Alloc, x.Type(), f.pointOf(x))
		v.Name = x.Comment
		return v
	}
	n, _ := typeview.ArrayLen(x.Type())
	v := f.new(Make, types.NewSlice(typeview.ElemType(x.Type())), f.pointOf(x))
	v.Hi, v.Max = f.Constant(n), f.Constant(n)
	v.Origin = [...]arrayOrigin{ssaview.Literal: fromLiteral, ssaview.Arguments: Arguments, ssaview.Made: Zeroed}[use]
	return v
}

func (f *Func) slice(x *ssa.Slice) *Value {
	bound := func(b ssa.Value) *Value {
		if b == nil {
			return nil
		}
		return f.Value(b)
	}
	whole := f.Value(x.X)
	if alloc, ok := x.X.(*ssa.Alloc); ok && whole.Kind == Make && ssaview.HiddenArray(alloc) != ssaview.Declared {
		if whole.Type = x.Type(); x.High != nil {
			whole.Hi = f.Value(x.High)
		}
		return whole
	}
	return f.reslice(whole, bound(x.Low), bound(x.High), bound(x.Max), x.Type(), f.pointOf(x))
}

func (f *Func) reslice(x, lo, hi, limit *Value, typ types.Type, at Point) *Value {
	if lo != nil && lo.Amount().Is(0) {
		lo = nil
	}
	if _, array := typeview.ArrayLen(x.Type); lo == nil && hi == nil && !array {
		return x
	}
	v := f.derive(Slice, x, typ, at)
	v.Lo, v.Hi, v.Max, v.whole = lo, hi, limit, x.Whole()
	return v
}

func (f *Func) extract(x *ssa.Extract) *Value {
	switch tuple := x.Tuple.(type) {
	case *ssa.Call:
		return f.result(tuple, x.Index)
	case *ssa.TypeAssert:
		if x.Index == 0 {
			return f.Value(tuple.X)
		}
	case *ssa.Lookup:
		if x.Index == 0 {
			return f.Load(f.Elem(f.Value(tuple.X), f.Value(tuple.Index)), f.pointOf(tuple))
		}
	case *ssa.Next:
		// The key stands for the turn, so that m[k] is the loop's value.
		if x.Index == 0 {
			return nil
		}
		key := f.values[tuple]
		if key == nil {
			key = f.new(Opaque, tuple.Type().(*types.Tuple).At(1).Type(), f.pointOf(tuple))
			f.values[tuple] = key
		}
		if x.Index == 1 {
			return key
		}
		if !tuple.IsString {
			return f.Load(f.Elem(f.Value(tuple.Iter.(*ssa.Range).X), key), f.pointOf(x))
		}
	}
	return nil
}

// result returns what a call yields, if more is known than its type.
func (f *Func) result(call *ssa.Call, i int) *Value {
	args := call.Call.Args
	switch ssaview.Builtin(&call.Call) {
	case "":
		if results := f.tuples[call]; i < len(results) {
			return results[i]
		}
	case "len":
		if x := f.Value(args[0]); !changesSize(args[0].Type()) {
			return f.Measure(Len, x)
		}
	case "cap":
		return f.Measure(Cap, f.Value(args[0]))
	case "SliceData", "StringData":
		return f.Elem(f.Value(args[0]), f.Constant(0))
	case "String", "Slice":
		if first := f.Value(args[0]); first.Kind == ElemAddr && first.Y != nil {
			end := f.Arith(token.ADD, first.Y, f.Value(args[1]), intType)
			return f.reslice(first.X, first.Y, end, nil, call.Type(), f.pointOf(call))
		}
	}
	return nil
}

// changesSize reports whether the length of one value of type t can change.
func changesSize(t types.Type) bool {
	_, channel := typeview.Core(t).(*types.Chan)
	return channel
}

func (f *Func) closure(x *ssa.MakeClosure) *Value {
	v := f.new(Closure, x.Type(), f.pointOf(x))
	fn := x.Fn.(*ssa.Function)
	if ssaview.IsRangeBody(fn) {
		return v
	}
	if fn.Parent() == nil { // a method value
		f.Pkg.usedAsValue(fn)
	}
	for _, b := range x.Bindings {
		if arg := f.Value(b); !slices.Contains(v.Args, arg) {
			v.addArg(arg)
		}
	}
	v.SSA = x
	if !f.done && x == f.instr {
		f.holdYields(v, fn)
	}
	return v
}
