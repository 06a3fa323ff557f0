package edit

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
)

// Declared returns the package-level names that the files of a file's package
// declare, in any build configuration, tests included. It leaves out the files
// whose paths are in skip.
func Declared(file string, skip map[string]bool) map[string]bool {
	names, fset, dir := map[string]bool{}, token.NewFileSet(), filepath.Dir(file)
	own, _ := parser.ParseFile(fset, file, nil, parser.PackageClauseOnly)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if own == nil || !strings.HasSuffix(path, ".go") || skip[path] {
			continue
		}
		// Of a file with errors, the part that parses counts.
		other, _ := parser.ParseFile(fset, path, nil, parser.SkipObjectResolution)
		if other == nil || other.Name.Name != own.Name.Name {
			continue
		}
		ast.Inspect(other, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.File, *ast.GenDecl:
				return true
			case *ast.FuncDecl:
				names[n.Name.Name] = names[n.Name.Name] || n.Recv == nil
			case *ast.TypeSpec:
				names[n.Name.Name] = true
			case *ast.ValueSpec:
				for _, id := range n.Names {
					names[id.Name] = true
				}
			}
			return false
		})
	}
	return names
}

// isElsewhere reports whether a file of the package that is not being analysed declares a name.
func (b *Builder) isElsewhere(name string) bool {
	if b.pkg.elsewhere == nil {
		analysed := map[string]bool{}
		for _, file := range b.pass.Files {
			// The second is the file that cgo has translated.
			analysed[b.pass.Fset.File(file.FileStart).Name()], analysed[b.pass.Fset.Position(file.Package).Filename] = true, true
		}
		b.pkg.elsewhere = Declared(b.lines.Name(), analysed)
	}
	return b.pkg.elsewhere[name]
}
