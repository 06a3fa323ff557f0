package relevance

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"strconv"
)

// smallTable is the size in bytes up to which a literal is not worth a look.
const smallTable = 200

// Tables returns the large composite literals that initialise a package
// variable and mention no variable or function. The engine reads none of their
// elements, so a driver may leave those unchecked.
//
// The files are not yet checked; pkg holds those of the package that are.
func Tables(files []*ast.File, pkg *types.Package, importer types.Importer) (tables []*ast.CompositeLit) {
	var declared map[string]bool
	for _, file := range files {
		var names *fileNames
		for spec := range varSpecs(file) {
			for _, value := range spec.Values {
				if address, ok := value.(*ast.UnaryExpr); ok {
					value = address.X
				}
				lit, ok := value.(*ast.CompositeLit)
				if !ok || lit.Rbrace-lit.Lbrace <= smallTable {
					continue
				}
				if declared == nil {
					declared = variablesAndFuncs(files)
				}
				if names == nil {
					names = newFileNames(file, declared, pkg, importer)
				}
				if names.onlyData(lit) {
					tables = append(tables, lit)
				}
			}
		}
	}
	return tables
}

// InitialisersRun reports whether the initialiser of a package variable in file
// holds a call or a function literal, and so may hold a finding.
func InitialisersRun(file *ast.File) bool {
	for spec := range varSpecs(file) {
		for n := range ast.Preorder(spec) {
			switch n.(type) {
			case *ast.CallExpr, *ast.FuncLit:
				return true
			}
		}
	}
	return false
}

func varSpecs(file *ast.File) iter.Seq[*ast.ValueSpec] {
	return func(yield func(*ast.ValueSpec) bool) {
		for _, decl := range file.Decls {
			if gen, ok := decl.(*ast.GenDecl); ok && gen.Tok == token.VAR {
				for _, spec := range gen.Specs {
					if !yield(spec.(*ast.ValueSpec)) {
						return
					}
				}
			}
		}
	}
}

func variablesAndFuncs(files []*ast.File) map[string]bool {
	names := map[string]bool{}
	for _, file := range files {
		for spec := range varSpecs(file) {
			for _, name := range spec.Names {
				names[name.Name] = true
			}
		}
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil {
				names[fn.Name.Name] = true
			}
		}
	}
	return names
}

// fileNames resolves the names that are visible at the top level of a file.
type fileNames struct {
	declared map[string]bool // the variables and functions of the unchecked files
	scopes   []*types.Scope
	imports  map[string]*types.Scope
}

func newFileNames(file *ast.File, declared map[string]bool, pkg *types.Package, importer types.Importer) *fileNames {
	names := &fileNames{declared, []*types.Scope{pkg.Scope(), types.Universe}, map[string]*types.Scope{}}
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		switch imported, err := importer.Import(path); {
		case err != nil: // the type checker will say so
		case spec.Name == nil:
			names.imports[imported.Name()] = imported.Scope()
		case spec.Name.Name == ".":
			names.scopes = append(names.scopes, imported.Scope())
		default:
			names.imports[spec.Name.Name] = imported.Scope()
		}
	}
	return names
}

// onlyData reports whether lit is made of constants, types and literals alone.
// A field that shares its name with a variable or function counts as one.
func (names *fileNames) onlyData(lit *ast.CompositeLit) bool {
	data := true
	ast.Inspect(lit, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit, *ast.SliceExpr:
			data = false
		case *ast.StructType:
			return false
		case *ast.Ident:
			data = data && !names.declared[n.Name]
			for _, scope := range names.scopes {
				data = data && !isCodeOrVariable(scope.Lookup(n.Name))
			}
		case *ast.SelectorExpr:
			qualifier, ok := n.X.(*ast.Ident)
			data = data && ok && names.imports[qualifier.Name] != nil && !isCodeOrVariable(names.imports[qualifier.Name].Lookup(n.Sel.Name))
			return false
		}
		return data
	})
	return data
}

func isCodeOrVariable(obj types.Object) bool {
	switch obj.(type) {
	case *types.Var, *types.Func, *types.Builtin:
		return true
	}
	return false
}
