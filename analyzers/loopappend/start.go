package loopappend

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/analyzers/loopappend/internal/growths"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/typeview"
)

// This file says which slice grows, and what it starts from.

// A target is the variable or field that grows.
type target struct {
	name string // empty if the user cannot reach it
	// expr is its syntax if it is spelled "expr = append(expr, …)", or likewise with a helper.
	expr ast.Expr
	// addr is where it is stored, if that is in memory.
	addr *sliceflow.Value
}

func (g *growth) findTarget() (t target) {
	call, _ := g.pass.Flow.Node(g.first.Pos()).(*ast.CallExpr)
	if call == nil {
		return target{}
	}
	for _, op := range g.first.Result.Ops {
		if op.Kind == sliceflow.OpStore {
			t.addr = op.X
			break
		}
	}
	if to := g.pass.Flow.Target(call.Lparen, 0); typeview.IsSlice(g.pass.TypesInfo.TypeOf(to)) {
		name := types.ExprString(to)
		if slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return types.ExprString(arg) == name }) {
			return target{name, to, t.addr}
		}
	}
	if t.addr == nil {
		return target{name: g.Laps[0].Slice.Text()}
	}
	if g.isPrivate(t.addr) {
		return target{}
	}
	if t.name = t.addr.Text(); !t.addr.IsAddress() {
		t.name = "*" + t.name
	}
	t.name = g.asPassed(t.name, call)
	return t
}

// isPrivate reports whether a value is reached through a field that only another package can name.
func (g *growth) isPrivate(v *sliceflow.Value) bool {
	for ; v.Kind == sliceflow.FieldAddr || v.Kind == sliceflow.Member || v.Kind == sliceflow.Load; v = v.X {
		if (v.Kind == sliceflow.FieldAddr || v.Kind == sliceflow.Member) && (v.Var == nil || v.Var.Pkg() != g.pass.Pkg && !v.Var.Exported()) {
			return true
		}
	}
	return false
}

// asPassed respells a field that a helper appends to, in the words by which the call passes its owner.
func (g *growth) asPassed(name string, call *ast.CallExpr) string {
	c, args := g.first.Call, call.Args
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && g.pass.TypesInfo.Selections[method] != nil {
		args = slices.Concat([]ast.Expr{method.X}, args)
	}
	for i := 0; c != nil && i < min(len(args), len(c.Args)); i++ {
		owner, named := args[i].(*ast.Ident)
		if arg := c.Arg(i); named && arg != nil && types.Identical(arg.Type, g.pass.TypesInfo.TypeOf(owner)) {
			if field, ok := strings.CutPrefix(name, arg.Text()+"."); ok {
				return owner.Name + "." + field
			}
		}
	}
	return name
}

// startPos returns where the slice first appears.
func (g *growth) startPos() token.Pos {
	if pos := g.Root.Pos(); pos.IsValid() && g.Root.Kind != sliceflow.Phi {
		return pos
	}
	if id, ok := g.target.expr.(*ast.Ident); ok {
		return g.pass.TypesInfo.ObjectOf(id).Pos()
	}
	if g.target.addr != nil {
		return g.target.addr.Object().Pos()
	}
	return token.NoPos
}

// sources returns the values that v is made from by appends alone.
func sources(v *sliceflow.Value) []*sliceflow.Value {
	return slices.DeleteFunc(growths.Ancestry(v, nil), func(v *sliceflow.Value) bool { return v.Forebears() != nil })
}

// isSized reports whether the slice is a reused buffer, or was given room.
func (g *growth) isSized() bool {
	// A fixed capacity that a fixed count exceeds is no sizing.
	count := countOf(g.whole())
	if spare, ok := g.Root.Capacity().Minus(g.Root.Length()).Constant(); ok && count.Basis() == finding.BasisConstant {
		return count.Poly[0] <= spare
	}
	return isReserved(g.Entry, 0)
}

