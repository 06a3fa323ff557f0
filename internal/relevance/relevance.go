// Package relevance decides, from syntax alone, which function bodies can
// matter to the analysis. The engine reads no other body under any host, so a
// driver may leave the others unchecked without changing a finding.
package relevance

import "go/ast"

// Bodies returns the functions among files whose bodies the engine reads. The
// files are either a package's test files or its other files, never both.
func Bodies(files []*ast.File, tests bool) map[*ast.FuncDecl]bool {
	needed := map[*ast.FuncDecl]bool{}
	for _, file := range files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
				needed[fn] = true
			}
		}
	}
	return needed
}
