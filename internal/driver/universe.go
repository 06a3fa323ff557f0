package driver

import (
	"fmt"
	"go/types"
	"slices"
	"sync"

	"github.com/listlint/listlint/internal/driver/typecodec"
)

// A universe is a consistent set of imported packages, each decoded when it is
// first needed, with the facts on their objects.
//
// A run shares one. An external test has its own on top of that, in which the
// package under test includes its in-package tests, and the packages that
// mention it are decoded anew.
type universe struct {
	run    *run
	parent *universe
	tested *unit

	packages sync.Map // import path → func() (*types.Package, error)
	notes    sync.Map // types.Object → []byte
}

func (w *universe) with(tested *unit) *universe {
	return &universe{run: w.run, parent: w, tested: tested}
}

func (w *universe) load(path string) (*types.Package, error) {
	switch {
	case path == "unsafe":
		return types.Unsafe, nil
	case w.tested != nil && path == w.tested.pkg.Path():
		return w.tested.pkg, nil
	}
	once, ok := w.packages.Load(path)
	if !ok {
		once, _ = w.packages.LoadOrStore(path, sync.OnceValues(func() (*types.Package, error) { return w.decode(path) }))
	}
	return once.(func() (*types.Package, error))()
}

func (w *universe) decode(path string) (*types.Package, error) {
	n := w.run.node(path)
	if n == nil {
		return nil, fmt.Errorf("the go command did not list %s", path)
	}
	if n.entry == nil { // nothing of it is needed
		pkg := types.NewPackage(path, n.Name)
		pkg.MarkComplete()
		return pkg, nil
	}
	api := n.entry.API
	refs := make([]*types.Package, len(api.Refs))
	for i, ref := range api.Refs {
		var err error
		if refs[i], err = w.load(ref); err != nil {
			return nil, err
		}
	}
	if w.parent != nil {
		if shared, err := w.parent.load(path); err != nil || slices.Equal(shared.Imports(), refs) {
			return shared, err
		}
	}
	return typecodec.Decode(api, path, refs, func(obj types.Object, note []byte) { w.notes.Store(obj, note) })
}

// note returns the encoded facts on an imported object.
func (w *universe) note(obj types.Object) []byte {
	if note, ok := w.notes.Load(obj); ok {
		return note.([]byte)
	}
	if w.parent == nil {
		return nil
	}
	if note := w.tested.facts.encode(w.run.suite, obj); note != nil {
		return note
	}
	return w.parent.note(obj)
}
