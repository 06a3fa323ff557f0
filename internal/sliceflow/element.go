package sliceflow

import (
	"go/types"

	"github.com/listlint/listlint/internal/finding"
)

// Element returns the layout of the elements of a slice, string or array type.
func (u *Unit) Element(container types.Type) finding.Element {
	e, ok := u.elements[container]
	if !ok {
		e = u.layout(ElemType(container))
		u.elements[container] = e
	}
	return e
}

func (u *Unit) layout(t types.Type) finding.Element {
	sizes := u.pass.TypesSizes
	word := sizes.Sizeof(types.Typ[types.Uintptr])
	e := finding.Element{Type: "T", Size: word, Word: word, Pointers: HasPointers(t), Assumed: t == nil || isGeneric(t)}
	if t == nil {
		return e
	}
	e.Type = types.TypeString(t, func(p *types.Package) string {
		if p == u.pass.Pkg {
			return ""
		}
		return p.Name()
	})
	if !e.Assumed {
		e.Size = sizes.Sizeof(t)
	}
	if p := pointee(t); p != nil && !isGeneric(p) {
		e.Pointee = sizes.Sizeof(p)
	}
	return e
}

// isGeneric reports whether the size of t depends on a type parameter.
func isGeneric(t types.Type) bool {
	if _, ok := types.Unalias(t).(*types.TypeParam); ok {
		return true
	}
	switch t := t.Underlying().(type) {
	case *types.Array:
		return isGeneric(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			if isGeneric(field.Type()) {
				return true
			}
		}
	}
	return false
}
