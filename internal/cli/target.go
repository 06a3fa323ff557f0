package cli

import (
	"cmp"
	"context"
	"errors"
	"go/build"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/cli/gomod"
	"github.com/listlint/listlint/internal/driver"
	"github.com/listlint/listlint/internal/driver/load"
	"github.com/listlint/listlint/internal/finding"
)

// A target is the code that the arguments name.
type target struct {
	queries []query
	trees   []string       // the folders of the patterns that end in /...
	places  []finding.Span // the arguments of the form FILE:LINE
}

// A query is what one run of the driver covers.
type query struct {
	load.Query
	files      []string // if there are any, the rest of their packages is only context
	mayBeEmpty bool
}

// target resolves the arguments: package patterns, Go files, and places in files.
func (c *command) target(ctx context.Context, o *analysisOptions, args []string) (*target, error) {
	t := new(target)
	var patterns, files, trees []string
	for _, arg := range args {
		path := gomod.Absolute(c.dir, arg)
		at, isPlace := c.parsePlace(arg)
		if isPlace {
			t.places, path = append(t.places, at), at.File
		}
		switch info, err := os.Stat(path); {
		case err == nil && !info.IsDir() && strings.HasSuffix(path, ".go"):
			files = append(files, path)
		case isPlace && err != nil:
			return nil, err
		case isPlace: // in a file that a //line directive names
			patterns = append(patterns, filepath.Dir(path))
		case (build.IsLocalImport(filepath.ToSlash(arg)) || filepath.IsAbs(arg)) && filepath.Base(arg) == "...":
			if trees = append(trees, filepath.Dir(path)); !o.modules {
				patterns = append(patterns, arg)
			}
		default:
			patterns = append(patterns, arg)
		}
	}
	if t.places != nil && len(t.places) < len(args) {
		return nil, errors.New("FILE:LINE cannot be mixed with packages or whole files")
	}
	if patterns != nil {
		q, err := o.query(c.dir, patterns)
		if err != nil {
			return nil, err
		}
		t.queries = append(t.queries, q)
	}
	if !o.modules {
		t.trees = trees
	} else if err := t.addModules(o, c.dir, trees); err != nil {
		return nil, err
	}
	return t, t.addFiles(ctx, o, files)
}

func (o *analysisOptions) query(dir string, patterns []string) (query, error) {
	s, err := o.files.For(dir)
	if err != nil {
		return query{}, err
	}
	return query{Query: load.Query{Dir: dir, Patterns: patterns, Tests: o.tests, Tags: strings.Join(s.Tags, ",")}}, nil
}

// moduleQuery is query for a module that the go command was not started in,
// and that the workspace around it therefore need not use.
func (o *analysisOptions) moduleQuery(dir string, patterns []string) (query, error) {
	q, err := o.query(dir, patterns)
	if used, root := gomod.Workspace(dir), gomod.Root(dir); used != nil && !slices.Contains(used, root) {
		q.Env = []string{"GOWORK=off"}
	}
	return q, err
}

// addFiles has each file analysed with its package, so that it gets the same findings.
func (t *target) addFiles(ctx context.Context, o *analysisOptions, files []string) error {
	byModule := groupBy(files, func(file string) string {
		return cmp.Or(gomod.Root(filepath.Dir(file)), filepath.Dir(file))
	})
	for _, root := range slices.Sorted(maps.Keys(byModule)) {
		q, err := o.moduleQuery(root, folders(byModule[root]))
		if err != nil {
			return err
		}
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
			q.Patterns, q.files = byFolder[dir], nil
			t.queries = append(t.queries, q)
		}
	}
	return nil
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
