//go:build unix

package cli

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"
)

// onTerminal returns what a terminal gets from the command, in a module with
// one error and then so many info findings.
func onTerminal(t *testing.T, infos int, env string, args ...string) string {
	source := "package p\n\nfunc Twins() ([]int, []int) {\n\tbase := make([]int, 3, 8)\n" +
		"\ta := append(base, 1) // " + strings.Repeat("wide ", 18) + "end\n\tb := append(base, 2)\n\treturn a, b\n}\n"
	for i := range infos {
		source += fmt.Sprintf("func F%d(all []string) (n []int) {\n\tfor _, s := range all {\n\t\tn = append(n, len(s))\n\t}\n\treturn n\n}\n", i)
	}
	dir := t.TempDir()
	for name, text := range map[string]string{"go.mod": "module m\n\ngo 1.26\n", "p.go": source} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command("listlint", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "LISTLINT_CACHE="+t.TempDir(), "TERM=xterm", "NO_COLOR=", env)
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 50, Cols: 140})
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	out, _ := io.ReadAll(terminal) // the end is an error on Linux
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitFindings {
		t.Fatalf("%v:\n%s", err, out)
	}
	return strings.ReplaceAll(string(out), "\r\n", "\n")
}

func TestTerminal(t *testing.T) {
	out := onTerminal(t, 20, "NO_COLOR=1")
	const marked = "      6 |     b := append(base, 2)\n        |          ^^^^^^^^^^^^^^^\n"
	if !strings.Contains(out, marked) || !strings.Contains(out, "wide end\n") || !strings.Contains(out, "(loopappend/unsized)") || strings.Contains(out, "\x1b") {
		t.Errorf("got\n%s", out)
	}
	if strings.Count(out, ": info: ") != 20 || strings.Index(out, "p.go:6:7: error: ") < strings.LastIndex(out, ": info: ") {
		t.Errorf("the error is not last of all:\n%s", out)
	}
	out = onTerminal(t, 21, "NO_COLOR=")
	if !strings.Contains(out, "\x1b[1;31merror:") || strings.Contains(out, "unsized") || !strings.Contains(out, "21 info findings are not shown") {
		t.Errorf("in colour, and folded:\n%s", out)
	}
	if out = onTerminal(t, 21, "NO_COLOR=1", "-min-severity=info"); strings.Count(out, ": info: ") != 21 {
		t.Errorf("unfolded:\n%s", out)
	}
}
