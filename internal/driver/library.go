package driver

import (
	"cmp"
	"errors"
	"slices"

	"github.com/listlint/listlint/internal/cache"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/load"
	"github.com/listlint/listlint/internal/typecodec"
)

// An entry is what the cache keeps of a package without its tests.
type entry struct {
	API typecodec.API
	// Checks names those that made Report; none ran on a mere dependency.
	Checks string
	Report finding.Report
}

// inputs are all that one job's answer depends on.
type inputs struct {
	Base          cache.Key
	Path, Name    string
	Module        *load.Module
	Analyzers     string
	Files         []string
	Sums, Imports []cache.Key
}

func (r *run) keyOf(n *node, base cache.Key, analyzers string, files []*load.File, deps []*node) (cache.Key, error) {
	in := inputs{Base: base, Path: n.Path, Name: n.Name, Module: n.Module, Analyzers: analyzers}
	for _, f := range files {
		sum, err := f.Sum()
		if err != nil {
			return cache.Key{}, err
		}
		in.Files, in.Sums = append(in.Files, f.Path), append(in.Sums, sum)
	}
	for _, dep := range deps {
		in.Imports = append(in.Imports, dep.api)
	}
	return cache.KeyOf(in), nil
}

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
	if n.Path == "unsafe" {
		n.entry = new(entry)
		return nil
	}

	n.broken = n
	files := slices.Concat(n.Lib.Files, n.Cgo)
	defer release(files)
	job := func() (err error) {
		lib, err = r.analyseLibrary(n, files)
		return err
	}
	ok := r.work(n, n.priority, func() error {
		if err := r.lookUp(n, files); err != nil || n.entry != nil || n.Cgo != nil {
			return err
		}
		return job()
	})
	if ok && n.entry == nil {
		r.graph.Compiled(n.Package) // wait for cgo without holding a slot
		ok = r.work(n, n.priority, job)
	}
	if ok {
		n.broken, n.api = nil, r.apiKey(n)
	}
	return lib
}

func (r *run) lookUp(n *node, files []*load.File) (err error) {
	base := []cache.Key{r.graph.Config}
	if n.Cgo != nil {
		base = append(base, r.graph.CgoConfig)
	}
	if n.key, err = r.keyOf(n, cache.KeyOf(base), r.suite.factNames, files, n.deps); err != nil {
		return err
	}
	if e := cache.Get[entry](r.store, n.key); e != nil && (!n.Root || e.Checks == r.suite.checkNames) {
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
	u := r.newUnit(n, n.Path, n.Name, src.fset, r.shared)
	if err := u.check(src); err != nil {
		return nil, err
	}
	e := new(entry)
	if n.Root {
		e.Checks = r.suite.checkNames
	}
	if e.Report, err = u.analyse(src, n.Root); err != nil {
		return nil, err
	}
	e.API = u.encode(src)
	n.entry = e
	if !slices.ContainsFunc(files, (*load.File).Moved) {
		cache.Put(r.store, n.key, e)
	}
	if len(n.Test.Files) == 0 {
		return nil, nil
	}
	u.forget(src)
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
