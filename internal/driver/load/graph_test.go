package load

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/listlint/listlint/internal/driver/cache"
)

const module = `
-- go.mod --
module m
go 1.26
require example.com/r v0.0.0
replace example.com/r => ./_r
-- _r/go.mod --
module example.com/r
go 1.21
-- _r/r.go --
package r
-- a/a.go --
package a
import _ "example.com/r"
func F() {}
-- a/off.go --
//go:build never

package a
-- a/a_test.go --
package a
import _ "m/testdata/help"
-- testdata/help/help.go --
package help
-- deep/er/b/b.go --
package b
-- dormant/d.go --
//go:build never

package dormant
-- empty/notes.txt --
-- nested/go.mod --
module nested
-- nested/n.go --
package nested
`

// write saves an archive's files as editors do, by renaming. A file that holds
// only "remove" is removed.
func write(t *testing.T, dir, archive string) {
	t.Helper()
	for _, f := range txtar.Parse([]byte(archive)).Files {
		path := filepath.Join(dir, f.Name)
		os.MkdirAll(filepath.Dir(path), 0o777)
		err := os.WriteFile(path+"~", f.Data, 0o666)
		if err == nil {
			err = os.Rename(path+"~", path)
		}
		if err == nil && string(f.Data) == "remove\n" {
			err = os.Remove(path)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

// describe loads and saves a graph, and returns it as text.
func describe(t *testing.T, q Query, store *cache.Store) (text string, listed bool) {
	t.Helper()
	g, err := Open(t.Context(), q, store)
	if err != nil {
		t.Fatal(err)
	}
	deps := g.TestDeps()
	g.Save()
	var b strings.Builder
	for _, p := range slices.Concat(g.Packages, deps) {
		fmt.Fprintln(&b, p.Path, p.Name, p.Root, p.GoVersion(), p.Error, p.Lib.Imports, p.TestImports())
		for _, f := range p.Files() {
			fmt.Fprintln(&b, "\t", f.Path, f.Last.Sum)
		}
	}
	return b.String(), !g.listed.IsZero()
}

func TestListsAgainJustWhenTheAnswerMayChange(t *testing.T) {
	for _, tt := range []struct {
		name, change string
		lists        bool
	}{
		{"nothing", "", false},
		{"body", "-- a/a.go --\npackage a\nimport _ \"example.com/r\"\nfunc G() {}", false},
		{"notes", "-- out.json --\n-- a/.a.go.swp --", false},
		{"import", "-- a/a.go --\npackage a\nfunc F() {}", true},
		{"test import", "-- a/a_test.go --\npackage a", true},
		{"test dependency", "-- testdata/help/more.go --\npackage help", true},
		{"constraint added", "-- deep/er/b/b.go --\n//go:build never\n\npackage b", true},
		{"constraint dropped", "-- a/off.go --\npackage a", true},
		{"dormant package", "-- dormant/d.go --\npackage dormant", true},
		{"new file", "-- a/new.go --\npackage a", true},
		{"removed file", "-- a/a_test.go --\nremove", true},
		{"new package", "-- empty/e.go --\npackage e", true},
		{"new folder", "-- deep/er/c/c.go --\npackage c", true},
		{"new module", "-- deep/go.mod --\nmodule deep", true},
		{"removed module", "-- nested/go.mod --\nremove", true},
		{"replacement's go.mod", "-- _r/go.mod --\nmodule example.com/r\ngo 1.22", true},
		{"workspace", "-- go.work --\ngo 1.26\nuse .\nuse ./nested", true},
	} {
		for _, pattern := range []string{"./...", "m/..."} {
			t.Run(tt.name+" "+pattern, func(t *testing.T) {
				t.Parallel()
				q, store := Query{Dir: t.TempDir(), Patterns: []string{pattern}, Tests: true}, cache.Open(t.TempDir())
				write(t, q.Dir, module)
				for listed, tries := true, 0; listed; tries++ {
					if tries == 100 {
						t.Fatal("the listing is never reused")
					}
					time.Sleep(35 * time.Millisecond)
					_, listed = describe(t, q, store)
				}
				write(t, q.Dir, tt.change)
				got, listed := describe(t, q, store)
				if want, _ := describe(t, q, cache.Open(t.TempDir())); got != want {
					t.Errorf("got\n%swant\n%s", got, want)
				}
				if listed != tt.lists {
					t.Errorf("ran go list: %v, want %v", listed, tt.lists)
				}
			})
		}
	}
}

func TestRecentStampProvesNothing(t *testing.T) {
	now := time.Unix(1000, 500_000_000)
	for age, want := range map[time.Duration]bool{
		-time.Hour: false, time.Millisecond: false, 100 * time.Millisecond: true,
		1500 * time.Millisecond: false, 2500 * time.Millisecond: true, // whole seconds: a coarse clock
	} {
		if got := (stamp{Changed: now.Add(-age).UnixNano()}).settledBy(now); got != want {
			t.Errorf("age %v: settled is %v", age, got)
		}
	}
}

func TestFileThatChangesDuringTheRun(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "-- a.go --\npackage a")
	f := &File{Path: filepath.Join(dir, "a.go")}
	f.Sum()
	f.Release()
	write(t, dir, "-- a.go --\npackage b")
	if data, _ := f.Read(); string(data) != "package b\n" || !f.Moved() {
		t.Errorf("read %q, moved %v", data, f.Moved())
	}
}

func TestFlag(t *testing.T) {
	env := Env{GOFLAGS: `-mod=mod '--overlay=my files/o.json' -modfile=a -modfile=b`}
	if got := env.flag("overlay") + "|" + env.flag("modfile") + "|" + env.flag("tags"); got != "my files/o.json|b|" {
		t.Errorf("got %s", got)
	}
}
