package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/listlint/listlint/internal/ssaview"
)

// A Kind is what a use does with a slice s. Kinds combine as bits.
type Kind uint

// The kinds.
const (
	Set     Kind = 1 << iota // gives s nil or a new array
	Extend                   // s = append(s, …), on either side
	Advance                  // s = s[i:], on either side
	Measure                  // len(s)
	Read                     // reads elements
	Write                    // sets elements
	Show                     // returns, prints or compares s, which tells nil from empty
	Branch                   // append(s, …), with the result going elsewhere
	Room                     // may depend on the capacity
	Share                    // anything else: it may leave a view or a pointer behind
)

// A Use is a mention of a slice.
type Use struct {
	ast.Node
	Kind Kind
	// Value is what the use assigns to the slice, if anything.
	Value ast.Expr
	// Empty says that a Set leaves no elements and no room.
	Empty bool
}

// Uses is a list of uses.
type Uses []Use

// Has reports whether a use is of one of some kinds.
func (uses Uses) Has(kinds Kind) bool {
	return slices.ContainsFunc(uses, func(u Use) bool { return u.Kind&kinds != 0 })
}

// library has the functions that keep nothing of a slice, and do not mind whether it is nil.
var library = map[string]Kind{
	"len": Measure, "cap": Room, "clear": Write, "strings.Join": Read, "slices.Contains": Read,
	"slices.Reverse": Write, "slices.Sort": Write, "slices.SortFunc": Write, "slices.SortStableFunc": Write,
	"sort.Ints": Write, "sort.Strings": Write, "sort.Float64s": Write, "sort.Slice": Write, "sort.SliceStable": Write,
}

// Use returns what the syntax around a slice does with it.
func (p *Package) Use(n ast.Node) Use {
	use := Use{Node: n, Kind: Share}
	e, ok := n.(ast.Expr)
	if !ok {
		use.Kind = Show // a bare return
		return use
	}
	if value, ok := p.Assigned(e); ok {
		use.Value = value
		if isNew, empty := p.isNew(value); isNew {
			use.Kind, use.Empty = Set, empty
		} else if base := p.base(value); base != nil && p.same(base, e) {
			use.Kind = p.Use(base).Kind
		}
		return use
	}
	switch parent := p.Parent(e).(type) {
	case *ast.ReturnStmt, *ast.BinaryExpr:
		use.Kind = Show
	case *ast.RangeStmt:
		if parent.X == e {
			use.Kind = Read
		}
	case *ast.AssignStmt:
		if id, ok := p.Target(e).(*ast.Ident); ok && id.Name == "_" {
			use.Kind = Measure
		}
	case *ast.IndexExpr:
		if parent.X == e {
			use.Kind = p.element(parent)
		}
	case *ast.SliceExpr:
		if parent.High != nil {
			use.Kind = Room
		} else if p.goesBack(parent, e) {
			use.Kind, use.Value = Advance, parent
		}
	case *ast.CallExpr:
		if use.Kind = p.argument(parent, e); use.Kind == Extend {
			use.Value = parent
		}
	}
	return use
}

func (p *Package) argument(call *ast.CallExpr, arg ast.Expr) Kind {
	pkg, name := p.Callee(call)
	first := call.Args[0] == arg
	_, unnamed := types.Unalias(p.pass.TypesInfo.TypeOf(arg)).(*types.Slice) // and so without methods
	switch p.Parent(call).(type) {
	case *ast.DeferStmt, *ast.GoStmt:
		return Share
	}
	switch {
	case name == "append" && first && p.goesBack(call, arg):
		return Extend
	case name == "append" && first:
		return Branch
	case name == "copy" && first:
		return Write
	case name == "copy", name == "append" && call.Ellipsis.IsValid():
		return Read
	case first && library[name] != 0:
		return library[name]
	case pkg == "fmt" && unnamed && !first, name == "fmt.Println" && unnamed:
		return Show
	}
	return Share
}

// element returns what is done with an element, or with a part of one.
func (p *Package) element(e ast.Expr) Kind {
	info := p.pass.TypesInfo
	switch info.TypeOf(e).Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Map:
		// What it leads to lies outside the array.
		switch p.Parent(e).(type) {
		case *ast.SelectorExpr, *ast.IndexExpr, *ast.SliceExpr:
			if _, named := types.Unalias(info.TypeOf(e)).(*types.Named); !named {
				return Read
			}
		}
	}
	switch parent := p.Parent(e).(type) {
	case *ast.ParenExpr, *ast.IndexExpr:
		return p.element(parent.(ast.Expr))
	case *ast.SelectorExpr:
		if info.Selections[parent].Kind() == types.FieldVal {
			return p.element(parent)
		}
		// Only a method of the value's own set is sure not to get its address.
		if types.NewMethodSet(info.TypeOf(e)).Lookup(p.pass.Pkg, parent.Sel.Name) == nil {
			return Share
		}
	case *ast.UnaryExpr:
		if parent.Op == token.AND {
			return Share
		}
	case *ast.SliceExpr:
		if _, basic := info.TypeOf(e).Underlying().(*types.Basic); !basic {
			return Share
		}
	case *ast.IncDecStmt:
		return Write
	case *ast.AssignStmt:
		if slices.Contains(parent.Lhs, e) {
			return Write
		}
	case *ast.RangeStmt:
		if parent.X != e {
			return Write
		}
	}
	return Read
}

