package ssaview

import (
	"go/constant"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A Graph is a function's control flow as its author sees it: the body of a
// range-over-func loop is a loop in it, and nothing follows a call that never
// returns.
type Graph struct {
	Blocks []*Block // in reverse postorder
	Loops  []*Loop  // outer before inner
	// Irreducible says that a goto makes a cycle that is no Loop.
	Irreducible bool

	of       map[*ssa.BasicBlock]*Block
	ranges   map[*ssa.Function]*Block
	noReturn func(*ssa.CallCommon) bool
}

// A Block is a straight run of instructions.
type Block struct {
	Index        int
	Instrs       []ssa.Instruction
	Preds, Succs []*Block
	Idom         *Block
	Loop         *Loop // the innermost

	// Range is the call of the iterator, in the header of a range-over-func
	// loop. Succs[0] is then the body, and Succs[1] follows the last turn.
	Range *ssa.Call

	from      *ssa.BasicBlock // names this block in its successors' φ-nodes
	pre, post int
}

// NewGraph returns the control flow of fn.
func NewGraph(fn *ssa.Function, noReturn func(*ssa.CallCommon) bool) *Graph {
	g := &Graph{of: make(map[*ssa.BasicBlock]*Block, len(fn.Blocks)), noReturn: noReturn}
	g.order(g.block(fn.Blocks[0]))
	slices.Reverse(g.Blocks)
	for i, b := range g.Blocks {
		b.Index = i
		for _, s := range b.Succs {
			s.Preds = append(s.Preds, b)
		}
	}
	g.dominators()
	g.loops()
	return g
}

// BlockOf returns the block of an instruction, or nil if it is unreachable.
func (g *Graph) BlockOf(instr ssa.Instruction) *Block { return g.of[instr.Block()] }

// RangeHeader returns the header of the loop whose body is the given yield function.
func (g *Graph) RangeHeader(body *ssa.Function) *Block { return g.ranges[body] }

// Cond returns the condition under which control goes to Succs[0] and not Succs[1].
func (b *Block) Cond() ssa.Value {
	if len(b.Succs) != 2 || len(b.Instrs) == 0 {
		return nil
	}
	return b.Instrs[len(b.Instrs)-1].(*ssa.If).Cond
}

// PhiEdges returns the operands of a φ-node of b, in the order of b.Preds.
func (b *Block) PhiEdges(phi *ssa.Phi) []ssa.Value {
	preds := phi.Block().Preds
	edges := make([]ssa.Value, len(b.Preds))
	at := 0
	for i, p := range b.Preds {
		// Both lists tend to be in source order, so the search resumes.
		for preds[at] != p.from {
			at = (at + 1) % len(preds)
		}
		edges[i] = phi.Edges[at]
	}
	return edges
}

func (g *Graph) block(b *ssa.BasicBlock) *Block {
	if g.of[b] == nil {
		g.of[b] = &Block{Instrs: b.Instrs, from: b}
	}
	return g.of[b]
}

// order links the blocks that b reaches, and lists them in postorder.
func (g *Graph) order(b *Block) {
	b.pre = -1
	if b.Succs == nil {
		g.link(b)
	}
	for _, s := range slices.Backward(b.Succs) {
		if s.pre == 0 {
			g.order(s)
		}
	}
	g.Blocks = append(g.Blocks, b)
}

func (g *Graph) link(b *Block) {
	for i, instr := range b.Instrs {
		switch instr := instr.(type) {
		case *ssa.Call:
			if body := rangeBody(instr); body != nil {
				b.Instrs = b.Instrs[:i]
				b.Succs = []*Block{g.rangeLoop(instr, body)}
				return
			}
			if g.noReturn(&instr.Call) {
				b.Instrs = b.Instrs[:i+1]
				return
			}
		case *ssa.Return:
			if header := g.ranges[instr.Parent()]; header != nil {
				b.Instrs = b.Instrs[:i]
				if constant.BoolVal(instr.Results[0].(*ssa.Const).Value) {
					b.Succs = []*Block{header}
				} else {
					b.Succs = []*Block{g.resume(header.Range, exitCode(b.Instrs))}
				}
				return
			}
		}
	}
	for _, s := range b.from.Succs {
		if s.Comment != "yield-invalid" {
			b.Succs = append(b.Succs, g.block(s))
		}
	}
}

// IsRangeBody reports whether fn is the synthetic body of a range-over-func loop.
func IsRangeBody(fn *ssa.Function) bool { return fn.Synthetic == "range-over-func yield" }

func rangeBody(call *ssa.Call) *ssa.Function {
	if len(call.Call.Args) == 1 {
		if c, ok := call.Call.Args[0].(*ssa.MakeClosure); ok && IsRangeBody(c.Fn.(*ssa.Function)) {
			return c.Fn.(*ssa.Function)
		}
	}
	return nil
}

func (g *Graph) rangeLoop(call *ssa.Call, body *ssa.Function) *Block {
	header := &Block{Range: call, Succs: []*Block{g.block(body.Blocks[0]), g.resume(call, 0)}}
	if g.ranges == nil {
		g.ranges = map[*ssa.Function]*Block{}
	}
	g.ranges[body] = header
	return header
}

// exitCode returns the number that a range body leaves for its parent before it
// stops the iterator, to say where control goes.
func exitCode(instrs []ssa.Instruction) int64 {
	for _, instr := range slices.Backward(instrs) {
		if store, ok := instr.(*ssa.Store); ok {
			return store.Val.(*ssa.Const).Int64()
		}
	}
	return 0
}

// resume returns the way from an iterator's call to where an exit code leads.
// The call's block ends in the first of a chain of tests, each of which goes on
// to the next when the code is not its own.
func (g *Graph) resume(call *ssa.Call, code int64) *Block {
	at := call.Block()
	for {
		test := comparison(at)
		next := at.Succs[1]
		if test.Y.(*ssa.Const).Int64() == code {
			next = at.Succs[0]
		} else if other := comparison(next); other != nil && other.X == test.X && next != call.Block() {
			at = next
			continue
		}
		return &Block{from: at, Succs: []*Block{g.block(next)}}
	}
}

// comparison returns the comparison that a block branches on, or nil.
func comparison(b *ssa.BasicBlock) (test *ssa.BinOp) {
	if branch, ok := b.Instrs[len(b.Instrs)-1].(*ssa.If); ok {
		test, _ = branch.Cond.(*ssa.BinOp)
	}
	return test
}
