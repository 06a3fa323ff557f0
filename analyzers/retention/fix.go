package retention

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/edit"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
)

// cloner returns the package whose Clone copies a value of a type.
func cloner(t types.Type) string {
	switch {
	case sliceflow.IsString(t):
		return "strings"
	case t == nil || types.Identical(t, types.NewSlice(types.Typ[types.Byte])):
		return "bytes"
	}
	return "slices" // which keeps a named type
}

// cloneFix copies each kept piece of an array. Copying only some would free nothing.
func (c *checker) cloneFix(pieces []piece) *finding.Fix {
	b := edit.New(c.Source, pieces[0].pos())
	var done []ast.Expr
	for _, p := range pieces {
		e := c.operand(p)
		if e == nil || p.Element || !c.isSafeToCopy(p, len(pieces)) {
			return nil
		}
		if slices.Contains(done, e) {
			continue
		}
		done = append(done, e)
		b.MoveTo(e.Pos())
		t := c.TypesInfo.TypeOf(e)
		b.Require(sliceflow.IsSlice(t) || types.Identical(t, types.Typ[types.String]))
		b.Wrap(e, b.Std(cloner(t), "Clone")+"(", ")")
	}
	return b.Fix("Keep a copy")
}

// isSafeToCopy reports whether nothing can rely on a piece sharing its array.
func (c *checker) isSafeToCopy(p piece, pieces int) bool {
	if sliceflow.IsString(p.Value.Type) && sliceflow.IsString(p.Root.Type) {
		return true
	}
	// The array must be this function's alone, and nothing may write to it once
	// it is cut. A piece with nothing in it is kept for its room.
	if pieces > 1 || p.Root.Owner() != sliceflow.Local || p.Cut == nil || p.kind == carried || p.kind == pooled || p.Bulk < sliceflow.Stream && !p.isEntry() {
		return false
	}
	for _, v := range p.Root.Successors(true) {
		for _, op := range v.Ops {
			later := c.fn.Reaches(p.Cut.At, op.Point, p.Root.At)
			switch op.Kind {
			case sliceflow.OpRead:
			case sliceflow.OpAppend, sliceflow.OpEdit, sliceflow.OpFill, sliceflow.OpSet:
				if op.X == v && later {
					return false
				}
			case sliceflow.OpCall:
				if op.Call.Summary == nil && !onlyReads(op.Call) && (later || op.Call.Callee == nil) {
					return false
				}
			default:
				if op != p.Store && op != p.op && (op.Kind != sliceflow.OpStore || !op.X.IsVariable() && (op.Call == nil || op.X.Owner() != sliceflow.Local)) {
					return false
				}
			}
		}
	}
	return !c.isStretched(p)
}

func onlyReads(call *sliceflow.Call) bool {
	return call.Callee != nil && call.Callee.Pkg() != nil && slices.Contains([]string{"bytes", "strings", "fmt"}, call.Callee.Pkg().Path())
}

// isStretched reports whether the package reslices the place that keeps a piece beyond its length.
func (c *checker) isStretched(p piece) bool {
	return p.Store.Kind == sliceflow.OpStore && c.usageOf(placeOf(p.Store.X)).revived
}

// operand returns the expression that gives a piece to its holder, or else the
// one that makes the piece; or nil.
func (c *checker) operand(p piece) ast.Expr {
	if p.Store.Instr != nil {
		if e := c.storedExpr(p); e != nil {
			return e
		}
	}
	e := p.Value.Expr()
	if e == nil || p.Value.Call != nil && !slices.Contains(p.Value.Call.Results, p.Value) {
		return nil
	}
	switch e.(type) {
	case *ast.SliceExpr, *ast.CallExpr:
		if _, several := c.TypesInfo.TypeOf(e).(*types.Tuple); !several {
			return e
		}
	}
	return nil
}

// storedExpr returns the expression from which a piece's holder has it, or nil.
func (c *checker) storedExpr(p piece) ast.Expr {
	op, v := p.Store, p.Value
	if op.Call != nil {
		call, i := c.Flow.Call(op.Call.Instr.Common()), slices.IndexFunc(op.Call.Args, func(arg *sliceflow.Value) bool {
			// A callee may keep several of its arguments in one place.
			return arg == v || v.Call == op.Call && slices.Contains(v.Args, arg) && slices.Contains(arg.Predecessors(), p.Cut)
		})
		if call == nil || i < 0 || op.Call.Mode == sliceflow.Callback {
			return nil
		}
		// The arguments count from the end, as only some calls spell out their receiver.
		if i -= len(op.Call.Args) - len(call.Args); i >= 0 && !op.Call.Instr.Common().Signature().Variadic() {
			return call.Args[i]
		}
		return nil
	}
	if op.Kind == sliceflow.OpStore && op.Y == v && op.X.Kind == sliceflow.ElemAddr && op.X.X.Origin == sliceflow.Arguments {
		return c.variadicArg(op.X)
	}
	path := c.Flow.Path(op.Instr.Pos())
	key := op.Kind == sliceflow.OpStore && op.X.Name == sliceflow.KeyField
	if op.Y != v || len(path) == 0 {
		return nil
	}
	switch n := path[0].(type) {
	case *ast.SendStmt:
		return n.Value
	case *ast.KeyValueExpr:
		if key {
			return n.Key
		}
		return n.Value
	case *ast.IndexExpr:
		if _, update := op.Instr.(*ssa.MapUpdate); update && key {
			return n.Index
		}
	}
	// SSA places a store in its target, or in the element of a literal.
	for i, n := range path[:len(path)-1] {
		e, ok := n.(ast.Expr)
		if !ok {
			break
		}
		switch parent := path[i+1].(type) {
		case *ast.AssignStmt:
			if j := slices.Index(parent.Lhs, e); j >= 0 && len(parent.Lhs) == len(parent.Rhs) && (parent.Tok == token.ASSIGN || parent.Tok == token.DEFINE) && !key {
				return parent.Rhs[j]
			}
		case *ast.CompositeLit:
			if slices.Contains(parent.Elts, e) {
				return e
			}
		}
	}
	return nil
}

// variadicArg returns the argument that an address in a call's argument list stands for, or nil.
func (c *checker) variadicArg(addr *sliceflow.Value) ast.Expr {
	n, _ := addr.X.Length().Constant()
	for _, op := range addr.X.Ops {
		if instr, ok := op.Instr.(ssa.CallInstruction); ok && addr.Y != nil {
			if call := c.Flow.Call(instr.Common()); call != nil && int(n) <= len(call.Args) {
				return call.Args[len(call.Args)-int(n-addr.Y.Int)]
			}
		}
	}
	return nil
}
