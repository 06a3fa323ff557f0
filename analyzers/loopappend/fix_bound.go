package loopappend

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"
	"unicode"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/typeview"
)

// This file says how often a loop's own head lets it turn.

// A bound is a constant, or something in memory whose length is the number of turns.
// The loop turns at least once unless that is empty.
type bound struct {
	operand  ast.Expr // nil if the head shows no bound
	constant int64    // the operand's value, or 0 if its length counts
}

// boundOf knows "range x", "range n" and "i := 0; i < n; i++", where n is a constant or len(x).
func (r *reservation) boundOf() bound {
	var limit ast.Expr
	switch loop := r.loop.(type) {
	case *ast.RangeStmt:
		if limit = loop.X; r.element(limit).Size > 0 && (r.isInert(limit) || r.isCall(limit)) {
			return bound{operand: limit}
		}
	case *ast.ForStmt:
		cond, _ := loop.Cond.(*ast.BinaryExpr)
		post, _ := loop.Post.(*ast.IncDecStmt)
		if cond == nil || post == nil || declaredBy(loop.Init) == nil {
			return bound{}
		}
		init := loop.Init.(*ast.AssignStmt)
		i, text := types.ExprString(init.Lhs[0]), types.ExprString
		if text(init.Rhs[0]) != "0" || text(cond.X) != i || cond.Op != token.LSS || text(post.X) != i || post.Tok != token.INC {
			return bound{}
		}
		limit = cond.Y
	}
	if call, _ := limit.(*ast.CallExpr); r.pass.Source.Calls(call, "len") && r.isInert(call) {
		return bound{operand: call.Args[0]}
	}
	if n := r.literal(limit); n > 0 {
		return bound{limit, n}
	}
	return bound{}
}

// literal returns the value of an integer literal, or of an untyped constant
// that is declared as one, or else 0. Any other may differ on another platform.
func (r *reservation) literal(e ast.Expr) int64 {
	if id, ok := e.(*ast.Ident); ok {
		c, _ := r.pass.TypesInfo.Uses[id].(*types.Const)
		if c == nil || c.Type() != types.Typ[types.UntypedInt] || !r.IsOnly(c) {
			return 0
		}
		if declared, ok := r.pass.Flow.Node(c.Pos()).(*ast.Ident); ok {
			e, _ = r.pass.Source.Assigned(declared)
		}
	}
	n, _ := strconv.ParseInt(types.ExprString(e), 0, 64) // no array is affordable for one that overflows
	return n
}

// isInert reports whether running some syntax does nothing but read and allocate.
func (r *reservation) isInert(n ast.Node) bool {
	for n := range ast.Preorder(n) {
		switch n := n.(type) {
		case *ast.CallExpr:
			if !r.pass.Source.Calls(n, "len", "make") {
				return false
			}
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				return false
			}
		}
	}
	return true
}

// isCall reports whether a node calls a function, and neither a built-in nor a type.
func (r *reservation) isCall(n ast.Node) bool {
	call, ok := n.(*ast.CallExpr)
	return ok && r.pass.TypesInfo.Types[call.Fun].IsValue()
}

// turns returns the bound as code for a place above a statement. A call is made
// only once, so it moves there, into a variable.
func (r *reservation) turns(stmt ast.Stmt) string {
	text := r.Text(r.operand)
	r.Require(r.Visible(r.operand) && !strings.ContainsAny(text, "\n{"))
	if r.constant > 0 {
		return text
	}
	if r.isCall(r.operand) {
		name := r.Fresh(r.names()...)
		r.Before(stmt, name+" := "+text)
		r.Replace(r.operand, name)
		text = name
	}
	return r.Builtin("len") + "(" + text + ")"
}

// names returns what an author would call the result of the call that the loop
// ranges over: "keys" after SortedKeys, or "users" if each is a user.
func (r *reservation) names() (names []string) {
	loop := r.loop.(*ast.RangeStmt)
	call := loop.X.(*ast.CallExpr)
	function := types.ExprString(call.Fun)
	function = function[strings.LastIndexByte(function, '.')+1:]
	if word := strings.ToLower(function[max(0, strings.LastIndexFunc(function, unicode.IsUpper)):]); len(word) > 3 && strings.HasSuffix(word, "s") {
		names = append(names, word)
	}
	if each, ok := loop.Value.(*ast.Ident); ok && len(each.Name) > 2 && !strings.ContainsAny(each.Name[len(each.Name)-1:], "hsxy") {
		names = append(names, each.Name+"s")
	}
	if pkg, _ := r.pass.Source.Callee(call); pkg == "strings" {
		names = append(names, "parts")
	}
	return append(names, "items")
}

// element returns the layout of what a slice, an array or a map holds for each
// turn of a loop over it. Its size is 0 for anything else.
func (r *reservation) element(e ast.Expr) finding.Element {
	switch t := typeview.Core(r.pass.TypesInfo.TypeOf(e)).(type) {
	case *types.Map:
		entry := r.unit.Element(t)
		entry.Size += r.unit.Element(types.NewSlice(t.Key())).Size
		return entry
	case *types.Slice, *types.Array:
		return r.unit.Element(t)
	}
	return finding.Element{}
}

// isAffordable reports whether the array is small beside what is in memory
// anyway, so that it does no harm if the loop stops early.
func (r *reservation) isAffordable(stops stop) bool {
	const mebibyte = 1 << 20
	times := [...]float64{runsOn: 64, mayPanic: 16, mayLeave: 4}[stops]
	to, from := r.unit.Element(r.slice.Type()), r.element(r.operand)
	have := float64(from.Size)
	if from.Pointers {
		have *= 4 // they lead to more
	}
	if r.constant > 0 {
		have = mebibyte / float64(r.constant)
	}
	// A type parameter may be of any size.
	unknown := to.Assumed || from.Assumed
	return float64(r.each)*float64(max(1, to.Size)) <= times*have && (stops != mayLeave || !unknown)
}
