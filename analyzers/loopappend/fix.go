package loopappend

import (
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/edit"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/growths"
	"github.com/listlint/listlint/internal/sliceflow/locks"
	"github.com/listlint/listlint/internal/ssaview"
)

// reservations are what the function's earlier fixes have claimed.
type reservations struct {
	names []string
	loops []ast.Stmt // whose operand has been hoisted
}

// fix returns the best fix that is shown to change nothing but the growth, or nil.
func (g *growth) fix(taken *reservations) *finding.Fix {
	if slices.ContainsFunc(g.All(), func(lap *growths.Lap) bool { return g.stmt(lap) == nil }) {
		return nil
	}
	loop := g.stmt(g.Laps[0])
	siblings := g.upTo(loop)
	if siblings == nil || siblings[len(siblings)-1] != loop && g.jumps || g.seesArray(g.extent(loop.Pos())) || g.nilMatters() && g.seesNilIn(g.extent(loop.Pos())) {
		return nil
	}
	forms := []func(*speller, []ast.Stmt){(*speller).declare, (*speller).grow, (*speller).growIfAny}
	if g.onStack && g.Entry.Capacity().Is(0) && g.nilMatters() && !g.isNeverEmpty(g.Tally) {
		// slices.Grow always goes to the heap, and only a guarded make keeps nil.
		slices.Reverse(forms[1:])
	}
	for _, form := range forms {
		s := &speller{growth: g, b: edit.New(g.pass.Source, loop.Pos()), taken: taken, used: map[types.Object]bool{}, locals: map[ast.Stmt][]string{}}
		form(s, siblings)
		s.b.Require(!s.failed)
		if fix := s.b.Fix("Size " + g.target.name + " before the loop"); fix != nil {
			taken.names = append(taken.names, s.names...)
			if s.hoisted != "" {
				taken.loops = append(taken.loops, loop)
			}
			return fix
		}
	}
	return nil
}

// upTo returns the statements of a loop's block, up to the loop or its label.
func (g *growth) upTo(loop ast.Stmt) []ast.Stmt {
	for n, stack := range g.nodes(stretch{loop.Pos(), loop.Pos() + 1}) {
		if n == loop {
			if label, ok := stack[len(stack)-1].(*ast.LabeledStmt); ok {
				loop, stack = label, stack[:len(stack)-1]
			}
			list := statements(stack[len(stack)-1])
			if i := slices.Index(list, loop); i >= 0 {
				return list[:i+1]
			}
		}
	}
	return nil
}

func (s *speller) moveTo(pos token.Pos) {
	s.at = pos
	s.b.MoveTo(pos)
}

// gofmt lays out statements, and drops the last line ending.
func (s *speller) gofmt(code string) string {
	formatted, err := format.Source([]byte(strings.TrimSpace(code)))
	s.require(err == nil)
	return string(formatted)
}

// declare gives the capacity to the slice's own declaration: s := make([]T, 0, n).
func (s *speller) declare(siblings []ast.Stmt) {
	v, loop := s.variable(), siblings[len(siblings)-1]
	i := slices.IndexFunc(siblings, func(stmt ast.Stmt) bool { return v != nil && ssaview.Holds(stmt, v.Pos()) })
	if i < 0 || s.Root.Kind != sliceflow.Zero && s.Root.Kind != sliceflow.Make {
		s.failed = true
		return
	}
	decl := siblings[i]
	typ, value, elems := s.declared(decl)
	if typ == nil || !types.Identical(s.pass.TypesInfo.TypeOf(typ), v.Type()) {
		s.failed = true
		return
	}
	s.moveTo(decl.Pos())
	whole := s.whole()
	count, prelude := s.count(whole)
	count.constant += int64(len(elems))
	s.require(s.isQuiet(siblings[i+1:len(siblings)-1]) && (!s.reads || !s.actsIn(stretch{decl.Pos(), loop.Pos()})))
	s.require(value != nil || s.isNeverEmpty(whole) && s.isPrivate(v) || !s.seesNil())

	made := s.b.Builtin("make") + "(" + s.b.Text(typ) + ", 0, " + count.String() + ")"
	s.require(!strings.Contains(made, "\n"))
	if prelude = strings.TrimSpace(s.hoisted + "\n" + prelude); prelude != "" {
		s.b.Before(decl, s.gofmt(prelude))
	}
	s.b.Replace(decl, s.gofmt(v.Name()+" := "+made))
	if len(elems) > 0 {
		text := s.b.Between(elems[0].Pos(), elems[len(elems)-1].End())
		s.require(!strings.Contains(text, "\n") && !isMentioned(elems, v.Name()))
		s.b.After(decl, s.gofmt(v.Name()+" = "+s.b.Builtin("append")+"("+v.Name()+", "+text+")"))
	}
}