// isUnfilled reports whether the slice starts with zeros that nothing sets, which is makeappend's concern.
func (g *growth) isUnfilled() bool {
	r := g.Root
	return r.Kind == sliceflow.Make && r.Origin == sliceflow.Zeroed && !r.Length().Is(0) &&
		!slices.ContainsFunc(r.Ops, func(op *sliceflow.Op) bool { return op.Kind == sliceflow.OpSet || op.Kind == sliceflow.OpFill })
}

func isGrow(v *sliceflow.Value) bool {
	return v.Call != nil && strings.HasSuffix(typeview.QualifiedName(v.Call.Callee), "slices.Grow")
}

// isReserved reports whether v may come from a reslice, a pool or a make with
// room: here, in a caller, or by way of a field.
func isReserved(v *sliceflow.Value, depth int) bool {
	const deepest = 3
	return depth < deepest && slices.ContainsFunc(sources(v), func(from *sliceflow.Value) bool {
		if from.Owner()&sliceflow.Pool != 0 || isGrow(from) {
			return true
		}
		switch from.Kind {
		case sliceflow.Slice:
			return from.Hi != nil && from.Max == nil
		case sliceflow.Make:
			if from.Origin == sliceflow.Returned {
				return from.Length().Is(0) && from.Spare().Room >= formal.MaybeRoom
			}
			return !from.Capacity().Equals(from.Length())
		case sliceflow.Param:
			return slices.ContainsFunc(from.Func.Callers, func(c *sliceflow.Call) bool {
				arg := c.Arg(int(from.Int))
				return arg != nil && isReserved(arg, depth+1)
			})
		case sliceflow.Load, sliceflow.Member:
			return slices.ContainsFunc(from.Func.Pkg.StoresTo(from.Var), func(store *sliceflow.Op) bool {
				return !store.Extends() && isReserved(store.Y, depth+1)
			})
		}
		return false
	})
}

// startIsKnown reports whether the code fixes the length that the first loop starts from.
func (g *growth) startIsKnown() bool {
	_, fixed := g.Entry.Length().Constant()
	return fixed
}

// isFresh reports whether the function makes the slice that grows.
func (g *growth) isFresh() bool {
	return !slices.ContainsFunc(sources(g.Entry), func(v *sliceflow.Value) bool {
		return v.Kind != sliceflow.Zero && v.Kind != sliceflow.Make && v.Kind != sliceflow.Convert
	})
}

// isConstructed reports whether the slice is a field of an object that a callee has just made.
func (g *growth) isConstructed() bool {
	if g.Root.Kind != sliceflow.Load {
		return false
	}
	c := g.fn.CallOf(g.Root.X.Object().SSA)
	return c != nil && len(c.Targets) == 1 &&
		!slices.ContainsFunc(c.Targets[0].Returns, func(ret *sliceflow.Op) bool { return ret.Results[0] == nil || ret.Results[0].Kind != sliceflow.Alloc })
}

// isNewRow reports whether the slice lies in a table that the function makes,
// at the place that only this turn of the outer loop comes to.
func (g *growth) isNewRow() bool {
	if g.Root.Kind != sliceflow.Load || g.before.Loop == nil {
		return false
	}
	row := g.Root.X
	for row.Kind == sliceflow.FieldAddr {
		row = row.X
	}
	if row.Kind != sliceflow.ElemAddr || row.Y == nil || !loops.CountsTurns(row.Y, g.before.Loop) {
		return false
	}
	_, madeMap := row.X.SSA.(*ssa.MakeMap)
	return (madeMap || row.X.Kind == sliceflow.Make) && row.X.At.Block.Loop == g.before.Loop.Parent
}

// costed returns what the cost counts: all the appends if the start is known, or else those from the first loop on.
func (g *growth) costed() growths.Tally {
	if g.startIsKnown() {
		return g.whole()
	}
	return g.Tally
}

// whole returns the tally with the appends that come before the first loop.
func (g *growth) whole() growths.Tally {
	t := g.Tally
	t.Amount = t.Amount.Plus(g.Entry.Length().Minus(g.Root.Length()))
	t.Appends = slices.Concat(g.Lead, t.Appends)
	return t
}
