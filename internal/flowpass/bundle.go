package flowpass

import (
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/driver/wire"
	"github.com/listlint/listlint/internal/typeview"
)

// A bundle is the fact of a type that holds those of its exported methods. For
// every package, a host decodes and encodes again the fact of each method of
// each dependency, at a cost that goes by their number.
type bundle struct{ Data []byte }

func (*bundle) AFact() {}

// bundled returns an analyzer that hands its facts of methods to the host in
// bundles. A method may have one fact.
func bundled(plain *analysis.Analyzer) *analysis.Analyzer {
	a := *plain
	a.FactTypes = append(slices.Clip(a.FactTypes), new(bundle))
	a.Run = func(pass *analysis.Pass) (any, error) {
		own := map[*types.TypeName]map[string][]byte{}
		inner := *pass
		inner.ExportObjectFact = func(obj types.Object, fact analysis.Fact) {
			owner := ownerOf(obj)
			if owner == nil {
				pass.ExportObjectFact(obj, fact)
				return
			}
			if own[owner] == nil {
				own[owner] = map[string][]byte{}
			}
			var w wire.Writer
			w.Value(reflect.ValueOf(fact).Elem())
			own[owner][obj.Name()] = w.Data
		}
		inner.ImportObjectFact = func(obj types.Object, fact analysis.Fact) bool {
			owner := ownerOf(obj)
			if owner == nil {
				return pass.ImportObjectFact(obj, fact)
			}
			data := own[owner][obj.Name()]
			if b := new(bundle); owner.Pkg() != pass.Pkg && pass.ImportObjectFact(owner, b) {
				data = b.find(obj.Name())
			}
			if data != nil {
				(&wire.Reader{Data: data}).Value(reflect.ValueOf(fact).Elem())
			}
			return data != nil
		}
		result, err := plain.Run(&inner)
		for owner, facts := range own {
			if b := bundleOf(facts); b.Data != nil {
				pass.ExportObjectFact(owner, b)
			}
		}
		return result, err
	}
	return &a
}

// ownerOf returns the type that declares a method, unless that is an interface, or nil.
func ownerOf(obj types.Object) *types.TypeName {
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil {
		if named := typeview.NamedOf(fn.Signature().Recv().Type()); named != nil && !types.IsInterface(named) {
			return named.Obj()
		}
	}
	return nil
}

func bundleOf(facts map[string][]byte) *bundle {
	var w wire.Writer
	for _, name := range slices.Sorted(maps.Keys(facts)) {
		if token.IsExported(name) {
			w.Text(name)
			w.Bytes(facts[name])
		}
	}
	return &bundle{w.Data}
}

func (b *bundle) find(method string) []byte {
	for r := (wire.Reader{Data: b.Data}); len(r.Data) > 0; {
		if name, fact := r.Bytes(), r.Bytes(); string(name) == method {
			return fact
		}
	}
	return nil
}
