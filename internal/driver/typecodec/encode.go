// Package typecodec encodes what importers can see of a package: its types,
// and a note of facts on each function, method, field and variable.
//
// The encoding is shallow and holds no positions: another package's type is
// only named. gcexportdata instead repeats every type that a package reaches,
// so that its total size is quadratic, and has no place for facts.
package typecodec

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"math/big"

	"github.com/listlint/listlint/internal/driver/wire"
)

// An API is the encoded view that importers have of a package.
type API struct {
	// Refs are the paths of the other packages that Data mentions.
	Refs []string
	Data []byte
}

// A tag opens the record of a type or an object.
type tag uint64

const (
	tagSeen tag = iota
	tagBasic
	tagUniverse
	tagImported
	tagNamed
	tagAlias
	tagInstance
	tagPointer
	tagSlice
	tagArray
	tagChan
	tagMap
	tagSignature
	tagStruct
	tagInterface
	tagUnion

	tagConst
	tagVar
	tagFunc
	tagTypeName
	tagEnd
)

// A Source is a well-typed package, with what go/types does not keep.
type Source struct {
	Pkg *types.Package
	// Declared gives the type on the right of each type declaration. With it,
	// T in "type T U" decodes to share U's very fields and methods.
	Declared map[*types.TypeName]types.Type
	// Note returns the bytes to keep with an object.
	Note func(types.Object) []byte
}

type encoder struct {
	wire.Writer
	Source
	refs  []string
	pkgs  map[*types.Package]int
	types map[types.Type]int
	named []*types.Named // those declared so far; their methods come last
}

// Encode encodes the package's exported objects and all that they reach in it.
func Encode(src Source) API {
	e := &encoder{Source: src, pkgs: map[*types.Package]int{src.Pkg: 0}, types: map[types.Type]int{}}
	e.Text(src.Pkg.Name())
	scope := src.Pkg.Scope()
	for _, name := range scope.Names() {
		if token.IsExported(name) {
			e.object(scope.Lookup(name))
		}
	}
	e.tag(tagEnd)
	for i := 0; i < len(e.named); i++ {
		e.Len(e.named[i].NumMethods())
		for method := range e.named[i].Methods() {
			e.method(method)
		}
	}
	return API{Refs: e.refs, Data: e.Data}
}

func (e *encoder) tag(t tag) { e.Uint(uint64(t)) }

func (e *encoder) object(obj types.Object) {
	switch obj := obj.(type) {
	case *types.TypeName:
		e.tag(tagTypeName)
		e.typ(obj.Type())
		return
	case *types.Const:
		e.tag(tagConst)
		e.constant(obj.Val())
	case *types.Var:
		e.tag(tagVar)
	case *types.Func:
		e.tag(tagFunc)
	}
	e.Text(obj.Name())
	e.typ(obj.Type())
	e.Bytes(e.Note(obj))
}

func (e *encoder) method(fn *types.Func) {
	sig := fn.Signature()
	e.name(fn)
	e.typeParams(sig.RecvTypeParams())
	e.Text(sig.Recv().Name())
	e.typ(sig.Recv().Type())
	e.signature(sig)
	e.methodNote(fn)
}

// methodNote leaves out the note of a method that no importer can call.
func (e *encoder) methodNote(fn *types.Func) {
	if fn.Exported() {
		e.Bytes(e.Note(fn.Origin()))
	} else {
		e.Bytes(nil)
	}
}

func (e *encoder) name(obj types.Object) {
	index, ok := e.pkgs[obj.Pkg()]
	if !ok {
		index = len(e.pkgs)
		e.pkgs[obj.Pkg()] = index
		e.refs = append(e.refs, obj.Pkg().Path())
	}
	e.Uint(uint64(index))
	e.Text(obj.Name())
}

// see numbers a type at the point where the decoder creates it.
func (e *encoder) see(t types.Type) { e.types[t] = len(e.types) }

func (e *encoder) typ(t types.Type) {
	if index, ok := e.types[t]; ok {
		e.tag(tagSeen)
		e.Uint(uint64(index))
		return
	}
	switch t := t.(type) {
	case *types.Basic:
		if t != types.Typ[t.Kind()] { // byte or rune
			e.tag(tagUniverse)
			e.Text(t.Name())
			return
		}
		e.tag(tagBasic)
		e.Uint(uint64(t.Kind()))
	case *types.Named:
		if !e.reference(t, t.Obj(), t.Origin(), t.TypeArgs()) {
			e.declare(t)
		}
	case *types.Alias:
		if !e.reference(t, t.Obj(), t.Origin(), t.TypeArgs()) {
			e.tag(tagAlias)
			e.Text(t.Obj().Name())
			e.typeParams(t.TypeParams())
			e.typ(t.Rhs())
			e.seeOnce(t)
		}
	case *types.Pointer:
		e.tag(tagPointer)
		e.typ(t.Elem())
	case *types.Slice:
		e.tag(tagSlice)
		e.typ(t.Elem())
	case *types.Array:
		e.tag(tagArray)
		e.typ(t.Elem())
		e.Uint(uint64(t.Len()))
	case *types.Chan:
		e.tag(tagChan)
		e.Uint(uint64(t.Dir()))
		e.typ(t.Elem())
	case *types.Map:
		e.tag(tagMap)
		e.typ(t.Key())
		e.typ(t.Elem())
	case *types.Signature:
		e.tag(tagSignature)
		e.signature(t)
	case *types.Struct:
		e.structure(t)
	case *types.Interface:
		e.iface(t)
	case *types.Union:
		e.tag(tagUnion)
		e.Len(t.Len())
		for term := range t.Terms() {
			e.Bool(term.Tilde())
			e.typ(term.Type())
		}
	default:
		panic(fmt.Sprintf("typecodec: cannot encode %T %v", t, t))
	}
}

