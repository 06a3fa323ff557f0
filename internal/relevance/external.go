package relevance

import (
	"go/ast"
	"go/build/constraint"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/ssaview"
)

// IsExternal reports whether a package is in the standard library or in a required
// module. The fact of a function in it depends on that function and its callees
// alone, so that a driver may leave out the functions which nobody calls.
func IsExternal(path string, module *analysis.Module) bool {
	return module != nil && module.Version != "" || InStandard(path, module)
}

// InStandard reports whether a package is in the standard library.
func InStandard(path string, module *analysis.Module) bool {
	return ssaview.IsStandard(path) && !strings.HasPrefix(path, "cmd/") && path != "command-line-arguments" &&
		(module == nil || module.Path == "" || module.Path == "std")
}

// BehindC returns the files of an external package whose functions are unknown
// code to their callers, so that a driver need not run the C compiler for them.
func BehindC(files []*ast.File) []*ast.File {
	if !slices.ContainsFunc(files, isCgoOutput) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(files), func(f *ast.File) bool { return !NeedsC(f) })
}

// NeedsC reports whether a file of a package that uses cgo imports "C", is made
// of one that does, or is built only with cgo. It needs the file up to its imports.
func NeedsC(file *ast.File) bool {
	needs := isCgoOutput(file) || slices.ContainsFunc(file.Imports, func(s *ast.ImportSpec) bool { return s.Path.Value == `"C"` })
	for _, group := range file.Comments {
		for _, c := range group.List {
			if expr, err := constraint.Parse(c.Text); err == nil && c.Pos() < file.Package {
				expr.Eval(func(tag string) bool { needs = needs || tag == "cgo"; return true })
			}
		}
	}
	return needs
}
