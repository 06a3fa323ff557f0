package sliceflow

import (
	"go/token"
	"go/types"
	"iter"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/typeview"
)

// A valueKind says how a Value came to be, and so which of its operands are set.
type valueKind uint8

// The kinds of value.
const (
	Opaque valueKind = iota // nothing is known
	Zero                    // nil, or another zero value
	Const                   // the integer Int, or a string constant of that length

	// Values that were there before the function began.

	Param    // parameter number Int; the receiver is 0
	Global   // the address of a package variable
	Captured // the address of a variable of an enclosing function
	Shared   // a value that others can fetch as well, as from a context
	Pooled   // a value taken from a sync.Pool

	// Memory. A load yields the value that was stored, where that is known.

	Alloc     // the address of a new variable, or a new map or channel
	FieldAddr // the address of field Name of the struct at X
	ElemAddr  // the address of element Y of X; a nil Y is any element
	Load      // what address X held before the function stored to it
	Snapshot  // the struct at address X, as it is at At
	Member    // field Name of the struct X, about which no more is known

	// Views of an array.

	Make    // a new array with length Hi and capacity Max; see arrayOrigin
	Convert // a copy of X, made by a conversion
	Slice   // X[Lo:Hi:Max]; X may be the address of an array
	Append  // append(X, Y...)

	Phi     // Args[i] when control comes from the block's i-th predecessor
	Choice  // one of Args, as a callee decides
	Closure // a function literal, and the variables Args that it captures

	// Numbers and conditions. Equal expressions are the same Value.

	Len   // len(X)
	Cap   // cap(X)
	Arith // X Token Y; a nil Y makes it unary
)

// An arrayOrigin says what made a new array.
type arrayOrigin uint8

// The origins of a Make.
const (
	Zeroed      arrayOrigin = iota // make, in this function
	fromLiteral                    // []T{…}
	Arguments                      // the variadic arguments of a call
	Returned                       // a callee
)

// A Value is something that a function computes, with variables, fields and
// calls seen through: two reads of one unchanged field are the same Value, and
// a callee that returns append(s, x) yields an Append of the caller's s.
type Value struct {
	Kind   valueKind
	Origin arrayOrigin
	Token  token.Token
	// Type is nil for what is reached through an interface's unknown value.
	Type types.Type
	// At is where the value comes into being. For an address, a Load or a
	// number, that is where its last operand does.
	At   Point
	Func *Func
	SSA  ssa.Value // nil if the source does not spell the value out
	Call *Call     // the call whose callee made the value, if any

	X, Y        *Value
	Lo, Hi, Max *Value
	Args        []*Value
	Name        string
	Var         *types.Var // the field or package variable, where it is known
	Int         int64

	// Derived are the views, φ-nodes, snapshots and closures made from this value.
	Derived []*Value
	// Ops are the operations that have this value as an operand.
	Ops []*Op

	id                    int32
	lastRead              int32    // 1 + the last block that read memory at or below this address
	parts                 []*Value // the addresses, members and numbers that are made once per value
	stores                []*Op    // to this address
	partial               bool     // a field below this address has been stored to
	leaked                bool     // code that we cannot see has this pointer
	deleted               bool     // the function deletes from this map
	told                  bool     // a summary gave room
	room                  formal.Room
	owner                 ownerSet
	pin                   *formal.Pin // as a summary gave it, or as a Slice was found to be
	sum, length, capacity *Amount
	op                    *Op    // that made an Append
	whole                 *Value // that a Slice is made from, by any number of reslices
	anyOf                 *Value // what an address of any element holds
}

// IsAddress reports whether v is the address of a variable, field or element
// that the function names itself, as opposed to a pointer that it was given.
func (v *Value) IsAddress() bool {
	switch v.Kind {
	case Global, Captured, FieldAddr, ElemAddr:
		return true
	case Alloc:
		return typeview.Pointee(v.Type) != nil
	}
	return false
}

// IsCut reports whether v is a Slice that may end before its operand does.
func (v *Value) IsCut() bool {
	if v.Kind != Slice || v.Hi == nil {
		return false
	}
	end := v.Hi.Amount()
	return !v.X.Length().Minus(end).AtMost(0) && !end.Equals(v.X.Capacity())
}

// Object returns the variable, pointer, slice or map that an address lies in.
func (v *Value) Object() *Value {
	for v.Kind == FieldAddr || v.Kind == ElemAddr {
		v = v.X
	}
	return v
}

// Whole returns the view that v was resliced from, or v.
func (v *Value) Whole() *Value {
	if v.Kind == Slice {
		return v.whole
	}
	return v
}

// Parts returns the fields and elements of v that the function addresses.
func (v *Value) Parts() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for _, p := range v.parts {
			if (p.Kind == FieldAddr || p.Kind == ElemAddr) && !yield(p) {
				return
			}
		}
	}
}

