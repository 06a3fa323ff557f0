package retention

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/typeview"
)

// cloner returns the package whose Clone copies a value of a type.
func cloner(t types.Type) string {
	switch {
	case typeview.IsString(t):
		return "strings"
	case t == nil || types.Identical(t, types.NewSlice(types.Typ[types.Byte])):
		return "bytes"
	}
	return "slices" // which keeps a named type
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
	key := op.Kind == sliceflow.OpStore && op.X.Name == formal.KeyField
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
		if key {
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
