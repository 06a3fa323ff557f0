package driver

import (
	"cmp"
	"fmt"
	"strings"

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
