// Package ssaview builds SSA for chosen functions, decodes its quirks once, and
// leads from an instruction back to its syntax.
package ssaview

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"runtime"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/driver/parallel"
)

// A Selection is the code to build.
type Selection struct {
	Fset  *token.FileSet
	Pkg   *types.Package
	Info  *types.Info
	Files []*ast.File
	// Bodies are the functions to build; the rest are only declared.
	Bodies map[*ast.FuncDecl]bool
	// Value says whether to build a package variable's initialiser.
	Value func(ast.Expr) bool
}

// Build returns the SSA of the package's initialiser, then of the selected
// functions in source order.
//
// SSA builds a package on one processor, so a large one is built in parts. To
// each part the functions of the others are mere declarations: tell functions
// apart by their objects.
func Build(sel Selection) []*ssa.Function {
	var decls []*ast.FuncDecl
	for _, file := range sel.Files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && sel.Bodies[fn] && fn.Name.Name != "_" {
				decls = append(decls, fn)
			}
		}
	}
	partOf, parts := divide(decls)
	built := make([]*ssa.Package, parts)
	panics := make([]func(), parts)
	parallel.For(parts, func(i int) {
		defer func() {
			if cause := recover(); cause != nil {
				panics[i] = func() { panic(cause) }
			}
		}()
		built[i] = buildPart(sel, partOf, i)
	})
	for _, raise := range panics {
		if raise != nil {
			raise() // where the caller can contain it
		}
	}
	funcs := []*ssa.Function{built[0].Func("init")}
	for _, decl := range decls {
		funcs = append(funcs, built[partOf[decl]].Prog.FuncValue(sel.Info.Defs[decl.Name].(*types.Func)))
	}
	return funcs
}

// divide puts functions in parts of like size. The first has the initialiser,
// and so the init functions that it calls.
func divide(decls []*ast.FuncDecl) (partOf map[*ast.FuncDecl]int, parts int) {
	const smallestPart = 100 << 10 // bytes of source
	var total, done int
	for _, fn := range decls {
		total += int(fn.End() - fn.Pos())
	}
	parts = max(1, min(runtime.GOMAXPROCS(0), total/smallestPart))
	partOf = make(map[*ast.FuncDecl]int, len(decls))
	for _, fn := range decls {
		if partOf[fn] = done / (total/parts + 1); fn.Name.Name == "init" {
			partOf[fn] = 0
		}
		done += int(fn.End() - fn.Pos())
	}
	return partOf, parts
}

func buildPart(sel Selection, partOf map[*ast.FuncDecl]int, part int) *ssa.Package {
	info := *sel.Info
	info.FileVersions = map[*ast.File]string{}
	info.InitOrder = nil
	used := references{info: sel.Info, seen: map[types.Object]bool{}}

	var files []*ast.File
	var decls []*ast.FuncDecl
	for _, file := range sel.Files {
		trimmed := *file
		trimmed.Decls = nil
		for _, decl := range file.Decls {
			fn, _ := decl.(*ast.FuncDecl)
			if in, selected := partOf[fn]; selected && in == part {
				trimmed.Decls = append(trimmed.Decls, fn)
				decls = append(decls, fn)
				used.seen[info.Defs[fn.Name]] = true
			} else if gen, ok := decl.(*ast.GenDecl); ok && gen.Tok == token.VAR {
				trimmed.Decls = append(trimmed.Decls, gen)
				for _, spec := range gen.Specs {
					for _, name := range spec.(*ast.ValueSpec).Names {
						used.seen[info.Defs[name]] = true
					}
				}
			}
		}
		// The file's Go version decides what a loop variable means.
		info.FileVersions[&trimmed] = sel.Info.FileVersions[file]
		files = append(files, &trimmed)
	}
	for _, init := range sel.Info.InitOrder {
		if part == 0 && FileAt(sel.Files, init.Rhs.Pos()) != nil && sel.Value(init.Rhs) {
			info.InitOrder = append(info.InitOrder, init)
			used.collect(init.Rhs)
		}
	}
	for _, fn := range decls {
		used.collect(fn.Body)
	}

	prog := ssa.NewProgram(sel.Fset, ssa.BareInits)
	for pkg, objects := range used.byPackage() {
		if pkg == sel.Pkg {
			info.Defs = maps.Clone(info.Defs)
			files = append(files, declare(objects, info.Defs))
			continue
		}
		stub := &types.Info{Defs: map[*ast.Ident]types.Object{}}
		prog.CreatePackage(pkg, []*ast.File{declare(objects, stub.Defs)}, stub, false)
	}
	pkg := prog.CreatePackage(sel.Pkg, files, &info, false)
	pkg.Build()
	return pkg
}

// references gathers the package-level functions and variables that the built
// code names. Declaring only those to SSA costs far less than declaring every
// member of every import.
type references struct {
	info    *types.Info
	seen    map[types.Object]bool
	objects []types.Object
}

func (r *references) collect(root ast.Node) {
	ast.Inspect(root, func(n ast.Node) bool {
		id, ok := n.(*ast.Ident)
		if !ok {
			return true
		}
		switch obj := r.info.Uses[id].(type) {
		case *types.Func:
			if obj.Signature().Recv() == nil {
				r.add(obj)
			}
		case *types.Var:
			if obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope() {
				r.add(obj)
			}
		}
		return false
	})
}

func (r *references) add(obj types.Object) {
	if !r.seen[obj] {
		r.seen[obj] = true
		r.objects = append(r.objects, obj)
	}
}

func (r *references) byPackage() map[*types.Package][]types.Object {
	groups := map[*types.Package][]types.Object{}
	for _, obj := range r.objects {
		groups[obj.Pkg()] = append(groups[obj.Pkg()], obj)
	}
	return groups
}

// declare returns a file that declares the objects, and records them in defs.
func declare(objects []types.Object, defs map[*ast.Ident]types.Object) *ast.File {
	vars := new(ast.ValueSpec)
	file := &ast.File{Decls: []ast.Decl{&ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{vars}}}}
	for _, obj := range objects {
		id := &ast.Ident{Name: obj.Name()}
		defs[id] = obj
		if _, ok := obj.(*types.Func); ok {
			file.Decls = append(file.Decls, &ast.FuncDecl{Name: id})
		} else {
			vars.Names = append(vars.Names, id)
		}
	}
	return file
}
