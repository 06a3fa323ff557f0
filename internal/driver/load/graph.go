// Package load gets the package graph from the go command, and remembers it
// for as long as stat proves that the answer cannot have changed.
package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/listlint/listlint/internal/cli/gomod"
	"github.com/listlint/listlint/internal/driver/cache"
)

// A Query says which packages to load.
type Query struct {
	Dir      string
	Patterns []string
	Tests    bool
	Tags     string
	Env      []string // added to the go command's environment
	Overlay  string   // a file for the go command's -overlay
}

// A Graph is the packages that a query names, and their dependencies.
type Graph struct {
	Env    *Env
	Places Places
	// Config is the hash of all but source that an analysis depends on:
	// this executable, the Go version and the target.
	Config cache.Key
	// CgoConfig is the hash of what else cgo's output depends on.
	CgoConfig cache.Key
	// Packages holds the roots and what their non-test files need.
	Packages []*Package
	// Unmatched has a message for each pattern that matches nothing.
	Unmatched []string
	// TestDeps returns the packages that only tests need. They are listed in
	// the background: that is sooner done than go list -test.
	TestDeps func() []*Package

	query   Query
	store   *cache.Store
	key     cache.Key
	overlay map[string]string
	last    *snapshot
	known   map[string]reading // from a snapshot that no longer holds
	listed  time.Time          // when go list started; zero if the snapshot holds
	watched func() []watch
}

// A NoPackagesError says that a query's patterns match nothing.
type NoPackagesError string

func (e NoPackagesError) Error() string { return string(e) }

// Open returns the graph for a query.
func Open(ctx context.Context, q Query, store *cache.Store) (*Graph, error) {
	var err error
	if q.Dir, err = filepath.Abs(q.Dir); err != nil {
		return nil, err
	}
	exe, err := os.Executable()
	if err != nil {
		return nil, err
	}
	// go env takes a few milliseconds, and settles what no stat could: which
	// toolchain runs, and which go.mod and go.work apply.
	env, err := goEnv(ctx, q)
	if err != nil {
		return nil, err
	}
	g := &Graph{Env: env, Places: env.places(q.Dir), query: q, store: store}
	if g.overlay, err = readOverlay(cmp.Or(q.Overlay, env.flag("overlay")), q.Dir); err != nil {
		return nil, err
	}
	g.CgoConfig = cache.KeyOf(append(env.cgoSettings(), env.CC, env.CXX, env.GOFLAGS, q.Tags))
	if q.Overlay != "" {
		q.Overlay = "any" // such a listing is never reused, but spares reading the files again
	}
	g.key = cache.KeyOf(snapshotKey{q, env, g.CgoConfig, stampOf(exe)})
	if g.last = cache.Get[snapshot](store, g.key); g.last == nil {
		binary, err := os.ReadFile(exe)
		if err != nil {
			return nil, err
		}
		g.last = &snapshot{Binary: cache.Sum(binary)}
	}
	g.Config = cache.KeyOf(struct {
		Binary cache.Key
		Target []string
	}{g.last.Binary, []string{env.GOVERSION, env.GOOS, env.GOARCH, env.GOEXPERIMENT}})

	if g.last.holds() {
		g.Packages = g.last.Packages
		g.TestDeps = func() []*Package { return g.last.TestDeps }
		g.shareCgo(ctx, g.last.Packages)
		g.shareCgo(ctx, g.last.TestDeps)
		return g, nil
	}
	return g, g.list(ctx)
}

func (g *Graph) list(ctx context.Context) error {
	g.known = g.last.readings()
	g.listed = time.Now()
	all, warnings, err := goList[listed](ctx, g.query, []string{"-deps"}, g.query.Patterns)
	if err != nil {
		return err
	}
	for line := range strings.Lines(warnings) {
		if strings.Contains(line, "matched no packages") {
			g.Unmatched = append(g.Unmatched, strings.TrimSpace(strings.TrimPrefix(line, "go: warning: ")))
		}
	}
	if len(all) == 0 {
		return NoPackagesError(cmp.Or(strings.Join(g.Unmatched, "\n"), warnings, "the patterns match no packages"))
	}
	for _, l := range all {
		g.Packages = append(g.Packages, g.newPackage(l, !l.DepOnly))
	}
	g.shareCgo(ctx, g.Packages)
	g.TestDeps = sync.OnceValue(func() []*Package { return g.listTestDeps(ctx) })
	g.watched = sync.OnceValue(g.watchList)
	go g.watched()
	return nil
}

func (g *Graph) newFile(path string) *File {
	return &File{Path: path, Last: g.known[path], overlay: g.overlay[path]}
}

// shareCgo arranges that one go command, run when first needed, serves all the roots among
// pkgs. Any other, and each root if the go command refuses them together, is asked for alone.
func (g *Graph) shareCgo(ctx context.Context, pkgs []*Package) {
	var patterns []string
	flags := []string{"-compiled"}
	list := func(patterns ...string) (map[string]*compiled, error) {
		all, _, err := goList[compiled](ctx, g.query, flags, patterns)
		byPath := map[string]*compiled{}
		for _, c := range all {
			byPath[c.ImportPath] = c
		}
		return byPath, err
	}
	together := sync.OnceValues(func() (map[string]*compiled, error) { return list(patterns...) })
	for _, p := range pkgs {
		if p.Cgo == nil || p.Error != "" {
			continue
		}
		if !p.Root {
			p.compiled = sync.OnceValues(func() (map[string]*compiled, error) { return list(p.Path) })
			continue
		}
		p.compiled = func() (map[string]*compiled, error) {
			if byPath, err := together(); err == nil || p.Path == gomod.Loose {
				return byPath, err
			}
			return list(p.Path)
		}
		if patterns = append(patterns, p.Path); p.Path == gomod.Loose {
			// Files named on the command line cannot be mixed with packages.
			flags, patterns = append(flags, "-deps"), g.query.Patterns
		}
	}
}

// Compiled returns the Go files of the package proper as the compiler sees
// them, which for a package that uses cgo means running it.
func (g *Graph) Compiled(p *Package) ([]*File, error) {
	if p.compiled == nil {
		return p.Lib.Files, nil
	}
	byPath, err := p.compiled()
	c := byPath[p.Path]
	switch {
	case err != nil:
		return nil, err
	case c != nil && c.Error != nil:
		return nil, errors.New(c.Error.String())
	case c == nil || len(c.CompiledGoFiles) == 0:
		return nil, fmt.Errorf("%s: cgo produced no Go files", p.Path)
	}
	var files []*File
	for _, name := range c.CompiledGoFiles {
		path := gomod.Absolute(p.Dir, name)
		if i := slices.IndexFunc(p.Lib.Files, func(f *File) bool { return f.Path == path }); i >= 0 {
			files = append(files, p.Lib.Files[i])
		} else {
			files = append(files, &File{Path: path})
		}
	}
	return files, nil
}
