package driver

import (
	"cmp"
	"go/token"
	"slices"
	"sync"

	"github.com/listlint/listlint/internal/cache"
	"github.com/listlint/listlint/internal/demand"
	"github.com/listlint/listlint/internal/load"
	"github.com/listlint/listlint/internal/parallel"
	"github.com/listlint/listlint/internal/relevance"
)

// This file supplies the partial packages: dependencies of which only an excerpt
// is analysed. The facts in an excerpt are those of the whole package, so no
// finding and no key depends on which excerpts there are.

// A plan names the entries of the excerpts.
type plan struct {
	Source cache.Key // of the packages that it was made for
	// Packages are the keys of the partial ones, and Entries those of their excerpts, or zero.
	Packages, Entries []cache.Key
}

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

// supply gives every partial package its entry, if that is not yet done. It
// returns the first package whose errors stop one of deps.
func (r *run) supply(deps []*node) (broken *node) {
	r.supplied.Do(func() {
		<-r.testDepsKnown
		var partial []*node
		for _, n := range r.all {
			if n.partial {
				partial = append(partial, n)
			}
		}
		if len(partial) > 0 {
			await(partial)
			r.supplyAll(partial)
		}
		for _, n := range r.all {
			n.starved = cmp.Or(n.starved, starved(n.deps))
		}
	})
	return starved(deps)
}

func starved(deps []*node) (broken *node) {
	for _, dep := range deps {
		broken = cmp.Or(broken, dep.starved)
	}
	return broken
}

func (r *run) supplyAll(partial []*node) {
	made := plan{Entries: make([]cache.Key, len(partial))}
	var source []cache.Key
	var paths, modules []string
	for _, n := range r.all {
		if paths = append(paths, n.Path); n.partial {
			made.Packages = append(made.Packages, n.key)
			continue
		}
		if n.Module != nil && n.Module.Main {
			modules = append(modules, n.Module.Path)
		}
		for _, f := range n.Files() {
			sum, _ := f.Sum() // the package's own job reports an error
			source = append(source, sum)
		}
	}
	made.Source = cache.KeyOf(source)
	// The plan for a whole project mostly serves a run on a part of it too.
	own, widest := r.planKey(paths), r.planKey(slices.Compact(slices.Sorted(slices.Values(modules))))
	for _, key := range []cache.Key{own, widest} {
		if last := cache.Get[plan](r.store, key); last != nil && !r.wishes.fresh && r.recall(partial, last) {
			r.stale = key != own || last.Source != made.Source
			return
		}
	}

	excerpts := r.excerpts()
	var jobs sync.WaitGroup
	for i, n := range partial {
		e := excerpts[n]
		if n.entry = nil; e.Files == nil && e.Calls == nil {
			close(n.built)
			continue
		}
		sums := []cache.Key{n.key, cache.KeyOf(e.Calls)}
		for _, f := range e.Files {
			sums = append(sums, cache.Sum(f.Text))
		}
		made.Entries[i] = cache.KeyOf(sums)
		jobs.Go(func() { r.build(n, e, made.Entries[i]) })
	}
	jobs.Wait()
	if starved(partial) == nil {
		put(r, own, &made)
		if last := cache.Get[plan](r.store, widest); last == nil || len(last.Packages) == len(partial) || last.entries(partial) == nil {
			put(r, widest, &made)
		}
	}
}

func (r *run) planKey(names []string) cache.Key {
	return cache.KeyOf([]cache.Key{r.graph.Config, cache.KeyOf(r.suite.factNames), cache.KeyOf(names)})
}

// entries returns the keys of the packages' excerpts, or nil if the plan does not cover them.
func (p *plan) entries(partial []*node) (keys []cache.Key) {
	byPackage := make(map[cache.Key]cache.Key, len(p.Packages))
	for i, key := range p.Packages {
		byPackage[key] = p.Entries[i]
	}
	for _, n := range partial {
		key, ok := byPackage[n.key]
		if !ok {
			return nil
		}
		keys = append(keys, key)
	}
	return keys
}

// recall takes the entries of a plan from the cache, and reports whether all are there.
func (r *run) recall(partial []*node, last *plan) bool {
	keys := last.entries(partial)
	missing := make([]bool, len(keys))
	parallel.For(len(keys), func(i int) {
		if partial[i].entry = nil; keys[i] != (cache.Key{}) {
			partial[i].entry = r.getEntry(keys[i])
			missing[i] = partial[i].entry == nil
		}
	})
	return keys != nil && !slices.Contains(missing, true)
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

// build analyses an excerpt, once those of its imports are analysed.
func (r *run) build(n *node, e demand.Excerpt, key cache.Key) {
	defer close(n.built)
	for _, dep := range n.deps {
		<-dep.built
	}
	if n.starved = cmp.Or(n.starved, starved(n.deps)); n.starved != nil {
		return
	}
	if !r.work(n, n.priority, func() error {
		if n.entry = r.getEntry(key); n.entry != nil {
			return nil
		}
		files := make([]*load.File, len(e.Files))
		for i, f := range e.Files {
			files[i] = load.Holding(f.Path, f.Text)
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
	}) {
		n.starved = n
	}
}
