// Package checktest runs a check on its part of the test data.
package checktest

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/listlint/listlint/internal/driver"
	"github.com/listlint/listlint/internal/finding"
)

// Dir returns the folder of the test data's module.
func Dir() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..", "testdata", "src")
}

// Run compares a check's findings in testdata/src/NAME with the "// want"
// comments there, and its fixes with the .golden files. It returns all the
// findings, the weak ones too, and holds that each has evidence, and that each
// which is shown by default costs something that its remedy saves.
func Run(t *testing.T, check *analysis.Analyzer) []finding.Finding {
	t.Helper()
	var all []finding.Finding
	for _, result := range analysistest.RunWithSuggestedFixes(t, Dir(), check, "./"+check.Name+"/...") {
		report := result.Action.Result.(*finding.Report)
		for _, p := range report.Problems {
			t.Errorf("%s:%d: %s", p.File, p.Line, p.Message)
		}
		all = append(all, report.Findings...)
	}
	for _, f := range all {
		if len(f.Related) == 0 {
			t.Errorf("%s:%d: the finding has no evidence", f.File, f.Line)
		}
		cost := f.Cost.At(1000)
		if f.Weak == "" && cost.Saved() == 0 {
			t.Errorf("%s:%d: the remedy saves nothing: it makes %+v of %+v", f.File, f.Line, cost.Fixed, cost.Now)
		}
		if message := f.Message(1000); strings.Count(message, "assumed") > 1 {
			t.Errorf("%s:%d: the cost has two guesses: %s", f.File, f.Line, message)
		}
	}
	return all
}

// Analyse returns what some checks find in a module, which must type-check.
func Analyse(t *testing.T, dir string, checks []*analysis.Analyzer) []finding.Finding {
	t.Helper()
	return Report(t, dir, checks).Findings
}

// Report is Analyse with the functions that were skipped. It holds that none failed.
func Report(t testing.TB, dir string, checks []*analysis.Analyzer) (all finding.Report) {
	t.Helper()
	result, err := driver.Run(t.Context(), driver.Config{Dir: dir, Patterns: []string{"./..."}, Analyzers: checks, CacheDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	if result.Errors != nil {
		t.Fatal(result.Errors)
	}
	for _, pkg := range result.Packages {
		all.Append(&pkg.Report)
	}
	for _, p := range all.Problems {
		if p.Fatal {
			t.Errorf("%s:%d: %s", p.File, p.Line, p.Message)
		}
	}
	return all
}
