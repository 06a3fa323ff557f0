// Package gomod finds modules on disk as the go command would, without running it.
package gomod

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// Loose is the import path of files that are named in place of a package.
const Loose = "command-line-arguments"

// Above returns the nearest folder, at or above dir, that holds one of the names; or "".
func Above(dir string, names ...string) string {
	for {
		for _, name := range names {
			if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
				return dir
			}
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}

// Root returns the root of the module that holds a folder, or "".
func Root(dir string) string { return Above(dir, "go.mod") }

// Within reports whether path is dir or lies below it.
func Within(path, dir string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && dir != "" && filepath.IsLocal(rel)
}

// Below returns the roots of the modules below dir, in the folders that a wildcard looks in.
func Below(dir string) (roots []string) {
	// A folder that cannot be read is the go command's to report.
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return nil
		}
		switch name := entry.Name(); {
		case entry.IsDir() && (name == "testdata" || name == "vendor" || strings.ContainsAny(name[:1], "._")):
			return fs.SkipDir
		case name == "go.mod" && path != name:
			roots = append(roots, filepath.Join(dir, filepath.Dir(path)))
		}
		return nil
	})
	slices.Sort(roots)
	return roots
}

// A Module is what a go.mod says of its own module.
type Module struct{ Path, GoVersion string }

// Read returns the module at root, or the zero Module if its go.mod cannot be read.
func Read(root string) (m Module) {
	path := filepath.Join(root, "go.mod")
	data, _ := os.ReadFile(path)
	if file, err := modfile.ParseLax(path, data, nil); err == nil && file.Module != nil {
		m.Path = file.Module.Mod.Path
		if file.Go != nil {
			m.GoVersion = file.Go.Version
		}
	}
	return m
}

// Workspace returns the roots of the modules of the workspace that applies in dir, if any does.
func Workspace(dir string) (roots []string) {
	path := os.Getenv("GOWORK")
	if path == "" || path == "auto" {
		path = filepath.Join(Above(dir, "go.work"), "go.work")
	}
	if !filepath.IsAbs(path) {
		return nil
	}
	data, _ := os.ReadFile(path)
	if work, err := modfile.ParseWork(path, data, nil); err == nil {
		for _, use := range work.Use {
			roots = append(roots, Absolute(filepath.Dir(path), use.Path))
		}
	}
	return roots
}

// Editable returns dir, and the roots of the other modules whose files the go
// command reads in place when it runs there: those of the workspace, and replacements.
func Editable(dir string) []string {
	roots := append([]string{dir}, Workspace(dir)...)
	for _, main := range roots {
		root := Root(main)
		path := filepath.Join(root, "go.mod")
		data, _ := os.ReadFile(path)
		if file, err := modfile.Parse(path, data, nil); err == nil {
			for _, r := range file.Replace {
				if r.New.Version == "" {
					roots = append(roots, Absolute(root, r.New.Path))
				}
			}
		}
	}
	return roots
}

// Absolute resolves a path that may be relative to dir.
func Absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
