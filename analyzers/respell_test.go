package analyzers_test

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"hash/crc32"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// This file has the respellings. Each leaves all code on its line.

// A replacement puts text in the place of some source.
type replacement struct {
	from, to token.Pos
	text     string
}

// A respelling says the same in other words.
type respelling struct {
	name   string
	folder string // where the cases go, within their module
	// at returns what to change at one node.
	at func(*types.Info, ast.Node) []replacement
}

const casesModule = "cases"

func isCase(pkg *types.Package) bool {
	return pkg != nil && strings.HasPrefix(pkg.Path(), casesModule+"/")
}

// respellings returns the respellings of some packages, which must include those of standardInterfaces.
func respellings(pkgs []*packages.Package) []respelling {
	return []respelling{
		{"other names", "", renamer(standardMethods(pkgs))},
		{"under internal", "internal", importFromInternal},
		{"index loops", "", indexLoop},
	}
}

// standardInterfaces are the packages whose interfaces a case may implement without importing them.
var standardInterfaces = []string{"container/heap", "crypto/cipher", "encoding", "flag", "fmt", "hash", "io", "sort"}

// standardMethods returns the methods of each standard interface that some type of the cases implements.
func standardMethods(pkgs []*packages.Package) (methods []*types.Func) {
	var own []types.Type
	standard := map[*types.Scope]bool{types.Universe: true}
	for _, pkg := range pkgs {
		for _, p := range append(slices.Clone(pkg.Types.Imports()), pkg.Types) {
			standard[p.Scope()] = !isCase(p)
		}
		for _, object := range pkg.TypesInfo.Defs {
			if name, ok := object.(*types.TypeName); ok && isCase(pkg.Types) {
				own = append(own, name.Type(), types.NewPointer(name.Type()))
			}
		}
	}
	for scope, isStandard := range standard {
		for _, name := range scope.Names() {
			object := scope.Lookup(name)
			face, ok := object.Type().Underlying().(*types.Interface)
			if ok && isStandard && (object.Exported() || object.Pkg() == nil) && slices.ContainsFunc(own, func(t types.Type) bool { return types.Implements(t, face) }) {
				methods = slices.AppendSeq(methods, face.Methods())
			}
		}
	}
	return methods
}

// renamer gives a meaningless name to all that the cases declare, but for some methods.
func renamer(kept []*types.Func) func(*types.Info, ast.Node) []replacement {
	var keeps func(types.Object) bool
	keeps = func(object types.Object) bool {
		switch object := object.(type) {
		case *types.PkgName:
			return true
		case *types.Var:
			if object.Embedded() {
				t := object.Type()
				if pointer, ok := t.(*types.Pointer); ok {
					t = pointer.Elem()
				}
				named, ok := t.(interface{ Obj() *types.TypeName })
				return !ok || keeps(named.Obj())
			}
		case *types.Func:
			if object.Signature().Recv() == nil && (object.Name() == "init" || object.Name() == "main") ||
				object.Signature().Recv() != nil && slices.ContainsFunc(kept, func(m *types.Func) bool { return m.Name() == object.Name() && types.Identical(m.Type(), object.Type()) }) {
				return true
			}
		}
		return !isCase(object.Pkg())
	}
	return func(info *types.Info, n ast.Node) []replacement {
		id, ok := n.(*ast.Ident)
		if !ok || id.Name == "_" {
			return nil
		}
		// The variable of a type switch has no object.
		if object := info.ObjectOf(id); object != nil && keeps(object) {
			return nil
		}
		initial := "q"
		if id.IsExported() {
			initial = "Q"
		}
		return []replacement{{id.Pos(), id.End(), fmt.Sprintf("%s%x", initial, crc32.ChecksumIEEE([]byte(id.Name)))}}
	}
}

func importFromInternal(_ *types.Info, n ast.Node) []replacement {
	if spec, ok := n.(*ast.ImportSpec); ok {
		if rest, ok := strings.CutPrefix(spec.Path.Value, `"`+casesModule+"/"); ok {
			return []replacement{{spec.Path.Pos(), spec.Path.End(), `"` + casesModule + "/internal/" + rest}}
		}
	}
	return nil
}

// indexLoop spells a range over a slice as a loop over the indices of a snapshot.
func indexLoop(info *types.Info, n ast.Node) []replacement {
	loop, ok := n.(*ast.RangeStmt)
	if !ok {
		return nil
	}
	if _, ok := info.TypeOf(loop.X).Underlying().(*types.Slice); !ok {
		return nil
	}
	var assignments string
	for i, target := range []ast.Expr{loop.Key, loop.Value} {
		if target != nil && types.ExprString(target) != "_" {
			assignments += fmt.Sprintf("%s %s %s; ", types.ExprString(target), loop.Tok, [...]string{"loopIndex", "loopSnapshot[loopIndex]"}[i])
		}
	}
	return []replacement{
		{loop.For, loop.X.Pos(), "for loopSnapshot, loopIndex := "},
		{loop.X.End(), loop.Body.Lbrace, ", 0; loopIndex < len(loopSnapshot); loopIndex++ { " + assignments},
		{loop.Body.End(), loop.Body.End(), "}"},
	}
}
