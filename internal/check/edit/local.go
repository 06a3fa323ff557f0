package edit

import (
	"go/ast"
	"go/types"

	"github.com/listlint/listlint/internal/ssaview"
)

// A Local is a slice variable that nothing else can see or point into. Every
// fix that changes a slice starts from one.
type Local struct {
	*types.Var
	// Uses are all of them, in the order of the source. The first declares the variable.
	Uses
	// Before are those that may have run when the given syntax starts, and During those in it.
	Before, During Uses
	// Repeats says that a loop runs the syntax again and again on the one variable.
	Repeats bool

	pkg *Package
}

// Local returns the variable that e names if, until the given syntax has run,
// it alone has its array and only its own function's statements have it.
// Otherwise it returns nil. Appends to it whose results go elsewhere share
// the array, and are let pass only if the syntax is one of them.
//
// It goes by syntax and types alone, and takes whatever it does not know to share the array.
func (p *Package) Local(e ast.Expr, during ast.Node) *Local {
	uses := p.Uses(e)
	if uses == nil || uses[0].Kind != Set {
		return nil
	}
	v, declared := p.pass.TypesInfo.ObjectOf(e.(*ast.Ident)).(*types.Var), p.place(uses[0].Node)
	if v.Pos() != uses[0].Pos() || !p.SameFunc(during, uses[0].Node) {
		return nil
	}
	// A goto runs statements out of order, and after a recovery the caller has the results as they were.
	if declared.fn.jumps || v.Kind() == types.ResultVar && declared.fn.mayRecover {
		return nil
	}
	l := &Local{Var: v, Uses: uses, pkg: p}
	end := during.End()
	for loop := p.Loop(during); loop != nil && loop != declared.loop; loop = p.Loop(loop) {
		l.Repeats, end = true, loop.End()
	}
	for _, u := range uses {
		if u.Pos() >= end {
			break
		}
		// A range loop has a view of its own while it runs.
		loop, ranged := p.Parent(u.Node).(*ast.RangeStmt)
		if u.Kind&(Share|Room) != 0 || p.place(u.Node).fn != declared.fn || ranged && ssaview.Holds(loop, during.Pos()) {
			return nil
		}
		if ssaview.Holds(during, u.Pos()) {
			l.During = append(l.During, u)
		} else {
			l.Before = append(l.Before, u)
		}
	}
	if _, isAppend := during.(*ast.CallExpr); !isAppend && (l.Before.Has(Branch) || l.During.Has(Branch)) {
		return nil
	}
	return l
}

// Uses returns the uses of the variable that e names, or nil if no function declares it.
func (p *Package) Uses(e ast.Expr) (uses Uses) {
	if id, ok := e.(*ast.Ident); ok {
		p.place(id)
		v, _ := p.pass.TypesInfo.ObjectOf(id).(*types.Var)
		for _, n := range p.mentions[v] {
			uses = append(uses, p.Use(n))
		}
	}
	return uses
}

// IsEmpty reports whether the variable has no elements and no room when the syntax starts.
func (l *Local) IsEmpty() bool {
	return !l.Repeats && l.Uses[0].Empty && !l.Before[1:].Has(Set|Extend|Advance)
}

// EmptyType returns the type that an empty variable's declaration spells.
func (l *Local) EmptyType() ast.Expr {
	switch value := l.Uses[0].Value.(type) {
	case *ast.CompositeLit:
		return value.Type
	case *ast.CallExpr:
		return value.Args[0]
	}
	if field, ok := l.pkg.Parent(l.Uses[0].Node).(*ast.Field); ok {
		return field.Type
	}
	return l.pkg.Parent(l.Uses[0].Node).(*ast.ValueSpec).Type
}

// Is reports whether an expression, which may be nil, names the variable.
func (l *Local) Is(e ast.Expr) bool { return l.pkg.same(e, l.Uses[0].Node.(ast.Expr)) }
