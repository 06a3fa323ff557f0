package driver

import (
	"context"
	"fmt"
	"go/types"
	"slices"
	"sync"

	"github.com/listlint/listlint/internal/driver/cache"
	"github.com/listlint/listlint/internal/driver/load"
	"github.com/listlint/listlint/internal/driver/parallel"
	"github.com/listlint/listlint/internal/finding"
)

// A run is the state of one call of Run.
type run struct {
	ctx    context.Context
	graph  *load.Graph
	store  *cache.Store
	suite  *suite
	sizes  types.Sizes
	shared *universe

	jobs   sync.WaitGroup
	slots  parallel.Slots
	ahead  *readAhead
	warmUp sync.Once

	// listed are the packages but for those that only tests need, which all has too once testDepsKnown is closed.
	listed, all   []*node
	testDepsKnown chan struct{}

	supplied sync.Once
	stale    bool // the plan was made for other source
	moved    bool // a partial package has changed during the run

	mu       sync.Mutex
	nodes    map[string]*node
	wishes   *wishes
	again    bool // the wishes have grown
	done     int
	progress func(done, total int)
}

// A node is a package on its way through the run.
type node struct {
	*load.Package
	index    int // in the order of listing
	deps     []*node
	priority int
	parse    parseOnce
	// partial says that the package is analysed only as far as others need it.
	// Its entry comes from supply, and is nil if they need nothing.
	partial bool
	fakesC  bool // see demand.Excerpt
	// built is closed once entry and starved are final for supply.
	built   chan struct{}
	starved *node // the partial package whose errors stop this one

	// ready is closed once the next four fields are final.
	ready  chan struct{}
	broken *node     // whose errors stop this package: its own or a dependency's
	key    cache.Key // of all that its analysis depends on
	entry  *entry
	api    cache.Key // of all that its importers can see

	errors      []string
	testReport  finding.Report
	testsBroken *node
}

func newRun(ctx context.Context, cfg Config, graph *load.Graph, store *cache.Store, w *wishes) (*run, error) {
	r := &run{
		ctx: ctx, graph: graph, store: store, progress: cfg.Progress, wishes: w,
		suite: newSuite(cfg.Analyzers), sizes: types.SizesFor("gc", graph.Env.GOARCH),
		nodes: map[string]*node{}, testDepsKnown: make(chan struct{}),
	}
	if r.sizes == nil {
		return nil, fmt.Errorf("unknown GOARCH %q", graph.Env.GOARCH)
	}
	r.shared = &universe{run: r}
	return r, nil
}

func (r *run) analyseAll() {
	r.listed = r.add(r.graph.Packages, 0)
	r.ahead = newReadAhead(r, slices.DeleteFunc(slices.Clone(r.listed), func(n *node) bool { return n.partial }))
	r.start(r.listed)

	// Packages hold their syntax until their tests have run, so these are urgent.
	forTests := r.add(r.graph.TestDeps(), testPriority/2)
	r.start(forTests)
	r.all = slices.Concat(r.listed, forTests)
	close(r.testDepsKnown)
	r.jobs.Wait()
}

// add makes nodes of packages, which come after their imports. A node's
// priority is the longest chain of work that waits for it, counted in files.
func (r *run) add(pkgs []*load.Package, urgency int) []*node {
	r.mu.Lock()
	defer r.mu.Unlock()
	nodes := make([]*node, len(pkgs))
	for i, p := range pkgs {
		nodes[i] = &node{Package: p, index: len(r.nodes), priority: urgency, ready: make(chan struct{}), built: make(chan struct{})}
		r.nodes[p.Path] = nodes[i]
	}
	for _, n := range nodes {
		for _, imp := range n.Lib.Imports {
			switch dep := r.nodes[imp.Path]; {
			case dep == nil:
			case dep.index < n.index:
				n.deps = append(n.deps, dep)
			default: // a cycle, which go list reports at dep
				n.broken = dep
			}
		}
	}
	r.choosePartial(nodes)
	waiting := map[string]int{}
	for _, n := range nodes {
		for _, imp := range n.Test.Imports {
			waiting[imp.Path] += len(n.Lib.Files)
		}
	}
	longest := map[*node]int{}
	for _, n := range slices.Backward(nodes) {
		n.priority += len(n.Lib.Files) + max(longest[n], waiting[n.Path])
		for _, dep := range n.deps {
			longest[dep] = max(longest[dep], n.priority-urgency)
		}
	}
	return nodes
}

func (r *run) start(nodes []*node) {
	for _, n := range nodes {
		r.jobs.Go(func() {
			lib := r.library(n)
			r.ahead.drop(n)
			if n.broken == nil && len(n.Test.Files)+len(n.XTest.Files) > 0 {
				r.tests(n, lib)
			}
			r.advance()
		})
	}
}

func (r *run) node(path string) *node {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.nodes[path]
}

// await waits for deps, and returns the first package whose errors stop one.
func await(deps []*node) (broken *node) {
	for _, dep := range deps {
		<-dep.ready
		if broken == nil {
			broken = dep.broken
		}
	}
	return broken
}

// work runs a job for n in a slot, records its error, and says if it succeeded.
func (r *run) work(n *node, priority int, job func() error) bool {
	var err error
	r.slots.Do(priority, func() {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("%s: internal error: %v", n.Path, cause)
			}
		}()
		if err = r.ctx.Err(); err == nil {
			err = job()
		}
	})
	n.fail(err)
	return err == nil
}

func (r *run) advance() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.done++
	if r.progress != nil {
		r.progress(r.done, len(r.nodes))
	}
}

// mute ends the calls of Config.Progress.
func (r *run) mute() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.progress = nil
}
