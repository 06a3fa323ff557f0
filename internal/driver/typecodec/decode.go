package typecodec

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"math/big"

	"github.com/listlint/listlint/internal/driver/wire"
)

type decoder struct {
	wire.Reader
	pkg   *types.Package
	pkgs  []*types.Package
	note  func(types.Object, []byte)
	types []types.Type
	named []*types.Named

	// What go/types would inspect too early is set once every type exists.
	rhs         map[*types.Named]*types.Named
	constraints []constraint
	toComplete  []types.Type
}

type constraint struct {
	param *types.TypeParam
	bound types.Type
}

// Decode rebuilds a package, ready for concurrent use, over the packages that
// api.Refs name. It calls note for each object that has one.
func Decode(api API, path string, refs []*types.Package, note func(types.Object, []byte)) (pkg *types.Package, err error) {
	// go/types answers a malformed type with a panic.
	defer func() {
		if p := recover(); p != nil {
			pkg, err = nil, fmt.Errorf("decoding the types of %s: %v", path, p)
		}
	}()
	d := &decoder{Reader: wire.Reader{Data: api.Data}, note: note, rhs: map[*types.Named]*types.Named{}}
	d.pkg = types.NewPackage(path, d.Text())
	d.pkgs = append([]*types.Package{d.pkg}, refs...)
	for d.object() {
	}
	for i := 0; i < len(d.named); i++ {
		for range d.Len() {
			d.named[i].AddMethod(d.method())
		}
	}
	if d.Err != nil {
		panic(d.Err)
	}
	for _, named := range d.named {
		d.resolve(named)
	}
	for _, c := range d.constraints {
		c.param.SetConstraint(c.bound)
	}
	for _, t := range d.toComplete {
		if iface, ok := t.Underlying().(*types.Interface); ok {
			iface.Complete()
		}
	}
	d.pkg.SetImports(refs)
	d.pkg.MarkComplete()
	return d.pkg, nil
}

// resolve gives T in "type T U" its underlying type.
func (d *decoder) resolve(named *types.Named) {
	if rhs := d.rhs[named]; rhs != nil {
		delete(d.rhs, named)
		d.resolve(rhs.Origin())
		named.SetUnderlying(rhs.Underlying())
	}
}

func (d *decoder) tag() tag {
	t := tag(d.Uint())
	if d.Err != nil {
		panic(d.Err)
	}
	return t
}

func (d *decoder) object() bool {
	var obj types.Object
	switch d.tag() {
	case tagTypeName:
		d.typ()
		return true
	case tagConst:
		value := d.constant()
		obj = types.NewConst(token.NoPos, d.pkg, d.Text(), d.typ(), value)
	case tagVar:
		obj = types.NewVar(token.NoPos, d.pkg, d.Text(), d.typ())
	case tagFunc:
		obj = types.NewFunc(token.NoPos, d.pkg, d.Text(), d.typ().(*types.Signature))
	default:
		return false
	}
	d.pkg.Scope().Insert(obj)
	d.readNote(obj)
	return true
}

func (d *decoder) readNote(obj types.Object) {
	if data := d.Bytes(); len(data) > 0 {
		d.note(obj, data)
	}
}

func (d *decoder) name() (*types.Package, string) { return d.pkgs[d.Uint()], d.Text() }

func (d *decoder) variable(kind types.VarKind, name string) *types.Var {
	v := types.NewVar(token.NoPos, d.pkg, name, d.typ())
	v.SetKind(kind)
	return v
}

func (d *decoder) method() *types.Func {
	pkg, name := d.name()
	recvParams := d.typeParams()
	fn := types.NewFunc(token.NoPos, pkg, name, d.signature(d.variable(types.RecvVar, d.Text()), recvParams))
	d.readNote(fn)
	return fn
}

func (d *decoder) see(t types.Type) types.Type {
	d.types = append(d.types, t)
	return t
}

func (d *decoder) seeOnce(t types.Type) types.Type {
	if d.Bool() {
		return d.types[d.Uint()]
	}
	return d.see(t)
}

func (d *decoder) typ() types.Type {
	switch d.tag() {
	case tagSeen:
		return d.types[d.Uint()]
	case tagBasic:
		return types.Typ[d.Uint()]
	case tagUniverse:
		return types.Universe.Lookup(d.Text()).Type()
	case tagImported:
		pkg, name := d.name()
		return d.see(pkg.Scope().Lookup(name).Type())
	case tagNamed:
		return d.declare()
	case tagAlias:
		return d.alias()
	case tagInstance:
		return d.instance()
	case tagPointer:
		return types.NewPointer(d.typ())
	case tagSlice:
		return types.NewSlice(d.typ())
	case tagArray:
		return types.NewArray(d.typ(), int64(d.Uint()))
	case tagChan:
		return types.NewChan(types.ChanDir(d.Uint()), d.typ())
	case tagMap:
		return types.NewMap(d.typ(), d.typ())
	case tagSignature:
		return d.signature(nil, nil)
	case tagStruct:
		return d.structure()
	case tagInterface:
		return d.iface()
	case tagUnion:
		terms := make([]*types.Term, d.Len())
		for i := range terms {
			terms[i] = types.NewTerm(d.Bool(), d.typ())
		}
		return types.NewUnion(terms)
	}
	panic(wire.ErrCorrupt)
}

