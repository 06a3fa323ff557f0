package loopappend

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/growths"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file says whether the program could tell that a slice was sized first.

// A use is what the code does with the slice at one place.
type use uint8

const (
	appends use = iota + 1 // it is appended to, or set to the result
	reads                  // its length or an element is used
	lends                  // it goes to a function that treats nil and empty alike
	aliases                // its capacity is read, or a pointer into its array is made
	shows                  // anything else, which can tell nil from empty
)

// blind are the functions that do not keep a slice, or ask whether it is nil.
var blind = []string{"strings.Join", "bytes.Join", "path.Join", "path/filepath.Join", "errors.Join", "slices.Contains", "slices.Index", "slices.Reverse"}

// useAt returns what a node does with the target, or zero if it does not name it.
func (g *growth) useAt(n ast.Node, stack []ast.Node) use {
	e, ok := n.(ast.Expr)
	if !ok || !g.isTarget(e) {
		return 0
	}
	switch parent := stack[len(stack)-1].(type) {
	case *ast.ValueSpec:
		if !slices.Contains(parent.Values, e) {
			return appends
		}
	case *ast.AssignStmt:
		if slices.Contains(parent.Lhs, e) {
			return appends
		}
	case *ast.RangeStmt:
		return reads
	case *ast.SliceExpr:
		return aliases
	case *ast.UnaryExpr:
		if call, ok := stack[len(stack)-2].(*ast.CallExpr); ok && g.isCounted(call) {
			return appends
		}
	case *ast.IndexExpr:
		if g.isAddressed(parent, stack[:len(stack)-1]) {
			return aliases
		}
		return reads
	case *ast.CallExpr:
		return g.useIn(parent, e, stack[len(stack)-2])
	}
	return shows
}

func (g *growth) useIn(call *ast.CallExpr, arg ast.Expr, around ast.Node) use {
	callee, _ := g.named(call.Fun).(*types.Func)
	name := sliceflow.QualifiedName(callee)
	assign, assigned := around.(*ast.AssignStmt)
	switch builtin := g.builtin(call); {
	case builtin == "cap":
		return aliases
	case builtin == "append" && call.Args[0] == arg, g.isCounted(call):
		if assigned && slices.ContainsFunc(assign.Lhs, g.isTarget) {
			return appends
		}
	case builtin == "append" && call.Ellipsis.IsValid(), builtin == "len", builtin == "copy",
		g.pass.TypesInfo.Types[call.Fun].IsType() && sliceflow.IsString(g.pass.TypesInfo.TypeOf(call)):
		return reads
	case slices.Contains(blind, name), strings.HasPrefix(name, "slices.Sort"), strings.HasPrefix(name, "sort.") && callee.Signature().Results().Len() == 0:
		return lends
	}
	return shows
}

// isAddressed reports whether a pointer is made to an element, or to part of it.
func (g *growth) isAddressed(e ast.Expr, stack []ast.Node) bool {
	if _, pointer := g.pass.TypesInfo.TypeOf(e).Underlying().(*types.Pointer); pointer {
		unary, ok := stack[len(stack)-1].(*ast.UnaryExpr)
		return ok && unary.Op == token.AND
	}
	switch parent := stack[len(stack)-1].(type) {
	case *ast.UnaryExpr:
		return parent.Op == token.AND
	case *ast.SliceExpr:
		_, array := g.pass.TypesInfo.TypeOf(e).Underlying().(*types.Array)
		return array
	case *ast.SelectorExpr:
		if method, ok := g.named(parent).(*types.Func); ok {
			_, byPointer := method.Signature().Recv().Type().(*types.Pointer)
			return byPointer
		}
		return g.isAddressed(parent, stack[:len(stack)-1])
	}
	return false
}

func (g *growth) isTarget(e ast.Expr) bool {
	if id, ok := e.(*ast.Ident); ok {
		obj := g.named(id)
		if v := g.variable(); v != nil {
			return obj == v
		}
		v, isVar := obj.(*types.Var)
		return isVar && !v.IsField() && id.Name == g.target.name
	}
	switch e.(type) {
	case *ast.SelectorExpr, *ast.StarExpr, *ast.IndexExpr:
		return types.ExprString(e) == g.target.name
	}
	return false
}

// isCounted reports whether a call is, or makes, one of the counted appends.
func (g *growth) isCounted(call *ast.CallExpr) bool {
	return slices.ContainsFunc(growths.Ancestry(g.Last, nil), func(v *sliceflow.Value) bool {
		return v.Kind == sliceflow.Append && v.Pos() == call.Lparen
	})
}

