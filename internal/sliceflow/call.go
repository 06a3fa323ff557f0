package sliceflow

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// A callMode says when a call's callee runs.
type callMode uint8

// The modes of a call.
const (
	Direct       callMode = iota
	deferredCall          // there is one Call at each return
	Started               // by a go statement
	Callback              // a function literal passed to another call, which may run it any number of times
)

// A Call is a call of anything but a built-in function.
type Call struct {
	Op    *Op
	Instr ssa.CallInstruction
	Mode  callMode
	// Callee is the function or interface method that is named, if any.
	Callee *types.Func
	// Value is the function value that is called, if Callee is nil.
	Value *Value
	// Targets are the functions of this package that may run.
	Targets []*Func
	// Summary is nil when nothing is known.
	Summary *Summary
	// Args has the receiver first, and nil for what is neither a view nor
	// able to hold one: see Arg.
	Args    []*Value
	Results []*Value

	fetched *Value // from a context or a pool
}

// Pos returns the position of the call's opening parenthesis.
func (c *Call) Pos() token.Pos { return c.Instr.Common().Pos() }

// Arg returns argument i, counting the receiver, or nil if there is none.
func (c *Call) Arg(i int) *Value {
	if i >= len(c.Args) {
		return nil
	}
	if c.Args[i] == nil {
		common := c.Instr.Common()
		return c.Op.Func.Value(common.Args[i-(len(c.Args)-len(common.Args))])
	}
	return c.Args[i]
}

// PassedAs returns the type as which a call passes an argument, or nil for an interface's receiver.
func (c *Call) PassedAs(arg *Value) types.Type {
	args := c.Instr.Common().Args
	if i := slices.Index(c.Args, arg) - (len(c.Args) - len(args)); i >= 0 {
		return args[i].Type()
	}
	return nil
}

// MayFail reports whether a call's last result is an error.
func (c *Call) MayFail() bool {
	results := c.Instr.Common().Signature().Results()
	return results.Len() > 0 && typeview.IsError(results.At(results.Len()-1).Type())
}

// CallOf returns the Call of an SSA value, or nil if it is not a call that f makes.
func (f *Func) CallOf(v ssa.Value) *Call {
	if instr, ok := v.(*ssa.Call); ok {
		return f.CallAt(instr.Call.Pos())
	}
	return nil
}

// CallAt returns the direct call whose parenthesis is at pos, or nil.
func (f *Func) CallAt(pos token.Pos) *Call {
	for _, c := range f.Calls {
		if f.Spend(1); c.Mode == Direct && c.Pos() == pos {
			return c
		}
	}
	return nil
}

// Starts reports whether a call runs in a goroutine of its own.
func (c *Call) Starts() bool {
	if c.Mode != Callback {
		return c.Mode == Started
	}
	return c.Op.Func.Pkg.layers.Starts(ssaview.Object(c.Instr.Common()))
}

// call records a call, and then what its callee does.
func (f *Func) call(instr ssa.CallInstruction, mode callMode) {
	common := instr.Common()
	if ssaview.Builtin(common) != "" { // deferred or started
		f.impure = true
		return
	}
	c := &Call{Instr: instr, Mode: mode, Callee: ssaview.Object(common), Args: f.operands(common.Args)}
	if common.IsInvoke() {
		c.Args = append([]*Value{f.Value(common.Value)}, c.Args...)
	} else if _, static := common.Value.(*ssa.Function); !static {
		c.Value = f.Value(common.Value)
	}
	if !f.devirtualize(c) {
		c.Summary, c.Targets = f.Pkg.callee(common, f)
	}
	f.begin(c)
	f.impure = f.impure || mode == Started || c.Summary == nil || !c.Summary.Pure

	if c.Summary != nil {
		f.apply(c)
	}
	if c.Value != nil {
		f.noteYield(c)
	}
	for i, arg := range c.Args {
		switch {
		case arg == nil:
		case mode == Started:
			f.keep(arg, ByGoroutine)
		case c.Summary == nil || i >= 64 || c.Summary.Tame&(1<<i) == 0 || !c.Summary.Documented && typeview.IsInterface(c.PassedAs(arg)):
			f.leak(c, arg)
		}
	}
	if mode == Started && c.Value != nil {
		f.keep(c.Value, ByGoroutine)
	}
	f.via = nil
	if call, ok := instr.(*ssa.Call); ok && c.Results != nil {
		if f.tuples == nil {
			f.tuples = map[ssa.Value][]*Value{}
		}
		f.tuples[call] = c.Results
	}
	for _, arg := range common.Args {
		f.callback(instr, arg)
	}
}

func (f *Func) begin(c *Call) {
	f.via = c
	c.Op = f.emit(OpCall, c.Value, nil)
	for _, arg := range c.Args {
		c.Op.uses(arg)
	}
	f.Calls = append(f.Calls, c)
}

