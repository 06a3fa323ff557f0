package sliceflow

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/ssaview"
)

// call records a call, and then what its callee does.
func (f *Func) call(instr ssa.CallInstruction, mode Mode) {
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
	c.Summary, c.Targets = f.Pkg.callee(common, f)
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
		case c.Summary == nil || i >= 64 || c.Summary.Tame&(1<<i) == 0:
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
	if _, ok := Core(arg.Type()).(*types.Signature); !ok {
		return
	}
	fn := f.Pkg.captures.Function(arg)
	if fn == nil || fn.Parent() == nil {
		return
	}
	target := f.Pkg.funcs[fn]
	c := &Call{Instr: instr, Mode: Callback, Summary: f.Pkg.summary(target, f), Targets: []*Func{target}}
	if f.begin(c); c.Summary != nil {
		f.apply(c)
	}
	f.via = nil
}

// leak forgets what is in a variable whose address goes to code that may store to it.
func (f *Func) leak(c *Call, arg *Value) {
	variableOf(arg).leaked = variableOf(arg).leaked || arg.Kind != FieldAddr
	typ := pointee(arg.Type)
	switch {
	case arg.Kind == Make && arg.Origin == Arguments: // as in fmt.Sscan(text, &x)
		for _, p := range arg.parts {
			if len(p.stores) == 1 && p.stores[0].Y.IsAddress() && !IsNamed(p.stores[0].Y.Type, "bytes", "Buffer") {
				f.leak(c, p.stores[0].Y)
			}
		}
	case typ == nil:
	case IsNamed(typ, "bytes", "Buffer"):
		if c.mayWrite(arg) {
			f.leakBuffer(c, arg)
		}
	case !arg.IsAddress() || arg.Kind == ElemAddr:
	case embedsSlice(typ) || variableOf(arg).Kind == Alloc && !IsNamed(typ, "sync", "Mutex"):
		if _, array := arrayLen(typ); !array {
			v := f.new(Opaque, typ, f.step())
			if v.Call = c; c.Summary != nil && arg.partial && !embedsSlice(typ) {
				// The callee may as well leave the fields alone, as one that links a node into a list does.
				v = f.choose([]*Value{f.Load(arg, c.Op.Point), v}, typ, f.step())
			}
			f.store(arg, v)
		}
	}
}

// noteYield records what an iterator yields as the contents of its yield function.
func (f *Func) noteYield(c *Call) {
	if n := len(c.Args); f.Parent != nil && len(f.Params) == 1 && c.Value == f.Params[0] && n > 0 && c.Args[n-1] != nil && isIterator(f.SSA) {
		f.store(f.elem(c.Value, nil), c.Args[n-1])
	}
}

// isIterator reports whether fn takes a yield function, and returns nothing.
func isIterator(fn *ssa.Function) bool {
	if len(fn.Params) != 1 || fn.Signature.Results().Len() != 0 {
		return false
	}
	yield, ok := Core(fn.Params[0].Type()).(*types.Signature)
	return ok && yield.Results().Len() == 1 && hasInfo(yield.Results().At(0).Type(), types.IsBoolean)
}

// holdYields makes what an iterator yields the contents of its closure.
func (f *Func) holdYields(closure *Value, fn *ssa.Function) {
	if fn.Parent() == nil || !isIterator(fn) {
		return
	}
	whole := f.Pkg.summary(f.Pkg.funcs[fn], f)
	if whole == nil {
		return
	}
	yields := new(Summary)
	for _, b := range whole.Bindings {
		if b.To.Root == InParam {
			yields.Bindings = append(yields.Bindings, b)
		}
	}
	f.apply(&Call{Op: &Op{Point: f.step(), Func: f, Instr: f.instr}, Summary: yields, Args: []*Value{closure}})
}
