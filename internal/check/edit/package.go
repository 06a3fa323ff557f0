package edit

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"sort"

	"github.com/zeebo/xxh3"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/listlint/listlint/internal/ssaview"
)

// A Package is the source of a package, as fixes ask about it. It reads a file,
// or walks a declaration, once and only when asked.
type Package struct {
	pass      *analysis.Pass
	texts     map[*ast.File]*text
	places    map[ast.Node]place
	mentions  map[*types.Var][]ast.Node // identifiers, and the bare returns of a result
	functions map[ast.Node]*function
	names     map[name]bool
	elsewhere map[string]bool
}

// NewPackage returns the source of a pass.
func NewPackage(pass *analysis.Pass) *Package {
	return &Package{
		pass: pass, texts: map[*ast.File]*text{}, places: map[ast.Node]place{},
		mentions: map[*types.Var][]ast.Node{}, functions: map[ast.Node]*function{}, names: map[name]bool{},
	}
}

// A text is the content of a file. Its src is nil if that is not what was parsed.
type text struct {
	src  []byte
	sum  uint64
	crlf bool
}

func (p *Package) text(file *ast.File) *text {
	if p.texts[file] == nil {
		lines := p.pass.Fset.File(file.FileStart)
		p.texts[file] = new(text)
		if src, err := p.pass.ReadFile(lines.Name()); err == nil && len(src) == lines.Size() {
			p.texts[file] = &text{src, xxh3.Hash(src), 2*bytes.Count(src, []byte("\r\n")) > bytes.Count(src, []byte("\n"))}
		}
	}
	return p.texts[file]
}

// A name is one that a declaration mentions, or that a fix has added to it.
type name struct {
	decl ast.Decl
	text string
}

// A place is what surrounds a node.
type place struct {
	parent ast.Node
	loop   ast.Stmt
	fn     *function
}

// A function is what matters of a declared function or a literal, less the literals in it.
type function struct {
	results           []*types.Var // the named ones
	jumps, mayRecover bool
}

// Parent returns the node right around n.
func (p *Package) Parent(n ast.Node) ast.Node { return p.place(n).parent }

// Loop returns the innermost loop of its own function that repeats n, or nil.
func (p *Package) Loop(n ast.Node) ast.Stmt { return p.place(n).loop }

// SameFunc reports whether two nodes have the same innermost function.
func (p *Package) SameFunc(a, b ast.Node) bool { return p.place(a).fn == p.place(b).fn }

// Siblings returns the block's statements before and after one of its own,
// and that one with its labels. The last is nil for any other statement.
func (p *Package) Siblings(stmt ast.Stmt) (before, after []ast.Stmt, whole ast.Stmt) {
	var list []ast.Stmt
	switch parent := p.Parent(stmt).(type) {
	case *ast.LabeledStmt:
		return p.Siblings(parent)
	case *ast.BlockStmt:
		list = parent.List
	case *ast.CaseClause:
		list = parent.Body
	case *ast.CommClause:
		list = parent.Body
	}
	i := sort.Search(len(list), func(i int) bool { return list[i].Pos() >= stmt.Pos() })
	if i == len(list) || list[i] != stmt {
		return nil, nil, nil
	}
	return list[:i], list[i+1:], stmt
}

func (p *Package) place(n ast.Node) place {
	if _, ok := p.places[n]; !ok {
		p.walk(declAt(ssaview.FileAt(p.pass.Files, n.Pos()), n.Pos()))
	}
	return p.places[n]
}

func declAt(file *ast.File, pos token.Pos) ast.Decl {
	return file.Decls[sort.Search(len(file.Decls), func(i int) bool { return file.Decls[i].End() > pos })]
}

// walk records the place of each node of a declaration, and the mentions of each variable.
func (p *Package) walk(decl ast.Decl) {
	info := p.pass.TypesInfo
	ast.PreorderStack(decl, nil, func(n ast.Node, stack []ast.Node) bool {
		at := place{fn: new(function)}
		if len(stack) > 0 {
			at = p.inside(stack[len(stack)-1], n)
		}
		p.places[n] = at
		switch n := n.(type) {
		case *ast.FuncDecl:
			p.functions[n] = newFunction(info, n.Type)
		case *ast.FuncLit:
			p.functions[n] = newFunction(info, n.Type)
		case *ast.DeferStmt:
			// The methods of a lock or a wait group, unless they are given a function, never recover.
			callee := typeutil.StaticCallee(info, n.Call)
			at.fn.mayRecover = at.fn.mayRecover || callee == nil || callee.Pkg().Path() != "sync" || n.Call.Args != nil
		case *ast.BranchStmt:
			at.fn.jumps = at.fn.jumps || n.Tok == token.GOTO
		case *ast.ReturnStmt:
			for _, v := range at.fn.results {
				if n.Results == nil {
					p.mentions[v] = append(p.mentions[v], n)
				}
			}
		case *ast.Ident:
			p.names[name{decl, n.Name}] = true
			if v, ok := info.ObjectOf(n).(*types.Var); ok && isLocal(v) {
				p.mentions[v] = append(p.mentions[v], n)
			}
		}
		return true
	})
}

// inside returns the place of a node's child.
func (p *Package) inside(parent, child ast.Node) place {
	at := p.places[parent]
	at.parent = parent
	switch parent := parent.(type) {
	case *ast.FuncDecl, *ast.FuncLit:
		at.loop, at.fn = nil, p.functions[parent]
	case *ast.ForStmt:
		if child != parent.Init {
			at.loop = parent
		}
	case *ast.RangeStmt:
		if child != parent.X {
			at.loop = parent
		}
	}
	return at
}

func newFunction(info *types.Info, sig *ast.FuncType) *function {
	fn := new(function)
	if sig.Results != nil {
		for _, field := range sig.Results.List {
			for _, name := range field.Names {
				v, _ := info.Defs[name].(*types.Var)
				fn.results = append(fn.results, v)
			}
		}
	}
	return fn
}

// isLocal reports whether a function declares a variable.
func isLocal(v *types.Var) bool { return v.Kind() != types.PackageVar && v.Kind() != types.FieldVar }
