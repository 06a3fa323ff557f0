package driver

import (
	"cmp"
	"errors"
	"slices"

	"github.com/listlint/listlint/internal/driver/cache"
	"github.com/listlint/listlint/internal/driver/load"
)

// library settles a package without its tests, from the cache if it can. It
// returns the checked package when it has one that in-package tests can extend.
func (r *run) library(n *node) (lib *unit) {
	defer close(n.ready)
	broken := cmp.Or(await(n.deps), n.broken)
	if n.Error != "" {
		n.fail(errors.New(n.Error))
		broken = n
	}
	if n.broken = broken; broken != nil {
		return nil
	}

	n.broken = n
	files := slices.Concat(n.Lib.Files, n.Cgo)
	if !r.work(n, n.priority, func() error { return r.lookUp(n, files) }) {
		return nil
	}
	if n.partial {
		n.broken, n.api = nil, n.key
		return nil
	}
	defer release(files)
	if n.entry == nil {
		if broken := r.supply(n.deps); broken != nil {
			n.broken = broken
			return nil
		}
		r.graph.Compiled(n.Package) // wait for cgo without holding a slot
		if !r.work(n, n.priority, func() (err error) {
			lib, err = r.analyseLibrary(n, files)
			return err
		}) {
			return nil
		}
	}
	n.broken, n.api = nil, r.apiKey(n)
	return lib
}

func (r *run) lookUp(n *node, files []*load.File) (err error) {
	base := []cache.Key{r.graph.Config}
	if n.Cgo != nil {
		base = append(base, r.graph.CgoConfig)
	}
	if n.key, err = r.keyOf(n, cache.KeyOf(base), r.suite.factNames, files, n.deps); err != nil || n.partial {
		return err
	}
	if n.Path == "unsafe" {
		n.entry = new(entry)
	} else if e := r.getEntry(n.key); e != nil && (!n.Root || e.Checks == r.suite.checkNames) {
		n.entry = e
	} else if len(n.Lib.Imports) == 0 {
		r.warmUp.Do(r.ahead.start) // a leaf is missing, so probably all are
	}
	return nil
}

func (r *run) analyseLibrary(n *node, files []*load.File) (*unit, error) {
	src, err := r.ahead.take(n)
	if err != nil {
		return nil, err
	}
	e := new(entry)
	u, err := r.analyseSource(n, src, e)
	if err != nil {
		return nil, err
	}
	n.entry = e
	if !slices.ContainsFunc(files, (*load.File).Moved) {
		putEntry(r, n.key, e)
	}
	if len(n.Test.Files) == 0 {
		return nil, nil
	}
	u.forget(src)
	return u, nil
}

// analyseSource checks and analyses a package or an excerpt, and fills in its entry.
func (r *run) analyseSource(n *node, src *source, e *entry) (u *unit, err error) {
	u = r.newUnit(n, n.Path, n.Name, src.fset, r.shared)
	if err := u.check(src); err != nil {
		return nil, err
	}
	if n.Root {
		e.Checks = r.suite.checkNames
	} else if n.partial {
		u.needImplementations(src)
	}
	if e.Report, err = u.analyse(src, n.Root); err != nil {
		return nil, err
	}
	e.API = u.encode(src)
	return u, nil
}

// apiKey hashes the package's types and facts, and those of the packages that
// they mention. An import that they do not mention cannot matter to importers.
func (r *run) apiKey(n *node) cache.Key {
	keys := []cache.Key{cache.Sum([]byte(n.Path)), cache.Sum(n.entry.API.Data)}
	for _, path := range n.entry.API.Refs {
		keys = append(keys, r.node(path).api)
	}
	return cache.KeyOf(keys)
}

func release(files []*load.File) {
	for _, f := range files {
		f.Release()
	}
}
