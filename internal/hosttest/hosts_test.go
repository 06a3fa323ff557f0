package hosttest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"golang.org/x/tools/txtar"

	_ "github.com/listlint/listlint/internal/cli" // so that a change to the command spoils the cached test result
	"github.com/listlint/listlint/internal/cli/render"
)

// scratch holds the binaries and their caches while the tests run.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "listlint-hosts"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	for _, name := range []string{"LISTLINT_CACHE", "GOLANGCI_LINT_CACHE", "GOPLSCACHE"} {
		os.Setenv(name, filepath.Join(scratch, name))
	}
	m.Run()
}

var listlint = program("cmd/listlint")

// program returns a function that builds the main package in a folder of the
// repository, once, and returns the binary's path.
func program(dir string, env ...string) func(testing.TB) string {
	build := sync.OnceValues(func() (string, error) {
		binary := filepath.Join(scratch, filepath.Base(dir)+".exe")
		// Without a version stamp, go vet's cache outlasts a commit that changes no code.
		cmd := exec.Command("go", "build", "-C", filepath.Join("../..", dir), "-buildvcs=false", "-o", binary)
		cmd.Env = append(cmd.Environ(), env...)
		out, err := cmd.CombinedOutput()
		if err != nil {
			err = fmt.Errorf("building %s: %w\n%s", dir, err, out)
		}
		return binary, err
	})
	return func(t testing.TB) string {
		t.Helper()
		return must(build())(t)
	}
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func decode[T any](t testing.TB, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in %s", err, data)
	}
	return value
}

// run returns a command's standard output. Exit status 1 means findings.
func run(t testing.TB, dir, name string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1 || len(out) == 0) {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return out
}

// sample returns a fresh copy of the module in testdata/hosts.txtar.
func sample(t testing.TB) string {
	dir := must(filepath.EvalSymlinks(t.TempDir()))(t)
	archive := must(txtar.ParseFile("testdata/hosts.txtar"))(t)
	if err := os.CopyFS(dir, must(txtar.FS(archive))(t)); err != nil {
		t.Fatal(err)
	}
	return dir
}

// cases returns the module of the checks' test data.
func cases(t testing.TB) string {
	return must(filepath.EvalSymlinks(must(filepath.Abs("../../testdata/src"))(t)))(t)
}

// A said is a finding, as far as every host shows it.
type said struct {
	file           string // relative to the module
	line           int
	check, message string
}

func (s said) String() string {
	return fmt.Sprintf("%s:%d: %s (%s)", s.file, s.line, s.message, s.check)
}

func standaloneReport(t testing.TB, dir string, flags ...string) render.JSONReport {
	t.Helper()
	return decode[render.JSONReport](t, run(t, dir, listlint(t), append(flags, "-format=json")...))
}

func standalone(t testing.TB, dir string, flags ...string) []said {
	t.Helper()
	report := standaloneReport(t, dir, flags...)
	all := make([]said, len(report.Findings))
	for i, f := range report.Findings {
		all[i] = said{f.File, f.Line, f.Check, f.Message}
	}
	return all
}

// agree fails unless a host reports just what the standalone command does.
func agree(t *testing.T, host, standalone []said) {
	t.Helper()
	if len(standalone) == 0 {
		t.Fatal("the standalone command finds nothing to compare")
	}
	for _, s := range standalone {
		if i := slices.Index(host, s); i >= 0 {
			host = slices.Delete(host, i, i+1)
		} else {
			t.Errorf("the host misses %v", s)
		}
	}
	for _, s := range host {
		t.Errorf("the host adds %v", s)
	}
}

func TestSample(t *testing.T) {
	var got []string
	for _, s := range standalone(t, sample(t)) {
		got = append(got, fmt.Sprintf("%s:%d %s", filepath.ToSlash(s.file), s.line, s.check))
	}
	want := []string{
		"ids/ids.go:8 loopappend", "ids/ids_test.go:6 appendalias",
		"keep/keep.go:8 retention", "keep/keep.go:9 retention", "keep/keep.go:10 retention",
		"outer/outer.go:8 appendalias",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSARIFOnCases(t *testing.T) {
	dir := cases(t)
	log := must(sarif.FromBytes(run(t, dir, listlint(t), "-report=all", "-format=sarif")))(t)
	if err := log.Validate(); err != nil {
		t.Error(err)
	}
	if got, want := len(log.Runs[0].Results), len(standalone(t, dir, "-report=all")); got < want || want == 0 {
		t.Errorf("%d results for %d findings", got, want)
	}
}

// fixesAgree fails unless a host's fixer leaves the sample as listlint -fix does.
func fixesAgree(t *testing.T, fix func(dir string)) {
	t.Helper()
	got, want := sample(t), sample(t)
	before := must(os.ReadFile(filepath.Join(want, "ids/ids.go")))(t)
	fix(got)
	run(t, want, listlint(t), "-fix")
	if bytes.Equal(before, must(os.ReadFile(filepath.Join(want, "ids/ids.go")))(t)) {
		t.Fatal("listlint -fix changes nothing to compare")
	}
	// Hosts may group imports differently.
	grouping := regexp.MustCompile(`(?m)^(import \(\n|import |\)\n|\t)`)
	read := func(file string) string { return grouping.ReplaceAllString(string(must(os.ReadFile(file))(t)), "") }
	for _, file := range must(filepath.Glob(filepath.Join(want, "*", "*.go")))(t) {
		name := strings.TrimPrefix(file, want)
		if text := read(got + name); text != read(file) {
			t.Errorf("the host makes of %s:\n%s", name, text)
		}
	}
}