// Stores returns the stores to address v itself.
func (v *Value) Stores() []*Op { return v.stores }

// Pos returns the place in the source that best stands for v, or NoPos.
func (v *Value) Pos() token.Pos {
	switch {
	case v.Call != nil:
		return v.Call.Pos()
	case v.SSA == nil:
		return token.NoPos
	}
	if e, ok := v.SSA.(*ssa.Extract); ok {
		return e.Tuple.Pos()
	}
	return v.SSA.Pos()
}

// new returns a value that comes into being at the given point.
func (f *Func) new(kind valueKind, typ types.Type, at Point) *Value {
	if len(f.Pkg.slab) == 0 {
		f.Pkg.slab = make([]Value, 64)
	}
	v := &f.Pkg.slab[0]
	f.Pkg.slab = f.Pkg.slab[1:]
	f.count++
	v.Kind, v.Type, v.At, v.Func, v.id = kind, typ, at, f, f.count
	return v
}

// derive returns a new value made from x.
func (f *Func) derive(kind valueKind, x *Value, typ types.Type, at Point) *Value {
	v := f.new(kind, typ, at)
	v.X = x
	x.Derived = append(x.Derived, v)
	return v
}

func (v *Value) addArg(arg *Value) {
	v.Args = append(v.Args, arg)
	if n := len(arg.Derived); arg.Kind != Const && (n == 0 || arg.Derived[n-1] != v) {
		arg.Derived = append(arg.Derived, v)
	}
}

// part returns the one value of a kind and name that x has, and whether it is new.
func (f *Func) part(kind valueKind, x *Value, name string) (*Value, bool) {
	if kind != FieldAddr && kind != Member && len(x.parts) > 16 {
		// An array with many addressed elements would make the search slow.
		return f.pair(pairKey{kind: kind, x: x}, x.firstPart(kind))
	}
	for _, p := range x.parts {
		if p.Kind == kind && p.Name == name {
			return p, false
		}
	}
	p := f.new(kind, nil, x.At)
	p.X, p.Name = x, name
	x.parts = append(x.parts, p)
	return p, true
}

func (v *Value) firstPart(kind valueKind) *Value {
	for _, p := range v.parts[:17] {
		if p.Kind == kind {
			return p
		}
	}
	return nil
}

type pairKey struct {
	kind valueKind
	tok  token.Token
	x, y *Value
}

// pair returns the one value with the key's operands, and whether it is new.
func (f *Func) pair(key pairKey, known *Value) (*Value, bool) {
	if known == nil {
		known = f.pairs[key]
	}
	if known != nil {
		return known, false
	}
	at := key.x.At
	if key.y != nil && at.Before(key.y.At) {
		at = key.y.At
	}
	v := f.new(key.kind, nil, at)
	v.X, v.Y, v.Token = key.x, key.y, key.tok
	if f.pairs == nil {
		f.pairs = map[pairKey]*Value{}
	}
	f.pairs[key] = v
	return v, true
}

// Constant returns the Value of an integer.
func (f *Func) Constant(n int64) *Value {
	if f.consts == nil {
		f.consts = map[int64]*Value{}
	}
	v := f.consts[n]
	if v == nil {
		v = f.new(Const, intType, f.Entry())
		v.Int = n
		f.consts[n] = v
	}
	return v
}

// Arith returns the Value of "x tok y".
func (f *Func) Arith(tok token.Token, x, y *Value, typ types.Type) *Value {
	v, _ := f.pair(pairKey{Arith, tok, x, y}, nil)
	v.Type = typ
	return v
}

// Measure returns Len or Cap of x.
func (f *Func) Measure(kind valueKind, x *Value) *Value {
	v, _ := f.part(kind, x, "")
	v.Type = intType
	return v
}

// choose returns a value that is any of the given ones.
func (f *Func) choose(options []*Value, typ types.Type, at Point) *Value {
	if Same(options) {
		return options[0]
	}
	v := f.new(Choice, typ, at)
	for _, o := range options {
		v.addArg(o)
	}
	return v
}

// Same reports whether a list, which is not empty, has only one value.
func Same(values []*Value) bool {
	for _, v := range values[1:] {
		if v != values[0] {
			return false
		}
	}
	return true
}

// ID returns a number that no other value of v's function has.
func (v *Value) ID() int { return int(v.id) }

// IsPartlyStored reports whether the function stores to a field below address v.
func (v *Value) IsPartlyStored() bool { return v.partial }

// Dependents returns the addresses, members, loads and numbers that are made once for v.
func (v *Value) Dependents() []*Value { return v.parts }

// AnyOf is choose for a layer: the given values do not learn of the new one.
func (f *Func) AnyOf(options []*Value, typ types.Type, at Point) *Value {
	if Same(options) {
		return options[0]
	}
	v := f.new(Choice, typ, at)
	v.Args = options
	return v
}
