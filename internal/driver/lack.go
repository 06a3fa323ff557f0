package driver

import (
	"errors"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/driver/demand"
)

// This file notices what a plan has left out. The job that needs it is dropped,
// and done again in a run with a better plan.

// errLacking ends a job that needs more than the plan gives.
var errLacking = errors.New("internal error: a part of a dependency is missing")

// wishes are what the runs so far have found lacking.
type wishes struct {
	calls    map[string][]string // by package
	compiled map[string]bool     // the packages whose types need the C compiler
	fresh    bool                // a plan that was made for other source will not do
}

// need notes that the unit relies on what a package knows of a function.
func (u *unit) need(n *node, fn *types.Func) {
	if n == nil || !n.partial {
		return
	}
	call := demand.CallName(fn)
	if _, ok := slices.BinarySearch(n.entry.Calls, call); ok {
		return
	}
	u.lacking = true
	r := u.run
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Contains(r.wishes.calls[n.Path], call) {
		r.wishes.calls[n.Path], r.again = append(r.wishes.calls[n.Path], call), true
	}
}

// needImplementations notes the methods that an excerpt's calls of interfaces may run in it.
func (u *unit) needImplementations(src *source) {
	for fn := range src.needed {
		ast.Inspect(fn.Body, func(n ast.Node) bool {
			if call, ok := n.(*ast.CallExpr); ok {
				if sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
					if method, ok := u.checker.Uses[sel.Sel].(*types.Func); ok && isAbstract(method) {
						u.need(u.node, method)
					}
				}
			}
			return true
		})
	}
}

func isAbstract(fn *types.Func) bool {
	recv := fn.Signature().Recv()
	return recv != nil && types.IsInterface(recv.Type())
}

// worthRepeating reports whether the finished run has errors that a better plan may mend.
func (r *run) worthRepeating() bool {
	r.wishes.fresh = true
	var failures []string
	for _, n := range r.all {
		failures = append(failures, n.errors...)
	}
	if slices.ContainsFunc(failures, func(e string) bool { return strings.Contains(e, demand.FakeField) }) {
		for _, n := range r.all {
			if n.fakesC {
				r.wishes.compiled[n.Path], r.again = true, true
			}
		}
	}
	return r.again || r.stale && failures != nil
}
