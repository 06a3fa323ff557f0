package loopappend

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/edit"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
)

// This file copies expressions from the loops to a place before them.

// A speller writes the code that works out a count ahead of the loops.
type speller struct {
	*growth
	b     *edit.Builder
	taken *reservations
	at    token.Pos // where the code will stand
	// until is the end of the stretch from at in which nothing may assign to what is being copied.
	until  token.Pos
	failed bool

	// guarded says that the code runs only if the first loop will turn, and guard is that condition.
	guarded bool
	guard   string
	hoisted string // a statement that evaluates, once, what the first loop ranges over
	total   string // the variable in which loops of the fix add up a ragged count
	names   []string

	turning []ast.Stmt            // the loops whose heads the fix repeats
	locals  map[ast.Stmt][]string // the definitions that it repeats from their bodies
	used    map[types.Object]bool // the variables that have been copied
	risky   bool                  // something copied can panic
	reads   bool                  // something copied reads memory that a call could change
}

func (s *speller) require(ok bool) { s.failed = s.failed || !ok }

func (s *speller) fresh(names ...string) string {
	s.require(!s.jumps) // a goto may not pass a declaration
	for {
		if name := s.b.Fresh(names...); !slices.Contains(s.taken.names, name) {
			s.names = append(s.names, name)
			return name
		}
	}
}

// copy returns the source of an expression that will mean the same, and do no
// harm, at the speller's position.
func (s *speller) copy(e ast.Expr) string {
	info := s.pass.TypesInfo
	ast.Inspect(e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			s.name(n)
		case *ast.SelectorExpr:
			sel := info.Selections[n]
			if sel == nil { // a member of a package
				s.reads = true
				s.require(s.b.Visible(n))
				return false
			}
			s.reads, s.risky = true, s.risky || sel.Indirect()
		case *ast.IndexExpr, *ast.SliceExpr, *ast.StarExpr, *ast.TypeAssertExpr:
			s.reads, s.risky = true, true
		case *ast.BinaryExpr:
			s.risky = s.risky || info.Types[n.Y].Value == nil && slices.Contains([]token.Token{token.QUO, token.REM, token.SHL, token.SHR}, n.Op)
		case *ast.CallExpr:
			s.call(n)
		case *ast.FuncLit, *ast.CompositeLit:
			s.failed = true
		case *ast.UnaryExpr:
			s.require(n.Op != token.ARROW)
		}
		return true
	})
	text := s.b.Text(e)
	s.require(!strings.Contains(text, "\n"))
	return text
}

func (s *speller) name(id *ast.Ident) {
	obj := s.pass.TypesInfo.ObjectOf(id)
	if obj == nil {
		return
	}
	s.used[obj] = true
	if i := slices.IndexFunc(s.turning, func(loop ast.Stmt) bool { return headOf(loop).holds(obj.Pos()) }); i >= 0 {
		body := bodyOf(s.turning[i])
		s.require(!s.assigns(stretch{body.Pos(), body.End()}, obj))
		return
	}
	for _, loop := range s.turning {
		for _, stmt := range bodyOf(loop).List {
			if def, ok := stmt.(*ast.AssignStmt); ok && def.Pos() == obj.Pos() && len(def.Lhs) == 1 {
				s.require(!s.assigns(stretch{def.End(), loop.End()}, obj))
				if line := obj.Name() + " := " + s.copy(def.Rhs[0]) + "\n"; !slices.Contains(s.locals[loop], line) {
					s.locals[loop] = append(s.locals[loop], line)
				}
				return
			}
		}
	}
	s.require(s.b.Visible(id))
	if v, ok := obj.(*types.Var); ok {
		s.require(!s.assigns(stretch{s.at, s.until}, v))
		s.reads = s.reads || sliceflow.IsMap(v.Type()) || !s.isPrivate(v)
	}
}

// call admits a built-in function, a cheap conversion, and an accessor that is shown to be pure.
func (s *speller) call(call *ast.CallExpr) {
	info := s.pass.TypesInfo
	if fun := info.Types[call.Fun]; fun.IsType() || fun.IsBuiltin() {
		allocates := sliceflow.IsSlice(info.TypeOf(call)) || sliceflow.IsString(info.TypeOf(call))
		s.require(!s.acts(call) && (!allocates || fun.IsType() && types.Identical(fun.Type.Underlying(), info.TypeOf(call.Args[0]).Underlying())))
		return
	}
	c := s.fn.CallAt(call.Lparen)
	s.reads, s.risky = true, true
	s.require(c != nil && loops.IsPure(c) && (!sliceflow.IsSlice(info.TypeOf(call)) || len(c.Results) == 1 && c.Results[0] != nil && c.Results[0].Kind == sliceflow.Load))
}

