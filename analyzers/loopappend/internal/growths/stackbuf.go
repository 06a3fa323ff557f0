package growths

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
	"github.com/listlint/listlint/models"
)

// This file decides how the compiler's stack buffer serves a growing slice,
// by the table in docs/models.md. The compiler goes by spelling, and so must it.

// Stack returns the case of the stack buffer for a growth whose appends are
// spelled "target = append(target, …)", and whether the case is only assumed.
// The target is nil if they are spelled otherwise.
func Stack(f *sliceflow.Func, g *Growth, target ast.Expr, release models.Release) (stack finding.Stack, assumed bool) {
	first := g.FirstAppend()
	if len(g.Lead) > 0 {
		first = g.Lead[0]
	}
	v := registerOf(f.Pkg, target)
	if v == nil || first.Call != nil || first.Y.Origin != sliceflow.Arguments || !isOwn(f, v) || g.Root.Kind != sliceflow.Zero && g.Root.Kind != sliceflow.Make {
		return finding.NoBuffer, false
	}
	u := usesOf(f, v, target, release)
	if u.inMemory {
		return finding.NoBuffer, false
	}
	// The buffer serves once a call, and only the first append statement.
	serves := u.firstAppend == first.Pos() && g.Laps[0].Loop.Parent == nil
	if release.Before(models.Go126) {
		u.odd, u.guessed = true, false // no slice moves to the heap, so that only escaping matters
	}
	if _, named := target.(*ast.Ident); named && !u.odd && u.exits == 1 && serves {
		if u.showsCap {
			return finding.SteppedBuffer, u.guessed
		}
		return finding.ReturnedBuffer, u.guessed
	}
	for fate := range f.Follow(g.Laps[0].Slice) {
		switch {
		case fate.Kind == sliceflow.IsRead:
		case fate.Kind != sliceflow.IsPassed:
			return finding.NoBuffer, u.guessed && !u.odd && u.exits > 0
		case fate.Holder != nil || fate.Op.Call.Summary == nil || fate.Op.Call.Instr.Common().IsInvoke() || u.boxed:
			return finding.NoBuffer, true
		}
	}
	if !serves && g.Root.Capacity().Is(0) {
		return finding.NoBuffer, false
	}
	return finding.LocalBuffer, u.guessed
}

// FirstAppend returns the append that the first turn of the first loop starts with.
func (g *Growth) FirstAppend() *sliceflow.Op {
	lap := g.Laps[0]
	for len(lap.Each.Appends) == 0 || len(lap.Each.Laps) > 0 && lap.Each.Laps[0].Slice.At.Before(lap.Each.Appends[0].Point) {
		lap = lap.Each.Laps[0]
	}
	return lap.Each.Appends[0]
}

// registerOf returns the variable that e is, or is a field of if the compiler
// keeps that struct's fields apart; else nil.
func registerOf(u *sliceflow.Unit, e ast.Expr) *types.Var {
	const mostWords = 4
	info, sizes := u.Pass.TypesInfo, u.Pass.TypesSizes
	switch e := e.(type) {
	case *ast.Ident:
		v, _ := info.ObjectOf(e).(*types.Var)
		return v
	case *ast.SelectorExpr:
		s, ok := typeview.Core(info.TypeOf(e.X)).(*types.Struct)
		if ok && !typeview.IsGeneric(s) && s.NumFields() <= mostWords && sizes.Sizeof(s) <= mostWords*sizes.Sizeof(types.Typ[types.Int]) {
			return registerOf(u, e.X)
		}
	}
	return nil
}

func isOwn(f *sliceflow.Func, v *types.Var) bool {
	syntax := f.SSA.Syntax()
	return syntax != nil && ssaview.Holds(syntax, v.Pos())
}

// uses sums up how a function spells its uses of a slice variable.
type uses struct {
	release     models.Release
	exits       int
	firstAppend token.Pos
	odd         bool // a use is not plain
	showsCap    bool
	inMemory    bool // its address is taken, or a closure shares it
	boxed       bool // it is converted to an interface
	guessed     bool // it goes to a function that may or may not be inlined
}

// A mention is a name of a variable, or a bare return, with the syntax around it.
type mention struct {
	node  ast.Node
	stack []ast.Node
}

// mentions are a function's mentions by variable. Its bare returns are under nil.
type mentions map[*types.Var][]mention

