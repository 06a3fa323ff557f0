// Package driver runs the checks for the standalone command: it type-checks
// from source, a package at a time and in parallel, whatever its cache lacks.
package driver

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/driver/cache"
	"github.com/listlint/listlint/internal/driver/load"
	"github.com/listlint/listlint/internal/driver/pacer"
	"github.com/listlint/listlint/internal/finding"
)

// A Config says what to analyse.
type Config struct {
	Dir      string
	Patterns []string
	Tests    bool
	Tags     string
	// Env and Overlay are as in load.Query.
	Env     []string
	Overlay string
	// Analyzers are the checks; each one's result is a *finding.Report.
	Analyzers []*analysis.Analyzer
	// Progress, if set, is told how many packages are done, one call at a
	// time. The total grows once the tests' dependencies are known.
	Progress func(done, total int)
	// CacheDir overrides $LISTLINT_CACHE and the default folder.
	CacheDir string
}

// A Package is the outcome for one package that the patterns name, with its tests.
type Package struct {
	Path   string
	Name   string
	Own    bool // it is the user's to change, and no dependency
	Files  []string
	Report finding.Report
}

// A Result is the outcome of a run.
type Result struct {
	// Packages is sorted by path.
	Packages []Package
	// Errors name the code that could not be analysed, and why.
	Errors []string
	// Untested are the dependencies whose tests could not be analysed. That is
	// no error, since the user cannot mend it.
	Untested []string
}

// Run analyses the packages. It fails only when nothing could be loaded, or
// when ctx ends; then it returns at once, and the jobs under way end unheard.
func Run(ctx context.Context, cfg Config) (*Result, error) {
	store := cache.Open(cfg.CacheDir)
	graph, err := load.Open(ctx, load.Query{Dir: cfg.Dir, Patterns: cfg.Patterns, Tests: cfg.Tests, Tags: cfg.Tags, Env: cfg.Env, Overlay: cfg.Overlay}, store)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	defer pacer.Start(heapBudget(len(graph.Packages)))()
	for w := (wishes{calls: map[string][]string{}, compiled: map[string]bool{}}); ; {
		r, err := newRun(ctx, cfg, graph, store, &w)
		if err != nil {
			return nil, err
		}
		if err := r.complete(); err != nil {
			return nil, err
		}
		if !r.worthRepeating() {
			graph.Save()
			store.Trim()
			return r.result(), nil
		}
	}
}

// complete waits until the run or its context has ended.
func (r *run) complete() error {
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		r.analyseAll()
	}()
	select {
	case <-finished:
	case <-r.ctx.Done():
	}
	r.mute()
	return r.ctx.Err()
}

func (r *run) result() *Result {
	res := &Result{Errors: slices.Clone(r.graph.Unmatched), Untested: r.excuseTests()}
	skipped := map[string][]string{}
	for _, path := range slices.Sorted(maps.Keys(r.nodes)) {
		n := r.nodes[path]
		res.Errors = append(res.Errors, n.errors...)
		switch {
		case !n.Root:
		case n.broken == nil:
			res.Packages = append(res.Packages, n.outcome())
			if n.testsBroken != nil {
				skipped[n.testsBroken.Path] = append(skipped[n.testsBroken.Path], "the tests of "+path)
			}
		case n.broken != n:
			skipped[n.broken.Path] = append(skipped[n.broken.Path], path)
		}
	}
	for _, cause := range slices.Sorted(maps.Keys(skipped)) {
		const named = 5
		names := skipped[cause]
		if len(names) > named+1 {
			names = append(names[:named], fmt.Sprintf("and %d more", len(names)-named))
		}
		res.Errors = append(res.Errors, fmt.Sprintf("not analysed because of the errors in %s: %s", cause, strings.Join(names, ", ")))
	}
	if advice := r.rebuildAdvice(); advice != "" {
		res.Errors = append(res.Errors, advice)
	}
	return res
}

func (n *node) outcome() Package {
	p := Package{Path: n.Path, Name: n.Name, Own: n.Own}
	for _, f := range n.Files() {
		if strings.HasSuffix(f.Path, ".go") {
			p.Files = append(p.Files, f.Path)
		}
	}
	p.Report.Append(&n.entry.Report)
	p.Report.Append(&n.testReport)
	return p
}

// heapBudget is the heap that a run on so many packages may fill with garbage.
func heapBudget(packages int) uint64 { return min(24<<20+uint64(packages)<<20, 240<<20) }
