package appendalias_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/listlint/listlint/analyzers/appendalias"
	"github.com/listlint/listlint/internal/check/checktest"
	"github.com/listlint/listlint/internal/finding"
)

var update = flag.Bool("update", false, "rewrite evidence.golden")

// TestCases holds the findings to their want comments, and to evidence.golden
// for what those cannot say: severities, related positions and pictures.
func TestCases(t *testing.T) {
	all := checktest.Run(t, appendalias.Analyzer)
	slices.SortFunc(all, func(a, b finding.Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	var got []string
	for _, f := range all {
		if f.Weak != "" {
			continue
		}
		lines := fmt.Sprintf("%s %s: %s, %s\n", filepath.Base(filepath.Dir(f.File)), f.Func, f.Severity, f.Rule)
		for _, r := range f.Related {
			lines += fmt.Sprintf("\t%s\n", r.Message)
		}
		if f.Picture.Cells > 0 {
			lines += fmt.Sprintf("\t%v %v\n", f.Picture, f.Room)
		}
		got = append(got, lines)
	}
	const golden = "testdata/evidence.golden"
	text := strings.Join(slices.Compact(got), "")
	if *update {
		if err := os.WriteFile(golden, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if err != nil {
		t.Fatal(err)
	}
	if text != string(want) {
		t.Errorf("the evidence differs from %s: run this test with -update, and read the diff", golden)
	}
}
