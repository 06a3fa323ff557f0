package driver

import (
	"bytes"
	"path/filepath"
	"reflect"

	"github.com/listlint/listlint/internal/driver/cache"
	"github.com/listlint/listlint/internal/driver/load"
	"github.com/listlint/listlint/internal/driver/typecodec"
	"github.com/listlint/listlint/internal/finding"
)

// An entry is what the cache keeps of a package without its tests, or of its tests.
type entry struct {
	API typecodec.API
	// Calls are those of an excerpt.
	Calls []string
	// Checks names those that made Report; none ran on a mere dependency.
	Checks string
	Report finding.Report
	// Places are the folders that the paths in API and Report start with.
	Places load.Places
}

// inputs are all that one job's answer depends on.
type inputs struct {
	Base          cache.Key
	Path, Name    string
	Module        load.Module
	Analyzers     string
	Files         []string
	Sums, Imports []cache.Key
}

func (r *run) keyOf(n *node, base cache.Key, analyzers string, files []*load.File, deps []*node) (cache.Key, error) {
	in := inputs{Base: base, Path: n.Path, Name: n.Name, Analyzers: analyzers}
	if n.Module != nil {
		in.Module = *n.Module
		in.Module.Dir = ""
	}
	for _, f := range files {
		sum, err := f.Sum()
		if err != nil {
			return cache.Key{}, err
		}
		in.Files, in.Sums = append(in.Files, r.graph.Places.Move(f.Path, &load.Nowhere)), append(in.Sums, sum)
	}
	for _, dep := range deps {
		in.Imports = append(in.Imports, dep.api)
	}
	return cache.KeyOf(in), nil
}

// put stores a value, unless a dependency has changed since its key was made.
func put[T any](r *run, key cache.Key, v *T) {
	if !r.moved {
		cache.Put(r.store, key, v)
	}
}

func putEntry(r *run, key cache.Key, e *entry) {
	e.Places = r.graph.Places
	put(r, key, e)
}

// getEntry returns an entry with the paths of this run, or nil.
func (r *run) getEntry(key cache.Key) *entry {
	e := cache.Get[entry](r.store, key)
	if e == nil || e.Places == r.graph.Places {
		return e
	}
	for i, dir := range e.Places {
		// The few facts that hold a path cannot be rewritten.
		if dir != r.graph.Places[i] && bytes.Contains(e.API.Data, []byte(dir+string(filepath.Separator))) {
			return nil
		}
	}
	rewritePaths(reflect.ValueOf(&e.Report), func(path string) string { return e.Places.Move(path, &r.graph.Places) })
	return e
}

// rewritePaths replaces every field that is named File.
func rewritePaths(v reflect.Value, rewrite func(string) string) {
	switch v.Kind() {
	case reflect.Pointer:
		rewritePaths(v.Elem(), rewrite)
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			rewritePaths(v.Index(i), rewrite)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.Name == "File" {
				value.SetString(rewrite(value.String()))
			} else {
				rewritePaths(value, rewrite)
			}
		}
	}
}
