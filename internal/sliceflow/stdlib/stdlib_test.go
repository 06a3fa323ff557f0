package stdlib

import (
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// TestNames holds that each entry of the tables names a function of the standard library.
func TestNames(t *testing.T) {
	names := slices.Concat(slices.Collect(maps.Keys(summaries)), slices.Collect(maps.Keys(lengths)), slices.Collect(maps.Keys(roles)))
	names = slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "golang.org/") })
	var paths []string
	for _, name := range names {
		path, _, _ := strings.Cut(name, ".")
		paths = append(paths, path)
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, paths...)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		parts := strings.Split(name, ".")
		pkg := loaded[slices.IndexFunc(loaded, func(p *packages.Package) bool { return p.PkgPath == parts[0] })].Types
		found := pkg.Scope().Lookup(parts[1])
		if found != nil && len(parts) == 3 {
			found, _, _ = types.LookupFieldOrMethod(found.Type(), true, pkg, parts[2])
		}
		if _, ok := found.(*types.Func); !ok {
			t.Errorf("%s is no function", name)
		}
	}
}