// mentionsOf returns where a function names a slice or struct variable or returns it unnamed.
func mentionsOf(f *sliceflow.Func, v *types.Var) []mention {
	all := sliceflow.StateOf[mentions](&f.Memo)
	if *all == nil {
		*all = mentions{}
		ast.PreorderStack(f.SSA.Syntax(), nil, func(n ast.Node, stack []ast.Node) bool {
			switch n := n.(type) {
			case *ast.Ident:
				if v, ok := f.Pkg.Pass.TypesInfo.ObjectOf(n).(*types.Var); ok && (typeview.IsSlice(v.Type()) || typeview.IsStruct(v.Type())) {
					f.Spend(len(stack))
					(*all)[v] = append((*all)[v], mention{n, slices.Clone(stack)})
				}
			case *ast.ReturnStmt:
				if n.Results == nil {
					(*all)[nil] = append((*all)[nil], mention{n, slices.Clone(stack)})
				}
			}
			return true
		})
	}
	if v.Kind() == types.ResultVar {
		return slices.Concat((*all)[v], (*all)[nil])
	}
	return (*all)[v]
}

func usesOf(f *sliceflow.Func, v *types.Var, target ast.Expr, release models.Release) uses {
	u := uses{release: release}
	_, whole := target.(*ast.Ident)
	for _, m := range mentionsOf(f, v) {
		n, stack := m.node, m.stack
		f.Spend(len(stack))
		id, named := n.(*ast.Ident)
		returns := !named
		exits := u.exits
		shared := slices.ContainsFunc(stack[1:], func(n ast.Node) bool { _, ok := n.(*ast.FuncLit); return ok })
		switch {
		case shared:
			u.inMemory = u.inMemory || named
		case returns:
			u.exits++
		case whole:
			u.add(f, id, stack)
		default:
			u.addField(f, stack)
		}
		u.odd = u.odd || u.exits > exits && slices.ContainsFunc(stack, func(l ast.Node) bool { return repeats(l, n) && l.Pos() > v.Pos() })
	}
	return u
}

// repeats reports whether outer, which holds n, is a loop, as the compiler counts them.
func repeats(outer, n ast.Node) bool {
	switch outer := outer.(type) {
	case *ast.ForStmt:
		return true
	case *ast.RangeStmt:
		return outer.X != n
	}
	return false
}

// addField notes a use of the struct that the slice is a field of.
func (u *uses) addField(f *sliceflow.Func, stack []ast.Node) {
	switch parent := stack[len(stack)-1].(type) {
	case *ast.UnaryExpr:
		u.inMemory = true
	case *ast.SelectorExpr:
		if sel := f.Pkg.Pass.TypesInfo.Selections[parent]; sel != nil && sel.Kind() == types.MethodVal {
			u.inMemory = u.inMemory || typeview.Pointee(sel.Obj().(*types.Func).Signature().Recv().Type()) != nil
		} else if call, ok := stack[len(stack)-2].(*ast.CallExpr); ok && call.Fun != parent {
			u.addArgument(f, parent, call)
		}
	}
}

func (u *uses) add(f *sliceflow.Func, id *ast.Ident, stack []ast.Node) {
	info := f.Pkg.Pass.TypesInfo
	switch parent := stack[len(stack)-1].(type) {
	case *ast.Field:
	case *ast.RangeStmt:
		if !u.release.Before(models.Go127) {
			u.exits++
		}
	case *ast.ReturnStmt:
		i, results := slices.Index(parent.Results, ast.Expr(id)), f.SSA.Signature.Results()
		u.addExit(info.TypeOf(id), results.At(i).Type())
	case *ast.ValueSpec:
		if i := slices.Index(parent.Names, id); i < 0 {
			u.exits++
		} else if len(parent.Values) == len(parent.Names) {
			u.addValue(info, id, parent.Values[i])
		} else {
			u.odd = u.odd || parent.Values != nil
		}
	case *ast.AssignStmt:
		if len(parent.Lhs) != len(parent.Rhs) {
			u.odd = true
		} else if i := slices.Index(parent.Lhs, ast.Expr(id)); i >= 0 {
			u.addValue(info, id, parent.Rhs[i])
		} else {
			u.addExit(info.TypeOf(id), info.TypeOf(parent.Lhs[slices.Index(parent.Rhs, ast.Expr(id))]))
		}
	case *ast.IndexExpr:
		u.odd = u.odd || u.pointsInto(info, parent, stack[:len(stack)-1])
	case *ast.SliceExpr:
		u.showsCap = true
		u.odd = u.odd || parent.Slice3 || !isAssignedBack(info, id, stack)
	case *ast.CallExpr:
		u.addArgument(f, id, parent)
		if ssaview.BuiltinOf(info, parent) == "append" {
			u.odd = u.odd || parent.Args[0] != id || !isAssignedBack(info, id, stack)
		}
	case *ast.UnaryExpr:
		u.inMemory = true
	default:
		u.odd = true
	}
}

