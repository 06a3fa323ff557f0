package sliceflow

import (
	"go/types"

	"honnef.co/go/tools/go/types/typeutil"
)

var intType = types.Typ[types.Int]

// Core returns the type that decides which operations t has: the underlying
// type, or the one that all of a type parameter's types share. It may be nil.
func Core(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	if _, ok := types.Unalias(t).(*types.TypeParam); ok {
		return typeutil.CoreType(t)
	}
	return t.Underlying()
}

// IsSlice reports whether values of type t are slices.
func IsSlice(t types.Type) bool {
	_, ok := Core(t).(*types.Slice)
	return ok
}

// IsString reports whether values of type t are strings.
func IsString(t types.Type) bool { return hasInfo(t, types.IsString) }

// isInteger reports whether values of type t are integers.
func isInteger(t types.Type) bool { return hasInfo(t, types.IsInteger) }

func hasInfo(t types.Type, info types.BasicInfo) bool {
	b, ok := Core(t).(*types.Basic)
	return ok && b.Info()&info != 0
}

// isStruct reports whether values of type t are structs.
func isStruct(t types.Type) bool {
	_, ok := Core(t).(*types.Struct)
	return ok
}

func isFunc(t types.Type) bool {
	_, ok := Core(t).(*types.Signature)
	return ok
}

// pointee returns the type that t points to, or nil.
func pointee(t types.Type) types.Type {
	if p, ok := Core(t).(*types.Pointer); ok {
		return p.Elem()
	}
	return nil
}

func pointerTo(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	return types.NewPointer(t)
}

// ElemType returns the element type of a slice, string, array, map or channel,
// or of a pointer to an array; otherwise nil.
func ElemType(t types.Type) types.Type {
	if p := pointee(t); p != nil {
		if array, ok := Core(p).(*types.Array); ok {
			return array.Elem()
		}
		return nil
	}
	if container, ok := Core(t).(interface{ Elem() types.Type }); ok {
		return container.Elem()
	}
	if IsString(t) {
		return types.Typ[types.Byte]
	}
	return nil
}

// arrayLen returns the length of an array, or of the one that t points to.
func arrayLen(t types.Type) (int64, bool) {
	if p := pointee(t); p != nil {
		t = p
	}
	if array, ok := Core(t).(*types.Array); ok {
		return array.Len(), true
	}
	return 0, false
}

func fieldNamed(t types.Type, name string) *types.Var {
	if s, ok := Core(t).(*types.Struct); ok {
		for i := range s.NumFields() {
			if s.Field(i).Name() == name {
				return s.Field(i)
			}
		}
	}
	return nil
}

// HasPointers reports whether a value of type t can refer to other memory, and
// so be or hold a view. A type parameter may.
func HasPointers(t types.Type) bool {
	switch t := Core(t).(type) {
	case *types.Basic:
		return t.Info()&types.IsString != 0 || t.Kind() == types.UnsafePointer || t.Kind() == types.UntypedNil
	case *types.Array:
		return t.Len() > 0 && HasPointers(t.Elem())
	case *types.Struct:
		for i := range t.NumFields() {
			if HasPointers(t.Field(i).Type()) {
				return true
			}
		}
		return false
	}
	return true
}

// embedsSlice reports whether t is a slice, or a struct with one in its own memory.
func embedsSlice(t types.Type) bool {
	switch t := Core(t).(type) {
	case *types.Slice:
		return true
	case *types.Struct:
		for i := range t.NumFields() {
			if embedsSlice(t.Field(i).Type()) {
				return true
			}
		}
	}
	return false
}

var errorType = types.Universe.Lookup("error").Type()

// IsError reports whether t is the error interface.
func IsError(t types.Type) bool { return t != nil && types.Unalias(t) == errorType }

// IsNamed reports whether t, or what it points to, is the named type of a package.
func IsNamed(t types.Type, pkg, name string) bool {
	if t == nil {
		return false
	}
	named, ok := types.Unalias(typeutil.Dereference(t)).(*types.Named)
	return ok && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == pkg
}

// IsByteSlice reports whether t is a slice whose elements are plain bytes.
func IsByteSlice(t types.Type) bool {
	return IsSlice(t) && types.Identical(ElemType(t), types.Typ[types.Byte])
}
