package edit

import (
	"go/ast"
	"go/types"
	"go/version"
	"slices"
	"strconv"

	"github.com/listlint/listlint/internal/ssaview"
)

// Since reports whether the file may use what a Go release, such as "go1.21",
// added to the language or the library.
func (b *Builder) Since(release string) bool {
	reaches := func(v string) bool { return v == "" || version.Compare(version.Lang(v), release) >= 0 }
	// A build constraint below go1.21 raises the language to go1.21, but not the library.
	library := reaches(b.pass.Pkg.GoVersion()) || b.file.GoVersion != "" && reaches(b.file.GoVersion)
	return library && reaches(b.pass.TypesInfo.FileVersions[b.file])
}

// Lookup returns what a name means at the builder's position, or nil.
func (b *Builder) Lookup(name string) types.Object {
	_, obj := b.scope().LookupParent(name, b.at)
	return obj
}

func (b *Builder) scope() *types.Scope {
	if file := b.pass.TypesInfo.Scopes[b.file]; file != nil {
		if inner := file.Innermost(b.at); inner != nil {
			return inner
		}
	}
	return b.pass.Pkg.Scope()
}

// HasBuiltin reports whether a predeclared name is neither shadowed nor too new for the file.
func (b *Builder) HasBuiltin(name string) bool {
	tooNew := (name == "min" || name == "max" || name == "clear") && !b.Since("go1.21")
	return !tooNew && b.Lookup(name) == types.Universe.Lookup(name) && !b.isElsewhere(name)
}

// Builtin returns a predeclared name, and spoils the fix if it cannot be used.
func (b *Builder) Builtin(name string) string {
	b.Require(b.HasBuiltin(name))
	b.names = append(b.names, name)
	return name
}

// Visible reports whether an expression from elsewhere in the file has the
// same variables, constants, types and functions at the builder's position.
func (b *Builder) Visible(e ast.Expr) bool {
	visible := true
	ast.Inspect(e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			visible = visible && b.Visible(n.X)
			return false
		case *ast.Ident:
			if obj := b.pass.TypesInfo.ObjectOf(n); obj != nil && obj.Parent() != nil {
				visible = visible && b.Lookup(n.Name) == obj
			}
		}
		return visible
	})
	return visible
}

// Fresh returns a name for a new variable: the first of those given that
// neither hides another nor appears in the declaration around the position,
// or else the first with a number.
func (b *Builder) Fresh(names ...string) string {
	taken := slices.Clone(b.fresh)
	for _, decl := range b.file.Decls {
		if ssaview.Holds(decl, b.at) {
			for n := range ast.Preorder(decl) {
				if id, ok := n.(*ast.Ident); ok {
					taken = append(taken, id.Name)
				}
			}
		}
	}
	for i := 0; ; i++ {
		name := names[0] + strconv.Itoa(i-len(names)+2)
		if i < len(names) {
			name = names[i]
		}
		if !slices.Contains(taken, name) && b.Lookup(name) == nil {
			b.fresh = append(b.fresh, name)
			return name
		}
	}
}

// Type returns the source for a type, and spoils the fix if the file cannot spell it as it stands.
func (b *Builder) Type(t types.Type) string {
	text := types.TypeString(t, func(p *types.Package) string {
		if p == b.pass.Pkg {
			return ""
		}
		name, _ := b.imported(p.Path(), "")
		return name
	})
	tv, err := types.Eval(b.pass.Fset, b.pass.Pkg, b.at, text)
	b.Require(err == nil && tv.IsType() && types.Identical(tv.Type, t))
	return text
}
