package loopappend

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/growths"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file spells a tally as code. The engine has shown what the count is;
// the words for it come from the loops' own syntax.

// count returns the expression for a tally, and the statements that must come before it.
func (s *speller) count(t growths.Tally) (count sum, prelude string) {
	count, loops := s.tally(t, nil)
	if loops == "" {
		return count, ""
	}
	return operand(s.total), s.total + " := " + count.String() + "\n" + loops
}

// tally returns what can be said of a tally in an expression, and loops that
// add the rest to the total. Outer is the outermost loop around it, if any.
func (s *speller) tally(t growths.Tally, outer ast.Stmt) (count sum, loops string) {
	// What is copied from further on is evaluated even if a failure would have come first.
	early := func(pos token.Pos, spell func()) {
		if s.until = pos; outer != nil {
			s.until = outer.End()
			spell()
			return
		}
		s.risky = false
		spell()
		if first := s.stmt(s.Laps[0]); pos > first.Pos() {
			s.require(!s.risky || !s.leaves(stretch{first.Pos(), pos}))
		}
	}
	for _, lap := range t.Laps {
		stmt := s.stmt(lap)
		if stmt == nil {
			s.failed = true
			return sum{}, ""
		}
		early(stmt.Pos(), func() {
			n, more := s.lap(lap, stmt, outer)
			count, loops = count.add(n, 1), loops+more
		})
	}
	for _, op := range t.Appends {
		n, fixed := op.Y.Length().Constant()
		call, _ := s.pass.Flow.Node(op.Pos()).(*ast.CallExpr)
		switch {
		case fixed:
			count.constant += n
		case call == nil || op.Call != nil:
			s.failed = true
		default:
			early(call.Pos(), func() { count = count.add(s.length(call.Args[1]), 1) })
		}
	}
	return count, loops
}

func (s *speller) lap(lap *growths.Lap, stmt, outer ast.Stmt) (count sum, loops string) {
	first := lap == s.Laps[0]
	if outer == nil {
		outer = stmt
	}
	// A count that nothing backs may be absurd, where the loop would have failed early.
	s.require(s.backing(lap) == inMemory || !s.hasExits() && !cutsText(lap))
	if lap.Ragged {
		return sum{}, s.adder(lap, stmt, outer)
	}
	turns := s.turns(lap, stmt)
	risky := s.risky
	s.risky = false
	each, loops := s.tally(lap.Each, outer)
	n, fixed := lap.Constant()
	s.require(loops == "" && (!s.risky || len(lap.Exits) == 0 && (first && s.guarded || fixed && n > 0)))
	s.risky = s.risky || risky
	return turns.times(each), ""
}

// adder returns a loop with the head of a ragged one, which only counts.
func (s *speller) adder(lap *growths.Lap, stmt, outer ast.Stmt) string {
	s.require(!s.guarded)
	if s.total == "" {
		s.total = s.fresh("n", "total", "size")
	}
	until := s.until
	s.turning, s.risky = append(s.turning, stmt), false
	each, body := s.tally(lap.Each, outer)
	s.require(!s.risky || len(lap.Exits) == 0)
	if each.constant != 0 || len(each.terms) > 0 {
		body += s.total + " += " + each.String() + "\n"
	}
	s.until, body = until, strings.Join(s.locals[stmt], "")+body
	defer func() { s.turning = s.turning[:len(s.turning)-1] }()

	switch stmt := stmt.(type) {
	case *ast.RangeStmt:
		s.require(stmt.Tok == token.DEFINE && lap.Loop.Header.Range == nil)
		name := func(e ast.Expr) string {
			if e != nil && s.used[s.named(e)] {
				return s.b.Text(e)
			}
			return "_"
		}
		vars := strings.TrimSuffix(name(stmt.Key)+", "+name(stmt.Value), ", _")
		s.require(vars != "_")
		return "for " + vars + " := range " + s.once(lap, stmt, stmt.X) + " {\n" + body + "}\n"
	case *ast.ForStmt:
		init, defines := stmt.Init.(*ast.AssignStmt)
		if !defines || init.Tok != token.DEFINE || len(init.Lhs) != 1 || stmt.Cond == nil || stmt.Post == nil {
			break
		}
		s.copy(init.Rhs[0])
		s.copy(stmt.Cond)
		_, steps := stmt.Post.(*ast.IncDecStmt)
		s.require(steps && s.assigns(stretch{stmt.Post.Pos(), stmt.Post.End()}, s.named(init.Lhs[0])))
		return s.b.Text(headOf(stmt)) + "{\n" + body + "}\n"
	}
	s.failed = true
	return ""
}

