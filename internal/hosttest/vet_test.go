package hosttest

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/listlint/listlint/internal/cli/render"
)

var vetPosition = regexp.MustCompile(`^(.*?):(\d+)(?::\d+)?$`)

func vet(t *testing.T, dir string, flags ...string) []said {
	t.Helper()
	args := slices.Concat([]string{"vet", "-vettool=" + listlint(t), "-json"}, flags, []string{"./..."})
	// With -json, a failing status means that the tool failed on some package.
	var stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	var all []said
	for dec := json.NewDecoder(bytes.NewReader(out)); dec.More(); {
		var packages map[string]map[string][]struct{ Posn, Message string }
		if err := dec.Decode(&packages); err != nil {
			t.Fatal(err)
		}
		for _, checks := range packages {
			for check, diagnostics := range checks {
				for _, d := range diagnostics {
					at := vetPosition.FindStringSubmatch(d.Posn)
					all = append(all, said{render.Rel(dir, at[1]), must(strconv.Atoi(at[2]))(t), check, d.Message})
				}
			}
		}
	}
	return all
}

func TestVetOnCases(t *testing.T) {
	if testing.Short() {
		t.Skip("go vet analyses much of the standard library")
	}
	dir := cases(t)
	agree(t, vet(t, dir, "-report=all"), standalone(t, dir, "-report=all"))
}

func TestVetSettings(t *testing.T) {
	dir := sample(t)
	for _, flags := range []string{"", "-loopappend -assume-len=77777", "-loopappend=false"} {
		agree(t, vet(t, dir, strings.Fields(flags)...), standalone(t, dir, strings.Fields(flags)...))
	}
}

// asIfUnder makes the hosts that it starts take the go command to be of some version.
func asIfUnder(t *testing.T, version string) {
	t.Setenv("GOTOOLDIR", t.TempDir())
	t.Setenv("GOVERSION", version)
}

func TestVetSaysToRebuild(t *testing.T) {
	tool := listlint(t)
	asIfUnder(t, "go1.99.1")
	out, err := exec.Command(tool, "-V=full").CombinedOutput()
	if err == nil || !strings.HasSuffix(string(out), "rebuild listlint with go1.99 or later\n") {
		t.Errorf("got %v: %s", err, out)
	}
}

func TestGoFix(t *testing.T) {
	fixesAgree(t, func(dir string) {
		if patch := run(t, dir, "go", "fix", "-fixtool="+listlint(t), "-diff", "./..."); !bytes.Contains(patch, []byte("ids.go")) {
			t.Errorf("go fix -diff prints\n%s", patch)
		}
		run(t, dir, "go", "fix", "-fixtool="+listlint(t), "./...")
	})
}
