//go:build hosts

package hosttest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/listlint/listlint/internal/cli/gomod"
)

// checkout returns a copy of the files that a commit of the working tree would have.
func checkout(t *testing.T) string {
	dir := t.TempDir()
	for name := range strings.SplitSeq(string(run(t, "../..", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")), "\x00") {
		if data, err := os.ReadFile(filepath.Join("../..", name)); err == nil {
			write(t, dir, name, string(data))
		}
	}
	return dir
}

func goEnv(t *testing.T, name string) string {
	return strings.TrimSpace(string(run(t, ".", "go", "env", name)))
}

// offline has the go command take its modules from some folders, and then from
// what the module cache holds of listlint's dependencies, into a cache of its own.
func offline(t *testing.T, proxies ...string) {
	run(t, "../..", "go", "mod", "download")
	var urls []string
	for _, dir := range append(proxies, filepath.Join(goEnv(t, "GOMODCACHE"), "cache", "download")) {
		urls = append(urls, uriOf(dir))
	}
	t.Setenv("GOCACHE", goEnv(t, "GOCACHE"))
	t.Setenv("GOPROXY", strings.Join(urls, ","))
	t.Setenv("GOSUMDB", "off")
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Setenv("GOFLAGS", "-modcacherw -trimpath")
}

// fails runs a command that must end with status 1, and returns all that it prints.
func fails(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != 1 {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

func TestInstallAtVersion(t *testing.T) {
	source, proxy := checkout(t), t.TempDir()
	m := module.Version{Path: gomod.Read(source).Path, Version: "v0.7.3"}
	var archive strings.Builder
	if err := zip.CreateFromDir(&archive, m, source); err != nil {
		t.Fatal(err)
	}
	versions := filepath.Join(proxy, m.Path, "@v")
	write(t, versions, "list", m.Version+"\n")
	write(t, versions, m.Version+".info", `{"Version": "`+m.Version+`"}`)
	write(t, versions, m.Version+".mod", string(must(os.ReadFile(filepath.Join(source, "go.mod")))(t)))
	write(t, versions, m.Version+".zip", archive.String())
	offline(t, proxy)

	dir, bin, command := sample(t), t.TempDir(), m.Path+"/cmd/listlint@"+m.Version
	t.Setenv("GOBIN", bin)
	run(t, dir, "go", "install", command)
	run(t, dir, "go", "get", "-tool", command)
	for _, tool := range [][]string{{filepath.Join(bin, "listlint")}, {"go", "tool", "listlint"}} {
		if out := string(run(t, dir, tool[0], append(tool[1:], "-version")...)); !strings.HasPrefix(out, "listlint v0.7.3, ") {
			t.Errorf("%v -version prints %s", tool, out)
		}
		if out := fails(t, dir, tool[0], tool[1:]...); !strings.Contains(out, "outer.go:8:7: error: ") {
			t.Errorf("%v prints %s", tool, out)
		}
	}
}

func commit(t *testing.T, dir string) string {
	run(t, dir, "git", "init", "-q")
	run(t, dir, "git", "add", ".")
	run(t, dir, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "test")
	return strings.TrimSpace(string(run(t, dir, "git", "rev-parse", "HEAD")))
}

func TestPreCommit(t *testing.T) {
	source, dir := checkout(t), sample(t)
	example := string(must(os.ReadFile("../../integrations/pre-commit/.pre-commit-config.yaml"))(t))
	write(t, dir, ".pre-commit-config.yaml", strings.NewReplacer("GIT-URL", uriOf(source), "COMMIT", commit(t, source), "# args", "args").Replace(example))
	commit(t, dir)
	offline(t)
	t.Setenv("PRE_COMMIT_HOME", t.TempDir())

	write(t, dir, "added/added.go", "package added\n")
	run(t, dir, "git", "add", ".")
	if out := string(run(t, dir, "pre-commit", "run")); !strings.Contains(out, "Passed") {
		t.Errorf("a harmless change gives\n%s", out)
	}
	write(t, dir, "added/added.go", "package added\n"+twins)
	run(t, dir, "git", "add", ".")
	if out := fails(t, dir, "pre-commit", "run"); !strings.Contains(out, "added.go:6:7: error: ") || strings.Contains(out, "outer.go") {
		t.Errorf("a new bug gives\n%s", out)
	}
}

// TestAction runs the action's scripts as a runner would, from inside a project that has a go.work.
func TestAction(t *testing.T) {
	var action struct {
		Runs struct{ Steps []struct{ Run string } }
	}
	if err := yaml.Unmarshal(must(os.ReadFile("../../action.yml"))(t), &action); err != nil {
		t.Fatal(err)
	}
	var scripts []string
	for _, step := range action.Runs.Steps {
		if step.Run != "" {
			scripts = append(scripts, step.Run)
		}
	}
	dir, temp := sample(t), t.TempDir()
	write(t, dir, "go.work", "go 1.26\n\nuse .\n")
	commit(t, dir)
	write(t, dir, "added/added.go", "package added\n"+twins)
	commit(t, dir)
	if err := os.Rename(checkout(t), filepath.Join(dir, ".listlint")); err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]string{
		"GITHUB_ACTION_PATH": filepath.Join(dir, ".listlint"), "RUNNER_TEMP": temp, "LISTLINT_ARGS": "-modules\n-new-from-rev=HEAD^",
		"GITHUB_PATH": filepath.Join(temp, "path"), "GITHUB_ENV": filepath.Join(temp, "env"),
	} {
		t.Setenv(name, value)
	}
	run(t, dir, "bash", "-eo", "pipefail", "-c", scripts[0])
	left := func(file string) string {
		return strings.TrimSpace(string(must(os.ReadFile(filepath.Join(temp, file)))(t)))
	}
	t.Setenv("PATH", left("path")+string(os.PathListSeparator)+os.Getenv("PATH"))
	name, value, _ := strings.Cut(left("env"), "=")
	t.Setenv(name, value)

	out := fails(t, dir, "bash", "-eo", "pipefail", "-c", scripts[1])
	if !strings.HasPrefix(out, "::error file=added/added.go,line=6,") || strings.Count(out, "\n") != 1 {
		t.Errorf("the action prints\n%s", out)
	}
	if len(must(os.ReadDir(filepath.Join(temp, "listlint", "cache")))(t)) == 0 {
		t.Error("the folder that the action keeps is empty")
	}
}
