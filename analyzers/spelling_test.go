package analyzers_test

import (
	"fmt"
	"go/ast"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"

	"github.com/listlint/listlint/analyzers/appendalias"
	"github.com/listlint/listlint/analyzers/makeappend"
	"github.com/listlint/listlint/internal/check/checktest"
)

// respelled are the checks whose cases, in testdata/src/NAME, are respelled.
var respelled = []*analysis.Analyzer{appendalias.Analyzer, makeappend.Analyzer}

// TestSpelling holds that no finding depends on a name, a folder or the form of a loop.
func TestSpelling(t *testing.T) {
	patterns := slices.Clone(standardInterfaces)
	for _, check := range respelled {
		patterns = append(patterns, "./"+check.Name+"/...")
	}
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax, Dir: checktest.Dir()}, patterns...)
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		t.Fatal("cannot load the cases: ", err)
	}
	want := findingsOf(t, pkgs, respelling{})
	if len(want) == 0 {
		t.Fatal("the cases have no findings")
	}
	for _, r := range respellings(pkgs) {
		t.Run(r.name, func(t *testing.T) {
			got := findingsOf(t, pkgs, r)
			for _, f := range want {
				if i := slices.Index(got, f); i >= 0 {
					got = slices.Delete(got, i, i+1)
				} else {
					t.Errorf("lost %s", f)
				}
			}
			for _, f := range got {
				t.Errorf("gained %s", f)
			}
			t.Logf("the cases as written have %d findings", len(want))
		})
	}
}

// findingsOf returns the place, rule and severity of each finding in the respelled cases, and whether it is hidden.
func findingsOf(t *testing.T, pkgs []*packages.Package, r respelling) (found []string) {
	mod, err := os.ReadFile(filepath.Join(checktest.Dir(), "go.mod"))
	if err != nil {
		t.Fatal(err)
	}
	files, changes := fstest.MapFS{"go.mod": {Data: mod}}, 0
	for _, pkg := range pkgs {
		for _, file := range pkg.Syntax {
			if isCase(pkg.Types) {
				text, n := respell(t, pkg, file, r)
				name := path.Join(r.folder, pkg.PkgPath[len(casesModule+"/"):], filepath.Base(pkg.Fset.File(file.Pos()).Name()))
				files[name], changes = &fstest.MapFile{Data: text}, changes+n
			}
		}
	}
	if r.at != nil && changes == 0 {
		t.Fatal("the respelling changes nothing")
	}
	// The folder may be behind a link, and is compared with the paths of findings.
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range checktest.Analyse(t, dir, respelled) {
		name, err := filepath.Rel(filepath.Join(dir, r.folder), f.File)
		if err != nil {
			t.Fatal(err)
		}
		found = append(found, fmt.Sprintf("%s:%d: %s/%s, %v, hidden: %v", name, f.Line, f.Check, f.Rule, f.Severity, f.Weak != ""))
	}
	return found
}

// respell returns the new text of a file, and the number of changes.
func respell(t *testing.T, pkg *packages.Package, file *ast.File, r respelling) ([]byte, int) {
	source := pkg.Fset.File(file.Pos())
	text, err := os.ReadFile(source.Name())
	if err != nil {
		t.Fatal(err)
	}
	var all []replacement
	for n := range ast.Preorder(file) {
		if r.at != nil && n != file.Name {
			all = append(all, r.at(pkg.TypesInfo, n)...)
		}
	}
	slices.SortStableFunc(all, func(a, b replacement) int { return int(b.from - a.from) })
	for _, c := range all {
		text = slices.Replace(text, source.Offset(c.from), source.Offset(c.to), []byte(c.text)...)
	}
	return text, len(all)
}