// seeOnce ends the record of a type that is created only after its parts. One
// of those may have led back to it, and then that inner copy is the one to keep.
func (e *encoder) seeOnce(t types.Type) {
	if index, ok := e.types[t]; e.Bool(ok) {
		e.Uint(uint64(index))
	} else {
		e.see(t)
	}
}

// reference writes a named type or alias that this package does not declare.
func (e *encoder) reference(t types.Type, obj *types.TypeName, origin types.Type, args *types.TypeList) bool {
	switch {
	case args.Len() > 0:
		e.tag(tagInstance)
		e.typ(origin)
		e.Len(args.Len())
		for arg := range args.Types() {
			e.typ(arg)
		}
	case obj.Pkg() == nil:
		e.tag(tagUniverse)
		e.Text(obj.Name())
	case obj.Pkg() != e.Pkg:
		e.tag(tagImported)
		e.name(obj)
		e.see(t)
	default:
		return false
	}
	return true
}

func (e *encoder) declare(t *types.Named) {
	e.tag(tagNamed)
	e.Text(t.Obj().Name())
	e.see(t)
	e.named = append(e.named, t)
	e.typeParams(t.TypeParams())
	if rhs, ok := types.Unalias(e.Declared[t.Obj()]).(*types.Named); ok {
		e.typ(rhs)
	} else if anyType := types.Universe.Lookup("any").Type(); t.Underlying() == anyType.Underlying() {
		e.typ(anyType) // so that it still prints as any
	} else {
		e.typ(t.Underlying())
	}
}

func (e *encoder) typeParams(list *types.TypeParamList) {
	e.Len(list.Len())
	for param := range list.TypeParams() {
		e.Text(param.Obj().Name())
		e.seeOnce(param)
	}
	for param := range list.TypeParams() {
		e.typ(param.Constraint())
	}
}

func (e *encoder) signature(sig *types.Signature) {
	e.typeParams(sig.TypeParams())
	for _, tuple := range []*types.Tuple{sig.Params(), sig.Results()} {
		e.Len(tuple.Len())
		for v := range tuple.Variables() {
			e.Text(v.Name())
			e.typ(v.Type())
		}
	}
	e.Bool(sig.Variadic())
}

func (e *encoder) structure(t *types.Struct) {
	e.tag(tagStruct)
	e.Len(t.NumFields())
	for i := range t.NumFields() {
		field := t.Field(i)
		e.name(field)
		e.typ(field.Type())
		e.Bool(field.Embedded())
		e.Text(t.Tag(i))
		e.Bytes(e.Note(field.Origin()))
	}
	e.seeOnce(t)
}

func (e *encoder) iface(t *types.Interface) {
	e.tag(tagInterface)
	e.Len(t.NumExplicitMethods())
	for method := range t.ExplicitMethods() {
		e.name(method)
		if recv, ok := method.Signature().Recv().Type().(*types.Named); e.Bool(ok) {
			e.typ(recv)
		}
		e.signature(method.Signature())
		e.methodNote(method)
	}
	e.Len(t.NumEmbeddeds())
	for embedded := range t.EmbeddedTypes() {
		e.typ(embedded)
	}
	e.Bool(t.IsImplicit())
	e.seeOnce(t)
}

// The ways in which go/constant holds a value.
const (
	valueBool = iota
	valueString
	valueInt64
	valueInt
	valueRat
	valueFloat
	valueComplex
)

func (e *encoder) constant(value constant.Value) {
	number := func(kind uint64, n interface{ GobEncode() ([]byte, error) }) {
		data, _ := n.GobEncode() // fails only for a Rat of 4 GiB
		e.Uint(kind)
		e.Bytes(data)
	}
	switch v := constant.Val(value).(type) {
	case bool:
		e.Uint(valueBool)
		e.Bool(v)
	case string:
		e.Uint(valueString)
		e.Text(v)
	case int64:
		e.Uint(valueInt64)
		e.Uint(uint64(v))
	case *big.Int:
		number(valueInt, v)
	case *big.Rat:
		number(valueRat, v)
	case *big.Float:
		number(valueFloat, v)
	default:
		if value.Kind() != constant.Complex {
			panic("typecodec: constant of unknown value")
		}
		e.Uint(valueComplex)
		e.constant(constant.Real(value))
		e.constant(constant.Imag(value))
	}
}
