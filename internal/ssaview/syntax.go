package ssaview

import (
	"go/ast"
	"go/printer"
	"go/token"
	"go/types"
	"slices"
	"sort"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// Syntax leads from SSA back to the source of one package.
type Syntax struct{ Files []*ast.File }

// File returns the file that holds pos, or nil.
func (s Syntax) File(pos token.Pos) *ast.File { return FileAt(s.Files, pos) }

// Path returns the syntax that SSA places at pos, then each node around it.
// SSA places a call at its parenthesis, an index or slice expression at its
// bracket, a literal at its brace, and a store at its target.
func (s Syntax) Path(pos token.Pos) []ast.Node {
	file := s.File(pos)
	if file == nil {
		return nil
	}
	var path []ast.Node
	for n := ast.Node(file); n != nil; n = childAt(n, pos) {
		path = append(path, n)
	}
	slices.Reverse(path)
	if len(path) > 1 {
		if sel, ok := path[1].(*ast.SelectorExpr); ok && sel.Sel == path[0] {
			return path[1:]
		}
	}
	return path
}

// childAt returns the child of n that holds pos, or nil. It searches the lists
// that can be long by halves, as every finding of a function asks for several paths.
func childAt(n ast.Node, pos token.Pos) (child ast.Node) {
	switch n := n.(type) {
	case *ast.File:
		child = elementAt(n.Decls, pos)
	case *ast.BlockStmt:
		return elementAt(n.List, pos)
	case *ast.CaseClause:
		child = elementAt(n.Body, pos)
	case *ast.CompositeLit:
		child = elementAt(n.Elts, pos)
	}
	ast.Inspect(n, func(c ast.Node) bool {
		if child == nil && c != nil && c != n && Holds(c, pos) {
			child = c
		}
		return c == n && child == nil
	})
	return child
}

func elementAt[N ast.Node](list []N, pos token.Pos) ast.Node {
	if i := sort.Search(len(list), func(i int) bool { return list[i].End() > pos }); i < len(list) && list[i].Pos() <= pos {
		return list[i]
	}
	return nil
}

// Node returns the syntax that SSA places at pos, or nil.
func (s Syntax) Node(pos token.Pos) ast.Node {
	if path := s.Path(pos); len(path) > 0 {
		return path[0]
	}
	return nil
}

// Call returns the syntax of a call, or nil if the source has none.
func (s Syntax) Call(call *ssa.CallCommon) *ast.CallExpr {
	expr, _ := s.Node(call.Pos()).(*ast.CallExpr)
	return expr
}

// Target returns what the expression at pos is assigned to: the left side of
// an assignment or declaration, or the key in a literal. Of several results it
// takes the given one.
func (s Syntax) Target(pos token.Pos, result int) ast.Expr {
	path := s.Path(pos)
	if len(path) < 2 {
		return nil
	}
	for len(path) > 2 && isWrapper(path[1]) {
		path = path[1:]
	}
	side := func(values []ast.Expr) int {
		for i, v := range values {
			if v == path[0] {
				return i + result
			}
		}
		return -1
	}
	switch parent := path[1].(type) {
	case *ast.AssignStmt:
		if i := side(parent.Rhs); 0 <= i && i < len(parent.Lhs) {
			return parent.Lhs[i]
		}
	case *ast.ValueSpec:
		if i := side(parent.Values); 0 <= i && i < len(parent.Names) {
			return parent.Names[i]
		}
	case *ast.KeyValueExpr:
		if key, ok := parent.Key.(*ast.Ident); ok && parent.Value == path[0] {
			return key
		}
	}
	return nil
}

func isWrapper(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.ParenExpr, *ast.TypeAssertExpr:
		return true
	case *ast.UnaryExpr:
		return n.Op == token.AND
	}
	return false
}

// Loop returns the for or range statement of a loop, or nil for one made with goto.
func (s Syntax) Loop(l *Loop) ast.Stmt {
	if l.Header.Range != nil {
		return rangeBody(l.Header.Range).Syntax().(ast.Stmt)
	}
	// The loop's own instructions lie in its statement and in no inner loop,
	// but for those that start an inner one; so the widest match is right.
	var widest ast.Stmt
	for _, b := range l.Blocks {
		if pos := Position(b); pos.IsValid() {
			if stmt := repeating(s.Path(pos), pos, b.Loop.Depth-l.Depth, readsRange(b, pos)); stmt != nil && (widest == nil || stmt.Pos() < widest.Pos()) {
				widest = stmt
			}
			if b.Loop == l && widest != nil {
				break
			}
		}
	}
	return widest
}

// readsRange reports whether pos is that of a range's read of its element,
// which SSA places at the operand although each turn makes it.
func readsRange(b *Block, pos token.Pos) bool {
	if len(b.Instrs) == 0 || b.Instrs[0].Block().Comment != "rangeindex.body" || b.Instrs[0].Pos() != pos {
		return false
	}
	switch b.Instrs[0].(type) {
	case *ssa.Index, *ssa.IndexAddr:
		return true
	}
	return false
}

// repeating returns the loop statement that repeats pos, skipping some inner ones.
func repeating(path []ast.Node, pos token.Pos, skip int, element bool) ast.Stmt {
	for _, n := range path {
		var once ast.Node
		switch n := n.(type) {
		case *ast.ForStmt:
			once = n.Init
		case *ast.RangeStmt:
			if !element {
				once = n.X
			}
		case *ast.FuncLit:
			if pos > n.Body.Pos() {
				return nil
			}
			continue
		default:
			continue
		}
		if once != nil && Holds(once, pos) {
			continue
		}
		if skip--; skip < 0 {
			return n.(ast.Stmt)
		}
	}
	return nil
}

// Position returns the first source position of the work in a block.
func Position(b *Block) token.Pos {
	for _, instr := range b.Instrs {
		switch instr.(type) {
		case *ssa.Phi, *ssa.Alloc: // placed at a declaration, which may be elsewhere
		default:
			if instr.Pos().IsValid() {
				return instr.Pos()
			}
		}
	}
	return token.NoPos
}

// Text returns an expression as a message shows it: on one line, and shortened.
func Text(e ast.Expr) string {
	const most = 60
	var printed strings.Builder
	if printer.Fprint(&printed, token.NewFileSet(), e) != nil || strings.ContainsAny(printed.String(), "\n{") {
		printed.Reset()
		printed.WriteString(strings.NewReplacer("\n", " ", "(ast: <nil>)", "").Replace(types.ExprString(e))) // it leaves out what is in braces
	}
	text := []rune(printed.String())
	if len(text) <= most {
		return string(text)
	}
	if call, ok := e.(*ast.CallExpr); ok && len(call.Args) > 1 {
		return Text(call.Fun) + "(" + Text(call.Args[0]) + ", …)"
	}
	return string(text[:most-1]) + "…"
}

// BuiltinOf returns the name of the built-in function that is called, or "".
func BuiltinOf(info *types.Info, call *ast.CallExpr) string {
	if id, ok := call.Fun.(*ast.Ident); ok {
		if b, ok := info.Uses[id].(*types.Builtin); ok {
			return b.Name()
		}
	}
	return ""
}

// LoopBody returns the body of a for or range statement.
func LoopBody(loop ast.Stmt) *ast.BlockStmt {
	if r, ok := loop.(*ast.RangeStmt); ok {
		return r.Body
	}
	return loop.(*ast.ForStmt).Body
}
