package driver

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/listlint/listlint/internal/driver/cache"
	"github.com/listlint/listlint/internal/driver/demand"
	"github.com/listlint/listlint/internal/driver/load"
	"github.com/listlint/listlint/internal/driver/parallel"
	"github.com/listlint/listlint/internal/relevance"
)

// This file supplies the partial packages: dependencies of which only an excerpt
// is analysed. The facts in an excerpt are those of the whole package, so no
// finding and no key depends on which excerpts there are.

// choosePartial marks the partial ones among new nodes, which come after their imports.
func (r *run) choosePartial(nodes []*node) {
	for _, n := range nodes {
		n.partial = !n.Root && n.Error == "" && n.broken == nil && relevance.IsExternal(n.Path, n.module()) &&
			!slices.ContainsFunc(n.deps, func(dep *node) bool { return !dep.partial })
	}
	var partial, whole int
	for _, n := range r.nodes {
		if n.partial {
			partial += len(n.Lib.Files)
		} else {
			whole += len(n.Lib.Files)
		}
	}
	// Planning reads all the whole packages, which is not worth it for a few files.
	const fewest = 100 // whole files to one partial
	for _, n := range nodes {
		n.partial = n.partial && partial*fewest > whole
	}
}

// supply waits until the partial packages below deps have their entries, and
// returns the first package whose errors stop one of deps.
func (r *run) supply(deps []*node) (broken *node) {
	r.supplied.Do(func() {
		<-r.testDepsKnown
		partial := slices.DeleteFunc(slices.Clone(r.all), func(n *node) bool { return !n.partial })
		await(partial)
		jobs := r.plan(partial)
		for _, n := range r.all {
			r.jobs.Go(func() {
				defer close(n.built)
				n.starved = cmp.Or(n.starved, awaitBuilt(n.deps))
				if job := jobs[n]; job != nil && n.starved == nil && !r.work(n, n.priority, job) {
					n.starved = n
				}
			})
		}
	})
	return awaitBuilt(deps)
}

func awaitBuilt(deps []*node) (broken *node) {
	for _, dep := range deps {
		<-dep.built
		broken = cmp.Or(broken, dep.starved)
	}
	return broken
}

// excerpts returns what the whole packages need of the partial ones.
func (r *run) excerpts() map[*node]demand.Excerpt {
	sources := map[*node]*demand.Package{}
	var pkgs []*demand.Package
	add := func(n *node, files func() []*load.File) *demand.Package {
		p := &demand.Package{Path: n.Path, Name: n.Name, Whole: !n.partial, Cgo: n.Cgo != nil, Calls: r.wishes.calls[n.Path]}
		p.Import = func(written string) *demand.Package { return sources[r.nodes[n.resolve(written)]] }
		p.Files = func() (texts []demand.File) {
			for _, f := range files() {
				if text, err := f.Read(); err == nil { // else its names are undefined
					texts = append(texts, demand.File{Path: f.Path, Text: text})
				}
			}
			return texts
		}
		pkgs = append(pkgs, p)
		return p
	}
	for _, n := range slices.Backward(r.all) {
		sources[n] = add(n, func() []*load.File {
			if n.partial && !r.wishes.compiled[n.Path] {
				return n.GoFiles()
			}
			files, err := r.graph.Compiled(n.Package)
			if n.partial && err != nil && n.starved == nil {
				n.fail(err)
				n.starved = n
			}
			return slices.Concat(files, n.Test.Files)
		})
		if n.XTest.Files != nil {
			add(n, func() []*load.File { return n.XTest.Files })
		}
	}
	parallel.For(len(pkgs), func(i int) { pkgs[i].Prepare() })
	r.warmUp.Do(r.ahead.start) // on the processors that planning leaves idle
	demand.Plan(pkgs)

	excerpts := map[*node]demand.Excerpt{}
	again := false
	for n, p := range sources {
		if n.partial {
			if excerpts[n] = p.Excerpt(); excerpts[n].NeedsC {
				r.wishes.compiled[n.Path], again = true, true
			}
			n.fakesC = excerpts[n].FakesC
			r.moved = r.moved || slices.ContainsFunc(n.Files(), (*load.File).Moved)
			release(n.Files())
		}
	}
	if again {
		return r.excerpts()
	}
	return excerpts
}

// analyseExcerpt gives a partial package its entry, and lets go of the excerpt's text.
func (r *run) analyseExcerpt(n *node, e *demand.Excerpt, key cache.Key) error {
	files := make([]*load.File, len(e.Files))
	for i, f := range e.Files {
		files[i] = load.Holding(f.Path, f.Text)
	}
	e.Files = nil
	if n.entry = r.getEntry(key); n.entry != nil {
		return nil
	}
	src, err := parse(token.NewFileSet(), files, false)
	if err != nil {
		return err
	}
	n.entry = &entry{Calls: e.Calls}
	if _, err = r.analyseSource(n, src, n.entry); err == nil {
		putEntry(r, key, n.entry)
	}
	return err
}
