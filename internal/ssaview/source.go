package ssaview

import (
	"go/ast"
	"go/token"
	"strings"
)

// This file answers questions about source that need neither types nor SSA.

// Holds reports whether pos lies in a piece of syntax.
func Holds(n ast.Node, pos token.Pos) bool { return n.Pos() <= pos && pos < n.End() }

// InFile reports whether pos lies in a file, or at its very end.
func InFile(file *ast.File, pos token.Pos) bool { return file.FileStart <= pos && pos <= file.FileEnd }

// FileAt returns the file that holds pos, or nil.
func FileAt(files []*ast.File, pos token.Pos) *ast.File {
	for _, file := range files {
		if InFile(file, pos) {
			return file
		}
	}
	return nil
}

// DeclName returns the name of a function, "F", or of a method, "T.M".
func DeclName(decl *ast.FuncDecl) string {
	if decl.Recv.NumFields() > 0 {
		// The type's name precedes its parameters.
		for n := range ast.Preorder(decl.Recv.List[0].Type) {
			if receiver, ok := n.(*ast.Ident); ok {
				return receiver.Name + "." + decl.Name.Name
			}
		}
	}
	return decl.Name.Name
}

// IsStandard reports whether an import path has the form of the standard library's.
func IsStandard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return !strings.Contains(first, ".")
}
