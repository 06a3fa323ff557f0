package sliceflow

import (
	"go/token"
	"go/types"
	"sort"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// A Func is the slice flow of one function or function literal, or of the
// package's variable initialisers.
type Func struct {
	*ssaview.Graph
	Pkg    *Unit
	SSA    *ssa.Function
	Object *types.Func // nil unless declared
	Parent *Func       // the function around a literal
	Pos    token.Pos
	InTest bool

	Params  []*Value // the receiver first
	Ops     []*Op    // in the order of the blocks
	Calls   []*Call
	Returns []*Op
	Callers []*Call // in this package; test files never count for other files
	Summary *Summary
	// Escapes says that the function is used as a value, so that it has
	// callers that Callers lacks.
	Escapes bool
	// Recursive says that a cycle of calls starts at the function.
	Recursive bool

	Memo Memo

	size      int // in instructions
	state     state
	computing bool
	early     []*Func // callers that asked for the summary before it was ready
	lowering
}

// An opKind says what an Op does, and so which of its operands are set.
type opKind uint8

// The operations.
const (
	// OpAppend puts the elements of Y after those of X, in X's array if they
	// fit. Result is the Append.
	OpAppend opKind = iota
	// OpEdit moves elements about within X, to delete or insert some.
	OpEdit
	// OpFill overwrites X from its start: copy from Y, clear, or a read.
	OpFill
	// OpSet stores to element Y of X, or to a field of that element.
	OpSet
	// OpRead reads element Y of X; with a nil Y, any of them.
	OpRead
	// OpStore stores Y at address X. A number in a field is stored as an Opaque.
	OpStore
	// OpKeep hands Y to something that outlives the function; see Keeper.
	OpKeep
	// OpCall passes Call.Args. What the callee does follows, as further Ops.
	OpCall
	// OpReturn returns Results.
	OpReturn
)

// A Keeper says who keeps the operand of an OpKeep.
type Keeper uint8

// The keepers.
const (
	ByHeap      Keeper = iota // an object that the function has no name for
	ByChannel                 // a channel's buffer or its receiver
	ByGoroutine               // a go statement
	ByPool                    // a sync.Pool
)

// An Op is one thing that a function does, itself or through a callee.
type Op struct {
	Point
	Kind    opKind
	Keeper  Keeper
	Moves   bool // an OpSet of another element of the same array
	Func    *Func
	Instr   ssa.Instruction
	Call    *Call // the call, or the call whose callee does this
	X, Y    *Value
	Result  *Value // nil for an edit by copy, and for all but appends and edits
	Results []*Value
	// Cause is the callee's own append or edit, if it is in this package.
	Cause *Op
	// Shifted says that a callee appends elements of the same array.
	Shifted bool
	// Managed says that a callee updates the field or variable that it took the slice from.
	Managed bool
	// InField says that a callee reaches the slice through a pointer.
	InField bool
	guess   bool // it comes from a shape that is merely possible
	// calls is how many calls down the write is made.
	calls uint8
}

// Pos returns the place in the source that best stands for the operation.
func (op *Op) Pos() token.Pos {
	if op.Call != nil {
		return op.Call.Pos()
	}
	if call, ok := op.Instr.(ssa.CallInstruction); ok {
		return call.Common().Pos()
	}
	if choice, ok := op.Instr.(*ssa.Select); ok {
		for _, state := range choice.States {
			if state.Send != nil && op.Func.values[state.Send] == op.Y {
				return state.Pos
			}
		}
	}
	if pos := op.Instr.Pos(); pos.IsValid() {
		return pos
	}
	if pos := ssaview.Position(op.Block); pos.IsValid() {
		return pos
	}
	return op.Func.Pos
}

// Operand returns the SSA value of result i of an OpReturn.
func (op *Op) Operand(i int) ssa.Value { return op.Instr.(*ssa.Return).Results[i] }

// Exported reports whether code that we cannot see may call f.
func (f *Func) Exported() bool { return f.Escapes || f.Object != nil && f.Object.Exported() }

// Outermost returns the declared function that f is, or is written in.
func (f *Func) Outermost() *Func {
	for f.Parent != nil {
		f = f.Parent
	}
	return f
}

// emit adds an operation at the current point.
func (f *Func) emit(kind opKind, x, y *Value) *Op {
	f.Spend(opSteps)
	op := &Op{Point: f.step(), Kind: kind, Func: f, Instr: f.instr, Call: f.via, X: x, Y: y}
	f.Ops = append(f.Ops, op)
	op.uses(x)
	if y != x {
		op.uses(y)
	}
	return op
}

func (op *Op) uses(v *Value) {
	if v != nil && v.Kind != Const {
		v.Ops = append(v.Ops, op)
	}
}

// OpsIn returns the operations from the first block of a loop to its last. The
// blocks on a way out of the loop may lie between.
func (f *Func) OpsIn(l *ssaview.Loop) []*Op {
	from := func(index int) int {
		return sort.Search(len(f.Ops), func(i int) bool { return f.Ops[i].Block.Index >= index })
	}
	return f.Ops[from(l.Header.Index):from(l.Blocks[len(l.Blocks)-1].Index+1)]
}

// Failed reports whether f could not be lowered. It may still be a call's target.
func (f *Func) Failed() bool { return f.state == failed }

// Lowered returns the Value that f already has for an SSA value, or nil.
func (f *Func) Lowered(x ssa.Value) *Value { return f.values[x] }

// Builtins returns f's calls of len, cap and delete, which are no Ops.
func (f *Func) Builtins() []*ssa.Call { return f.builtins }

// Loads returns the slices that f reads from fields and package variables.
func (f *Func) Loads() []*Value { return f.loads }

// IsAPI reports whether other packages can call f by name or through an interface.
func (f *Func) IsAPI() bool {
	return f.Object != nil && f.Object.Exported() && !f.InTest && f.Pkg.Pass.Pkg.Name() != "main"
}

// Receiver returns a method's receiver, or nil.
func (f *Func) Receiver() *Value {
	if f.SSA.Signature.Recv() == nil {
		return nil
	}
	return f.Params[0]
}

// IsInitialiser reports whether f is an init function, or the package's variable initialisers.
func (f *Func) IsInitialiser() bool {
	return f.Parent == nil && (f.Object == nil || f.Object.Name() == "init" && f.Object.Signature().Recv() == nil)
}

// IsFailure reports whether a return gives an error, or nothing and false.
func (op *Op) IsFailure() bool {
	results := op.Func.SSA.Signature.Results()
	last := results.Len() - 1
	switch {
	case last < 0:
		return false
	case typeview.IsError(results.At(last).Type()):
		err := op.Results[last]
		return err.Kind != Zero && err.Kind != Phi
	case last > 0 && typeview.HasInfo(results.At(last).Type(), types.IsBoolean):
		ok, is := op.Func.Value(op.Operand(last)).SSA.(*ssa.Const)
		return is && ok.Value != nil && ok.Value.String() == "false"
	}
	return false
}
