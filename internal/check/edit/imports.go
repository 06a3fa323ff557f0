package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/listlint/listlint/internal/relevance"
	"github.com/listlint/listlint/internal/ssaview"
)

// added gives, for each package that fixes use, the release that brought the members that they use.
var added = map[string]string{"strings": "go1.18", "slices": "go1.21"}

// HasStd reports whether the file can use one of the packages of added.
func (b *Builder) HasStd(pkg string) bool {
	return b.since(added[pkg]) && (b.imported(pkg) != "" || b.Lookup(pkg) == nil && !b.isElsewhere(pkg) && b.mayImport(pkg))
}

// Std returns the name by which the file calls a member of a standard package,
// and imports the package if need be. It spoils the fix unless HasStd.
func (b *Builder) Std(pkg, member string) string {
	b.Require(b.HasStd(pkg))
	name := b.imported(pkg)
	if name == "" && !b.spoiled {
		name, b.names = pkg, append(b.names, pkg)
		b.addImport(pkg)
	}
	return name + "." + member
}

// imported returns the name under which a package can be reached at the builder's position, or "".
func (b *Builder) imported(pkg string) string {
	for _, spec := range b.file.Imports {
		if name := b.pass.TypesInfo.PkgNameOf(spec); name != nil && name.Imported().Path() == pkg && b.Lookup(name.Name()) == name {
			return name.Name()
		}
	}
	return ""
}

// mayImport reports whether importing a standard package is sure to make no
// cycle: the lowest layers of the standard library cannot use the others.
func (b *Builder) mayImport(pkg string) bool {
	own := b.pass.Pkg.Path()
	if !relevance.InStandard(own, b.pass.Module) || b.pass.Pkg.Name() == "main" {
		return true
	}
	above := []string{pkg, "fmt", "bufio", "strings", "bytes"}
	if pkg == "slices" {
		above = append(above, "io", "os", "sort")
	}
	return own != pkg && slices.ContainsFunc(b.pass.Pkg.Imports(), func(p *types.Package) bool { return slices.Contains(above, p.Path()) })
}

func pathOf(spec ast.Spec) string {
	pkg, _ := strconv.Unquote(spec.(*ast.ImportSpec).Path.Value)
	return pkg
}

// addImport adds an import with edits that depend on the file and the path
// alone, so that those of two fixes are equal or independent. What a new line
// needs around it is an edit of its own, at another offset.
func (b *Builder) addImport(pkg string) {
	spec := strconv.Quote(pkg)
	replace := func(start, end int, text string) {
		b.imports = append(b.imports, b.change(start, end, text))
	}
	insert := func(at int, text string) { replace(at, at, text) }
	decl := b.importDecl()
	if decl == nil {
		b.Require(b.endsLine(b.file.Name.End()))
		insert(b.lineEnd(b.offset(b.file.Name.End())), "\n")
		insert(b.nextLine(b.offset(b.file.Name.End())), "import "+spec+"\n")
		return
	}

	// The new line goes, in order, into the first run of standard packages.
	var after ast.Spec
	first := slices.IndexFunc(decl.Specs, func(s ast.Spec) bool { return ssaview.IsStandard(pathOf(s)) })
	for i := first; 0 <= i && i < len(decl.Specs) && ssaview.IsStandard(pathOf(decl.Specs[i])) && pathOf(decl.Specs[i]) <= pkg; i++ {
		if after != nil && b.lines.Line(decl.Specs[i].Pos()) > b.lines.Line(after.End())+1 {
			break
		}
		after = decl.Specs[i]
	}
	head := b.offset(decl.Specs[0].Pos())
	switch {
	case after != nil:
		insert(b.lineEnd(b.offset(after.End())), "\n\t"+spec)
	case !decl.Lparen.IsValid() && first < 0:
		insert(head, spec+"\n\n\t")
	case !decl.Lparen.IsValid():
		insert(head, spec+"\n\t")
	case first > 0 && decl.Specs[first].(*ast.ImportSpec).Doc == nil:
		insert(b.lineStart(b.offset(decl.Specs[first].Pos())), "\t"+spec+"\n")
	default:
		insert(b.lineEnd(b.offset(decl.Lparen)), "\n\t"+spec)
		if first != 0 {
			insert(b.nextLine(b.offset(decl.Lparen)), "\n")
		}
	}
	if !decl.Lparen.IsValid() {
		replace(b.offset(decl.Pos())+len("import"), head, " (\n\t")
		insert(b.nextLine(b.offset(decl.End())), ")\n")
	}
}

// importDecl returns the first import declaration that can take another line, or nil.
func (b *Builder) importDecl() *ast.GenDecl {
	for _, d := range b.file.Decls {
		decl, ok := d.(*ast.GenDecl)
		if !ok || decl.Tok != token.IMPORT {
			break
		}
		unfit := func(s ast.Spec) bool { return pathOf(s) == "C" || !b.endsLine(s.End()) }
		if len(decl.Specs) > 0 && !slices.ContainsFunc(decl.Specs, unfit) && (!decl.Lparen.IsValid() || b.endsLine(decl.Lparen+1)) {
			return decl
		}
	}
	return nil
}
