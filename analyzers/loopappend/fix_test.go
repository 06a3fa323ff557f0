package loopappend_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/cli/apply"
	"github.com/listlint/listlint/internal/finding"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// fixed returns a file with the fixes that loopappend has for it.
func fixed(findings []finding.Finding) string {
	var fixes []*finding.Fix
	for _, f := range findings {
		if f.Check == "loopappend" && f.Fix != nil {
			fixes = append(fixes, f.Fix)
		}
	}
	if fixes == nil {
		return ""
	}
	return string(must(apply.Plan(fixes)).New)
}

// TestSameResults holds that each golden file gives the same results as its
// original, nil and empty told apart.
func TestSameResults(t *testing.T) {
	t.Parallel()
	dir, data := t.TempDir(), filepath.Join(checktest.Dir(), "loopappend")
	write(t, filepath.Join(dir, "go.mod"), "module cases\n\ngo 1.26\n")
	if err := os.CopyFS(filepath.Join(dir, "loopappend"), os.DirFS(data)); err != nil {
		t.Fatal(err)
	}
	var imports, pairs strings.Builder
	for _, golden := range must(filepath.Glob(filepath.Join(data, "*", "*.golden"))) {
		pkg, source := filepath.Base(filepath.Dir(golden)), must(os.ReadFile(golden))
		write(t, filepath.Join(dir, "fixed", pkg, "fixed.go"), string(source))
		listed := pairs.Len()
		for _, decl := range must(parser.ParseFile(token.NewFileSet(), "", source, 0)).Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil && fn.Type.TypeParams == nil && fn.Name.IsExported() {
				fmt.Fprintf(&pairs, "\tcompare(\"%s.%s\", %[1]s_old.%[2]s, %[1]s_new.%[2]s)\n", pkg, fn.Name)
			}
		}
		if pairs.Len() > listed {
			fmt.Fprintf(&imports, "import %s_old %q\nimport %[1]s_new %[3]q\n", pkg, "cases/loopappend/"+pkg, "cases/fixed/"+pkg)
		}
	}

	write(t, filepath.Join(dir, "compare.go"), string(must(os.ReadFile("testdata/compare.go"))))
	write(t, filepath.Join(dir, "main.go"), "package main\n"+imports.String()+"func main() {\n"+pairs.String()+"}\n")
	run := exec.Command("go", "run", "-trimpath", ".")
	run.Dir = dir
	if out, err := run.CombinedOutput(); err != nil || len(out) > 0 {
		t.Errorf("comparing the fixed code with the original: %v\n%s", err, out)
	}
}

func TestOldGo(t *testing.T) {
	t.Parallel()
	const code = `package p

func Nil(xs []int) (out []int) {
	$nil
	for _, x := range xs {
		out = append(out, -x)
	}
	return out
}

func Negative(n int) []int {
	out := []int{}
	for i := 0; i < n; i++ {
		out = append(out, i)
	}
	return out
}

func Given(out, xs []int) []int {
	for _, x := range xs {
		out = append(out, -x)
	}
	return out
}
`
	before := strings.ReplaceAll(code, "\t$nil\n", "")
	after := strings.ReplaceAll(code, "$nil", "if len(xs) > 0 {\n\t\tout = make([]int, 0, len(xs))\n\t}")
	for name, saved := range map[string]func(string) string{
		"plain":        func(text string) string { return text },
		"CRLF and BOM": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
	} {
		dir := t.TempDir()
		write(t, filepath.Join(dir, "go.mod"), "module old\n\ngo 1.20\n")
		write(t, filepath.Join(dir, "p.go"), saved(before))
		if got := fixed(checktest.Analyse(t, dir, analyzers.All())); got != saved(after) {
			t.Errorf("%s: fixed to\n%s", name, got)
		}
	}
}
