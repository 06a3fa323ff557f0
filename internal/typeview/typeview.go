// Package typeview answers questions about types, as the engine asks them: through
// aliases and type parameters, and of a nil type too.
package typeview

import (
	"go/types"

	"honnef.co/go/tools/go/types/typeutil"
)

// QualifiedName returns "path.Func" or "path.Type.Method".
func QualifiedName(fn *types.Func) string {
	if fn == nil || fn.Pkg() == nil {
		return ""
	}
	if recv := fn.Signature().Recv(); recv != nil {
		if named := NamedOf(recv.Type()); named != nil {
			return fn.Pkg().Path() + "." + named.Obj().Name() + "." + fn.Name()
		}
	}
	return fn.Pkg().Path() + "." + fn.Name()
}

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
func IsString(t types.Type) bool { return HasInfo(t, types.IsString) }

// IsInteger reports whether values of type t are integers.
func IsInteger(t types.Type) bool { return HasInfo(t, types.IsInteger) }

func HasInfo(t types.Type, info types.BasicInfo) bool {
	b, ok := Core(t).(*types.Basic)
	return ok && b.Info()&info != 0
}

// IsStruct reports whether values of type t are structs.
func IsStruct(t types.Type) bool {
	_, ok := Core(t).(*types.Struct)
	return ok
}

func IsFunc(t types.Type) bool {
	_, ok := Core(t).(*types.Signature)
	return ok
}

// Pointee returns the type that t points to, or nil.
func Pointee(t types.Type) types.Type {
	if p, ok := Core(t).(*types.Pointer); ok {
		return p.Elem()
	}
	return nil
}

func PointerTo(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	return types.NewPointer(t)
}

// ElemType returns the element type of a slice, string, array, map or channel,
// or of a pointer to an array; otherwise nil.
func ElemType(t types.Type) types.Type {
	if p := Pointee(t); p != nil {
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

// ArrayLen returns the length of an array, or of the one that t points to.
func ArrayLen(t types.Type) (int64, bool) {
	if p := Pointee(t); p != nil {
		t = p
	}
	if array, ok := Core(t).(*types.Array); ok {
		return array.Len(), true
	}
	return 0, false
}

func FieldNamed(t types.Type, name string) *types.Var {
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
	return anyPart(t, nil, func(t types.Type) (found, settled bool) {
		switch t := Core(t).(type) {
		case *types.Basic:
			return t.Info()&types.IsString != 0 || t.Kind() == types.UnsafePointer || t.Kind() == types.UntypedNil, true
		case *types.Array:
			return false, t.Len() == 0
		case *types.Struct:
			return false, false
		}
		return true, true
	})
}

// EmbedsSlice reports whether t is a slice, or a struct with one in its own memory.
func EmbedsSlice(t types.Type) bool {
	return anyPart(t, nil, func(t types.Type) (found, settled bool) { return IsSlice(t), !IsStruct(t) })
}

// anyPart reports whether a test finds something in t or, where that does not
// settle it, in the fields or elements of t. It looks into each struct once:
// the ways to one can double with every level.
func anyPart(t types.Type, seen map[*types.Struct]bool, test func(types.Type) (found, settled bool)) bool {
	if found, settled := test(t); settled {
		return found
	}
	switch t := Core(t).(type) {
	case *types.Array:
		return anyPart(t.Elem(), seen, test)
	case *types.Struct:
		if seen == nil {
			return anyPart(t, map[*types.Struct]bool{}, test)
		}
		if !seen[t] {
			seen[t] = true
			for i := range t.NumFields() {
				if anyPart(t.Field(i).Type(), seen, test) {
					return true
				}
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

// IsBytes reports whether t is a string, or a slice or array of bytes.
func IsBytes(t types.Type) bool {
	elem, ok := Core(ElemType(t)).(*types.Basic)
	return ok && elem.Kind() == types.Byte
}

// IsGeneric reports whether the size of t depends on a type parameter.
func IsGeneric(t types.Type) bool {
	return anyPart(t, nil, func(t types.Type) (found, settled bool) {
		_, param := types.Unalias(t).(*types.TypeParam)
		return param, param
	})
}

// IsInterface reports whether values of type t are interfaces.
func IsInterface(t types.Type) bool {
	_, ok := Core(t).(*types.Interface)
	return ok
}

// IsMap reports whether values of type t are maps.
func IsMap(t types.Type) bool {
	_, ok := Core(t).(*types.Map)
	return ok
}

// NamedOf returns the named type that t is or points to, or nil.
func NamedOf(t types.Type) *types.Named {
	if t == nil {
		return nil
	}
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

// HasResult reports whether the type of one of a function's results passes a test.
func HasResult(sig *types.Signature, test func(types.Type) bool) bool {
	for result := range sig.Results().Variables() {
		if test(result.Type()) {
			return true
		}
	}
	return false
}