// Assigned returns the one expression that a statement gives to e, which is nil
// for a variable that starts as zero, and reports whether there is such a statement.
func (p *Package) Assigned(e ast.Expr) (ast.Expr, bool) {
	switch parent := p.Parent(e).(type) {
	case *ast.AssignStmt:
		if i := slices.Index(parent.Lhs, e); i >= 0 {
			return parent.Rhs[min(i, len(parent.Rhs)-1)], true
		}
	case *ast.ValueSpec:
		if i := slices.IndexFunc(parent.Names, func(id *ast.Ident) bool { return id == e }); i >= 0 && parent.Values != nil {
			return parent.Values[min(i, len(parent.Values)-1)], true
		} else if i >= 0 {
			return nil, true
		}
	case *ast.Field:
		id, _ := e.(*ast.Ident)
		v, _ := p.pass.TypesInfo.Defs[id].(*types.Var)
		return nil, v != nil && v.Kind() == types.ResultVar
	}
	return nil, false
}

// Target returns what a value is assigned to, or nil.
func (p *Package) Target(value ast.Expr) ast.Expr {
	switch parent := p.Parent(value).(type) {
	case *ast.AssignStmt:
		if i := slices.Index(parent.Rhs, value); i >= 0 {
			return parent.Lhs[i]
		}
	case *ast.ValueSpec:
		if i := slices.Index(parent.Values, value); i >= 0 {
			return parent.Names[i]
		}
	}
	return nil
}

// goesBack reports whether a statement does nothing but assign a value to the variable s.
func (p *Package) goesBack(value, s ast.Expr) bool {
	stmt, ok := p.Parent(value).(*ast.AssignStmt)
	return ok && len(stmt.Lhs) == 1 && stmt.Rhs[0] == value && p.same(stmt.Lhs[0], s)
}

func (p *Package) same(a, b ast.Expr) bool {
	x, _ := a.(*ast.Ident)
	y, _ := b.(*ast.Ident)
	return x != nil && y != nil && p.pass.TypesInfo.ObjectOf(x) == p.pass.TypesInfo.ObjectOf(y)
}

// base returns the slice that an expression cuts or appends to, or nil.
func (p *Package) base(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.SliceExpr:
		return e.X
	case *ast.CallExpr:
		if p.Calls(e, "append") {
			return e.Args[0]
		}
	}
	return nil
}

// isNew reports whether a value is nil or has an array that nothing else has,
// and whether it has neither elements nor room.
func (p *Package) isNew(value ast.Expr) (isNew, empty bool) {
	info := p.pass.TypesInfo
	switch value := value.(type) {
	case nil:
		return true, true
	case *ast.Ident:
		return info.Types[value].IsNil(), true
	case *ast.CompositeLit:
		return true, value.Elts == nil
	case *ast.CallExpr:
		switch pkg, name := p.Callee(value); {
		case name == "make":
			size := info.Types[value.Args[len(value.Args)-1]].Value
			return true, size != nil && size.String() == "0"
		case name == "append":
			isNew, _ = p.isNew(value.Args[0])
			return isNew, false
		case info.Types[value.Fun].IsType():
			_, basic := info.TypeOf(value.Args[0]).Underlying().(*types.Basic)
			return basic || info.Types[value.Args[0]].IsNil(), false
		default:
			return pkg == "strings" || name == "slices.Clone", false
		}
	}
	return false, false
}

// Callee returns the import path and the qualified name of the function that a
// call names. A built-in has no path, and a method or a value neither.
func (p *Package) Callee(call *ast.CallExpr) (pkg, name string) {
	if fn := typeutil.StaticCallee(p.pass.TypesInfo, call); fn != nil && fn.Signature().Recv() == nil {
		return fn.Pkg().Path(), fn.Pkg().Path() + "." + fn.Name()
	}
	return "", ssaview.BuiltinOf(p.pass.TypesInfo, call)
}

// Calls reports whether a call, which may be nil, is of a function with one of some qualified names.
func (p *Package) Calls(call *ast.CallExpr, names ...string) bool {
	if call == nil {
		return false
	}
	_, name := p.Callee(call)
	return slices.Contains(names, name)
}
