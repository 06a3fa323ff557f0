package apply

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/listlint/listlint/internal/finding"
)

const source = `package p

import (
	"fmt"
)

var a = fmt.Sprint(1) // one
var b = 2             // two
`

// A file is a source file on disk, for which a test makes fixes.
type file struct{ path, text string }

func create(t *testing.T, text string) file {
	f := file{filepath.Join(t.TempDir(), "p.go"), text}
	if err := os.WriteFile(f.path, []byte(text), 0o640); err != nil {
		t.Fatal(err)
	}
	return f
}

// fix replaces old by new, and imports a package unless it is "".
func (f file) fix(old, new, pkg string) *finding.Fix {
	at := strings.Index(f.text, old)
	fix := &finding.Fix{File: f.path, Sum: xxh3.HashString(f.text), Edits: []finding.Edit{{Start: at, End: at + len(old), New: new}}}
	if pkg != "" {
		at := strings.Index(f.text, `"fmt"`)
		fix.Edits = append(fix.Edits, finding.Edit{Start: at, End: at, New: `"` + pkg + "\"\n\t"})
	}
	return fix
}

func plan(t *testing.T, fixes ...*finding.Fix) *Change {
	t.Helper()
	change, err := Plan(fixes)
	if err != nil {
		t.Fatal(err)
	}
	return change
}

func (f file) read(t *testing.T) string {
	data, err := os.ReadFile(f.path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestMergesAndFormats(t *testing.T) {
	const want = `package p

import (
	"fmt"
	"math"
)

var a = fmt.Sprint(math.E) // one
var b = math.Pi            // two
`
	for name, save := range map[string]func(string) string{
		"LF":   func(s string) string { return s },
		"CRLF": func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"BOM":  func(s string) string { return "\ufeff" + s },
	} {
		f := create(t, save(source))
		if got := string(plan(t, f.fix("1", "math.E", "math"), f.fix("2", "math.Pi", "math")).New); got != save(want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestKeepsAnotherLayout(t *testing.T) {
	f := create(t, source+"var   c=3\n")
	if got, want := string(plan(t, f.fix("2", "22", "")).New), strings.Replace(f.text, "2", "22", 1); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAppliesNoHalfOfAConflict(t *testing.T) {
	f := create(t, source)
	change := plan(t, f.fix("1", "3", ""), f.fix("Sprint(1)", "Sprint(math.E)", "math"))
	if got := string(change.New); len(change.Fixes) != 1 || got != strings.Replace(source, "1", "3", 1) {
		t.Errorf("%d fixes give\n%s", len(change.Fixes), got)
	}
}

func TestRefusesBrokenCode(t *testing.T) {
	if _, err := Plan([]*finding.Fix{create(t, source).fix("2", "(", "")}); err == nil {
		t.Error("a fix that does not parse was planned")
	}
}

func TestRefusesAChangedFile(t *testing.T) {
	f := create(t, source)
	fix := f.fix("2", "3", "")
	change := plan(t, fix)
	edited := source + "\nvar c = 3\n"
	if err := os.WriteFile(f.path, []byte(edited), 0o640); err != nil {
		t.Fatal(err)
	}
	if _, err := Plan([]*finding.Fix{fix}); !errors.Is(err, errChanged) {
		t.Errorf("Plan gives %v", err)
	}
	if err := change.Write(); !errors.Is(err, errChanged) || f.read(t) != edited {
		t.Errorf("Write gives %v, and leaves\n%s", err, f.read(t))
	}
}

func TestWriteKeepsModeAndLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and links")
	}
	target := create(t, source)
	link := file{filepath.Join(t.TempDir(), "link.go"), source}
	if err := errors.Join(os.Symlink(target.path, link.path), os.Chmod(target.path, 0o767)); err != nil {
		t.Fatal(err)
	}
	change := plan(t, link.fix("2", "3", ""))
	if err := change.Write(); err != nil || target.read(t) != string(change.New) {
		t.Fatalf("Write gives %v, and leaves\n%s", err, target.read(t))
	}
	if _, err := os.Readlink(link.path); err != nil {
		t.Error(err)
	}
	if info, _ := os.Stat(target.path); info.Mode() != 0o767 {
		t.Errorf("the mode is now %v", info.Mode())
	}
	if err := change.Undo(); err != nil || target.read(t) != source {
		t.Errorf("Undo gives %v, and leaves\n%s", err, target.read(t))
	}
	if err := os.Chmod(target.path, 0o444); err != nil {
		t.Fatal(err)
	}
	if err := change.Write(); err == nil || target.read(t) != source {
		t.Error("a read-only file was replaced")
	}
}
