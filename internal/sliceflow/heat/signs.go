package heat

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file recognises the signs of heat that one function shows by itself.

// MarkedHot reports whether //listlint:hot is in f's doc comment, or for a
// literal on its first line or the one above.
func MarkedHot(f *sliceflow.Func) bool {
	switch syntax := f.SSA.Syntax().(type) {
	case *ast.FuncDecl:
		return marksHot(syntax.Doc)
	case *ast.FuncLit:
		file := f.Pkg.File(syntax.Pos())
		lines := f.Pkg.Pass.Fset.File(syntax.Pos())
		line := func(pos token.Pos) int { return lines.PositionFor(pos, false).Line }
		first := line(syntax.Pos())
		i := sort.Search(len(file.Comments), func(i int) bool { return line(file.Comments[i].End()) >= first-1 })
		for ; i < len(file.Comments) && line(file.Comments[i].Pos()) <= first; i++ {
			if marksHot(file.Comments[i]) {
				return true
			}
		}
	}
	return false
}

func marksHot(group *ast.CommentGroup) bool {
	return group != nil && slices.ContainsFunc(group.List, func(c *ast.Comment) bool {
		rest, ok := strings.CutPrefix(c.Text, "//listlint:hot")
		return ok && (rest == "" || rest[0] <= ' ')
	})
}

// requestContexts are the one parameter of a handler in the common web
// frameworks, by package name, since their paths change with each major version.
var requestContexts = []string{"gin.Context", "echo.Context", "fiber.Ctx", "fasthttp.RequestCtx"}

// isHandler reports whether a signature is that of an HTTP or gRPC handler.
func isHandler(sig *types.Signature) bool {
	params, results := sig.Params(), sig.Results()
	var writes, reads bool
	for p := range params.Variables() {
		writes = writes || typeview.IsNamed(p.Type(), "net/http", "ResponseWriter")
		reads = reads || typeview.IsNamed(p.Type(), "net/http", "Request")
	}
	switch {
	case writes && reads:
		return true
	case params.Len() == 1:
		return slices.Contains(requestContexts, shortName(params.At(0).Type()))
	}
	return sig.Recv() != nil && params.Len() == 2 && results.Len() == 2 &&
		typeview.IsNamed(params.At(0).Type(), "context", "Context") && typeview.IsError(results.At(1).Type()) &&
		isMessage(params.At(1).Type()) && isMessage(results.At(0).Type())
}

func shortName(t types.Type) string {
	if named := typeview.NamedOf(t); named != nil && named.Obj().Pkg() != nil {
		return named.Obj().Pkg().Name() + "." + named.Obj().Name()
	}
	return ""
}

func isMessage(t types.Type) bool {
	method, _, _ := types.LookupFieldOrMethod(t, false, nil, "ProtoMessage")
	return method != nil
}

// ErrorPath reports whether a block runs only once an error has occurred, or
// only on the way to one, and where that shows.
func ErrorPath(f *sliceflow.Func, b *ssaview.Block) (token.Pos, bool) {
	for g := range f.Guards(b) {
		if cmp, ok := g.At.Cond().(*ssa.BinOp); ok && !g.Is && g.Cond.Token == token.EQL && typeview.IsError(cmp.X.Type()) && (isNil(cmp.X) || isNil(cmp.Y)) {
			return cmp.Pos(), true
		}
	}
	state := stateOfHeat(f)
	if state.doomed == nil {
		state.doomed = doomedBlocks(f)
	}
	// A function that always fails, or never returns, has no better path.
	pos := state.doomed[b.Index]
	return pos, pos.IsValid() && !state.doomed[0].IsValid()
}

func isNil(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.IsNil()
}

// doomedBlocks returns, for each block from which every path fails, the
// position of one such failure.
func doomedBlocks(f *sliceflow.Func) []token.Pos {
	doomed := make([]token.Pos, len(f.Blocks))
	for _, b := range slices.Backward(f.Blocks) {
		pos, certain := token.NoPos, true
		if len(b.Succs) == 0 {
			pos = failure(b)
		}
		for _, s := range b.Succs {
			if s.IsHeader() && s.Loop.Contains(b) {
				// The next turn is as doomed as the loop's regular end; a loop without one serves.
				certain = certain && !slices.ContainsFunc(s.Instrs, serves)
				s = s.Succs[len(s.Succs)-1]
				certain = certain && s.Index > b.Index && len(s.Preds) == 1 && !b.Loop.Contains(s)
			}
			pos, certain = doomed[s.Index], certain && doomed[s.Index].IsValid()
		}
		if certain {
			doomed[b.Index] = pos
		}
	}
	return doomed
}

// serves reports whether an instruction in a loop's header may be what the loop serves.
func serves(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Call:
		return ssaview.Builtin(&instr.Call) == ""
	case *ssa.UnOp:
		return instr.Op == token.ARROW
	}
	return false
}

// failure returns where a last block panics or returns an error that it makes.
func failure(b *ssaview.Block) token.Pos {
	if len(b.Instrs) == 0 {
		return token.NoPos
	}
	switch last := b.Instrs[len(b.Instrs)-1].(type) {
	case *ssa.Panic:
		return last.Pos()
	case *ssa.Call:
		if typeview.QualifiedName(ssaview.Object(&last.Call)) != "os.Exit" {
			return last.Pos()
		}
	case *ssa.Return:
		if n := len(last.Results); n > 0 && typeview.IsError(last.Results[n-1].Type()) && isNewError(last.Results[n-1]) {
			return last.Pos()
		}
	}
	return token.NoPos
}

func isNewError(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.MakeInterface:
		return true
	case *ssa.UnOp:
		_, sentinel := v.X.(*ssa.Global)
		return sentinel
	case *ssa.Call:
		name := typeview.QualifiedName(ssaview.Object(&v.Call))
		return name == "errors.New" || name == "fmt.Errorf"
	}
	return false
}

// Tests counts the conditions that a block depends on, inside a loop or, given
// nil, in the whole function. Those that end a loop or catch a failure are left
// out, and the cases of a switch are one.
func Tests(f *sliceflow.Func, b *ssaview.Block, l *ssaview.Loop) (n int) {
	fails := func(b *ssaview.Block) bool { _, failing := ErrorPath(f, b); return failing }
	leaves := func(b *ssaview.Block) bool { return l != nil && !l.Contains(b) }
	var switched *sliceflow.Value
	for g := range f.Guards(b) {
		if f.Spend(sliceflow.MostRelatives); (l == nil || l.Contains(g.At)) && !g.At.IsHeader() && !slices.ContainsFunc(g.At.Succs, fails) && !slices.ContainsFunc(g.At.Succs, leaves) {
			if g.Is || g.Cond.Token != token.EQL || g.Cond.X != switched {
				n++
			}
			switched = g.Cond.X
		}
	}
	return n
}