// linear returns an integer expression as a sum. A variable that a loop's
// first clause sets stands for its value there.
func (s *speller) linear(e ast.Expr, initial map[types.Object]ast.Expr) sum {
	info := s.pass.TypesInfo
	tv := info.Types[e]
	basic, _ := types.Unalias(tv.Type).(*types.Basic)
	isInt := basic != nil && (basic.Kind() == types.Int || basic.Kind() == types.UntypedInt)
	switch e := e.(type) {
	case *ast.ParenExpr:
		return s.linear(e.X, initial)
	case *ast.BasicLit:
		n, ok := constant.Int64Val(constant.ToInt(tv.Value))
		s.require(ok)
		return number(n)
	case *ast.Ident:
		if value := initial[info.ObjectOf(e)]; value != nil {
			return s.linear(value, nil)
		}
	case *ast.UnaryExpr:
		if e.Op == token.SUB && (isInt || tv.Value != nil) {
			return sum{}.add(s.linear(e.X, initial), -1)
		}
	case *ast.BinaryExpr:
		switch {
		case !isInt:
		case e.Op == token.ADD:
			return s.linear(e.X, initial).add(s.linear(e.Y, initial), 1)
		case e.Op == token.SUB:
			return s.linear(e.X, initial).add(s.linear(e.Y, initial), -1)
		case e.Op == token.MUL:
			return s.linear(e.X, initial).times(s.linear(e.Y, initial))
		}
	case *ast.CallExpr:
		// A length that was converted for the sake of the loop's variable.
		if info.Types[e.Fun].IsType() && s.builtin(e.Args[0]) == "len" && s.pass.TypesSizes.Sizeof(types.Default(wordIfGeneric(tv.Type))) >= 4 {
			return s.linear(e.Args[0], initial)
		}
		if s.builtin(e) == "len" {
			if id, ok := e.Args[0].(*ast.Ident); ok {
				return s.length(cmp.Or(initial[info.ObjectOf(id)], e.Args[0]))
			}
		}
	}
	// The first clause has not run yet where the copy will stand.
	for n := range ast.Preorder(e) {
		id, ok := n.(*ast.Ident)
		s.require(!ok || initial[info.ObjectOf(id)] == nil)
	}
	text := s.copy(e)
	if !isInt {
		return operand(s.b.Builtin("int") + "(" + text + ")")
	}
	if s.builtin(e) == "len" {
		return natural(text)
	}
	if binary, ok := e.(*ast.BinaryExpr); ok {
		if binary.Op.Precedence() < token.MUL.Precedence() {
			return operand("(" + text + ")")
		}
		return quotient(text)
	}
	return operand(text)
}

func wordIfGeneric(t types.Type) types.Type {
	if _, ok := t.Underlying().(*types.Basic); ok {
		return t
	}
	return types.Typ[types.Byte]
}

func (s *speller) length(e ast.Expr) sum {
	return natural(s.b.Builtin("len") + "(" + s.copy(e) + ")")
}

// hoist moves an expression that must be evaluated only once into a variable, and returns its name.
func (s *speller) hoist(loop ast.Stmt, e ast.Expr) string {
	names := []string{"items", "elems", "list"}
	if !sliceflow.HasPointers(s.pass.TypesInfo.TypeOf(e)) {
		names = []string{"n", "count"}
	} else if sliceflow.IsString(s.pass.TypesInfo.TypeOf(e)) {
		names = []string{"text", "str"}
	} else if call, ok := ast.Unparen(e).(*ast.CallExpr); ok && s.named(call.Fun) != nil {
		if name := resultName(s.named(call.Fun).Name()); name != "" {
			names = slices.Insert(names, 0, name)
		}
	}
	text, name := s.b.Text(e), s.fresh(names...)
	for n := range ast.Preorder(e) {
		if id, ok := n.(*ast.Ident); ok && s.pass.TypesInfo.Uses[id] != nil {
			s.require(!s.assigns(stretch{s.at, loop.Pos()}, s.pass.TypesInfo.Uses[id]) && s.named(id) != s.named(s.target.expr))
		}
	}
	s.require(s.b.Visible(e) && !slices.Contains(s.taken.loops, loop))
	// Lines are indented anew, which would change a raw string or a comment.
	s.require(!strings.Contains(text, "\n") || !strings.Contains(text, "`") && !strings.Contains(text, "/*"))
	s.hoisted, s.reads = name+" := "+text, true
	s.b.Replace(e, name)
	return name
}

// resultName returns a name for what a function returns: "keys" for SortedKeys.
func resultName(function string) string {
	if strings.HasPrefix(function, "Split") {
		return "parts"
	}
	word := strings.ToLower(function[max(0, strings.LastIndexFunc(function, func(r rune) bool { return 'A' <= r && r <= 'Z' })):])
	if len(word) > 3 && strings.HasSuffix(word, "s") && token.IsIdentifier(word) {
		return word
	}
	return ""
}
