package analyzers_test

import (
	"bytes"
	"go/format"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/check/checktest"
)

// TestGoldens holds that every golden file is formatted and type-checks, that
// what was fixed is gone from it, and that no check has a new default finding.
func TestGoldens(t *testing.T) {
	// The folder may be behind a link, and is compared with the paths of findings.
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(dir, os.DirFS(checktest.Dir())); err != nil {
		t.Fatal(err)
	}
	// A kind is what a finding keeps when its lines move.
	type kind struct{ file, fn, check, rule string }
	unfixed := map[kind]int{}
	for _, f := range checktest.Analyse(t, dir, analyzers.All()) {
		// A golden has the fixes of the check whose cases it is among.
		ownCase := strings.HasPrefix(f.File, filepath.Join(dir, f.Check))
		if f.Weak == "" && (f.Fix == nil || !ownCase) {
			unfixed[kind{f.File, f.Func, f.Check, f.Rule}]++
		}
	}

	goldens := 0
	err = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		original, golden := strings.CutSuffix(path, ".golden")
		if err != nil || !golden {
			return err
		}
		goldens++
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if formatted, err := format.Source(source); err != nil || !bytes.Equal(source, formatted) {
			t.Errorf("%s is not formatted", path)
		}
		return os.WriteFile(original, source, 0o666)
	})
	if err != nil || goldens == 0 {
		t.Fatalf("%d golden files: %v", goldens, err)
	}

	for _, f := range checktest.Analyse(t, dir, analyzers.All()) {
		// Prepends that have become appends can be sized in the next round.
		if f.Weak != "" || f.Check == "loopappend" && f.Fix != nil && strings.HasPrefix(f.File, filepath.Join(dir, "midinsert")) {
			continue
		}
		k := kind{f.File, f.Func, f.Check, f.Rule}
		if unfixed[k]--; unfixed[k] < 0 {
			t.Errorf("%s:%d: after the fix, %s says %q", f.File, f.Line, f.Check, f.Summary)
		}
	}
}
