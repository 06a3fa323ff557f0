package relevance

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// mayOverwrite reports whether a test function appends or edits, other than to
// gather values in a list of its own that nothing else is made from.
func mayOverwrite(fn *ast.FuncDecl) bool {
	if !calls(fn, isWriter) {
		return false
	}
	var gathered []string        // x in x = append(x, …)
	fresh := map[string]bool{}   // declared empty, or as a literal
	tainted := map[string]bool{} // assigned otherwise, or resliced
	own := map[*ast.CallExpr]bool{}
	assign := func(name *ast.Ident, value ast.Expr) {
		call, _ := value.(*ast.CallExpr)
		switch {
		case call != nil && calleeName(call) == "append" && len(call.Args) > 0 && isIdent(call.Args[0], name.Name) && !keepsViews(call):
			gathered, own[call] = append(gathered, name.Name), true
		case isFresh(value):
			fresh[name.Name] = true
		default:
			tainted[name.Name] = true
		}
		if other, ok := value.(*ast.Ident); ok {
			tainted[other.Name] = true
		}
	}
	for n := range ast.Preorder(fn.Body) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for i, lhs := range n.Lhs {
				if name, ok := lhs.(*ast.Ident); ok {
					assign(name, n.Rhs[min(i, len(n.Rhs)-1)])
				}
			}
		case *ast.ValueSpec:
			for i, name := range n.Names {
				if len(n.Values) == 0 {
					fresh[name.Name] = true
				} else {
					assign(name, n.Values[min(i, len(n.Values)-1)])
				}
			}
		case *ast.SliceExpr:
			if name, ok := n.X.(*ast.Ident); ok {
				tainted[name.Name] = true
			}
		case *ast.CallExpr:
			if name := calleeName(n); len(n.Args) > 1 && !own[n] && (name == "append" || strings.HasPrefix(name, "Append") || isWriter(name) && isSlicesCall(n)) {
				return true
			}
		}
	}
	return slices.ContainsFunc(gathered, func(name string) bool { return !fresh[name] || tainted[name] })
}

// keepsViews reports whether an append adds what may be a view of a buffer.
func keepsViews(call *ast.CallExpr) bool {
	return !call.Ellipsis.IsValid() && slices.ContainsFunc(call.Args[1:], func(arg ast.Expr) bool {
		inner, _ := arg.(*ast.CallExpr)
		_, reslices := arg.(*ast.SliceExpr)
		return reslices || inner != nil && calleeName(inner) == "Bytes"
	})
}

func isSlicesCall(call *ast.CallExpr) bool {
	sel, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return true
	}
	pkg, ok := sel.X.(*ast.Ident)
	return ok && strings.HasSuffix(pkg.Name, "slices")
}

func isIdent(e ast.Expr, name string) bool {
	id, ok := e.(*ast.Ident)
	return ok && id.Name == name
}

// isFresh reports whether e is nil, a literal, or a make of length zero.
func isFresh(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.CompositeLit:
		return true
	case *ast.CallExpr:
		if calleeName(e) != "make" || len(e.Args) < 2 {
			return false
		}
		length, ok := e.Args[1].(*ast.BasicLit)
		return ok && length.Kind == token.INT && length.Value == "0"
	}
	return isIdent(e, "nil")
}

// addHelpers adds the test functions that pass slices to a needed one, where
// its writes show, and then those that a needed one passes slices to or gets them from.
func addHelpers(needed map[*ast.FuncDecl]bool, rest []*ast.FuncDecl) {
	writers := map[string]bool{}
	for fn := range needed {
		if hasSlice(fn.Type.Params) {
			writers[fn.Name.Name] = true
		}
	}
	if len(writers) > 0 {
		for _, fn := range rest {
			if calls(fn, func(name string) bool { return writers[name] }) {
				needed[fn] = true
			}
		}
	}
	called := map[string]bool{}
	for fn := range needed {
		calls(fn, func(name string) bool { called[name] = true; return false })
	}
	for _, fn := range rest {
		if called[fn.Name.Name] && (hasSlice(fn.Type.Params) || hasSlice(fn.Type.Results)) {
			needed[fn] = true
		}
	}
}

func calls(fn *ast.FuncDecl, test func(name string) bool) bool {
	found := false
	ast.Inspect(fn.Body, func(n ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok && test(calleeName(call)) {
			found = true
		}
		return !found
	})
	return found
}

func hasSlice(fields *ast.FieldList) bool {
	return fields != nil && slices.ContainsFunc(fields.List, func(field *ast.Field) bool {
		array, ok := field.Type.(*ast.ArrayType)
		return ok && array.Len == nil
	})
}
