package sliceflow

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/relevance"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// A Unit is the files that are analysed together: a package's tests, or the rest of it.
type Unit struct {
	ssaview.Syntax
	Funcs []*Func
	Memo  Memo

	Pass     *analysis.Pass
	InTest   bool // the unit is the test files
	external bool // see relevance.IsExternal
	layers   Layers
	problems []finding.Problem
	meter    meter
	idleWalk *formWalk
	queue    []carrier // a follower's, between uses
	slab     []Value

	funcs           map[*ssa.Function]*Func
	all             []*Func // in source order
	asValues        []*Func // the declared functions that are used as values
	funcArgs        map[*ssa.Parameter][]ssa.Value
	declared        map[*types.Func]*Func
	methods         map[string][]*Func
	implementations map[*types.Func][]*Func
	dispatched      map[*types.Func]*Summary
	imports         map[*types.Func]*Summary

	captures ssaview.Captures
	captured []ssa.Value // by the Index of an InCaptured Ref
	cells    map[ssa.Value]int
	globals  map[string]*types.Var
	notes    []note // by a Shape's Note

	stores     map[*types.Var][]*Op
	cellStores map[ssa.Value][]*Op
	changed    map[*types.Var]bool
	elements   map[types.Type]finding.Element
	flats      map[types.Type]types.Type
}

// A note is the code behind a shape.
type note struct {
	root  *Value
	cause *Op
}

func newUnit(pass *analysis.Pass, layers Layers, files []*ast.File, tests bool) *Unit {
	return &Unit{
		Syntax: ssaview.Syntax{Files: files}, Pass: pass, layers: layers, InTest: tests,
		funcs:           map[*ssa.Function]*Func{},
		declared:        map[*types.Func]*Func{},
		methods:         map[string][]*Func{},
		implementations: map[*types.Func][]*Func{},
		dispatched:      map[*types.Func]*Summary{},
		imports:         map[*types.Func]*Summary{},
		captures:        ssaview.Captures{},
		cells:           map[ssa.Value]int{},
		globals:         map[string]*types.Var{},
		notes:           make([]note, 1),
		stores:          map[*types.Var][]*Op{},
		changed:         map[*types.Var]bool{},
		cellStores:      map[ssa.Value][]*Op{},
		elements:        map[types.Type]finding.Element{},
		flats:           map[types.Type]types.Type{},
	}
}

func (u *Unit) analyse() {
	u.external = !u.InTest && relevance.IsExternal(u.Pass.Pkg.Path(), u.Pass.Module)
	u.contain(u.Files[0].Name.Pos(), "package "+u.Pass.Pkg.Name(), func() {
		for _, fn := range u.build() {
			u.captures.Add(fn)
			u.add(fn, nil)
		}
		u.declare()
	})
	order := u.all
	if u.external {
		order = u.calleesFirst()
	}
	for _, f := range order {
		u.SummaryOf(f, nil)
	}
	u.Funcs = slices.DeleteFunc(u.Funcs, func(f *Func) bool { return f.state == failed })
	u.contain(u.Files[0].Name.Pos(), "package "+u.Pass.Pkg.Name(), func() {
		if u.external {
			u.export() // while no function can see another but its callees
			u.link()
		} else {
			u.link()
			u.export()
		}
	})
	for _, f := range u.meter.exhausted {
		u.problem(f.Pos, false, "%s is skipped: it takes too many steps to analyse", f.SSA.Name())
	}
}

// link gathers what only the whole unit shows of its functions and variables.
func (u *Unit) link() {
	for _, f := range u.Funcs {
		for _, c := range f.Calls {
			for _, target := range c.Targets {
				target.Callers = append(target.Callers, c)
			}
		}
	}
	for _, f := range u.asValues {
		f.Escapes = true
	}
	u.indexStores()
}

func (u *Unit) build() []*ssa.Function {
	bodies := relevance.Bodies(u.Files, u.InTest)
	for _, file := range u.Files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && bodies[fn] && tooLarge(fn) {
				delete(bodies, fn)
				u.problem(fn.Name.Pos(), false, "%s is skipped: it has more than %d statements", fn.Name.Name, mostStatements)
			}
		}
	}
	return ssaview.Build(ssaview.Selection{
		Fset: u.Pass.Fset, Pkg: u.Pass.Pkg, Info: u.Pass.TypesInfo,
		Files: u.Files, Bodies: bodies, Value: func(e ast.Expr) bool { return !isInert(e, u.Pass.TypesInfo) },
	})
}

func tooLarge(fn *ast.FuncDecl) bool {
	if fn.End()-fn.Pos() < mostStatements {
		return false
	}
	n := 0
	for node := range ast.Preorder(fn.Body) {
		if _, ok := node.(ast.Stmt); ok {
			n++
		}
	}
	return n > mostStatements
}

// isInert reports whether a variable's initialiser holds no code, and no slice
// but literals. It stores nothing with room, which is what no store means too.
func isInert(e ast.Expr, info *types.Info) bool {
	inert := true
	ast.Inspect(e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit, *ast.SliceExpr:
			inert = false
		case *ast.CallExpr:
			if tv, ok := info.Types[n]; ok && tv.Value == nil && !info.Types[n.Fun].IsType() {
				inert = false
			}
		case *ast.Ident:
			switch obj := info.Uses[n].(type) {
			case *types.Func:
				inert = false
			case *types.Var:
				inert = inert && (obj.IsField() || !typeview.EmbedsSlice(obj.Type()))
			}
		}
		return inert
	})
	return inert
}

