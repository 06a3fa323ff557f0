package appendalias

import (
	"fmt"
	"go/ast"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
)

// TestClip holds which appends may be clipped, whether or not they have a finding. Each adds 99.
func TestClip(t *testing.T) {
	const local = "s := make([]int, 1, 8); "
	bodies := map[string]bool{
		local + "a := append(s, 1); b := append(s, 99); use(a, b)":               true,
		local + "b := append(s, 99); _ = s[0] + b[0]":                            true,
		local + "use(append(s, 99)); _ = s[0]":                                   false,
		local + "s[0] = 1; t.xs = append(s, 99)":                                 true,
		local + "s = append(s, 1); for range in { use(append(s, 99)) }":          true,
		"for range in { s := append([]int{}, in...); use(append(s, 99)) }":       true,
		"s := append([]int{}, in...); for range in { use(append(s, 99)) }":       false,
		local + "for range in { s = append(s, 1); use(append(s, 99)) }":          false,
		local + "s = append(s, 99)":                                              false,
		local + "b := append(s, 99); s = b; use(s)":                              false,
		local + "_ = append(s, 99); use(append(s, 1))":                           false,
		local + "b := append(s, 99); _ = len(b)":                                 false,
		local + "b := append(s, 99); b[0] = 1; use(b)":                           false,
		local + "b := append(s, 99); use(append(b, 1))":                          false,
		local + "b := append(s, 99); s[0] = 1; use(b)":                           false,
		local + "use(append(s, 99)); use(s[:2])":                                 false,
		local + "use(append(s, 99)); use(s)":                                     false,
		local + "p := &s[0]; use(append(s, 99)); *p = 1":                         false,
		local + "func() { use(append(s, 99)) }()":                                false,
		local + "again: use(append(s, 99)); if t == nil { goto again }":          false,
		local + "use(append(s[:0], 99))":                                         false,
		"s := in[:0]; use(append(s, 99))":                                        false,
		"use(append(in, 99))":                                                    false,
		"if t == nil { in = nil }; use(append(in, 99))":                          false,
		"use(append(t.xs, 99))":                                                  false,
		local + "append := func([]int, int) []int { return nil }; append(s, 99)": false,
	}
	source, names := "package p\ntype T struct{ xs []int }\nfunc use(...[]int) {}\n", map[string]string{}
	for body := range bodies {
		name := fmt.Sprint("F", len(names))
		source, names[name] = source+"func "+name+"(t *T, in []int) { "+body+" }\n", body
	}
	dir := t.TempDir()
	for name, text := range map[string]string{"go.mod": "module p\n\ngo 1.26\n", "p.go": source} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	each := check.Check{Name: "clip", Begin: func(pass *check.Pass) func(*check.Pass, *sliceflow.Func) {
		for n := range ast.Preorder(pass.Files[0]) {
			if call, ok := n.(*ast.CallExpr); ok && len(call.Args) == 2 && strings.HasSuffix(source[:pass.Fset.Position(call.End()).Offset], ", 99)") {
				pass.Add(call, finding.Finding{Fix: clip(pass, call)})
			}
		}
		return func(*check.Pass, *sliceflow.Func) {}
	}}
	findings := checktest.Analyse(t, dir, []*analysis.Analyzer{each.Analyzer()})
	if len(findings) != len(bodies) {
		t.Fatalf("%d appends in %d functions", len(findings), len(bodies))
	}
	for _, f := range findings {
		if body := names[f.Func]; (f.Fix != nil) != bodies[body] {
			t.Errorf("%s: the fix is %v", body, f.Fix)
		}
	}
}
