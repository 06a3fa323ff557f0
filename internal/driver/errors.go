package driver

import (
	"fmt"
	"go/version"
	"runtime"
	"strings"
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
	built, needed := version.Lang(runtime.Version()), ""
	for _, n := range r.nodes {
		if n.errors == nil || n.Error != "" {
			continue
		}
		lang := n.GoVersion()
		if lang == "" {
			lang, _, _ = strings.Cut(r.graph.Env.GOVERSION, " ")
		}
		if lang = version.Lang(lang); version.Compare(lang, needed) > 0 {
			needed = lang
		}
	}
	if built == "" || version.Compare(needed, built) <= 0 {
		return ""
	}
	return fmt.Sprintf("this listlint was built with %s and the code is for %s: rebuild listlint with %[2]s or later", built, needed)
}
