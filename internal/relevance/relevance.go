// Package relevance decides, from syntax alone, which function bodies can
// matter to the analysis. The engine reads no other body under any host, so a
// driver may leave the others unchecked without changing a finding.
package relevance

import (
	"go/ast"
	"slices"
	"strings"
)

// Bodies returns the functions among files whose bodies the engine reads. The
// files are either a package's test files or its other files, never both.
//
// Almost any function can pass a view on or run another in a loop, so all are
// read, but for two kinds of file. Tests get only the checks about writes, and
// generated code gets no findings at all.
func Bodies(files []*ast.File, tests bool) map[*ast.FuncDecl]bool {
	needed := map[*ast.FuncDecl]bool{}
	var rest []*ast.FuncDecl
	for _, file := range files {
		generated := ast.IsGenerated(file) && !isCgoOutput(file)
		for _, decl := range file.Decls {
			switch fn, ok := decl.(*ast.FuncDecl); {
			case !ok || fn.Body == nil:
			case tests && !generated && mayOverwrite(fn), !tests && (!generated || isAccessor(fn) || makesViews(fn)):
				needed[fn] = true
			case tests && !generated:
				rest = append(rest, fn)
			}
		}
	}
	if tests {
		addHelpers(needed, rest)
	}
	return needed
}

func isCgoOutput(file *ast.File) bool {
	return len(file.Comments) > 0 && strings.Contains(file.Comments[0].List[0].Text, "cmd/cgo")
}

// isAccessor reports whether a function is short enough to be a getter, a setter or a forwarder.
func isAccessor(fn *ast.FuncDecl) bool {
	const longest = 400 // bytes
	return fn.Body.End()-fn.Body.Pos() <= longest
}

func makesViews(fn *ast.FuncDecl) bool {
	for n := range ast.Preorder(fn.Body) {
		switch n := n.(type) {
		case *ast.SliceExpr:
			return true
		case *ast.CallExpr:
			if name := calleeName(n); name == "make" || isWriter(name) {
				return true
			}
		}
	}
	return false
}

func calleeName(call *ast.CallExpr) string {
	fun := ast.Unparen(call.Fun)
	if index, ok := fun.(*ast.IndexExpr); ok {
		fun = index.X
	}
	switch fun := fun.(type) {
	case *ast.Ident:
		return fun.Name
	case *ast.SelectorExpr:
		return fun.Sel.Name
	}
	return ""
}

// isWriter reports whether a name is one that the language or the standard
// library gives to an append, or to an edit in place.
func isWriter(name string) bool {
	return name == "append" || strings.HasPrefix(name, "Append") ||
		slices.Contains([]string{"Delete", "DeleteFunc", "Insert", "Compact", "CompactFunc"}, name)
}
