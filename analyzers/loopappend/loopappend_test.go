package loopappend_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/listlint/listlint/analyzers/loopappend"
	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/finding"
)

// TestAnalyzer also holds that the weak findings are those marked "// weak: REASON",
// and the warnings those marked "/* warning */".
func TestAnalyzer(t *testing.T) {
	t.Parallel()
	type place struct {
		file string
		line int
	}
	found := map[place]finding.Finding{}
	for _, f := range checktest.Run(t, loopappend.Analyzer) {
		found[place{f.File, f.Line}] = f
	}
	files, err := filepath.Glob(filepath.Join(checktest.Dir(), "loopappend", "*", "*.go"))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(source), "\n") {
			f := found[place{file, i + 1}]
			if strings.Contains(line, "/* warning */") != (f.Severity == finding.Warning) {
				t.Errorf("%s:%d: the severity is %v", file, i+1, f.Severity)
			}
			_, want, marked := strings.Cut(line, "// weak: ")
			if got := f.Weak; marked != (got != "") || !strings.Contains(got, strings.TrimSpace(want)) {
				t.Errorf("%s:%d: the finding is weak because %q, want %q", file, i+1, got, want)
			}
		}
	}
}
