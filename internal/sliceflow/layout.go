package sliceflow

import (
	"go/token"
	"go/types"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/typeview"
)

var intType = types.Typ[types.Int]

// Element returns the layout of the elements of a slice, string or array type.
func (u *Unit) Element(container types.Type) finding.Element {
	e, ok := u.elements[container]
	if !ok {
		e = u.layout(typeview.ElemType(container))
		u.elements[container] = e
	}
	return e
}

func (u *Unit) layout(t types.Type) finding.Element {
	sizes := u.Pass.TypesSizes
	word := sizes.Sizeof(types.Typ[types.Uintptr])
	e := finding.Element{Type: "T", Size: word, Word: word, Pointers: typeview.HasPointers(t), Assumed: t == nil || typeview.IsGeneric(t)}
	if t == nil {
		return e
	}
	e.Type = types.TypeString(t, func(p *types.Package) string {
		if p == u.Pass.Pkg {
			return ""
		}
		return p.Name()
	})
	if !e.Assumed {
		e.Size = sizes.Sizeof(u.flat(t))
	}
	if p := typeview.Pointee(t); p != nil && !typeview.IsGeneric(p) {
		e.Pointee = sizes.Sizeof(u.flat(p))
	}
	return e
}

// flat returns a type with the size and alignment of t, and without its levels.
// The time that go/types takes to measure a struct doubles with each of those.
func (u *Unit) flat(t types.Type) types.Type {
	flat, known := u.flats[t]
	if known {
		return flat
	}
	switch under := t.Underlying().(type) {
	case *types.Array:
		flat = types.NewArray(u.flat(under.Elem()), under.Len())
	case *types.Struct:
		var fields []*types.Var
		for field := range under.Fields() {
			fields = append(fields, types.NewField(token.NoPos, nil, "_", u.flat(field.Type()), false))
		}
		if flat = types.NewStruct(fields, nil); fields == nil {
			return t // it may be the marker that aligns an atomic
		}
	default:
		return t
	}
	sizes := u.Pass.TypesSizes
	size, align := sizes.Sizeof(flat), sizes.Alignof(flat)
	for _, kind := range []types.BasicKind{types.Uint8, types.Uint16, types.Uint32, types.Uint64} {
		if unit := types.Typ[kind]; size >= 0 && sizes.Sizeof(unit) == align && sizes.Alignof(unit) == align {
			flat = types.NewArray(unit, size/align)
			break
		}
	}
	u.flats[t] = flat
	return flat
}
