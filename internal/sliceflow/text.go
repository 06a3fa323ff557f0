package sliceflow

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file puts values in the user's words, for messages. The text is not
// code: a name may be out of scope, or hold something else by then.

// Text returns what the user calls v: its variable or field, or else the
// expression that makes it. An address is called by what it points to.
func (v *Value) Text() string { return v.text(0) }

func (v *Value) text(depth int) string {
	if depth++; depth > 12 {
		return "…"
	}
	switch v.Kind {
	case Const:
		if typeview.IsInteger(v.Type) {
			return fmt.Sprint(v.Int)
		}
	case Param, Captured:
		if v.Name != "" {
			return v.Name
		}
	case Global:
		if v.Func.Pkg.Declares(v.Var) {
			return v.Var.Name()
		}
		return v.Name[strings.LastIndexByte(v.Name, '/')+1:]
	case FieldAddr, Member:
		if v.Name == formal.KeyField {
			return v.X.text(depth)
		}
		return v.X.text(depth) + "." + v.Name
	case ElemAddr:
		index := "…"
		if v.Y != nil && (v.Y.Kind == Const && typeview.IsInteger(v.Y.Type) || v.Y.Kind == Param || v.Y.Kind == Phi && v.Y.IsUserVariable()) {
			index = v.Y.text(depth)
		}
		return v.X.text(depth) + "[" + index + "]"
	case Load, Snapshot:
		if name := v.variableName(); v.X.Kind == ElemAddr && name != "" {
			return name
		}
		if !v.X.IsAddress() {
			return "*" + v.X.text(depth)
		}
		return v.X.text(depth)
	case Len:
		return "len(" + v.X.text(depth) + ")"
	case Cap:
		return "cap(" + v.X.text(depth) + ")"
	case Alloc, Phi:
		if v.IsUserVariable() {
			return v.Name
		}
	}
	if name := v.variableName(); name != "" {
		return name
	}
	if home := v.Home(); home != nil && v.resultIndex() < 0 && home.Source().Call == nil {
		return home.text(depth)
	}
	if v.Call != nil && v.resultIndex() < 0 && v.X != nil {
		return v.X.text(depth) // something that the callee does inside it
	}
	if e := v.Expr(); e != nil && (v.Kind != Choice || v.resultIndex() >= 0) {
		return ssaview.Text(e)
	}
	switch {
	case v.Kind == Zero:
		return "nil"
	case v.Kind == Arith && v.Y != nil:
		return v.X.text(depth) + v.Token.String() + v.Y.text(depth)
	case v.Kind == Phi:
		if addr := v.Func.addressOf(v); addr != nil {
			return addr.text(depth)
		}
	}
	if len(v.Args) > 0 {
		return v.Args[0].text(depth)
	}
	return "a value"
}

// IsUserVariable reports whether an Alloc or Phi is a variable of the user's, not one of SSA's.
func (v *Value) IsUserVariable() bool {
	if v.Name == "" || v.SSA == nil {
		return false
	}
	id, ok := v.Func.Pkg.Node(v.SSA.Pos()).(*ast.Ident)
	return ok && id.Name == v.Name
}

// addressOf returns the memory whose contents a φ-node merges, or nil.
func (f *Func) addressOf(phi *Value) (addr *Value) {
	for key, v := range f.atEntry {
		if v == phi && (addr == nil || key.addr.id < addr.id) {
			addr = key.addr
		}
	}
	return addr
}

// Expr returns the expression that makes v, or nil.
func (v *Value) Expr() ast.Expr {
	if v.Kind == Phi || v.Kind == Param {
		return nil
	}
	e, _ := v.Func.Pkg.Node(v.Pos()).(ast.Expr)
	return e
}

// resultIndex returns which result of its call v may be, or -1.
func (v *Value) resultIndex() int {
	if v.Call == nil {
		return -1
	}
	return slices.IndexFunc(v.Call.Results, func(r *Value) bool {
		return r == v || r != nil && r.Kind == Choice && slices.Contains(r.Args, v)
	})
}

// variableName returns what v is assigned to where it is made, or "".
func (v *Value) variableName() string {
	pos, result := v.Pos(), 0
	if load, ok := v.SSA.(*ssa.UnOp); ok && !pos.IsValid() {
		pos = load.X.Pos()
	}
	if e, ok := v.SSA.(*ssa.Extract); ok {
		result = e.Index
	} else if v.Call != nil {
		if result = v.resultIndex(); result < 0 {
			return ""
		}
	}
	target := v.Func.Pkg.Target(pos, result)
	if id, ok := target.(*ast.Ident); target == nil || ok && id.Name == "_" || v.Kind == Phi {
		return ""
	}
	return ssaview.Text(target)
}

// Text returns an amount in the user's terms.
func (a Amount) Text() string {
	var text strings.Builder
	term := func(coef int64, name string) {
		if coef < 0 {
			text.WriteString(token.SUB.String())
			coef = -coef
		} else if text.Len() > 0 {
			text.WriteString(token.ADD.String())
		}
		switch {
		case name == "":
			fmt.Fprint(&text, coef)
		case coef == 1:
			text.WriteString(name)
		default:
			fmt.Fprint(&text, coef, "*", name)
		}
	}
	for _, negative := range []bool{false, true} {
		for _, t := range a.Terms {
			if t.Coef < 0 == negative {
				term(t.Coef, t.Atom.Text())
			}
		}
	}
	if a.Const != 0 || len(a.Terms) == 0 {
		term(a.Const, "")
	}
	return text.String()
}

// Size returns an amount as a cost counts it, with each atom the assumed
// length. Atoms that are subtracted count as nothing, since their difference
// from the others is as unknown as they are.
func (a Amount) Size() finding.Size {
	if n, ok := a.Constant(); ok {
		return finding.Exactly(max(n, 0))
	}
	var coef int64
	for _, t := range a.Terms {
		coef += max(t.Coef, 0)
	}
	return finding.Size{Text: a.Text(), Poly: []int64{a.Const, max(coef, 1)}}
}

// A Step is one piece of evidence.
type Step struct {
	Pos  token.Pos
	Text string
}

// LoopPos returns where a loop starts.
func (f *Func) LoopPos(l *ssaview.Loop) token.Pos {
	if stmt := f.Pkg.Loop(l); stmt != nil {
		return stmt.Pos()
	}
	for _, b := range l.Blocks {
		if pos := ssaview.Position(b); pos.IsValid() {
			return pos
		}
	}
	return f.Pos
}

// Name returns what a message calls f.
func (f *Func) Name() string {
	switch {
	case f.Object != nil:
		return f.Object.Name()
	case f.Parent != nil:
		return "the function literal"
	}
	return "the package's initialiser"
}
