package demand

import (
	"bytes"
	"go/parser"
	"go/token"
	"strconv"

	"github.com/listlint/listlint/internal/relevance"
)

// A file is the top level of a source file.
type file struct {
	File
	pkg     *Package
	head    int // where the package clause and the imports end
	imports map[string]*Package
	dotted  []*Package
	decls   []*decl
	cgo     bool // it imports "C"
	unread  bool // the engine reads no body in it
}

// A decl is a function, a type, one line of variables or constants, or a list of constants that count.
type decl struct {
	file    *file
	kind    token.Token
	grouped bool // its keyword stands before the list that it is in
	// It spans from start to stop, and its header from names to body. A variable's
	// body is that of the literal which initialises it, and does not matter to its type.
	start, names, body, stop int
	results                  int // where a function's results start
	name, receiver           string
	methods                  []*decl

	// Of a method that is merely listed only the name is needed.
	listed, declared, read bool
	seen                   int // the last inference that took it up
	shape                  *shape
}

// index finds the package's declarations.
func (p *Package) index() {
	p.decls, p.methods = map[string]*decl{}, map[string][]*decl{}
	for _, source := range p.Files() {
		f := &file{File: source, pkg: p, imports: map[string]*Package{}}
		f.index()
		p.files = append(p.files, f)
	}
	for _, f := range p.files {
		f.unread = relevance.IsOpaque(p.Path)
		if p.Cgo {
			head, _ := parser.ParseFile(token.NewFileSet(), "", f.Text, parser.ImportsOnly|parser.ParseComments)
			f.unread = f.unread || relevance.NeedsC(head)
		}
		for _, method := range f.decls {
			if typ := p.receiver(method.receiver); typ != nil {
				typ.methods = append(typ.methods, method)
			}
		}
	}
}

// receiver returns the type that has the methods which are declared on a name.
func (p *Package) receiver(typeName string) *decl {
	typ := p.decls[typeName]
	for range len(p.decls) { // aliases may form a cycle
		if typ == nil {
			break
		}
		l := typ.file.lexer(typ.names, typ.stop)
		if l.next() != '=' {
			break
		}
		for l.next() != name && l.last != end {
		}
		typ = p.decls[string(l.text())]
	}
	return typ
}

func (f *file) lexer(from, to int) lexer { return lexer{src: f.Text[:to], pos: from} }

func (f *file) index() {
	l := f.lexer(len(f.Text)-len(bytes.TrimPrefix(f.Text, []byte("\uFEFF"))), len(f.Text))
	for range l.statements {
		switch kind := token.Lookup(string(l.text())); {
		case kind == token.FUNC:
			f.function(&l)
		case kind == token.CONST && l.peek() == '(' && counts(l):
			d := f.add(kind, l.start, l.pos)
			l.next()
			for range l.statements {
				f.name(&l, d)
			}
			d.body, d.stop = l.pos, l.pos
			l.next()
		case l.next() == '(':
			for range l.statements {
				f.spec(&l, kind)
			}
			l.next()
		default:
			f.spec(&l, kind)
		}
		if l.finish(); f.decls == nil {
			f.head = l.start
		}
	}
}

// counts reports whether the constants in a list depend on their places in it.
func counts(l lexer) bool {
	l.next()
	start := l.pos
	for range l.statements {
		for l.inStatement() && l.last != '=' {
			l.step()
		}
		if l.last != '=' {
			return true
		}
	}
	return bytes.Contains(l.src[start:l.pos], []byte("iota"))
}

func (f *file) add(kind token.Token, start, names int) *decl {
	d := &decl{file: f, kind: kind, start: start, names: names}
	f.decls = append(f.decls, d)
	return d
}

// name enters a list of names as d's, and returns where they end.
func (f *file) name(l *lexer, d *decl) (stop int) {
	for stop = l.start; l.last == name; l.next() {
		if d.name, stop = string(l.text()), l.pos; d.name != "_" && d.name != "init" {
			f.pkg.decls[d.name] = d
		}
		if l.next() != ',' {
			break
		}
	}
	return stop
}

func (f *file) spec(l *lexer, kind token.Token) {
	if kind == token.IMPORT {
		f.importSpec(l)
	}
	if kind != token.CONST && kind != token.VAR && kind != token.TYPE {
		return
	}
	d := f.add(kind, l.start, 0)
	d.grouped, d.names = true, f.name(l, d)
	single := d.names-d.start == len(d.name)
	for assigns := false; l.inStatement(); l.step() {
		if assigns, d.body = assigns || l.last == '=', 0; assigns && l.last == '{' && kind == token.VAR {
			d.body = l.start
		}
	}
	if d.stop = l.start; d.body == 0 || !single || bytes.Contains(f.Text[d.names:d.body], []byte("...")) {
		d.body = d.stop
	}
}

func (f *file) importSpec(l *lexer) {
	as := ""
	if l.last != literal {
		as = string(l.text())
		l.next()
	}
	path, _ := strconv.Unquote(string(l.text()))
	switch imported := f.pkg.Import(path); {
	case imported == nil:
		f.cgo = f.cgo || path == "C"
	case as == ".":
		f.dotted = append(f.dotted, imported)
	case as == "":
		f.imports[imported.Name] = imported
	default:
		f.imports[as] = imported
	}
}

func (f *file) function(l *lexer) {
	d := f.add(token.FUNC, l.start, l.pos)
	if l.next() == '(' {
		for inner := *l; inner.next() == name || inner.last == '*' || inner.last == '('; {
			if inner.last == name {
				d.receiver = string(inner.text())
			}
		}
		l.step()
		d.name, d.names = string(l.text()), l.pos
		f.pkg.methods[d.name] = append(f.pkg.methods[d.name], d)
		l.next()
	} else {
		d.names = f.name(l, d)
	}
	for isType := false; l.inStatement() && (l.last != '{' || isType); l.next() {
		isType = l.is("struct") || l.is("interface")
		parameters := l.last == '(' && d.results == 0
		if l.skipBrackets(); parameters {
			d.results = l.pos
		}
	}
	d.body, d.stop = l.start, l.start
	if l.last == '{' {
		l.skipBrackets()
		d.stop = l.pos
		l.next()
	}
}
