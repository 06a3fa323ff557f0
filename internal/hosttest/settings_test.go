package hosttest

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func write(t testing.TB, dir, name, text string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// twins is the body of a file with one error.
const twins = `
func Twins() ([]int, []int) {
	base := make([]int, 3, 8)
	a := append(base, 1)
	b := append(base, 2)
	return a, b
}
`

// settingsSample adds to the sample the packages that hosts have their own paths for.
func settingsSample(t *testing.T) string {
	dir := sample(t)
	// A silenced finding precedes one that reads the same, and that a baseline will accept.
	const silenced = "{\n\tif early {\n\t\tbase := make([]int, 3, 8)\n\t\ta := append(base, 1)\n" +
		"\t\tb := append(base, 2) //nolint:listlint\n\t\treturn a, b\n\t}\n"
	write(t, dir, "cmd/main.go", "package main\n\nvar early bool\n\nfunc main() {}\n"+strings.Replace(twins, "{\n", silenced, 1))
	write(t, dir, "ids/outside_test.go", "package ids_test\n"+strings.Replace(twins, "Twins", "Outside", 1))
	return dir
}

// changeSettings changes listlint.toml and its baseline again and again, and
// nothing else. Each time, ask must find that its host agrees with the command.
func changeSettings(t *testing.T, dir string, ask func(want []said)) {
	var last []said
	step := func() {
		t.Helper()
		want := standalone(t, dir)
		if slices.Equal(want, last) {
			t.Fatalf("the settings change nothing of %v", want)
		}
		ask(want)
		last = want
	}
	step()
	for _, text := range []string{
		`exclude = ["outer/**", "**/*_test.go"]`,
		`disable = ["retention", "loopappend/unsized"]`,
		`min-severity = "warning"` + "\n" + `exclude = ["cmd"]`,
	} {
		write(t, dir, "listlint.toml", text)
		step()
	}
	write(t, dir, "listlint.toml", `baseline = "known.json"`)
	for _, accepted := range []string{"./ids", "./cmd"} {
		run(t, dir, listlint(t), "-write-baseline=known.json", accepted)
		step()
	}
	if err := os.Remove(filepath.Join(dir, "listlint.toml")); err != nil {
		t.Fatal(err)
	}
	step()
}

func TestVetSettingsFile(t *testing.T) {
	dir := settingsSample(t)
	changeSettings(t, dir, func(want []said) { agree(t, vet(t, dir), want) })

	write(t, dir, "listlint.toml", "disable = [\"loopappend\"]\nmin-severity = \"error\"\n")
	flags := []string{"-loopappend", "-min-severity=info"}
	agree(t, vet(t, dir, flags...), standalone(t, dir, flags...))

	write(t, dir, "listlint.toml", "\ndisabel = []\n")
	cmd := exec.Command("go", "vet", "-vettool="+listlint(t), "./...")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err == nil || strings.Count(string(out), `listlint.toml:2: unknown key "disabel"`) != 1 {
		t.Errorf("a misspelt key gives %v:\n%s", err, out)
	}
}