// extent returns the source from a position to the end of the last counted append or loop.
func (g *growth) extent(from token.Pos) stretch {
	in := stretch{from, from}
	for _, lap := range g.Laps {
		in.to = max(in.to, g.stmt(lap).End())
	}
	for _, op := range g.Appends {
		in.to = max(in.to, g.pass.At(op.Pos()).End())
	}
	return in
}

// isPrivate reports whether a variable is the function's own, and neither captured nor pointed to.
func (g *growth) isPrivate(v *types.Var) bool {
	private, known := g.private[v]
	if known {
		return private
	}
	private = ssaview.Holds(g.fn.SSA.Syntax(), v.Pos())
	for n, stack := range g.nodes(g.mentions[v.Name()]) {
		if id, ok := n.(*ast.Ident); ok && g.pass.TypesInfo.Uses[id] == v {
			captured := slices.ContainsFunc(stack[1:], func(n ast.Node) bool { _, ok := n.(*ast.FuncLit); return ok })
			private = private && !captured && !g.isAddressed(id, stack)
		}
	}
	g.private[v] = private
	return private
}

// seesArray reports whether the program could tell one array from the several that it now goes through.
func (g *growth) seesArray(in stretch) bool {
	for n, stack := range g.nodes(g.mentions[g.target.holder()]) {
		if g.useAt(n, stack) == aliases && (in.holds(n.Pos()) || g.builtin(stack[len(stack)-1]) == "cap") {
			return true
		}
	}
	fresh, chain := g.isFresh(), growths.Ancestry(g.Last, nil)
	for _, v := range chain {
		for _, op := range v.Ops {
			switch {
			case op.Kind == sliceflow.OpAppend && op.X == v && !slices.Contains(chain, op.Result):
				// Another append to the same elements would now be sure to share their array.
				if in.holds(op.Pos()) || slices.ContainsFunc(g.Appends, func(counted *sliceflow.Op) bool { return counted.X == v }) {
					return true
				}
			case !in.holds(op.Pos()):
			case op.Kind == sliceflow.OpKeep:
				return true
			case op.Kind == sliceflow.OpStore && op.Y == v && op.X != g.target.addr:
				if object := op.X.Object(); object.Origin != sliceflow.Arguments || isAppended(object) {
					return true
				}
			case (op.Kind == sliceflow.OpSet || op.Kind == sliceflow.OpFill || op.Kind == sliceflow.OpEdit) && op.X == v && !fresh:
				return true // the first such writes reach the caller's array
			}
		}
	}
	return false
}

func isAppended(arguments *sliceflow.Value) bool {
	return slices.ContainsFunc(arguments.Ops, func(op *sliceflow.Op) bool { return op.Kind == sliceflow.OpAppend })
}

// nilMatters reports whether the slice can be nil when the first loop starts, and anything could ever tell.
func (g *growth) nilMatters() bool {
	if v := g.variable(); v != nil && v.Kind() != types.ResultVar && g.isPrivate(v) && !g.seesNil() {
		return false
	}
	return !g.Entry.Length().AtLeast(1) && slices.ContainsFunc(sources(g.Entry), func(v *sliceflow.Value) bool {
		return v.Kind != sliceflow.Make || v.Origin == sliceflow.Returned
	})
}

// seesNilIn reports whether the program could find the slice nil, within a
// stretch or on leaving it early, where it would now find it empty.
func (g *growth) seesNilIn(in stretch) bool {
	v := g.variable()
	private := v != nil && g.isPrivate(v)
	if (!private || v.Kind() == types.ResultVar) && g.recovers() {
		return true
	}
	holder := g.target.holder()
	for n, stack := range g.nodes(in) {
		sees := g.useAt(n, stack) == shows
		switch n := n.(type) {
		case *ast.ReturnStmt:
			sees = private && v.Kind() == types.ResultVar && n.Results == nil || !private && g.outlives()
		case *ast.BranchStmt:
			sees = n.Tok != token.CONTINUE && n.Tok != token.FALLTHROUGH && g.breaksOut()
		case *ast.Ident:
			// What holds the slice shows it too.
			if !private && !g.isTarget(n) && n.Name == holder {
				sees = g.showsHolder(stack)
			}
		}
		if sees && !g.followsAppend(n, stack) {
			return true
		}
	}
	return false
}

