package midinsert

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/ssaview"
)

// reverseOnce turns a loop's prepends into appends, and reverses the slice after it.
func (x *fixer) reverseOnce() *finding.Fix {
	element := x.prepended()
	uses, private := x.privateUses()
	first := x.shift.Initial(x.shift.Block.Loop)
	// An append would write to spare capacity, which must be nobody else's.
	empty := first != nil && first.Length().Is(0) && (first.Kind == sliceflow.Zero || first.Kind == sliceflow.Make && x.isUnshared(uses))
	if element == nil || !private || !empty || !x.endsBelow(uses) {
		return nil
	}
	// Nothing may see the order until it is right.
	seen := func(u use) bool {
		return ssaview.Holds(x.loop, u.Pos()) && !x.isLength(u) && (!ssaview.Holds(x.assign, u.Pos()) || ssaview.Holds(element, u.Pos()))
	}
	if slices.ContainsFunc(uses, seen) {
		return nil
	}

	stmt, name := x.loop, x.Text(x.slice)
	if label, ok := x.path[1].(*ast.LabeledStmt); ok {
		stmt = label
	}
	if first.Capacity().Is(0) {
		x.reserve(stmt, name)
	}
	text := x.Text(element)
	if lit, ok := element.(*ast.CompositeLit); ok && lit.Type == nil {
		text = x.elidedType() + text
	}
	x.After(stmt, fmt.Sprintf("%s(%s)", x.Std("slices", "Reverse"), name))
	x.MoveTo(x.assign.Pos())
	x.Replace(x.call, fmt.Sprintf("%s(%s, %s)", x.Builtin("append"), name, text))
	return x.Fix("Append to " + name + ", and reverse it once")
}

// prepended returns the one element of append([]T{x}, s...) or slices.Insert(s, 0, x), or nil.
func (x *fixer) prepended() ast.Expr {
	args := x.call.Args
	if x.calls(x.call, "slices.Insert") && len(args) == 3 && !x.call.Ellipsis.IsValid() && x.isSlice(args[0]) && spells(args[1], "0") {
		return args[2]
	}
	if !x.calls(x.call, "append") || len(args) != 2 || !x.isSlice(args[1]) {
		return nil
	}
	lit, ok := args[0].(*ast.CompositeLit)
	if !ok || len(lit.Elts) != 1 || x.Indent(lit.Pos()) != x.Indent(lit.Elts[0].Pos()) {
		return nil
	}
	if _, keyed := lit.Elts[0].(*ast.KeyValueExpr); keyed {
		return nil
	}
	return lit.Elts[0]
}

// elidedType returns what a literal needs before its brace, once it is no longer inside the slice's.
func (x *fixer) elidedType() string {
	elem := sliceflow.ElemType(x.info.TypeOf(x.slice))
	if pointer, ok := types.Unalias(elem).(*types.Pointer); ok {
		return "&" + x.Type(pointer.Elem())
	}
	return x.Type(elem)
}

// endsBelow reports whether control leaves the loop only for the statement
// below it, or by a return that cannot show the slice.
func (x *fixer) endsBelow(uses []use) bool {
	named := x.rootOf(x.slice).Kind() == types.ResultVar
	if named && x.shift.Func().SSA.Recover != nil {
		return false
	}
	label, _ := x.path[1].(*ast.LabeledStmt)
	for n := range ast.Preorder(x.loop) {
		switch n := n.(type) {
		case *ast.ReturnStmt:
			if named && len(n.Results) == 0 {
				return false
			}
		case *ast.BranchStmt:
			if n.Label != nil && !ssaview.Holds(x.loop, x.info.Uses[n.Label].Pos()) && (label == nil || n.Label.Name != label.Label.Name || n.Tok == token.GOTO) {
				return false
			}
		}
	}
	// Below a loop that only returns, the reversal would be dead code.
	return slices.ContainsFunc(uses, func(u use) bool { return u.Pos() >= x.loop.End() }) || named && x.loop != x.lastStatement()
}

func (x *fixer) lastStatement() ast.Stmt {
	block, ok := x.path[1].(*ast.BlockStmt)
	if !ok {
		return x.loop
	}
	return block.List[len(block.List)-1]
}

// reserve sizes the slice before a loop whose count is known, as loopappend would ask next.
func (x *fixer) reserve(stmt ast.Stmt, name string) {
	l := x.shift.Block.Loop
	trips := loops.TripsOf(x.shift.Func(), l)
	if trips.Kind != loops.ExactTrips || !loops.EveryTurn(l, x.shift.Block) {
		return
	}
	var over ast.Expr
	switch loop := x.loop.(type) {
	case *ast.RangeStmt:
		over = loop.X
	case *ast.ForStmt:
		if trips.Over != nil && trips.Step == 1 && trips.Stride == nil && trips.Span.Equals(trips.Over.Length()) {
			over = x.measured(loop, trips.Over.Text())
		}
	}
	x.Require(over != nil && x.rootOf(over) != nil && trips.Over != nil && !trips.Runes && sliceflow.ElemType(x.info.TypeOf(over)) != nil)
	if !x.Spoiled() {
		x.Before(stmt, fmt.Sprintf("%s = %s(%[1]s, %[3]s(%s))", name, x.Std("slices", "Grow"), x.Builtin("len"), x.Text(over)))
	}
}

// measured returns the operand of the len, in a loop's head, of the slice that has the given name.
func (x *fixer) measured(loop *ast.ForStmt, name string) ast.Expr {
	for n := range ast.Preorder(loop) {
		if call, ok := n.(*ast.CallExpr); ok && call.Pos() < loop.Body.Pos() && x.calls(call, "len") && spells(call.Args[0], name) && x.Visible(call) {
			return call.Args[0]
		}
	}
	return nil
}
