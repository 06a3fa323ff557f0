package load

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/cli/gomod"
)

// A Package is a package's files and imports under one build configuration.
type Package struct {
	Path, Name, Dir string
	Root            bool // the patterns name it
	Own             bool // it is the user's to change, and no dependency
	Module          *Module
	// Error is why the go command rejects the package.
	Error string
	// TestError is why it rejects the tests. Graph.TestDeps sets it, and only
	// where they import one of the packages that Graph.Packages lacks.
	TestError string

	// Lib is the package proper. Test and XTest are its in-package and
	// external tests, for a root when tests are asked for.
	Lib, Test, XTest Part
	// Cgo is what cgo reads. Graph.Compiled gives the Go files made of it.
	Cgo []*File

	compiled func() (map[string]*compiled, error)
}

// A Module is the module that holds a package.
type Module struct {
	Path, Version, GoVersion, Dir string
	Main                          bool
}

// A Part is a set of files that are checked together.
type Part struct {
	Files   []*File
	Imports []Import
}

// An Import says which package an import path in the source means.
type Import struct{ Written, Path string }

// Files returns every file of the package.
func (p *Package) Files() []*File {
	return slices.Concat(p.Lib.Files, p.Cgo, p.Test.Files, p.XTest.Files)
}

// GoFiles returns the Go files of the package proper as they are written.
func (p *Package) GoFiles() []*File {
	return slices.DeleteFunc(slices.Concat(p.Lib.Files, p.Cgo), func(f *File) bool { return filepath.Ext(f.Path) != ".go" })
}

// TestImports returns what either kind of test imports.
func (p *Package) TestImports() []Import { return slices.Concat(p.Test.Imports, p.XTest.Imports) }

// GoVersion returns the language version of the package, or "" for the newest.
func (p *Package) GoVersion() string {
	switch {
	case p.Module == nil:
		return ""
	case p.Module.GoVersion == "":
		return "go1.16" // what the go command assumes
	}
	return "go" + p.Module.GoVersion
}

func (g *Graph) newPackage(l *listed, root bool) *Package {
	files := func(names ...[]string) (files []*File) {
		for _, name := range slices.Concat(names...) {
			path := gomod.Absolute(l.Dir, name)
			files = append(files, g.newFile(path))
		}
		return files
	}
	p := &Package{Path: l.ImportPath, Name: l.Name, Dir: l.Dir, Root: root, Own: g.Env.owns(l), Module: l.Module}
	if l.ImportPath == gomod.Loose && l.Module == nil {
		// go list gives these files no module, but they must build with their module's Go.
		if root := gomod.Root(l.Dir); root != "" {
			m := gomod.Read(root)
			p.Module = &Module{Path: m.Path, GoVersion: m.GoVersion, Dir: root}
		}
	}
	if l.Error != nil {
		p.Error = l.Error.String()
	}
	p.Lib = Part{files(l.GoFiles), imports(append(l.Imports, generatedImports(l)...), l.ImportMap)}
	if p.Cgo = files(l.CgoFiles, l.SwigFiles, l.SwigCXXFiles); p.Cgo != nil {
		p.Cgo = append(p.Cgo, files(l.CFiles, l.CXXFiles, l.HFiles, l.MFiles)...)
	}
	if root && g.query.Tests {
		p.Test = Part{files(l.TestGoFiles), imports(l.TestImports, nil)}
		p.XTest = Part{files(l.XTestGoFiles), imports(l.XTestImports, nil)}
	}
	return p
}

// owns reports whether a package is in a main module, or outside any module
// and no copy of someone else's code.
func (e *Env) owns(l *listed) bool {
	switch {
	case gomod.Within(l.Dir, e.GOMODCACHE):
		return false
	case l.Module != nil:
		return l.Module.Main
	case strings.Contains("/"+l.ImportPath, "/vendor/"):
		return false
	case gomod.Within(l.Dir, filepath.Join(e.GOROOT, "src")):
		// go list gives std and cmd no module, even to one who works on them.
		its, _ := os.Stat(filepath.Join(gomod.Root(l.Dir), "go.mod"))
		main, _ := os.Stat(e.GOMOD)
		return os.SameFile(its, main)
	}
	return true
}

// generatedImports returns the imports that cgo and SWIG add, which go list
// follows but does not print.
func generatedImports(l *listed) []string {
	switch {
	case len(l.SwigFiles)+len(l.SwigCXXFiles) > 0:
		return []string{"unsafe", "runtime/cgo", "syscall", "sync"}
	case len(l.CgoFiles) == 0:
		return nil
	case l.ImportPath == "runtime/cgo":
		return []string{"unsafe"}
	case slices.Contains([]string{"runtime/race", "runtime/msan", "runtime/asan"}, l.ImportPath):
		return []string{"unsafe", "runtime/cgo"}
	}
	return []string{"unsafe", "runtime/cgo", "syscall"}
}

// imports pairs resolved paths with their spelling. go list gives no map for
// tests, where only a vendor folder of GOROOT or GOPATH makes the two differ.
func imports(paths []string, importMap map[string]string) (list []Import) {
	for written, path := range importMap {
		list = append(list, Import{written, path})
	}
	for _, path := range paths {
		if path == "C" {
			continue
		}
		list = append(list, Import{path, path})
		if i := strings.LastIndex("/"+path, "/vendor/"); i >= 0 && importMap == nil {
			list = append(list, Import{path[i+len("vendor/"):], path})
		}
	}
	slices.SortFunc(list, func(a, b Import) int { return strings.Compare(a.Written, b.Written) })
	return slices.Compact(list)
}
