package edit_test

import (
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/check/edit"
	"github.com/listlint/listlint/internal/finding"
)

// stubs imports any path as a package with the functions Clone and Grow.
type stubs struct{}

func (stubs) Import(path string) (*types.Package, error) {
	pkg := types.NewPackage(path, path[strings.LastIndex(path, "/")+1:])
	for _, name := range []string{"Clone", "Grow"} {
		pkg.Scope().Insert(types.NewFunc(token.NoPos, pkg, name, types.NewSignatureType(nil, nil, nil, nil, nil, false)))
	}
	pkg.MarkComplete()
	return pkg, nil
}

// start returns a builder at the statement "here()" of a file, and that statement.
func start(t *testing.T, path, version, source string) (func() *edit.Builder, ast.Stmt) {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", source, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	info := &types.Info{
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{},
		Scopes: map[ast.Node]*types.Scope{}, FileVersions: map[*ast.File]string{},
	}
	config := types.Config{Importer: stubs{}, GoVersion: version, Error: func(error) {}}
	pkg, _ := config.Check(path, fset, []*ast.File{file}, info)
	pass := &analysis.Pass{
		Fset: fset, Files: []*ast.File{file}, Pkg: pkg, TypesInfo: info,
		ReadFile: func(string) ([]byte, error) { return []byte(source), nil },
	}
	for n := range ast.Preorder(file) {
		if stmt, ok := n.(*ast.ExprStmt); ok && strings.HasPrefix(types.ExprString(stmt.X), "here(") {
			return func() *edit.Builder { return edit.New(edit.NewPackage(pass), stmt.Pos()) }, stmt
		}
	}
	t.Fatal("the source has no here()")
	return nil, nil
}