// declared takes apart the declaration of one slice that is nil, empty or a
// plain literal. The value is nil for a nil slice, and the type for any other statement.
func (s *speller) declared(stmt ast.Stmt) (typ, value ast.Expr, elems []ast.Expr) {
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		if len(stmt.Lhs) == 1 {
			value = stmt.Rhs[0]
		}
	case *ast.DeclStmt:
		decl := stmt.Decl.(*ast.GenDecl)
		if spec := decl.Specs[0].(*ast.ValueSpec); !decl.Lparen.IsValid() && len(spec.Names) == 1 {
			if spec.Values == nil {
				return spec.Type, nil, nil
			}
			value = spec.Values[0]
		}
	}
	switch value := value.(type) {
	case *ast.CompositeLit:
		needsLiteral := func(e ast.Expr) bool {
			if inner, ok := e.(*ast.CompositeLit); ok {
				return inner.Type == nil
			}
			_, keyed := e.(*ast.KeyValueExpr)
			return keyed
		}
		if !slices.ContainsFunc(value.Elts, needsLiteral) {
			return value.Type, value, value.Elts
		}
	case *ast.CallExpr:
		zero := func(e ast.Expr) bool { n := s.pass.TypesInfo.Types[e].Value; return n != nil && n.String() == "0" }
		if s.builtin(value) == "make" && zero(value.Args[1]) && zero(value.Args[len(value.Args)-1]) {
			return value.Args[0], value, nil
		}
	}
	return nil, nil, nil
}

func isMentioned(list []ast.Expr, name string) bool {
	for _, e := range list {
		for n := range ast.Preorder(e) {
			if id, ok := n.(*ast.Ident); ok && id.Name == name {
				return true
			}
		}
	}
	return false
}

// isQuiet reports whether statements run straight through, and use the slice only for its leading appends.
func (s *speller) isQuiet(between []ast.Stmt) bool {
	return !slices.ContainsFunc(between, func(stmt ast.Stmt) bool {
		switch stmt.(type) {
		case *ast.AssignStmt, *ast.DeclStmt, *ast.ExprStmt, *ast.IncDecStmt:
		default:
			return true
		}
		in := stretch{stmt.Pos(), stmt.End()}
		leads := slices.ContainsFunc(s.Lead, func(op *sliceflow.Op) bool { return in.holds(op.Pos()) })
		for n, stack := range s.nodes(in) {
			if u := s.useAt(n, stack); u != 0 && (u != appends || !leads) {
				return true
			}
		}
		return false
	})
}

// grow reserves the room just before the loop. It leaves a nil slice nil if the count is zero.
func (s *speller) grow(siblings []ast.Stmt) {
	loop := siblings[len(siblings)-1]
	s.moveTo(loop.Pos())
	count, prelude := s.count(s.Tally)
	s.require(s.canReachTarget())
	s.b.Before(loop, s.gofmt(s.hoisted+"\n"+prelude+s.reserve(count, s.isNeverEmpty(s.Tally))))
}

// growIfAny reserves the room only if the first loop will turn.
func (s *speller) growIfAny(siblings []ast.Stmt) {
	loop := siblings[len(siblings)-1]
	s.moveTo(loop.Pos())
	s.guarded = true
	count, prelude := s.count(s.Tally)
	// A turn that can fail may never have reached the target.
	s.require(s.guard != "" && (s.canReachTarget() || !s.hasExits() && s.isNeverEmpty(s.Laps[0].Each)))
	reserve := s.reserve(count, s.isNeverEmpty(s.Tally) || s.isNeverEmpty(s.Laps[0].Each))
	s.b.Before(loop, s.gofmt(s.hoisted+"\nif "+s.guard+" {\n"+prelude+reserve+"\n}"))
}

// reserve returns the statement that gives the target room for a count.
func (s *speller) reserve(count sum, positive bool) string {
	name := s.targetSource()
	v := s.variable()
	// Only if nothing else can reach the slice is it sure to be empty.
	empty := (s.onStack || v != nil && s.isPrivate(v)) && s.Entry.Capacity().Is(0)
	if empty && (positive || !s.nilMatters()) && (s.guarded || s.onStack || !s.b.HasStd("slices", "Grow")) {
		return name + " = " + s.b.Builtin("make") + "(" + s.b.Type(s.pass.TypesInfo.TypeOf(s.target.expr)) + ", 0, " + count.String() + ")"
	}
	return name + " = " + s.b.Std("slices", "Grow") + "(" + name + ", " + count.String() + ")"
}

// targetSource returns the target as code that may stand before the first loop.
func (s *speller) targetSource() string {
	if s.target.addr != nil && s.target.addr.Object().Kind != sliceflow.Alloc {
		// Others may reach it, so the loop's own lock may be what protects it.
		s.require(!slices.ContainsFunc(s.callsIn(s.Laps[0]), locks.Locks))
	}
	e := s.target.expr
	if e == nil {
		return s.helpersTarget()
	}
	for n := range ast.Preorder(e) {
		index, ok := n.(*ast.IndexExpr)
		s.require(!ok || !sliceflow.IsMap(s.pass.TypesInfo.TypeOf(index.X))) // storing would add the key
	}
	s.require(s.b.Visible(e) && !s.actsIn(stretch{e.Pos(), e.End()}))
	return s.b.Text(e)
}

// helpersTarget returns the field or variable that a callee appends to, by way of the call's own words.
func (s *speller) helpersTarget() string {
	name, addr := s.target.name, s.target.addr
	if addr == nil || s.first.Call == nil {
		s.failed = true
		return name
	}
	obj, call := s.b.Lookup(s.target.holder()), s.pass.At(s.first.Pos())
	same := obj != nil && addr.IsVariable() && obj.Pos() == addr.Pos()
	for n := range s.nodes(stretch{call.Pos(), call.End()}) {
		if id, ok := n.(*ast.Ident); ok && obj != nil && s.named(id) == obj {
			same = true
		}
	}
	typ := s.typeOf(name)
	s.require(same && typ != nil && sliceflow.IsSlice(typ) && !strings.ContainsAny(name, "[("))
	return name
}
