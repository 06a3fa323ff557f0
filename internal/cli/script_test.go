package cli

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"listlint": func() { os.Exit(Main()) }})
}

// TestScripts runs the scripts in testdata/script. Each starts in a module
// named m.
func TestScripts(t *testing.T) {
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GOCACHE", strings.TrimSpace(string(goCache)))
			env.Setenv("GOPATH", env.WorkDir+"/.gopath")
			env.Setenv("GOPROXY", "off")
			env.Setenv("LISTLINT_CACHE", env.WorkDir+"/.cache")
			return os.WriteFile(env.WorkDir+"/go.mod", []byte("module m\n\ngo 1.26\n"), 0o666)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status":  status,
			"replace": replace,
		},
	})
}

// status N PROGRAM ARGS... runs a program that must exit with status N, and print no stack trace.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := err.(*exec.ExitError); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] || strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// replace FILE OLD NEW replaces every OLD, which like NEW may have Go's escapes.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	old, err := strconv.Unquote(fmt.Sprintf(`"%s"`, args[1]))
	ts.Check(err)
	new, err := strconv.Unquote(fmt.Sprintf(`"%s"`, args[2]))
	ts.Check(err)
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, old) {
		ts.Fatalf("%s has no %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, old, new)), 0o666))
}
