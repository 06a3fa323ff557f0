package driver

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/driver/load"
	"github.com/listlint/listlint/internal/driver/typecodec"
	"github.com/listlint/listlint/internal/relevance"
)

// A unit is a package that is checked from source. It is private to one job:
// importers see only what is decoded from its API, whether or not that came
// from the cache. So tests can extend it, and it is freed when they are done.
type unit struct {
	run     *run
	node    *node
	fset    *token.FileSet
	imports *universe
	pkg     *types.Package
	checker *types.Checker
	errors  sourceErrors
	facts   ownFacts
	lacking bool // it has asked for a fact that an excerpt leaves out
}

func (r *run) newUnit(n *node, path, name string, fset *token.FileSet, imports *universe) *unit {
	u := &unit{run: r, node: n, fset: fset, imports: imports, pkg: types.NewPackage(path, name), facts: ownFacts{}}
	u.checker = types.NewChecker(&types.Config{
		GoVersion: n.GoVersion(),
		Sizes:     r.sizes,
		Importer:  u,
		// An excerpt may import "C", but names nothing in it.
		FakeImportC: n.partial,
		Error:       func(err error) { u.errors = append(u.errors, err.Error()) },
		// An import's only uses may lie in hidden bodies.
		DisableUnusedImportCheck: true,
	}, fset, u.pkg, nil)
	return u
}

// Import implements types.Importer.
func (u *unit) Import(written string) (*types.Package, error) {
	if path := u.node.resolve(written); path != "" {
		return u.imports.load(path)
	}
	return nil, fmt.Errorf("the go command does not list it among the imports of %s", u.node.Path)
}

// resolve returns the package that an import path in the source means, or "".
func (n *node) resolve(written string) string {
	for _, part := range []*load.Part{&n.Lib, &n.Test, &n.XTest} {
		if i := slices.IndexFunc(part.Imports, func(imp load.Import) bool { return imp.Written == written }); i >= 0 {
			return part.Imports[i].Path
		}
	}
	return ""
}

// check adds files to the package, and records their types in a new Info.
func (u *unit) check(sources ...*source) error {
	var files []*ast.File
	size := 0
	for _, src := range sources {
		defer src.hideBodies()()
		files = append(files, src.files...)
		for fn := range src.needed {
			size += int(fn.End() - fn.Pos())
		}
	}
	defer hideElements(relevance.Tables(files, u.pkg, u))()
	// Sizing the large maps spares them most of their growth.
	u.checker.Info = &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, size/12),
		Defs:         make(map[*ast.Ident]types.Object, size/100),
		Uses:         make(map[*ast.Ident]types.Object, size/20),
		Selections:   make(map[*ast.SelectorExpr]*types.Selection, size/120),
		Scopes:       make(map[ast.Node]*types.Scope, size/100),
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		FileVersions: map[*ast.File]string{},
	}
	if u.checker.Files(files) != nil {
		return u.errors
	}
	return nil
}

// info returns the type information for src, which was last checked.
func (u *unit) info(src *source) *types.Info {
	info := *u.checker.Info
	info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(init *types.Initializer) bool {
		// An excerpt has initialisers only for their types.
		return u.node.partial || !src.holds(init.Rhs.Pos())
	})
	return &info
}

// encode returns the API of the package, whose files are src.
func (u *unit) encode(src *source) typecodec.API {
	declared := map[*types.TypeName]types.Type{}
	for _, file := range src.files {
		for _, decl := range file.Decls {
			if gen, ok := decl.(*ast.GenDecl); ok && gen.Tok == token.TYPE {
				for _, spec := range gen.Specs {
					spec := spec.(*ast.TypeSpec)
					if name, ok := u.checker.Defs[spec.Name].(*types.TypeName); ok {
						declared[name] = u.checker.TypeOf(spec.Type)
					}
				}
			}
		}
	}
	return typecodec.Encode(typecodec.Source{Pkg: u.pkg, Declared: declared, Note: u.note})
}

// forget frees most of what the checker holds of files that are analysed.
func (u *unit) forget(src *source) {
	u.checker.Info = nil
	for fn := range src.funcs {
		fn.Body, fn.Doc = nil, nil
	}
	for _, file := range src.files {
		file.Comments = nil
	}
}
