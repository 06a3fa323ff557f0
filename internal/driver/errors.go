package driver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/driver/load"
	"github.com/listlint/listlint/internal/toolchain"
	"github.com/listlint/listlint/models"
)

// sourceErrors are the syntax or type errors of a package, each with its position.
type sourceErrors []string

func (e sourceErrors) Error() string { return strings.Join(e, "\n") }

// fail records an error, if there is one. Like the compiler it stops at ten.
func (n *node) fail(err error) {
	const limit = 10
	switch list, ok := err.(sourceErrors); {
	case len(list) > limit:
		n.errors = append(append(n.errors, list[:limit]...), fmt.Sprintf("%s: %d more errors", n.Path, len(list)-limit))
	case ok:
		n.errors = append(n.errors, list...)
	case err != nil:
		n.errors = append(n.errors, err.Error())
	}
}

// excuseTests drops the tests of dependencies that could not be analysed, and
// the errors of the packages that only they need. It returns whose they are.
func (r *run) excuseTests() (paths []string) {
	needed := map[*node]bool{nil: true}
	var need func(*node)
	need = func(n *node) {
		if !needed[n] {
			needed[n] = true
			for _, imp := range n.Lib.Imports {
				need(r.nodes[imp.Path])
			}
		}
	}
	for _, p := range r.graph.Packages {
		n := r.nodes[p.Path]
		need(n)
		switch {
		case n.Own:
			for _, imp := range n.TestImports() {
				need(r.nodes[imp.Path])
			}
		case n.Root && n.broken == nil && (n.errors != nil || n.testsBroken != nil):
			n.errors, n.testsBroken, n.Test, n.XTest = nil, nil, load.Part{}, load.Part{}
			paths = append(paths, n.Path)
		}
	}
	for _, n := range r.nodes {
		if !needed[n] {
			n.errors = nil
		}
	}
	slices.Sort(paths)
	return paths
}

// rebuildAdvice explains errors in code that may be too new for the parser and
// type checker inside this binary.
func (r *run) rebuildAdvice() string {
	var needed models.Release
	for _, n := range r.nodes {
		if n.errors != nil && n.Error == "" {
			needed = max(needed, toolchain.Parse(cmp.Or(n.GoVersion(), r.graph.Env.GOVERSION)))
		}
	}
	return toolchain.RebuildAdvice(needed)
}
