package loopappend

import (
	"go/ast"
	"go/token"
	"math"

	"github.com/listlint/listlint/internal/check/edit"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file says what each turn of a loop is sure to append.

// A stop says how a loop may end early.
type stop int

const (
	runsOn   stop = iota
	mayPanic      // in a function that it calls
	mayLeave      // by a statement of its own
)

// A turn is what holds for every path through a loop's body.
type turn struct {
	*reservation
	// least is the fewest elements that a path adds, unless it ends the function.
	least int64
	stops stop
}

// ended stands for the count of a path that goes no further.
const ended = math.MaxInt32

func (r *reservation) turn() turn {
	t := turn{reservation: r, least: ended}
	body := ssaview.LoopBody(r.loop)
	last := t.after(body, 0)
	t.least = min(t.least, last)
	for n := range ast.Preorder(body) {
		switch n := n.(type) {
		case *ast.ReturnStmt:
			t.stops = mayLeave
		case *ast.BranchStmt:
			if n.Label != nil || n.Tok == token.BREAK {
				t.stops = mayLeave
			}
		case *ast.CallExpr:
			if r.pass.Source.Calls(n, "panic") {
				t.stops = mayLeave
			} else if r.isCall(n) {
				t.stops = max(t.stops, mayPanic)
			}
		}
	}
	return t
}

// after returns the fewest elements that a turn has added after a statement, given those before it.
func (t *turn) after(stmt ast.Stmt, n int64) int64 {
	switch stmt := stmt.(type) {
	case nil:
		return n
	case *ast.BlockStmt:
		for _, next := range stmt.List {
			n = t.after(next, n)
		}
		return n
	case *ast.IfStmt:
		return min(t.after(stmt.Body, n), t.after(stmt.Else, n))
	case *ast.SwitchStmt:
		return t.afterCases(stmt.Body, n)
	case *ast.TypeSwitchStmt:
		return t.afterCases(stmt.Body, n)
	case *ast.ReturnStmt:
		return ended
	case *ast.BranchStmt:
		t.least = min(t.least, n)
		return ended
	}
	for inner := range ast.Preorder(stmt) {
		if jump, ok := inner.(*ast.BranchStmt); ok && (jump.Label != nil || t.pass.Source.Loop(jump) == t.loop) {
			t.least = min(t.least, n)
		}
	}
	return n + t.adds(stmt)
}

func (t *turn) afterCases(body *ast.BlockStmt, n int64) int64 {
	least, unmatched := int64(ended), n
	for _, stmt := range body.List {
		clause := stmt.(*ast.CaseClause)
		if least = min(least, t.after(&ast.BlockStmt{List: clause.Body}, n)); clause.List == nil {
			unmatched = ended
		}
	}
	return min(least, unmatched)
}

// adds returns the number of elements in a statement "s = append(s, a, b)", and 0 for any other.
func (r *reservation) adds(stmt ast.Stmt) int64 {
	if assign, ok := stmt.(*ast.AssignStmt); ok && r.slice.Is(assign.Lhs[0]) {
		use := r.pass.Source.Use(assign.Lhs[0])
		if call, ok := use.Value.(*ast.CallExpr); ok && use.Kind == edit.Extend && !call.Ellipsis.IsValid() {
			return int64(len(call.Args) - 1)
		}
	}
	return 0
}
