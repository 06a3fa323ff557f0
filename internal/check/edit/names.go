package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
)

// since reports whether the file may use what a Go release, such as "go1.21",
// added to the language or the library.
func (b *Builder) since(release string) bool {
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

// Builtin returns a predeclared name, and spoils the fix if another declaration hides it.
func (b *Builder) Builtin(name string) string {
	b.Require(b.Lookup(name) == types.Universe.Lookup(name) && !b.isElsewhere(name))
	b.names = append(b.names, name)
	return name
}

// IsOnly reports whether no other build configuration declares an object's name anew.
func (b *Builder) IsOnly(obj types.Object) bool { return !b.isElsewhere(obj.Name()) }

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

// VisibleAt is Visible at another position.
func (b *Builder) VisibleAt(e ast.Expr, at token.Pos) bool {
	there := *b
	there.at = at
	return there.Visible(e)
}

// Fresh returns a name for a new variable: the first of those given that hides
// nothing, and that neither the declaration around the position nor another fix
// has a use for. It spoils the fix if there is none.
func (b *Builder) Fresh(names ...string) string {
	decl := declAt(b.file, b.at)
	b.pkg.place(decl)
	for _, text := range names {
		if token.IsIdentifier(text) && !b.pkg.names[name{decl, text}] && b.Lookup(text) == nil && added[text] == "" {
			b.pkg.names[name{decl, text}] = true
			return text
		}
	}
	b.spoiled = true
	return ""
}