// once returns the source for what a loop ranges over, hoisted if evaluating it again would cost or do anything.
func (s *speller) once(lap *growths.Lap, loop ast.Stmt, e ast.Expr) string {
	if lap != s.Laps[0] {
		return s.copy(e)
	}
	failed := s.failed
	s.failed = s.actsIn(stretch{e.Pos(), e.End()})
	text := s.copy(e)
	costly := s.failed
	if s.failed = failed; costly {
		return s.hoist(loop, e)
	}
	return text
}

// turns returns a lap's number of turns, which is never negative.
func (s *speller) turns(lap *growths.Lap, stmt ast.Stmt) sum {
	n, fixed := lap.Constant()
	if r, ok := stmt.(*ast.RangeStmt); fixed && !lap.Runes && ok && s.named(r.X) == nil {
		s.require(!s.guarded || lap != s.Laps[0])
		return number(n)
	}
	var span, step sum
	switch stmt := stmt.(type) {
	case *ast.RangeStmt:
		span, step = s.rangeSpan(lap, stmt)
	case *ast.ForStmt:
		span, step = s.forSpan(lap, stmt)
	}
	guarded := s.guarded && lap == s.Laps[0]
	if guarded {
		s.guard = span.isPositive()
		s.require(len(span.terms) > 0)
	}
	if fixed && (len(span.terms) == 0 || lap.Step > 1) {
		return number(n)
	}
	safe := guarded || span.isNatural() || s.fn.Shows(lap.Span, 1-lap.Step, s.before)
	// The difference of two unknown numbers may overflow, and a guard takes none.
	s.require(safe || s.backing(lap) == inMemory || !span.subtracts())
	switch {
	case lap.Stride != nil:
		s.require(guarded)
		span = span.add(number(1), -1).over(step).add(number(1), 1)
	case lap.Step > 1:
		s.require(lap.Step <= math.MaxInt16) // as a step of time, it would overflow a 32-bit int
		span = span.add(number(lap.Step-1), 1).over(number(lap.Step))
	}
	if !safe && !s.isNatural(lap.Span) {
		return operand(s.b.Builtin("max") + "(" + span.String() + ", 0)")
	}
	return span
}

// isNatural reports whether an amount is never negative, though not a length as len gives it.
func (s *speller) isNatural(a sliceflow.Amount) bool {
	return a.AtLeast(0) && !slices.ContainsFunc(a.Terms, func(t sliceflow.Term) bool {
		v := t.Atom
		if v.Kind == sliceflow.Arith && v.Y != nil && (v.Token == token.QUO || v.Token == token.SHR) {
			return !s.isNatural(v.X.Amount()) || !s.isNatural(v.Y.Amount())
		}
		if call, ok := v.SSA.(*ssa.Call); ok && ssaview.Builtin(&call.Call) == "min" {
			return slices.ContainsFunc(loops.Operands(s.fn, v), func(x *sliceflow.Value) bool { return !s.isNatural(x.Amount()) })
		}
		if basic, ok := sliceflow.Core(v.Type).(*types.Basic); ok && (basic.Kind() == types.Uint8 || basic.Kind() == types.Uint16) {
			return false
		}
		c := s.fn.CallOf(v.SSA)
		return v.Kind != sliceflow.Len && (c == nil || !loops.Measures(c) || c.Callee.Name() != "Len" && !strings.HasPrefix(c.Callee.Name(), "Num"))
	})
}

func (s *speller) rangeSpan(lap *growths.Lap, stmt *ast.RangeStmt) (span, stride sum) {
	over := ast.Unparen(stmt.X)
	if lap.Loop.Header.Range != nil {
		call, ok := over.(*ast.CallExpr)
		if !ok {
			s.failed = true
			return sum{}, sum{}
		}
		if pkg := s.named(call.Fun); pkg == nil || pkg.Pkg() == nil || pkg.Pkg().Path() != "maps" && pkg.Pkg().Path() != "slices" {
			return s.yields(call), sum{}
		}
		if over = call.Args[0]; lap.Stride != nil {
			stride = s.linear(call.Args[1], nil)
		}
	}
	typ := s.pass.TypesInfo.TypeOf(over)
	if sliceflow.ElemType(typ) == nil && lap == s.Laps[0] && s.actsIn(stretch{over.Pos(), over.End()}) {
		return operand(s.asBasic(s.hoist(stmt, over), typ, types.Int)), stride
	}
	if sliceflow.ElemType(typ) == nil {
		return s.linear(over, nil), stride
	}
	text := s.once(lap, stmt, over)
	if lap.Runes {
		return operand(s.b.Std("unicode/utf8", "RuneCountInString") + "(" + s.asBasic(text, typ, types.String) + ")"), stride
	}
	return natural(s.b.Builtin("len") + "(" + text + ")"), stride
}