// applied merges equal edits, as every host does, and formats nothing.
func applied(t *testing.T, source string, fixes ...*finding.Fix) string {
	t.Helper()
	var edits []udiff.Edit
	seen := map[finding.Edit]bool{}
	for _, fix := range fixes {
		if fix == nil || fix.Conflicts(fixes[0]) {
			t.Fatalf("the fix is %v", fix)
		}
		for _, e := range fix.Edits {
			if !seen[e] {
				seen[e], edits = true, append(edits, udiff.Edit(e))
			}
		}
	}
	text, err := udiff.Apply(source, edits)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

const body = "\nfunc f() {\n\there()\n}\n"

func TestImports(t *testing.T) {
	for _, c := range []struct{ before, after, name string }{
		{"", "\nimport \"slices\"\n", "slices.Grow"},
		{"\nimport \"fmt\" // prints\n", "\nimport (\n\t\"fmt\" // prints\n\t\"slices\"\n)\n", "slices.Grow"},
		{"\nimport \"sort\"\n", "\nimport (\n\t\"slices\"\n\t\"sort\"\n)\n", "slices.Grow"},
		{"\nimport \"a.io/x\"\n", "\nimport (\n\t\"slices\"\n\n\t\"a.io/x\"\n)\n", "slices.Grow"},
		{"\nimport (\n\t\"a.io/x\"\n)\n", "\nimport (\n\t\"slices\"\n\n\t\"a.io/x\"\n)\n", "slices.Grow"},
		{"\nimport (\n\t\"io\"\n\t\"sync\"\n\n\t\"a.io/x\"\n)\n", "\nimport (\n\t\"io\"\n\t\"slices\"\n\t\"sync\"\n\n\t\"a.io/x\"\n)\n", "slices.Grow"},
		{"\nimport (\n\t\"a.io/x\"\n\n\t\"sync\"\n)\n", "\nimport (\n\t\"a.io/x\"\n\n\t\"slices\"\n\t\"sync\"\n)\n", "slices.Grow"},
		{"\nimport sl \"slices\"\n", "", "sl.Grow"},
	} {
		if c.after == "" {
			c.after = c.before
		}
		for _, saved := range []*strings.Replacer{strings.NewReplacer(), strings.NewReplacer("\n", "\r\n", "package", "\ufeffpackage")} {
			source := saved.Replace("package p\n" + c.before + body)
			builder, stmt := start(t, "a.io/p", "go1.26", source)
			b := builder()
			b.Replace(stmt, b.Std("slices", "Grow")+"()")
			want := saved.Replace("package p\n" + c.after + strings.Replace(body, "here", c.name, 1))
			if got := applied(t, source, b.Fix("")); got != want {
				t.Errorf("got\n%q, want\n%q", got, want)
			}
		}

		// Fixes that import the same package, or others, go together.
		source := "package p\n" + c.before + body
		builder, stmt := start(t, "a.io/p", "go1.26", source)
		var fixes []*finding.Fix
		for _, pkg := range []string{"strings", "slices", "strings"} {
			b := builder()
			b.Std(pkg, "Clone")
			b.Insert(stmt.End(), " ")
			fixes = append(fixes, b.Fix(""))
		}
		got, err := format.Source([]byte(applied(t, source, fixes...)))
		if text := string(got); err != nil || strings.Count(text, `"strings"`) != 1 || strings.Count(text, `"slices"`) != 1 {
			t.Errorf("three fixes made %q of %q: %v", text, source, err)
		}
	}
}

func TestSpoiled(t *testing.T) {
	grow := func(b *edit.Builder, _ ast.Stmt) { b.Std("slices", "Grow") }
	for name, c := range map[string]struct {
		path, version, source string
		step                  func(*edit.Builder, ast.Stmt)
	}{
		"an old module":         {"a.io/p", "go1.20", "package p\n" + body, grow},
		"an old constraint":     {"a.io/p", "go1.16", "//go:build go1.18\n\npackage p\n" + body, grow},
		"a name that is taken":  {"a.io/p", "go1.26", "package p\nvar slices int\n" + body, grow},
		"a cycle in std":        {"math/bits", "", "package bits\n" + body, grow},
		"a shadowed built-in":   {"a.io/p", "go1.26", "package p\nvar len int\n" + body, func(b *edit.Builder, _ ast.Stmt) { b.Builtin("len") }},
		"a lost comment":        {"a.io/p", "go1.26", "package p\nfunc f() {\n\there( /* why */ )\n}\n", func(b *edit.Builder, s ast.Stmt) { b.Replace(s, "x()") }},
		"a line that is shared": {"a.io/p", "go1.26", "package p\nfunc f() { here() }\n", func(b *edit.Builder, s ast.Stmt) { b.Before(s, "x()") }},
		"edits that overlap": {"a.io/p", "go1.26", "package p\n" + body, func(b *edit.Builder, s ast.Stmt) {
			b.Replace(s, "x()")
			b.Replace(s, "y()")
		}},
	} {
		builder, stmt := start(t, c.path, c.version, c.source)
		b := builder()
		b.Insert(stmt.End(), " ")
		c.step(b, stmt)
		if fix := b.Fix(""); fix != nil {
			t.Errorf("%s: got %v, want no fix", name, fix)
		}
	}
}

func TestLines(t *testing.T) {
	const source = "package p\n\nfunc f(n int) {\n\t// Above.\n\there() // beside\n\tn2 := 0\n}\n"
	builder, stmt := start(t, "a.io/p", "go1.26", source)
	b := builder()
	b.Before(stmt, "if ok {\n\t"+b.Fresh("n", "n2", "n3")+"()\n}")
	b.After(stmt, b.Fresh("n3", "m")+"()")
	const want = "package p\n\nfunc f(n int) {\n\tif ok {\n\t\tn3()\n\t}\n\t// Above.\n\there() // beside\n\tm()\n\tn2 := 0\n}\n"
	if got := applied(t, source, b.Fix("")); got != want {
		t.Errorf("got\n%s", got)
	}
}
