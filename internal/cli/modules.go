package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/listlint/listlint/internal/cli/gomod"
	"github.com/listlint/listlint/internal/cli/render"
)

// addModules adds a query for each tree that lies in a module, and for each module
// below one. With no trees, it adds the modules below dir.
func (t *target) addModules(o *analysisOptions, dir string, trees []string) error {
	var dirs []string
	if trees == nil {
		dirs = gomod.Below(dir)
	}
	for _, tree := range trees {
		if _, err := os.Stat(tree); err != nil {
			return err
		}
		below := gomod.Below(tree)
		if gomod.Root(tree) != "" {
			dirs = append(dirs, tree)
		} else if below == nil {
			return fmt.Errorf("there is no go.mod in, above or below %s", tree)
		}
		dirs = append(dirs, below...)
	}
	for _, dir := range slices.Compact(slices.Sorted(slices.Values(dirs))) {
		q, err := o.moduleQuery(dir, []string{"./..."})
		if err != nil {
			return err
		}
		q.mayBeEmpty = true
		t.queries, t.trees = append(t.queries, q), append(t.trees, dir)
	}
	return nil
}

// findModules starts a search for the modules below the trees, at which the go
// command's wildcards mostly stop. The result waits for it.
func findModules(trees []string) (roots func() []string) {
	roots = sync.OnceValue(func() (all []string) {
		for _, tree := range trees {
			all = append(all, gomod.Below(tree)...)
		}
		return slices.Compact(slices.Sorted(slices.Values(all)))
	})
	go roots()
	return roots
}

// sayUnchecked names those of the modules in which nothing was analysed. out may be nil.
func (c *command) sayUnchecked(roots []string, out *outcome) {
	const named = 3
	if out != nil && len(roots) > 0 {
		checked := map[string]bool{}
		for _, files := range out.coverage.files {
			checked[gomod.Root(filepath.Dir(files[0]))] = true
		}
		roots = slices.DeleteFunc(roots, func(root string) bool { return checked[root] })
	}
	if len(roots) == 0 {
		return
	}
	var names []string
	for _, root := range roots[:min(named, len(roots))] {
		names = append(names, filepath.ToSlash(c.rel(root)))
	}
	if len(roots) > named {
		names = append(names, "...")
	}
	c.say("listlint: not checked: %s (%s); -modules checks every module", render.Count(len(roots), "other module"), strings.Join(names, ", "))
}