// asBasic converts an expression to a predeclared type, if it has another.
func (s *speller) asBasic(text string, typ types.Type, kind types.BasicKind) string {
	if types.Identical(types.Default(typ), types.Typ[kind]) {
		return text
	}
	return s.b.Builtin(types.Typ[kind].Name()) + "(" + text + ")"
}

// yields returns the length of an iterator that a call makes, by way of its summary.
func (s *speller) yields(call *ast.CallExpr) sum {
	c := s.fn.CallAt(call.Lparen)
	if c == nil || c.Summary == nil || c.Callee == nil || c.Callee.Signature().Variadic() {
		s.failed = true
		return sum{}
	}
	args := arguments(c, call)
	count := number(c.Summary.Turns.Const)
	for _, t := range c.Summary.Turns.Terms {
		arg := args[t.Of.Index]
		if !t.Len {
			count = count.add(s.linear(arg, nil), t.Coef)
			continue
		}
		text := s.copy(arg) + strings.ReplaceAll(t.Of.Path, ".*", "")
		s.risky = true
		s.require(s.typeOf(text) != nil && sliceflow.ElemType(s.typeOf(text)) != nil)
		count = count.add(operand(s.b.Builtin("len")+"("+text+")"), t.Coef)
	}
	return count
}

// arguments returns the syntax of a call's arguments, the receiver first.
func arguments(c *sliceflow.Call, call *ast.CallExpr) []ast.Expr {
	if sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && c.Callee.Signature().Recv() != nil && len(call.Args) < len(c.Args) {
		return append([]ast.Expr{sel.X}, call.Args...)
	}
	return call.Args
}

// typeOf returns the type that source would have at the speller's position, or nil if it would not compile.
func (s *speller) typeOf(text string) types.Type {
	tv, _ := types.Eval(token.NewFileSet(), s.pass.Pkg, s.at, text)
	return tv.Type
}

// forSpan returns how far apart the two sides of a loop's condition start.
func (s *speller) forSpan(lap *growths.Lap, stmt *ast.ForStmt) (span, stride sum) {
	cond, ok := ast.Unparen(stmt.Cond).(*ast.BinaryExpr)
	if !ok || lap.Test != lap.Loop.Header || !cond.OpPos.IsValid() || lap.Test.Cond().Pos() != cond.OpPos {
		s.failed = true
		return sum{}, sum{}
	}
	initial := map[types.Object]ast.Expr{}
	if init, ok := stmt.Init.(*ast.AssignStmt); ok && len(init.Lhs) == len(init.Rhs) && (init.Tok == token.DEFINE || init.Tok == token.ASSIGN) {
		for i, to := range init.Lhs {
			id, ok := to.(*ast.Ident)
			s.require(ok)
			if ok && s.named(id) != nil {
				initial[s.named(id)] = init.Rhs[i]
			}
		}
	} else {
		s.require(stmt.Init == nil)
	}
	span = s.linear(cond.Y, initial).add(s.linear(cond.X, initial), -1)
	switch cond.Op {
	case token.GTR, token.GEQ:
		span = sum{}.add(span, -1)
	case token.NEQ:
		// Only the engine knows which way the loop runs.
		if s.named(cond.X) == nil || initial[s.named(cond.X)] == nil {
			s.failed = true
		} else if lap.Down {
			span = sum{}.add(span, -1)
		}
	}
	if cond.Op == token.LEQ || cond.Op == token.GEQ {
		span.constant++
	}
	if lap.Stride != nil {
		post, ok := stmt.Post.(*ast.AssignStmt)
		if s.require(ok && len(post.Rhs) == 1 && (post.Tok == token.ADD_ASSIGN || post.Tok == token.SUB_ASSIGN)); !s.failed {
			stride = s.linear(post.Rhs[0], nil)
		}
	}
	return span, stride
}

// leaves reports whether control can leave a stretch other than at its end.
func (g *growth) leaves(in stretch) bool {
	return slices.ContainsFunc(g.fn.Blocks, func(b *ssaview.Block) bool {
		return len(b.Succs) == 0 && len(b.Instrs) > 0 && in.holds(b.Instrs[len(b.Instrs)-1].Pos())
	}) || g.hasExits()
}
