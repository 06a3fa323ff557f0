package driver

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
)

// hideBodies takes the bodies that the engine does not read out of the type
// checker's sight, until restore is called.
func (s *source) hideBodies() (restore func()) {
	hidden := map[*ast.FuncDecl]*ast.BlockStmt{}
	for fn := range s.funcs {
		if s.needed[fn] {
			continue
		}
		hidden[fn], fn.Body = fn.Body, nil
		if fn.Type.TypeParams != nil || fn.Name.Name == "init" {
			// These must have a body, and "for {}" suits any signature.
			at := fn.Type.End() - 1
			loop := &ast.ForStmt{For: at, Body: &ast.BlockStmt{Lbrace: at, Rbrace: at}}
			fn.Body = &ast.BlockStmt{Lbrace: at, List: []ast.Stmt{loop}, Rbrace: at}
		}
	}
	return func() {
		for fn, body := range hidden {
			fn.Body = body
		}
	}
}

// hideElements does the same for the elements of tables, and keeps their types.
func hideElements(tables []*ast.CompositeLit) (restore func()) {
	hidden := map[*ast.CompositeLit][]ast.Expr{}
	for _, lit := range tables {
		elements := lit.Elts
		if !countsItsElements(lit) {
			lit.Elts = nil
		} else if last := len(elements) - 1; last > 0 && !slices.ContainsFunc(elements, hasKey) {
			index := &ast.BasicLit{ValuePos: elements[last].Pos(), Kind: token.INT, Value: strconv.Itoa(last)}
			lit.Elts = []ast.Expr{&ast.KeyValueExpr{Key: index, Value: elements[last]}}
		}
		hidden[lit] = elements
	}
	return func() {
		for lit, elements := range hidden {
			lit.Elts = elements
		}
	}
}

// countsItsElements reports whether a literal's type is [...]T.
func countsItsElements(lit *ast.CompositeLit) bool {
	array, ok := lit.Type.(*ast.ArrayType)
	if ok {
		_, ok = array.Len.(*ast.Ellipsis)
	}
	return ok
}

func hasKey(element ast.Expr) bool {
	_, ok := element.(*ast.KeyValueExpr)
	return ok
}
