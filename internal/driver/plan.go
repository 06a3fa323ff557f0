package driver

import (
	"slices"

	"github.com/listlint/listlint/internal/driver/cache"
	"github.com/listlint/listlint/internal/driver/parallel"
)

// A plan names the entries of the excerpts.
type plan struct {
	Source cache.Key // of the packages that it was made for
	// Packages are the keys of the partial ones, and Entries those of their excerpts, or zero.
	Packages, Entries []cache.Key
}

// plan gives the partial packages the entries of the last plan, or else returns the jobs that make new ones.
func (r *run) plan(partial []*node) map[*node]func() error {
	if len(partial) == 0 {
		return nil
	}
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
			return nil
		}
	}

	excerpts := r.excerpts()
	jobs := map[*node]func() error{}
	for i, n := range partial {
		e := excerpts[n]
		if n.entry = nil; e.Files == nil && e.Calls == nil {
			continue
		}
		sums := []cache.Key{n.key, cache.KeyOf(e.Calls)}
		for _, f := range e.Files {
			sums = append(sums, cache.Sum(f.Text))
		}
		made.Entries[i] = cache.KeyOf(sums)
		jobs[n] = func() error { return r.analyseExcerpt(n, &e, made.Entries[i]) }
	}
	r.jobs.Go(func() {
		if awaitBuilt(partial) != nil {
			return
		}
		put(r, own, &made)
		if last := cache.Get[plan](r.store, widest); last == nil || len(last.Packages) == len(partial) || last.entries(partial) == nil {
			put(r, widest, &made)
		}
	})
	return jobs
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
