package appendalias_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/analyzers/appendalias"
	"github.com/listlint/listlint/internal/driver"
)

var (
	seed     = flag.Uint64("seed", 1, "the seed of the generated programs")
	programs = flag.Int("programs", 300, "how many programs to generate")
)

// TestGeneratedPrograms runs random programs against twins whose appends always
// copy. Those that behave differently corrupt data, and must be reported; those
// that no growth rule could corrupt must not be.
func TestGeneratedPrograms(t *testing.T) {
	t.Setenv("LISTLINT_CACHE", t.TempDir())
	random := rand.New(rand.NewPCG(*seed, 0))
	all := make([]program, *programs)
	for i := range all {
		all[i] = generate(random)
	}
	dir := writeModule(t, all)

	run := exec.Command("go", "run", ".")
	run.Dir, run.Stderr = dir, os.Stderr
	out, err := run.Output()
	if err != nil {
		t.Fatal(err)
	}
	corrupts := strings.Fields(string(out))
	result, err := driver.Run(t.Context(), driver.Config{Dir: dir, Patterns: []string{"./real"}, Analyzers: []*analysis.Analyzer{appendalias.Analyzer}})
	if err != nil || len(result.Errors) > 0 {
		t.Fatal(err, result)
	}
	reported := map[string]bool{}
	for _, f := range result.Packages[0].Report.Findings {
		reported[f.Func] = reported[f.Func] || f.Weak == ""
	}

	var corrupt, found, safe, alarms int
	for i, p := range all {
		name := fmt.Sprint("P", i)
		switch {
		case slices.Contains(corrupts, name):
			if corrupt++; reported[name] {
				found++
			} else {
				t.Logf("missed:\n%s", p.source(name))
			}
		case !p.canCorrupt():
			if safe++; reported[name] {
				alarms++
				t.Logf("false alarm:\n%s", p.source(name))
			}
		}
	}
	t.Logf("found %d of %d that corrupt data; reported %d of %d that cannot", found, corrupt, alarms, safe)
	if corrupt < len(all)/10 || safe < len(all)/10 {
		t.Error("the programs are too much alike to tell")
	}
	if 100*found < 95*corrupt || 100*alarms > 2*safe {
		t.Error("want at least 95% found, and at most 2% reported")
	}
}

// helpers stand in both the program's package and the one that it imports. The
// twin differs only in what APPEND is.
const helpers = `
func Add(s []int, x ...int) []int { return APPEND(s, x...) }
func Front(s []int, n int) []int  { return s[:n] }
func Same(s []int) []int          { return s }

type Box struct{ S []int }

func (b *Box) Push(x ...int) { b.S = APPEND(b.S, x...) }
func (b *Box) Get() []int    { return b.S }

func copying(s []int, x ...int) []int { return append(s[:len(s):len(s)], x...) }
`

func writeModule(t *testing.T, all []program) string {
	files := map[string]string{
		"go.mod":       "module m\ngo 1.26\n",
		"seen/seen.go": "package seen\nvar Log []int\nfunc See(s []int) { Log = append(Log, s...) }\n",
	}
	var body, calls strings.Builder
	for i, p := range all {
		body.WriteString(p.source(fmt.Sprint("P", i)))
		fmt.Fprintf(&calls, "if !slices.Equal(run(real.P%d), run(twin.P%[1]d)) { fmt.Println(\"P%[1]d\") }\n", i)
	}
	for pkg, appender := range map[string]string{"real": "append", "twin": "copying"} {
		header := fmt.Sprintf("package %s\nimport (\"slices\"; \"m/seen\"; \"m/%[1]s/lib\")\n", pkg)
		files[pkg+"/p.go"] = strings.ReplaceAll(header+helpers+body.String(), "APPEND", appender)
		files[pkg+"/lib/lib.go"] = strings.ReplaceAll("package lib\n"+helpers, "APPEND", appender)
	}
	files["main.go"] = "package main\nimport (\"fmt\"; \"slices\"; \"m/real\"; \"m/twin\"; \"m/seen\")\n" +
		"func run(p func()) []int { seen.Log = nil; p(); return seen.Log }\nfunc main() {\n" + calls.String() + "}\n"
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
