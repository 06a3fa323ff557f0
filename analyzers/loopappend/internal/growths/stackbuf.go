package growths

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/check/edit"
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
func Stack(f *sliceflow.Func, source *edit.Package, g *Growth, target ast.Expr, release models.Release) (stack finding.Stack, assumed bool) {
	first := g.FirstAppend()
	if len(g.Lead) > 0 {
		first = g.Lead[0]
	}
	mentions := source.Uses(registerOf(f.Pkg, target))
	if mentions == nil || first.Call != nil || first.Y.Origin != sliceflow.Arguments || g.Root.Kind != sliceflow.Zero && g.Root.Kind != sliceflow.Make {
		return finding.NoBuffer, false
	}
	_, named := target.(*ast.Ident)
	u := uses{f: f, source: source, info: f.Pkg.Pass.TypesInfo, release: release, declared: mentions[0].Node, odd: !named}
	f.Spend(len(mentions))
	for _, use := range mentions {
		if u.add(use); u.inMemory || !source.SameFunc(use.Node, u.declared) {
			return finding.NoBuffer, false
		}
	}
	// The buffer serves once a call, and only the first append statement.
	serves := u.firstAppend == first.Pos() && g.Laps[0].Loop.Parent == nil
	if release.Before(models.Go126) {
		u.odd, u.guessed = true, false // no slice moves to the heap, so that only escaping matters
	}
	if !u.odd && u.exits == 1 && serves {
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

// registerOf returns e, less the fields of structs whose fields the compiler keeps apart.
func registerOf(u *sliceflow.Unit, e ast.Expr) ast.Expr {
	const mostWords = 4
	if field, ok := e.(*ast.SelectorExpr); ok {
		sizes := u.Pass.TypesSizes
		s, ok := typeview.Core(u.Pass.TypesInfo.TypeOf(field.X)).(*types.Struct)
		if ok && !typeview.IsGeneric(s) && s.NumFields() <= mostWords && sizes.Sizeof(s) <= mostWords*sizes.Sizeof(types.Typ[types.Int]) {
			return registerOf(u, field.X)
		}
	}
	return e
}

// uses sums up how a function spells its uses of a slice variable, or of a struct that has the slice.
type uses struct {
	f        *sliceflow.Func
	source   *edit.Package
	info     *types.Info
	release  models.Release
	declared ast.Node

	exits       int
	firstAppend token.Pos
	odd         bool // a use is not plain
	showsCap    bool
	inMemory    bool // its address is taken
	boxed       bool // it is converted to an interface
	guessed     bool // it goes to a function that may or may not be inlined
}

func (u *uses) add(use edit.Use) {
	id, named := use.Node.(*ast.Ident)
	if !named { // a bare return
		u.addExit(use.Node)
		return
	}
	if value, set := u.source.Assigned(id); set {
		_, literal := value.(*ast.CompositeLit)
		_, call := value.(*ast.CallExpr)
		u.showsCap = u.showsCap || literal
		u.odd = u.odd || use.Kind == edit.Share || call && use.Kind != edit.Extend
		return
	}
	switch parent := u.source.Parent(id).(type) {
	case *ast.Field:
	case *ast.RangeStmt:
		if !u.release.Before(models.Go127) {
			u.addExit(id)
		}
	case *ast.ReturnStmt:
		u.addCopy(id, u.f.SSA.Signature.Results().At(slices.Index(parent.Results, ast.Expr(id))).Type())
	case *ast.AssignStmt, *ast.ValueSpec:
		u.addCopy(id, u.info.TypeOf(u.source.Target(id)))
	case *ast.IndexExpr:
		// Only from Go 1.27 on does the compiler see that the address of an element's field is taken.
		part, _ := u.source.Parent(parent).(*ast.SelectorExpr)
		unseen := part != nil && u.info.Selections[part].Kind() == types.FieldVal && u.release.Before(models.Go127)
		u.odd = u.odd || use.Kind == edit.Share && !unseen
	case *ast.SliceExpr:
		to, _ := u.source.Target(parent).(*ast.Ident)
		u.showsCap = true
		u.odd = u.odd || parent.Slice3 || u.info.ObjectOf(to) != u.info.ObjectOf(id)
	case *ast.CallExpr:
		u.addArgument(id, parent)
		u.odd = u.odd || u.source.Calls(parent, "append") && use.Kind != edit.Extend
	case *ast.SelectorExpr:
		u.odd = true
		if method, ok := u.info.Uses[parent.Sel].(*types.Func); ok {
			u.inMemory = typeview.Pointee(method.Signature().Recv().Type()) != nil
		} else if call, ok := u.source.Parent(parent).(*ast.CallExpr); ok && call.Fun != parent {
			u.addArgument(parent, call)
		}
	case *ast.UnaryExpr:
		u.inMemory = true
	default:
		u.odd = true
	}
}

// addExit notes an exit, which is not plain if a loop repeats it on the one variable.
func (u *uses) addExit(at ast.Node) {
	u.exits++
	u.odd = u.odd || u.source.Loop(at) != u.source.Loop(u.declared)
}

// addCopy notes an exit to a place of some type, which is nil for the blank identifier.
func (u *uses) addCopy(id *ast.Ident, to types.Type) {
	u.addExit(id)
	u.odd = u.odd || to != nil && !types.Identical(u.info.TypeOf(id), to)
}

// inlined says, of the standard functions that a new slice most often goes to,
// whether the compiler inlines them.
var inlined = map[string]bool{
	"slices.Sort": true, "slices.SortFunc": true, "slices.SortStableFunc": true, "slices.Contains": true,
	"slices.Index": true, "slices.Reverse": true, "sort.Ints": true, "sort.Strings": true, "sort.Float64s": true,
	"strings.Join": false, "bytes.Join": false,
}

func (u *uses) addArgument(arg ast.Expr, call *ast.CallExpr) {
	switch ssaview.BuiltinOf(u.info, call) {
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
	c := u.f.CallAt(call.Lparen)
	sig, _ := typeview.Core(u.info.TypeOf(call.Fun)).(*types.Signature)
	if c == nil || sig == nil || c.Callee == nil || c.Instr.Common().IsInvoke() {
		u.odd = true
		return
	}
	i := min(slices.Index(call.Args, arg), sig.Params().Len()-1)
	if to := sig.Params().At(i).Type(); !types.Identical(u.info.TypeOf(arg), to) {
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
		u.addExit(arg)
	} else {
		u.showsCap = true
	}
}
