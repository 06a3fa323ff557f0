package load

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOwns(t *testing.T) {
	root := t.TempDir()
	at := func(path string) string { return filepath.Join(root, filepath.FromSlash(path)) }
	for _, module := range []string{"app", "go/src", "go/src/cmd"} {
		if err := os.MkdirAll(at(module), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(at(module+"/go.mod"), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, test := range []struct {
		from, path, dir string
		module          *Module
		want            bool
	}{
		{"app", "app/p", "app/p", &Module{Main: true}, true},
		{"app", "dep", "app/vendor/dep", &Module{}, false},
		{"app", "dep", "cache/dep@v1", &Module{}, false},
		{"cache/dep@v1", "dep", "cache/dep@v1", &Module{Main: true}, false},
		{"app", "sort", "go/src/sort", nil, false},
		{"nowhere", "sort", "go/src/sort", nil, false},
		{"go/src", "sort", "go/src/sort", nil, true},
		{"go/src", "vendor/dep", "go/src/vendor/dep", nil, false},
		{"go/src/cmd", "cmd/vet", "go/src/cmd/vet", nil, true},
		{"go/src/cmd", "sort", "go/src/sort", nil, false},
		{"nowhere", "command-line-arguments", "nowhere", nil, true},
	} {
		env := Env{GOROOT: at("go"), GOMODCACHE: at("cache"), GOMOD: at(test.from + "/go.mod")}
		if got := env.owns(&listed{ImportPath: test.path, Dir: at(test.dir), Module: test.module}); got != test.want {
			t.Errorf("from %s, owns(%s) = %v", test.from, test.dir, got)
		}
	}
}
