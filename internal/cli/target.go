package cli

import (
	"cmp"
	"context"
	"go/build"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/driver"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/gomod"
	"github.com/listlint/listlint/internal/load"
)

// A target is the code that the arguments name.
type target struct {
	queries []query
	trees   []string // the folders of the patterns that end in /...
}

// A query is what one run of the driver covers.
type query struct {
	load.Query
	files []string // if there are any, the rest of their packages is only context
}

// target resolves the arguments, which are package patterns and Go files.
func (c *command) target(ctx context.Context, o *analysisOptions, args []string) (*target, error) {
	t := new(target)
	var patterns, files []string
	for _, arg := range args {
		path := gomod.Absolute(c.dir, arg)
		if info, err := os.Stat(path); err == nil && !info.IsDir() && strings.HasSuffix(arg, ".go") {
			files = append(files, path)
			continue
		}
		patterns = append(patterns, arg)
		if (build.IsLocalImport(filepath.ToSlash(arg)) || filepath.IsAbs(arg)) && filepath.Base(arg) == "..." {
			t.trees = append(t.trees, filepath.Dir(path))
		}
	}
	if patterns != nil {
		t.queries = append(t.queries, o.query(c.dir, patterns))
	}
	t.addFiles(ctx, o, files)
	return t, nil
}

func (o *analysisOptions) query(dir string, patterns []string) query {
	return query{Query: load.Query{Dir: dir, Patterns: patterns, Tests: o.tests, Tags: o.tags}}
}

// moduleQuery is query for a module that the go command was not started in,
// and that the workspace around it therefore need not use.
func (o *analysisOptions) moduleQuery(dir string, patterns []string) query {
	q := o.query(dir, patterns)
	if used := gomod.Workspace(dir); used != nil && !slices.Contains(used, gomod.Root(dir)) {
		q.Env = []string{"GOWORK=off"}
	}
	return q
}

// addFiles has each file analysed with its package, so that it gets the same findings.
func (t *target) addFiles(ctx context.Context, o *analysisOptions, files []string) {
	byModule := groupBy(files, func(file string) string {
		return cmp.Or(gomod.Root(filepath.Dir(file)), filepath.Dir(file))
	})
	for _, root := range slices.Sorted(maps.Keys(byModule)) {
		q := o.moduleQuery(root, folders(byModule[root]))
		members, _ := load.Members(ctx, q.Query) // outside a module there are none
		// A file that its package leaves out, such as a generator, stands alone.
		var loose []string
		for _, file := range byModule[root] {
			if slices.Contains(members, file) {
				q.files = append(q.files, file)
			} else {
				loose = append(loose, file)
			}
		}
		if q.Patterns = folders(q.files); q.files != nil {
			t.queries = append(t.queries, q)
		}
		byFolder := groupBy(loose, filepath.Dir)
		for _, dir := range folders(loose) {
			t.queries = append(t.queries, query{Query: q.Query})
			t.queries[len(t.queries)-1].Patterns = byFolder[dir]
		}
	}
}

func groupBy(files []string, key func(string) string) map[string][]string {
	groups := map[string][]string{}
	for _, file := range slices.Compact(slices.Sorted(slices.Values(files))) {
		k := key(file)
		groups[k] = append(groups[k], file)
	}
	return groups
}

func folders(files []string) []string {
	return slices.Sorted(maps.Keys(groupBy(files, filepath.Dir)))
}

// narrow cuts a package down to the query's files.
func (q *query) narrow(pkg *driver.Package) {
	if q.files == nil {
		return
	}
	all := slices.Clone(pkg.Files)
	other := func(file string) bool { return !slices.Contains(q.files, file) }
	pkg.Files = slices.DeleteFunc(pkg.Files, other)
	r := &pkg.Report
	r.Findings = slices.DeleteFunc(r.Findings, func(f finding.Finding) bool {
		if !slices.Contains(all, f.File) { // a //line directive gives it another name
			return !declaredIn(pkg.Files)[f.Func]
		}
		return other(f.File)
	})
	r.Ignores = slices.DeleteFunc(r.Ignores, func(i finding.Ignore) bool { return other(i.File) })
	r.Problems = slices.DeleteFunc(r.Problems, func(p finding.Problem) bool { return !p.Fatal && other(p.File) })
}
