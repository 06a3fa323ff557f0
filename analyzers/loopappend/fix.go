package loopappend

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/check/edit"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
)

// A reservation is a fix that gives a local slice room for what one loop appends.
type reservation struct {
	*edit.Builder
	pass  *check.Pass
	unit  *sliceflow.Unit // for the sizes of types
	slice *edit.Local
	loop  ast.Stmt
	bound
	// each is the number of elements that every turn adds, and extra of those added right after the loop.
	each, extra int64
}

// fix returns the fix for a growth, or nil. The function's syntax and types
// show it to be safe; the tally only says whether it is the whole remedy.
func (g *growth) fix(onStack bool) *finding.Fix {
	lap := g.Laps[0]
	loop := g.stmt(lap)
	if loop == nil || len(g.Laps) > 1 || lap.Each.Laps != nil {
		return nil
	}
	before, after, stmt := g.pass.Source.Siblings(loop)
	s := g.pass.Source.Local(g.target.expr, loop)
	if s == nil || s.Has(edit.Room|edit.Branch) || s.During.Has(edit.Set|edit.Advance) {
		return nil
	}
	r := &reservation{Builder: edit.New(g.pass.Source, stmt.Pos()), pass: g.pass, unit: g.fn.Pkg, slice: s, loop: loop}
	turn := r.turn()
	r.each = turn.least
	for ; len(after) > 0 && r.adds(after[0]) > 0; after = after[1:] {
		r.extra += r.adds(after[0])
	}
	// Only until its first append can anyone tell a reserved slice from a nil one.
	if r.each == 0 || s.During.Has(edit.Show) || !lap.Each.Amount.Is(r.each) || !g.Amount.Is(r.extra) {
		return nil
	}
	if r.bound = r.boundOf(); r.operand == nil || !r.isAffordable(turn.stops) {
		return nil
	}

	switch decl := r.declaration(before); {
	case decl != nil:
		r.declare(decl)
	case onStack || !r.HasStd("slices"): // slices.Grow always goes to the heap
		if !s.IsEmpty() {
			return nil
		}
		r.makeIfAny(stmt)
	default:
		r.Before(stmt, fmt.Sprintf("%s = %s(%[1]s, %[3]s)", s.Name(), r.Std("slices", "Grow"), r.count(r.turns(stmt))))
	}
	return r.Fix("Size " + s.Name() + " before the loop")
}

// mayBeNil reports whether the loop may start with a nil slice.
func (r *reservation) mayBeNil() bool {
	value := r.slice.Uses[0].Value
	_, literal := value.(*ast.CompositeLit)
	call, _ := value.(*ast.CallExpr)
	return !literal && !r.pass.Source.Calls(call, "make") || r.slice.Before[1:].Has(edit.Set)
}

// declaration returns the statement that declares the slice, if that can take
// the capacity: nothing happens from there to the loop, and nobody minds that
// the slice is no longer nil.
func (r *reservation) declaration(before []ast.Stmt) ast.Stmt {
	s := r.slice
	canStayNil := r.mayBeNil() && r.constant == 0 && r.extra == 0
	if !s.IsEmpty() || len(s.Before) > 1 || canStayNil && s.Has(edit.Show|edit.Share) {
		return nil
	}
	for _, stmt := range slices.Backward(before) {
		name := declaredBy(stmt)
		if name == nil || !r.isInert(stmt) {
			break
		}
		if name == s.Uses[0].Node && r.VisibleAt(r.operand, stmt.Pos()) {
			return stmt
		}
		if r.isCall(r.operand) {
			break // it may change what the statement reads
		}
	}
	return nil
}

// declaredBy returns the one name that a statement declares, or nil.
func declaredBy(stmt ast.Stmt) ast.Expr {
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		if stmt.Tok == token.DEFINE && len(stmt.Lhs) == 1 {
			return stmt.Lhs[0]
		}
	case *ast.DeclStmt:
		if decl := stmt.Decl.(*ast.GenDecl); decl.Tok == token.VAR && !decl.Lparen.IsValid() && len(decl.Specs[0].(*ast.ValueSpec).Names) == 1 {
			return decl.Specs[0].(*ast.ValueSpec).Names[0]
		}
	}
	return nil
}

// declare writes s := make([]T, 0, n).
func (r *reservation) declare(decl ast.Stmt) {
	r.MoveTo(decl.Pos())
	made := r.make(r.turns(decl))
	if r.mayBeNil() {
		r.Replace(decl, r.slice.Name()+" := "+made)
		return
	}
	value := r.slice.Uses[0].Value
	if call, ok := value.(*ast.CallExpr); ok {
		// A zero that is spelled otherwise may be the one use of an import.
		r.Require(!slices.ContainsFunc(call.Args[1:], func(size ast.Expr) bool { return r.Text(size) != "0" }))
	}
	r.Replace(value, made)
}

// makeIfAny gives the slice a new array if the loop will turn.
func (r *reservation) makeIfAny(stmt ast.Stmt) {
	turns := r.turns(stmt)
	code := r.slice.Name() + " = " + r.make(turns)
	if r.constant == 0 {
		code = "if " + turns + " > 0 {\n\t" + code + "\n}"
	}
	r.Before(stmt, code)
}

func (r *reservation) make(turns string) string {
	typ := r.slice.EmptyType()
	r.Require(r.Visible(typ) && !strings.Contains(r.Text(typ), "\n"))
	return r.Builtin("make") + "(" + r.Text(typ) + ", 0, " + r.count(turns) + ")"
}

func (r *reservation) count(turns string) string {
	if r.each > 1 {
		turns = fmt.Sprint(r.each, "*", turns)
	}
	if r.extra > 0 {
		turns = fmt.Sprint(turns, "+", r.extra)
	}
	return turns
}
