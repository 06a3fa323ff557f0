//go:build hosts

package hosttest

import (
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/listlint/listlint/internal/cli/render"
)

var customGCL = program("integrations/golangci/custom-gcl")

// gclArgs returns the arguments of a run with the example configuration, in
// which each old text is replaced by the new one after it.
func gclArgs(t *testing.T, oldnew ...string) []string {
	example := string(must(os.ReadFile("../../integrations/golangci/.golangci.yml"))(t))
	config := filepath.Join(t.TempDir(), "golangci.yml")
	if err := os.WriteFile(config, []byte(strings.NewReplacer(oldnew...).Replace(example)), 0o666); err != nil {
		t.Fatal(err)
	}
	return []string{"run", "--config=" + config, "--allow-parallel-runners", "--path-mode=abs", "--show-stats=false", "--output.json.path=stdout"}
}

// golangciAgrees compares the issues with the standalone findings. An issue's
// text is the finding's message, and then its evidence.
func golangciAgrees(t *testing.T, dir string, args []string, want []said) {
	t.Helper()
	type issue struct {
		Text string
		Pos  token.Position
	}
	report := decode[struct{ Issues []issue }](t, run(t, dir, customGCL(t), args...))
	got, withEvidence := make([]said, len(report.Issues)), 0
	for i, issue := range report.Issues {
		check, text, _ := strings.Cut(issue.Text, ": ")
		if j := slices.IndexFunc(want, func(s said) bool { return strings.HasPrefix(text, s.message+" [") }); j >= 0 {
			text = want[j].message
			withEvidence++
		}
		got[i] = said{render.Rel(dir, issue.Pos.Filename), issue.Pos.Line, check, text}
	}
	agree(t, got, want)
	if withEvidence == 0 {
		t.Error("no issue carries its evidence")
	}
}

func TestGolangciOnCases(t *testing.T) {
	dir := cases(t)
	golangciAgrees(t, dir, gclArgs(t), standalone(t, dir))
	golangciAgrees(t, dir, gclArgs(t, "report: default", "report: all"), standalone(t, dir, "-report=all"))
}

func TestGolangciSettings(t *testing.T) {
	dir := sample(t)
	// nolintlint would add an issue if the //nolint comment silenced nothing.
	golangciAgrees(t, dir, append(gclArgs(t), "--enable=nolintlint"), standalone(t, dir))
	golangciAgrees(t, dir, gclArgs(t, "assume-len: 1000", "assume-len: 77777"), standalone(t, dir, "-assume-len=77777"))
	golangciAgrees(t, dir, gclArgs(t, "# loopappend", "loopappend"), standalone(t, dir, "-loopappend=false"))

	cmd := exec.Command(customGCL(t), gclArgs(t, "assume-len", "asume-len")...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(out), `unknown setting "asume-len"`) {
		t.Errorf("a misspelt setting gives %v:\n%s", err, out)
	}
}

func TestGolangciSettingsFile(t *testing.T) {
	dir, args := settingsSample(t), gclArgs(t)
	changeSettings(t, dir, func(want []said) { golangciAgrees(t, dir, args, want) })

	// The same keys in its own block.
	for _, keys := range [][]string{
		{`min-severity = "warning"`, `exclude = ["cmd/**"]`},
		{`disable = ["loopappend/unsized"]`, `baseline = "known.json"`},
	} {
		write(t, dir, "listlint.toml", strings.Join(keys, "\n"))
		want := standalone(t, dir)
		write(t, dir, "listlint.toml", "")
		block := strings.ReplaceAll(strings.Join(keys, "\n          "), " =", ":")
		golangciAgrees(t, dir, gclArgs(t, "# min-severity: warning", block), want)
	}
}

func TestGolangciFix(t *testing.T) {
	fixesAgree(t, func(dir string) { run(t, dir, customGCL(t), append(gclArgs(t), "--fix")...) })
}