// pointsInto reports whether the compiler sees that the address of an element
// is taken. Only from Go 1.27 on does it see that of a part of one.
func (u *uses) pointsInto(info *types.Info, e ast.Expr, stack []ast.Node) bool {
	_, array := typeview.Core(info.TypeOf(e)).(*types.Array)
	var part bool
	switch parent := stack[len(stack)-1].(type) {
	case *ast.UnaryExpr:
		return parent.Op == token.AND
	case *ast.SliceExpr:
		return array
	case *ast.IndexExpr:
		part = array
	case *ast.SelectorExpr:
		part = typeview.Pointee(info.TypeOf(e)) == nil
		if method, ok := info.Uses[parent.Sel].(*types.Func); ok {
			return part && typeview.Pointee(method.Signature().Recv().Type()) != nil
		}
	}
	return part && !u.release.Before(models.Go127) && u.pointsInto(info, stack[len(stack)-1].(ast.Expr), stack[:len(stack)-1])
}

func (u *uses) addExit(from, to types.Type) {
	u.exits++
	u.odd = u.odd || to != nil && !types.Identical(from, to)
}

// addValue notes what the variable is set to.
func (u *uses) addValue(info *types.Info, id *ast.Ident, value ast.Expr) {
	switch value := value.(type) {
	case *ast.CompositeLit:
		u.showsCap = true
	case *ast.SliceExpr:
		u.odd = u.odd || !isSame(info, id, value.X)
	case *ast.CallExpr:
		u.odd = u.odd || ssaview.BuiltinOf(info, value) != "append" || !isSame(info, id, value.Args[0])
	default:
		u.odd = u.odd || !info.Types[value].IsNil()
	}
}

// inlined says, of the standard functions that a new slice most often goes to,
// whether the compiler inlines them.
var inlined = map[string]bool{
	"slices.Sort": true, "slices.SortFunc": true, "slices.SortStableFunc": true, "slices.Contains": true,
	"slices.Index": true, "slices.Reverse": true, "sort.Ints": true, "sort.Strings": true, "sort.Float64s": true,
	"strings.Join": false, "bytes.Join": false,
}

func (u *uses) addArgument(f *sliceflow.Func, arg ast.Expr, call *ast.CallExpr) {
	info := f.Pkg.Pass.TypesInfo
	switch ssaview.BuiltinOf(info, call) {
	case "len":
		return
	case "cap":
		u.showsCap = true
		return
	case "append":
		if call.Args[0] == arg && !u.firstAppend.IsValid() {
			u.firstAppend = call.Lparen
		}
		return
	}
	c := f.CallAt(call.Lparen)
	sig, _ := typeview.Core(info.TypeOf(call.Fun)).(*types.Signature)
	if c == nil || sig == nil || c.Callee == nil || c.Instr.Common().IsInvoke() {
		u.odd = true
		return
	}
	i := min(slices.Index(call.Args, arg), sig.Params().Len()-1)
	if to := sig.Params().At(i).Type(); !types.Identical(info.TypeOf(arg), to) {
		u.odd, u.boxed = true, u.boxed || !typeview.IsSlice(to)
		return
	}
	inlines, sure := inlined[typeview.QualifiedName(c.Callee)]
	if len(c.Targets) == 1 {
		decl, _ := c.Targets[0].SSA.Syntax().(*ast.FuncDecl)
		sure = decl != nil && decl.Doc != nil && slices.ContainsFunc(decl.Doc.List, func(c *ast.Comment) bool { return c.Text == "//go:noinline" })
		inlines = !sure && len(c.Targets[0].Calls) == 0
	}
	if u.guessed = u.guessed || !sure; inlines {
		u.exits++
	} else {
		u.showsCap = true
	}
}

func isSame(info *types.Info, id *ast.Ident, e ast.Expr) bool {
	other, ok := e.(*ast.Ident)
	return ok && info.ObjectOf(other) == info.ObjectOf(id)
}

// isAssignedBack reports whether the expression around a use of a variable is assigned to that variable.
func isAssignedBack(info *types.Info, id *ast.Ident, stack []ast.Node) bool {
	assign, ok := stack[len(stack)-2].(*ast.AssignStmt)
	return ok && len(assign.Lhs) == 1 && isSame(info, id, assign.Lhs[0])
}