// callback applies a function literal that is passed to a call, which may run it.
func (f *Func) callback(instr ssa.CallInstruction, arg ssa.Value) {
	if _, ok := typeview.Core(arg.Type()).(*types.Signature); !ok {
		return
	}
	fn := f.Pkg.captures.Function(arg)
	if fn == nil || fn.Parent() == nil {
		return
	}
	target := f.Pkg.funcs[fn]
	c := &Call{Instr: instr, Mode: Callback, Summary: f.Pkg.SummaryOf(target, f), Targets: []*Func{target}}
	if f.begin(c); c.Summary != nil {
		f.apply(c)
	}
	if c.Starts() {
		f.keep(f.Value(arg), ByGoroutine)
	}
	f.via = nil
}

// leak forgets what is in a variable whose address goes to code that may store to it.
func (f *Func) leak(c *Call, arg *Value) {
	VariableOf(arg).leaked = VariableOf(arg).leaked || arg.Kind != FieldAddr
	typ := typeview.Pointee(arg.Type)
	switch {
	case arg.Kind == Make && arg.Origin == Arguments: // as in fmt.Sscan(text, &x)
		for _, p := range arg.parts {
			if len(p.stores) == 1 && p.stores[0].Y.IsAddress() && !typeview.IsNamed(p.stores[0].Y.Type, "bytes", "Buffer") {
				f.leak(c, p.stores[0].Y)
			}
		}
	case typ == nil:
	case typeview.IsNamed(typ, "bytes", "Buffer"):
		f.apply(&Call{Op: c.Op, Instr: c.Instr, Summary: f.Pkg.layers.Given(typ, cmp.Or(c.PassedAs(arg), arg.Type)), Args: []*Value{arg}})
	case !arg.IsAddress() || arg.Kind == ElemAddr:
	case typeview.EmbedsSlice(typ) || VariableOf(arg).Kind == Alloc && !typeview.IsNamed(typ, "sync", "Mutex"):
		if _, array := typeview.ArrayLen(typ); !array {
			v := f.new(Opaque, typ, f.step())
			if v.Call = c; c.Summary != nil && arg.partial && !typeview.EmbedsSlice(typ) {
				// The callee may as well leave the fields alone, as one that links a node into a list does.
				v = f.choose([]*Value{f.Load(arg, c.Op.Point), v}, typ, f.step())
			}
			f.store(arg, v)
		}
	}
}

// noteYield records what an iterator yields as the contents of its yield function.
func (f *Func) noteYield(c *Call) {
	if n := len(c.Args); f.Parent != nil && len(f.Params) == 1 && c.Value == f.Params[0] && n > 0 && c.Args[n-1] != nil && IsIterator(f.SSA) {
		f.store(f.Elem(c.Value, nil), c.Args[n-1])
	}
}

// IsIterator reports whether fn takes a yield function, and returns nothing.
func IsIterator(fn *ssa.Function) bool {
	if len(fn.Params) != 1 || fn.Signature.Results().Len() != 0 {
		return false
	}
	yield, ok := typeview.Core(fn.Params[0].Type()).(*types.Signature)
	return ok && yield.Results().Len() == 1 && typeview.HasInfo(yield.Results().At(0).Type(), types.IsBoolean)
}

// yieldType returns the type of the last value that an iterator of type t yields, or nil.
func yieldType(t types.Type) types.Type {
	if seq, ok := typeview.Core(t).(*types.Signature); ok && seq.Params().Len() == 1 {
		if yield, ok := typeview.Core(seq.Params().At(0).Type()).(*types.Signature); ok && yield.Params().Len() > 0 {
			return yield.Params().At(yield.Params().Len() - 1).Type()
		}
	}
	return nil
}

// holdYields makes what an iterator yields the contents of its closure.
func (f *Func) holdYields(closure *Value, fn *ssa.Function) {
	if fn.Parent() == nil || !IsIterator(fn) {
		return
	}
	all := f.Pkg.SummaryOf(f.Pkg.funcs[fn], f)
	if all == nil {
		return
	}
	yields := new(Summary)
	for _, b := range all.Bindings {
		if b.To.Root != formal.InParam {
			continue
		}
		// To make an iterator writes nothing, so what it appends to stands for the result.
		b.Shapes = slices.Clone(b.Shapes)
		for i, s := range b.Shapes {
			if s.Added.State != formal.Absent {
				b.Shapes[i] = formal.Shape{From: s.From, Room: formal.UnknownRoom}
			}
		}
		yields.Bindings = append(yields.Bindings, b)
	}
	f.apply(&Call{Op: &Op{Point: f.step(), Func: f, Instr: f.instr}, Summary: yields, Args: []*Value{closure}})
}