func (d *decoder) declare() types.Type {
	named := types.NewNamed(types.NewTypeName(token.NoPos, d.pkg, d.Text(), nil), nil, nil)
	d.pkg.Scope().Insert(named.Obj())
	d.see(named)
	d.named = append(d.named, named)
	// A constraint may instantiate the type, which needs its parameters.
	params := d.newTypeParams()
	if len(params) > 0 {
		named.SetTypeParams(params)
	}
	d.readConstraints(params)
	switch rhs := d.typ().(type) {
	case *types.Named:
		d.rhs[named] = rhs
	default:
		named.SetUnderlying(rhs.Underlying())
	}
	return named
}

func (d *decoder) alias() types.Type {
	obj := types.NewTypeName(token.NoPos, d.pkg, d.Text(), nil)
	params := d.typeParams()
	alias := types.NewAlias(obj, d.typ())
	kept := d.seeOnce(alias)
	if kept == alias {
		alias.SetTypeParams(params)
		d.pkg.Scope().Insert(obj)
	}
	return kept
}

func (d *decoder) instance() types.Type {
	origin := d.typ()
	args := make([]types.Type, d.Len())
	for i := range args {
		args[i] = d.typ()
	}
	t, err := types.Instantiate(nil, origin, args, false)
	if err != nil {
		panic(err)
	}
	d.toComplete = append(d.toComplete, t)
	return t
}

func (d *decoder) typeParams() []*types.TypeParam {
	params := d.newTypeParams()
	d.readConstraints(params)
	return params
}

func (d *decoder) newTypeParams() []*types.TypeParam {
	params := make([]*types.TypeParam, d.Len())
	for i := range params {
		param := types.NewTypeParam(types.NewTypeName(token.NoPos, d.pkg, d.Text(), nil), nil)
		params[i] = d.seeOnce(param).(*types.TypeParam)
	}
	return params
}

func (d *decoder) readConstraints(params []*types.TypeParam) {
	for _, param := range params {
		bound := d.typ()
		if _, ok := types.Unalias(bound).(*types.TypeParam); ok {
			panic(wire.ErrCorrupt) // go/types would follow a cycle of these for ever
		}
		d.constraints = append(d.constraints, constraint{param, bound})
	}
}

func (d *decoder) signature(recv *types.Var, recvParams []*types.TypeParam) *types.Signature {
	return types.NewSignatureType(recv, recvParams, d.typeParams(), d.tuple(types.ParamVar), d.tuple(types.ResultVar), d.Bool())
}

func (d *decoder) tuple(kind types.VarKind) *types.Tuple {
	vars := make([]*types.Var, d.Len())
	for i := range vars {
		vars[i] = d.variable(kind, d.Text())
	}
	return types.NewTuple(vars...)
}

func (d *decoder) structure() types.Type {
	fields := make([]*types.Var, d.Len())
	var tags []string
	for i := range fields {
		pkg, name := d.name()
		fields[i] = types.NewField(token.NoPos, pkg, name, d.typ(), d.Bool())
		if tag := d.Text(); tag != "" {
			if tags == nil {
				tags = make([]string, len(fields))
			}
			tags[i] = tag
		}
		d.readNote(fields[i])
	}
	return d.seeOnce(types.NewStruct(fields, tags))
}

func (d *decoder) iface() types.Type {
	methods := make([]*types.Func, d.Len())
	for i := range methods {
		pkg, name := d.name()
		var recv *types.Var
		if d.Bool() {
			recv = d.variable(types.RecvVar, "")
		}
		methods[i] = types.NewFunc(token.NoPos, pkg, name, d.signature(recv, nil))
		d.readNote(methods[i])
	}
	embedded := make([]types.Type, d.Len())
	for i := range embedded {
		embedded[i] = d.typ()
	}
	iface := types.NewInterfaceType(methods, embedded)
	if d.Bool() {
		iface.MarkImplicit()
	}
	d.toComplete = append(d.toComplete, iface)
	return d.seeOnce(iface)
}

func (d *decoder) constant() constant.Value {
	var number interface{ GobDecode([]byte) error }
	switch d.Uint() {
	case valueBool:
		return constant.MakeBool(d.Bool())
	case valueString:
		return constant.MakeString(d.Text())
	case valueInt64:
		return constant.MakeInt64(int64(d.Uint()))
	case valueComplex:
		return constant.BinaryOp(d.constant(), token.ADD, constant.MakeImag(d.constant()))
	case valueInt:
		number = new(big.Int)
	case valueRat:
		number = new(big.Rat)
	default:
		number = new(big.Float)
	}
	if err := number.GobDecode(d.Bytes()); err != nil {
		panic(err)
	}
	return constant.Make(number)
}