// recovers reports whether the function may return normally after a panic.
func (g *growth) recovers() bool {
	return slices.ContainsFunc(g.fn.Calls, func(c *sliceflow.Call) bool {
		if c.Mode != sliceflow.Deferred || len(c.Targets) != 1 {
			return false
		}
		for n := range ast.Preorder(c.Targets[0].SSA.Syntax()) {
			if g.builtin(n) == "recover" {
				return true
			}
		}
		return false
	})
}

// outlives reports whether a target in memory can be seen once the function has returned.
func (g *growth) outlives() bool {
	if g.target.addr == nil {
		return true
	}
	object := g.target.addr.Object()
	alloc, local := object.SSA.(*ssa.Alloc)
	if object.Kind != sliceflow.Alloc || !local || g.fn.SSA.Recover != nil {
		return true
	}
	for result := range g.fn.SSA.Signature.Results().Variables() {
		if result.Pos() == alloc.Pos() {
			return true
		}
	}
	return slices.ContainsFunc(object.Ops, func(op *sliceflow.Op) bool {
		given := op.Kind == sliceflow.OpCall || op.Kind == sliceflow.OpKeep || op.Kind == sliceflow.OpStore && op.Y == object
		return given && op.Before(g.Laps[0].Slice.At)
	})
}

// breaksOut reports whether a failure can leave a loop and join the code after it.
func (g *growth) breaksOut() bool {
	return slices.ContainsFunc(g.All(), func(lap *growths.Lap) bool {
		return slices.ContainsFunc(lap.Exits, func(e loops.Exit) bool { return len(e.To.Preds) > 1 || len(e.To.Succs) > 0 })
	})
}

// showsHolder reports whether a use of the target's holder can reach the target, other than to append.
func (g *growth) showsHolder(stack []ast.Node) bool {
	for _, n := range slices.Backward(stack) {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			if field, ok := g.named(n).(*types.Var); ok && field.IsField() && !strings.HasPrefix(g.target.name, types.ExprString(n)+".") {
				return false
			}
		case *ast.StarExpr, *ast.ParenExpr, *ast.IndexExpr, *ast.UnaryExpr:
			if g.isTarget(n.(ast.Expr)) {
				return false
			}
		case *ast.CallExpr:
			return !g.isCounted(n) && g.builtin(n) == ""
		default:
			return true
		}
	}
	return true
}

// followsAppend reports whether a statement that appends an element comes before a node, on every way to it.
func (g *growth) followsAppend(n ast.Node, stack []ast.Node) bool {
	for _, v := range growths.Ancestry(g.Last, nil) {
		if v.Kind != sliceflow.Append || !v.Y.Length().AtLeast(1) {
			continue
		}
		for _, around := range stack {
			for _, stmt := range statements(around) {
				_, assigns := stmt.(*ast.AssignStmt)
				_, calls := stmt.(*ast.ExprStmt)
				if (assigns || calls) && stmt.End() <= n.Pos() && ssaview.Holds(stmt, v.Pos()) {
					return true
				}
			}
		}
	}
	return false
}

// seesNil reports whether the function could ever tell the variable nil from empty.
func (g *growth) seesNil() bool {
	for n, stack := range g.nodes(g.mentions[g.target.holder()]) {
		if u := g.useAt(n, stack); u == shows || u == aliases {
			return true
		}
	}
	return false
}

// isNeverEmpty reports whether the tally is shown to be at least one.
func (g *growth) isNeverEmpty(t growths.Tally) bool {
	return t.Amount.AtLeast(1) || slices.ContainsFunc(t.Laps, func(lap *growths.Lap) bool {
		return g.fn.Shows(lap.Span, 1, g.before) && g.isNeverEmpty(lap.Each)
	})
}

// canReachTarget reports whether naming the target before the loop cannot panic.
func (g *growth) canReachTarget() bool {
	if g.target.addr == nil {
		return true
	}
	object := g.target.addr
	for object.Kind == sliceflow.FieldAddr {
		object = object.X
	}
	if object.IsAddress() && object.Kind != sliceflow.ElemAddr {
		return true
	}
	for part := range object.Parts() {
		if instr, ok := part.SSA.(*ssa.FieldAddr); ok && g.fn.BlockOf(instr) != nil && g.fn.BlockOf(instr).Dominates(g.before) {
			return true
		}
	}
	return false
}
