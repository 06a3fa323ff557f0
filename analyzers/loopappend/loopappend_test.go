package loopappend_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/listlint/listlint/analyzers/loopappend"
	"github.com/listlint/listlint/internal/check/checktest"
)

// TestAnalyzer also holds that the weak findings are those marked "// weak: REASON".
func TestAnalyzer(t *testing.T) {
	t.Parallel()
	type place struct {
		file string
		line int
	}
	weak := map[place]string{}
	for _, f := range checktest.Run(t, loopappend.Analyzer) {
		if f.Weak != "" {
			weak[place{f.File, f.Line}] = f.Weak
		}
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
			_, want, marked := strings.Cut(line, "// weak: ")
			if got := weak[place{file, i + 1}]; marked != (got != "") || !strings.Contains(got, strings.TrimSpace(want)) {
				t.Errorf("%s:%d: the finding is weak because %q, want %q", file, i+1, got, want)
			}
		}
	}
}
