package load

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/cli/gomod"
)

// listTestDeps returns the packages that only tests need, and sets the
// TestError of each package whose tests the go command refuses.
func (g *Graph) listTestDeps(ctx context.Context) (pkgs []*Package) {
	have := map[string]bool{}
	for _, p := range g.Packages {
		have[p.Path] = true
	}
	var missing []string
	var needy []*Package
	for _, p := range g.Packages {
		before := len(missing)
		for _, imp := range p.TestImports() {
			if !have[imp.Path] {
				missing = append(missing, imp.Path)
			}
		}
		if len(missing) > before {
			needy = append(needy, p)
		}
	}
	if len(needy) == 0 {
		return nil
	}

	// To name the imports is quickest, but go.mod must list the module of a
	// package that is named, and need not list what a dependency's tests import.
	var all []*listed
	if !slices.ContainsFunc(needy, func(p *Package) bool { return p.Module != nil && !p.Own }) {
		slices.Sort(missing)
		all, _, _ = goList[listed](ctx, g.query, []string{"-deps"}, slices.Compact(missing))
	}
	if all == nil {
		all = g.listWithTests(ctx, needy)
	}
	for _, l := range all {
		if !have[l.ImportPath] {
			have[l.ImportPath] = true
			pkgs = append(pkgs, g.newPackage(l, false))
		}
	}
	g.shareCgo(ctx, pkgs)
	return pkgs
}

// listWithTests returns what pkgs and their tests import, some of it repeatedly.
// One test can make the go command refuse them all, and is then looked for by halves.
func (g *Graph) listWithTests(ctx context.Context, pkgs []*Package) []*listed {
	var patterns []string
	for _, p := range pkgs {
		if patterns = append(patterns, p.Path); p.Path == gomod.Loose {
			patterns = g.query.Patterns
		}
	}
	all, _, err := goList[listed](ctx, g.query, []string{"-deps", "-test"}, patterns)
	if half := len(pkgs) / 2; err != nil && half > 0 {
		return slices.Concat(g.listWithTests(ctx, pkgs[:half]), g.listWithTests(ctx, pkgs[half:]))
	} else if err != nil {
		pkgs[0].TestError = fmt.Sprintf("%s: its tests cannot be loaded: %v", pkgs[0].Path, err)
	}
	// A package that is built anew for the tests of p is listed as "path [p.test]".
	plain := func(path string) string {
		path, _, _ = strings.Cut(path, " [")
		return path
	}
	all = slices.DeleteFunc(all, func(l *listed) bool { return !l.DepOnly })
	for _, l := range all {
		l.ImportPath = plain(l.ImportPath)
		for i, path := range l.Imports {
			l.Imports[i] = plain(path)
		}
		for written, path := range l.ImportMap {
			l.ImportMap[written] = plain(path)
		}
	}
	return all
}
