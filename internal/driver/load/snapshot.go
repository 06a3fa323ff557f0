package load

import (
	"slices"
	"sync/atomic"

	"github.com/listlint/listlint/internal/driver/cache"
	"github.com/listlint/listlint/internal/driver/parallel"
)

type snapshotKey struct {
	Query      Query
	Env        *Env
	Cgo        cache.Key
	Executable stamp
}

// A snapshot is go list's answer to a query, with the state of all that it read.
type snapshot struct {
	Binary             cache.Key // the hash of this executable
	Packages, TestDeps []*Package
	Watches            []watch
	// Complete says that the answer holds while the watches and the heads of
	// the files do. Without it the snapshot only spares reading files again.
	Complete bool

	refreshed atomic.Bool // a watch holds, but under a new stamp
}

func (s *snapshot) files() (files []*File) {
	for _, p := range slices.Concat(s.Packages, s.TestDeps) {
		files = append(files, p.Files()...)
	}
	return files
}

func (s *snapshot) readings() map[string]reading {
	known := map[string]reading{}
	for _, f := range s.files() {
		known[f.Path] = f.Last
	}
	return known
}

// holds reports whether go list would answer as it did.
func (s *snapshot) holds() bool {
	if !s.Complete {
		return false
	}
	files := s.files()
	return all(len(s.Watches), func(i int) bool {
		w := &s.Watches[i]
		before := *w
		ok := w.holds()
		if *w != before {
			s.refreshed.Store(true)
		}
		return ok
	}) && all(len(files), func(i int) bool {
		before := files[i].Last.Head
		_, err := files[i].Sum()
		return err == nil && files[i].Last.Head == before
	})
}

// all reports whether ok holds for every index below n, asking in parallel.
func all(n int, ok func(int) bool) bool {
	var failed atomic.Bool
	parallel.For(n, func(i int) {
		if !failed.Load() && !ok(i) {
			failed.Store(true)
		}
	})
	return !failed.Load()
}

// Save remembers the graph for the next run. No file may be in use.
func (g *Graph) Save() {
	s := g.last
	fresh := !g.listed.IsZero()
	if fresh {
		deps := g.TestDeps()
		s = &snapshot{Binary: s.Binary, Packages: g.Packages, TestDeps: deps, Watches: g.watched()}
		// What would mend an error is not among the watches.
		s.Complete = s.Watches != nil && g.Unmatched == nil &&
			!slices.ContainsFunc(slices.Concat(s.Packages, deps), func(p *Package) bool { return p.Error != "" || p.TestError != "" }) &&
			!slices.ContainsFunc(s.Watches, func(w watch) bool { return !w.Stamp.settledBy(g.listed) })
	}
	changed := fresh || s.refreshed.Load()
	for _, f := range s.files() {
		_, err := f.Sum()
		f.Release()
		// go list may have seen another version of a file that was being saved.
		if err != nil || f.moved || fresh && !f.Last.Stamp.settledBy(g.listed) {
			s.Complete, changed = false, true
		}
		changed = changed || f.reread
	}
	if changed {
		cache.Put(g.store, g.key, s)
	}
}
