package driver

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"math"
	"slices"

	"github.com/listlint/listlint/internal/check/directive"
	"github.com/listlint/listlint/internal/driver/cache"
	"github.com/listlint/listlint/internal/driver/load"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/relevance"
)

// Tests go first, because they let go of the package that they extend.
const testPriority = math.MaxInt32

// tests settles a package's test files. lib is nil if it came from the cache.
func (r *run) tests(n *node, lib *unit) {
	deps := r.testDeps(n)
	if n.TestError != "" {
		n.fail(errors.New(n.TestError))
		return
	}
	if n.testsBroken = await(deps); n.testsBroken != nil {
		return
	}
	files := slices.Concat(n.Test.Files, n.XTest.Files)
	defer release(files)
	var key cache.Key
	var e *entry
	if !r.work(n, testPriority, func() (err error) {
		if key, err = r.keyOf(n, n.key, r.suite.checkNames, files, deps); err == nil {
			e = r.getEntry(key)
		}
		return err
	}) {
		return
	}
	if e != nil {
		n.testReport = e.Report
	} else if n.testsBroken = r.supply(append(deps, n)); n.testsBroken == nil {
		r.work(n, testPriority, func() error {
			report, err := r.analyseTests(n, lib)
			if err != nil {
				return err
			}
			if n.testReport = *report; !slices.ContainsFunc(n.Files(), (*load.File).Moved) {
				putEntry(r, key, &entry{Report: *report})
			}
			return nil
		})
	}
}

func (r *run) testDeps(n *node) (deps []*node) {
	for _, imp := range n.TestImports() {
		if r.node(imp.Path) == nil {
			<-r.testDepsKnown
		}
		if dep := r.node(imp.Path); dep != nil {
			deps = append(deps, dep)
		}
	}
	return deps
}

func (r *run) analyseTests(n *node, lib *unit) (*finding.Report, error) {
	if err := r.testCycle(n); err != nil {
		return nil, err
	}
	fset := token.NewFileSet()
	if lib != nil {
		fset = lib.fset
	}
	internal, err := parse(fset, n.Test.Files, true)
	if err != nil {
		return nil, err
	}
	external, err := parse(fset, n.XTest.Files, true)
	if err != nil {
		return nil, err
	}
	report := new(finding.Report)
	imports := r.shared
	if internal.matters() || external.matters() && len(internal.files) > 0 {
		if lib, err = r.extend(n, lib, internal); err != nil {
			return nil, err
		}
		if *report, err = lib.analyse(internal, true); err != nil {
			return nil, err
		}
		lib.forget(internal)
		imports = r.shared.with(lib)
	}
	if external.matters() {
		u := r.newUnit(n, n.Path+"_test", n.Name+"_test", fset, imports)
		if err := u.check(external); err != nil {
			return nil, err
		}
		more, err := u.analyse(external, true)
		if err != nil {
			return nil, err
		}
		report.Append(&more)
	}
	return report, nil
}

// matters reports whether test files can yield anything: a finding, or a
// directive that may turn out to be unused.
func (s *source) matters() bool {
	return len(s.needed) > 0 || slices.ContainsFunc(s.files, func(f *ast.File) bool {
		return relevance.InitialisersRun(f) || len(directive.Parse(s.fset, f)) > 0
	})
}

// extend returns the package with its in-package tests checked, and with the
// facts of its other files.
func (r *run) extend(n *node, lib *unit, tests *source) (*unit, error) {
	// go/types cannot add a method to a generic type that it has instantiated.
	if lib != nil && !slices.ContainsFunc(tests.files, hasGenericReceiver) {
		return lib, lib.check(tests)
	}
	src, err := r.parseLibrary(n, tests.fset)
	if err != nil {
		return nil, err
	}
	lib = r.newUnit(n, n.Path, n.Name, tests.fset, r.shared)
	if err := lib.check(src, tests); err != nil {
		return nil, err
	}
	_, err = lib.analyse(src, false)
	return lib, err
}

func hasGenericReceiver(file *ast.File) bool {
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv != nil {
			for n := range ast.Preorder(fn.Recv) {
				switch n.(type) {
				case *ast.IndexExpr, *ast.IndexListExpr:
					return true
				}
			}
		}
	}
	return false
}

// testCycle reports an in-package test that imports an importer of its own
// package. go list looks for that only under -test.
func (r *run) testCycle(n *node) error {
	seen := map[*node]bool{nil: true}
	var reaches func(*node) bool
	reaches = func(dep *node) bool {
		if seen[dep] {
			return false
		}
		seen[dep] = true
		return dep == n || slices.ContainsFunc(dep.deps, reaches)
	}
	for _, imp := range n.Test.Imports {
		if reaches(r.node(imp.Path)) {
			return fmt.Errorf("%s: import cycle not allowed in test, through %s", n.Path, imp.Path)
		}
	}
	return nil
}
