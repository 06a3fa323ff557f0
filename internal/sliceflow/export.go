package sliceflow

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/driver/wire"
	"github.com/listlint/listlint/internal/relevance"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/typeview"
)

// A packedSummary is a Summary as a fact. Hosts decode and encode again every
// fact of every dependency, of which a package uses few; bytes make that cheap.
type packedSummary struct{ Data []byte }

func (*packedSummary) AFact() {}

// importSummary returns the summary that another unit has exported for a function, or nil.
func (u *Unit) importSummary(obj *types.Func) *Summary {
	var fact packedSummary
	if obj.Pkg() == nil || !u.Pass.ImportObjectFact(obj, &fact) {
		return nil
	}
	s, err := wire.Unmarshal[Summary](fact.Data)
	if err != nil {
		panic(fmt.Errorf("the summary of %s: %w", obj.FullName(), err))
	}
	return s
}

// export publishes what importers, and the package's tests, need to know.
func (u *Unit) export() {
	if relevance.IsOpaque(u.Pass.Pkg.Path()) {
		return
	}
	for _, f := range u.Funcs {
		if u.declared[f.Object] != nil {
			f.Bounded(func() { u.exportSummary(f.Object, f.Summary) })
		}
	}
	scope := u.Pass.Pkg.Scope()
	for _, name := range scope.Names() {
		switch obj := scope.Lookup(name).(type) {
		case *types.Var:
			u.exportStock(obj)
		case *types.TypeName:
			if !obj.IsAlias() && u.File(obj.Pos()) != nil {
				u.exportMembers(obj.Type().Underlying())
			}
		}
	}
}

func (u *Unit) exportMembers(t types.Type) {
	switch t := t.(type) {
	case *types.Struct:
		for field := range t.Fields() {
			u.exportStock(field)
		}
	case *types.Interface:
		for method := range t.ExplicitMethods() {
			if method.Pkg() == u.Pass.Pkg && u.File(method.Pos()) != nil && method.Origin() == method && u.layers.Contract(method) == nil {
				u.exportSummary(method, u.dispatch(method, nil))
			}
		}
	}
}

func (u *Unit) exportStock(v *types.Var) {
	if u.external || !typeview.IsSlice(v.Type()) || v.Origin() != v || !u.Declares(v) {
		return
	}
	stock := stockFact{Room: u.SpareOf(v).Room, Grown: u.grown(v)}
	if stock != (stockFact{Room: formal.UnknownRoom}) {
		u.Pass.ExportObjectFact(v, &stock)
	}
}

// exportSummary publishes a copy of s in which each shape carries its room, as
// an importer may see neither the field that it comes from nor the stores to it.
func (u *Unit) exportSummary(obj *types.Func, s *Summary) {
	if s == nil || s.Documented {
		return
	}
	settle := func(shape *formal.Shape) {
		if root := u.notes[shape.Note].root; root != nil && !u.external && (root.Kind == Load || root.Kind == Member) {
			shape.Room = root.Spare().Room
		}
		shape.Note = 0
	}
	fact := *s
	fact.Bindings = slices.Clone(s.Bindings)
	fact.Writes = slices.DeleteFunc(slices.Clone(s.Writes), func(w Write) bool { return w.On.From.Root == formal.InGlobal })
	for i := range fact.Bindings {
		b := &fact.Bindings[i]
		b.Shapes = slices.Clone(b.Shapes)
		for j := range b.Shapes {
			if settle(&b.Shapes[j]); b.To.Root != formal.InResult {
				b.Shapes[j].Emptied = formal.Site{} // a position makes importers depend on the lines above it
			}
		}
	}
	for i := range fact.Writes {
		settle(&fact.Writes[i].On)
		fact.Writes[i].On.Emptied = formal.Site{}
	}
	u.layers.Export(u, obj, &fact)
	if !fact.isEmpty() {
		u.Pass.ExportObjectFact(obj, &packedSummary{wire.Marshal(&fact)})
	}
}
