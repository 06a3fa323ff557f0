package cli

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/cli/baseline"
	"github.com/listlint/listlint/internal/cli/gomod"
	"github.com/listlint/listlint/internal/ssaview"
)

// A coverage tells a finding that is gone from one that a run did not look for.
type coverage struct {
	files  map[string][]string // those analysed, by import path
	checks analyzers.Choice
	trees  []string

	leftOut map[string]map[string]bool // the declarations of a package's other files
	modules func() map[string]string   // the roots of those in and around the trees, by module path
}

func newCoverage(t *target, checks analyzers.Choice) *coverage {
	return &coverage{
		files: map[string][]string{}, checks: checks, trees: t.trees, leftOut: map[string]map[string]bool{},
		modules: sync.OnceValue(func() map[string]string {
			roots := map[string]string{}
			for _, tree := range t.trees {
				for _, root := range append(gomod.Below(tree), gomod.Root(tree)) {
					if path := gomod.Read(root).Path; root != "" && path != "" {
						roots[path] = root
					}
				}
			}
			return roots
		}),
	}
}

// covers reports whether the run would have made the finding, if the code had it.
func (c *coverage) covers(k baseline.Key) bool {
	files := c.files[k.Package]
	switch {
	case !c.checks.Runs(k.Check):
		return false
	case files == nil:
		return c.deleted(k.Package)
	case k.Package == gomod.Loose:
		return declaredIn(files)[k.Function]
	}
	// Tests, other build constraints and files that were not named.
	if c.leftOut[k.Package] == nil {
		c.leftOut[k.Package] = declaredIn(slices.DeleteFunc(goFiles(filepath.Dir(files[0])), func(file string) bool {
			return slices.Contains(files, file)
		}))
	}
	return !c.leftOut[k.Package][k.Function]
}

// deleted reports whether a wildcard would match the package, if it still had files.
func (c *coverage) deleted(pkg string) bool {
	for module := pkg; ; {
		if root, ok := c.modules()[module]; ok {
			dir := filepath.Join(root, strings.TrimPrefix(pkg, module))
			analysed := slices.ContainsFunc(c.trees, func(tree string) bool { return gomod.Within(dir, tree) && gomod.Root(tree) == root })
			return analysed && len(goFiles(dir)) == 0
		}
		i := strings.LastIndexByte(module, '/')
		if i < 0 {
			return false
		}
		module = module[:i]
	}
}

func goFiles(dir string) (files []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".go") {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
	}
	return files
}

// declaredIn returns the functions and variables of some files, named as a finding's Func is.
func declaredIn(files []string) map[string]bool {
	names := map[string]bool{}
	for _, path := range files {
		source, _ := os.ReadFile(path)
		maps.Copy(names, declaredBy(source))
	}
	return names
}

func declaredBy(source []byte) map[string]bool {
	names := map[string]bool{}
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution) // what parses is enough
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			names[ssaview.DeclName(decl)] = true
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if v, ok := spec.(*ast.ValueSpec); ok {
					names[v.Names[0].Name] = true
				}
			}
		}
	}
	return names
}