// add lists fn and the function literals in it.
func (u *Unit) add(fn *ssa.Function, parent *Func) {
	f := &Func{Pkg: u, SSA: fn, Parent: parent, Pos: fn.Pos(), InTest: u.InTest, size: sizeOf(fn)}
	if !f.Pos.IsValid() {
		f.Pos = u.Files[0].Name.Pos()
	}
	u.funcs[fn] = f
	if parent != nil {
		f.Escapes = escapes(fn)
	} else {
		f.Object, _ = fn.Object().(*types.Func)
	}
	for _, inner := range ssaview.Closures(fn) {
		u.add(inner, f)
	}
	u.all = append(u.all, f)
}

// declare lists the functions that calls can name.
func (u *Unit) declare() {
	var unknown []*ast.File
	if u.external {
		unknown = relevance.BehindC(u.Files)
	}
	for _, f := range u.all {
		if f.Object != nil && ssaview.FileAt(unknown, f.Pos) == nil {
			if u.declared[f.Object] = f; f.SSA.Signature.Recv() != nil {
				u.methods[f.SSA.Name()] = append(u.methods[f.SSA.Name()], f)
			}
		}
	}
}

// escapes reports whether a function literal is used other than by calling it,
// directly or through a local variable.
func escapes(fn *ssa.Function) bool {
	for _, use := range *fn.Referrers() {
		closure, ok := use.(*ssa.MakeClosure)
		if !ok {
			if isValueUse(use, fn) {
				return true
			}
		} else if slices.ContainsFunc(*closure.Referrers(), func(use ssa.Instruction) bool { return isValueUse(use, closure) }) {
			return true
		}
	}
	return false
}

func isValueUse(use ssa.Instruction, v ssa.Value) bool {
	switch use := use.(type) {
	case ssa.CallInstruction:
		return use.Common().Value != v
	case *ssa.Store:
		_, local := use.Addr.(*ssa.Alloc)
		return !local
	}
	return true
}

func (u *Unit) usedAsValue(fn *ssa.Function) {
	if obj, ok := fn.Object().(*types.Func); ok && u.declared[obj.Origin()] != nil {
		u.asValues = append(u.asValues, u.declared[obj.Origin()])
	}
}

type state uint8

const (
	waiting state = iota
	inProgress
	summarized
	failed
)

// SummaryOf returns f's summary, computing it first if need be. Within a
// recursion it returns what is known so far, and the caller is done again.
func (u *Unit) SummaryOf(f, caller *Func) *Summary {
	switch f.state {
	case inProgress:
		if caller != nil && caller != f && !slices.Contains(f.early, caller) {
			f.early = append(f.early, caller)
		}
		f.Recursive = true
	case waiting:
		f.state = inProgress
		u.compute(f)
		if f.Recursive && f.state != failed && (len(f.Summary.Bindings) > 0 || len(f.Summary.Writes) > 0) {
			for _, g := range slices.Clone(f.early) {
				u.compute(g)
			}
			u.compute(f)
		}
		f.state = max(f.state, summarized)
		u.Funcs = append(u.Funcs, f)
	}
	return f.Summary
}

func (u *Unit) compute(f *Func) {
	if f.state == failed {
		return
	}
	ok := false
	f.computing = true
	u.contain(f.Pos, f.SSA.Name(), func() {
		ok = f.Bounded(func() {
			f.lower()
			if s := u.layers.Summary(f.Object); s != nil {
				f.Summary = s
			} else {
				f.Summary = f.summarize()
			}
		})
	})
	if f.computing = false; !ok {
		f.state, f.Summary = failed, nil
		f.forget()
	}
}

// contain runs part of the analysis, and turns a panic in it into a problem.
func (u *Unit) contain(pos token.Pos, what string, run func()) {
	defer func() {
		if r := recover(); r != nil {
			u.problem(pos, true, "internal error in the analysis of %s: %v%s", what, r, finding.PanicSite())
		}
	}()
	run()
}

func (u *Unit) problem(pos token.Pos, fatal bool, format string, args ...any) {
	at := u.Pass.Fset.Position(pos)
	u.problems = append(u.problems, finding.Problem{
		Span:    finding.Span{File: at.Filename, Line: at.Line, Column: at.Column, EndLine: at.Line, EndColumn: at.Column, Pos: pos, End: pos},
		Message: fmt.Sprintf(format, args...), Fatal: fatal,
	})
}

func (u *Unit) capturedIndex(variable ssa.Value) int {
	i, ok := u.cells[variable]
	if !ok {
		i = len(u.captured)
		u.cells[variable], u.captured = i, append(u.captured, variable)
	}
	return i
}

func (u *Unit) note(root *Value, cause *Op) int {
	if cause != nil && cause.Cause != nil {
		cause = cause.Cause
	}
	u.notes = append(u.notes, note{root, cause})
	return len(u.notes) - 1
}

// Declares reports whether an object is declared in the unit's files.
func (u *Unit) Declares(obj *types.Var) bool {
	return obj != nil && obj.Pkg() == u.Pass.Pkg && u.File(obj.Pos()) != nil
}

// FuncOf returns the unit's Func for an SSA function, or nil.
func (u *Unit) FuncOf(fn *ssa.Function) *Func {
	if fn != nil && fn.Synthetic == "" {
		if obj, ok := fn.Object().(*types.Func); ok {
			return u.declared[obj]
		}
	}
	return u.funcs[fn]
}

// Declared returns the unit's Func for a declared function, or nil.
func (u *Unit) Declared(obj *types.Func) *Func { return u.declared[obj] }

// FunctionIn returns the one function that a function value can be, or nil.
func (u *Unit) FunctionIn(v ssa.Value) *ssa.Function { return u.captures.Function(v) }

// Global returns the package variable that a Ref names, or nil if the package's code does not mention it.
func (u *Unit) Global(name string) *types.Var { return u.globals[name] }
