package load

import (
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/modfile"

	"github.com/listlint/listlint/internal/cli/gomod"
	"github.com/listlint/listlint/internal/driver/cache"
)

// A watch is a path, other than a package's source file, that go list's answer
// depends on. It need not exist.
type watch struct {
	Path  string
	Stamp stamp
	// Names is the hash of a folder's entries that matter. It outlasts the
	// stamp when an editor saves by renaming.
	Names cache.Key
}

func (w *watch) holds() bool {
	start := time.Now()
	if stampOf(w.Path) == w.Stamp {
		return true
	}
	if w.Names == (cache.Key{}) {
		return false
	}
	now, _ := watchDir(w.Path)
	if now.Names != w.Names {
		return false
	}
	if now.Stamp.settledBy(start) {
		w.Stamp = now.Stamp
	}
	return true
}

var sourceExts = strings.Fields(".go .mod .c .cc .cpp .cxx .m .h .hh .hpp .hxx .f .F .for .f90 .s .S .sx .swig .swigcxx .syso")

// IsInput reports whether the go command may read a file of this name to list or build a package.
func IsInput(path string) bool {
	return slices.Contains(sourceExts, filepath.Ext(path)) ||
		slices.Contains([]string{"go.sum", "go.work", "go.work.sum", "modules.txt"}, filepath.Base(path))
}

// watchDir returns the watch on a folder, and the entries that it covers.
func watchDir(dir string) (watch, []os.DirEntry) {
	entries, _ := os.ReadDir(dir)
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool {
		name := e.Name()
		return name[0] == '.' || name[0] == '_' || e.Type().IsRegular() && !slices.Contains(sourceExts, filepath.Ext(name))
	})
	var names []string
	for _, e := range entries {
		names = append(names, e.Name(), e.Type().String())
	}
	return watch{Path: dir, Stamp: stampOf(dir), Names: cache.KeyOf(names)}, entries
}

// A watcher collects watches.
type watcher struct {
	list    []watch
	files   map[string]bool
	dirs    map[string][]os.DirEntry
	modules []string // the folders of the main modules and their local replacements
}

// watchList returns all that go list read besides the packages' files, or nil
// in the modes where that is not known.
func (g *Graph) watchList() []watch {
	env := g.Env
	deps := g.TestDeps()
	if env.GOMOD == "" || g.overlay != nil || env.flag("modfile") != "" || env.flag("C") != "" {
		return nil
	}
	w := &watcher{files: map[string]bool{}, dirs: map[string][]os.DirEntry{}}
	pkgs := slices.Concat(g.Packages, deps)
	for _, p := range pkgs {
		for _, f := range p.Files() {
			w.files[f.Path] = true
		}
	}
	goroot := filepath.Join(env.GOROOT, "src")
	w.file(filepath.Join(env.GOROOT, "VERSION"))
	if env.GOWORK != "" && env.GOWORK != "off" {
		w.workspace(env.GOWORK)
	} else if env.GOMOD != os.DevNull {
		w.module(filepath.Dir(env.GOMOD), true)
	}
	for _, p := range pkgs {
		if p.Dir == "" || gomod.Within(p.Dir, env.GOMODCACHE) {
			continue // immutable
		}
		w.dir(p.Dir, true)
		// A go.mod on the way up would move the package to another module.
		for dir := p.Dir; p.Module != nil && dir != p.Module.Dir && gomod.Within(dir, p.Module.Dir); dir = filepath.Dir(dir) {
			w.dir(dir, false)
		}
	}
	for _, pattern := range g.query.Patterns {
		prefix, _, wild := strings.Cut(pattern, "...")
		prefix, _ = filepath.Split(prefix)
		switch {
		case build.IsLocalImport(filepath.ToSlash(pattern)) || filepath.IsAbs(pattern):
			if wild {
				w.tree(gomod.Absolute(g.query.Dir, prefix))
			} else {
				w.dir(gomod.Absolute(g.query.Dir, pattern), false)
			}
		case pattern == "std":
			w.tree(goroot)
		case pattern == "cmd":
			w.tree(filepath.Join(goroot, "cmd"))
		case wild || pattern == "all" || pattern == "work":
			if wild {
				w.tree(filepath.Join(goroot, prefix))
			}
			for _, dir := range w.modules {
				w.tree(dir)
			}
		}
	}
	return w.list
}

func (w *watcher) file(path string) {
	if !w.files[path] {
		w.files[path] = true
		w.list = append(w.list, watch{Path: path, Stamp: stampOf(path)})
	}
}

// dir watches a folder's entries and, if asked, the Go files in it that build
// constraints exclude for now.
func (w *watcher) dir(dir string, goFiles bool) []os.DirEntry {
	entries, ok := w.dirs[dir]
	if !ok {
		var dirWatch watch
		dirWatch, entries = watchDir(dir)
		w.dirs[dir] = entries
		w.list = append(w.list, dirWatch)
	}
	for _, e := range entries {
		if goFiles && strings.HasSuffix(e.Name(), ".go") {
			w.file(filepath.Join(dir, e.Name()))
		}
	}
	return entries
}

// tree watches the folders in which a wildcard may find a package.
func (w *watcher) tree(dir string) {
	for _, e := range w.dir(dir, true) {
		if !e.IsDir() || e.Name() == "testdata" {
			continue
		}
		sub := filepath.Join(dir, e.Name())
		nested := slices.ContainsFunc(w.dir(sub, false), func(e os.DirEntry) bool { return e.Name() == "go.mod" })
		if !nested || slices.ContainsFunc(w.modules, func(module string) bool { return gomod.Within(module, sub) }) {
			w.tree(sub)
		}
	}
}

func (w *watcher) workspace(path string) {
	dir := filepath.Dir(path)
	w.file(path)
	w.file(path + ".sum")
	w.file(filepath.Join(dir, "vendor", "modules.txt"))
	data, _ := os.ReadFile(path)
	if work, err := modfile.ParseWork(path, data, nil); err == nil {
		for _, use := range work.Use {
			w.module(gomod.Absolute(dir, use.Path), true)
		}
		w.replacements(dir, work.Replace)
	} else {
		w.unknown()
	}
}

func (w *watcher) module(dir string, main bool) {
	path := filepath.Join(dir, "go.mod")
	w.modules = append(w.modules, dir)
	w.file(path)
	if !main {
		return
	}
	w.dir(dir, false)
	w.file(filepath.Join(dir, "go.sum"))
	w.file(filepath.Join(dir, "vendor", "modules.txt"))
	data, _ := os.ReadFile(path)
	if mod, err := modfile.Parse(path, data, nil); err == nil {
		w.replacements(dir, mod.Replace)
	} else {
		w.unknown()
	}
}

func (w *watcher) replacements(dir string, replace []*modfile.Replace) {
	for _, r := range replace {
		if r.New.Version == "" {
			w.module(gomod.Absolute(dir, r.New.Path), false)
		}
	}
}

// unknown adds a watch that never holds.
func (w *watcher) unknown() { w.list = append(w.list, watch{Stamp: stamp{Size: -1}}) }
