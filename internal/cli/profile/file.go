package profile

import (
	"go/ast"
	"go/parser"
	"go/token"

	"github.com/listlint/listlint/internal/ssaview"
)

// A file is a source file as it is now, with the samples that fell in it.
type file struct {
	decls    map[string]int // the line of each function, by "F" or "T.M"
	closures map[int]bool   // the lines on which a closure can start
	copying  []int          // the lines that call append or copy
	hits     map[int][]hit  // by line
	// changed says that the file differs from the one profiled, so that a line
	// without samples may yet be hot.
	changed bool
}

func newFile() *file {
	return &file{decls: map[string]int{}, closures: map[int]bool{}, hits: map[int][]hit{}}
}

func (f *file) parse(path string) {
	fset := token.NewFileSet()
	// The analysis reports a file that does not parse; here it matches less.
	syntax, _ := parser.ParseFile(fset, path, nil, parser.SkipObjectResolution)
	if syntax == nil {
		return
	}
	line := func(pos token.Pos) int { return fset.Position(pos).Line }
	for n := range ast.Preorder(syntax) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			f.decls[ssaview.DeclName(n)] = line(n.Pos())
		case *ast.FuncLit, *ast.RangeStmt, *ast.GoStmt, *ast.DeferStmt:
			f.closures[line(n.Pos())] = true
		case *ast.CallExpr:
			if id, ok := n.Fun.(*ast.Ident); ok && (id.Name == "append" || id.Name == "copy") {
				f.copying = append(f.copying, line(n.Lparen))
			}
		}
	}
}
