package load

import (
	"context"
	"slices"

	"github.com/listlint/listlint/internal/cli/gomod"
)

// Members returns the Go files, tests included, that the query's packages have
// under its build configuration. It reads no import.
func Members(ctx context.Context, q Query) (files []string, err error) {
	type found struct {
		Dir                                          string
		GoFiles, CgoFiles, TestGoFiles, XTestGoFiles []string
	}
	all, _, err := goList[found](ctx, q, []string{"-find"}, q.Patterns)
	for _, p := range all {
		for _, name := range slices.Concat(p.GoFiles, p.CgoFiles, p.TestGoFiles, p.XTestGoFiles) {
			files = append(files, gomod.Absolute(p.Dir, name))
		}
	}
	return files, err
}
