// Package demand finds the parts of the dependencies that checked code needs,
// without parsing them: the declarations that it leads to, and the bodies of
// the functions that it may call.
//
// The declarations are complete, since they follow from names alone. Which
// method a call means is only a guess, so an Excerpt says whose facts it can give.
package demand

import (
	"bytes"
	"go/token"
	"sync"
)

// A File is source text, and where it is from.
type File struct {
	Path string
	Text []byte
}

// A Package is source that may be needed. It serves one call of Plan.
type Package struct {
	Path, Name string
	// Whole says that all of it is needed. Of any other package there is an Excerpt.
	Whole bool
	// Cgo says that it uses cgo. Files may be its source, or what cgo has made of it.
	Cgo bool
	// Files is called at most once.
	Files func() []File
	// Import returns the package that an import path in the source means, or nil.
	Import func(written string) *Package
	// Calls are needed whatever the guesses, and named as in an Excerpt.
	Calls []string

	once       sync.Once
	files      []*file
	decls      map[string]*decl
	methods    map[string][]*decl
	dispatched map[string]bool
	results    []*decl // the types that a whole package gets from functions
}

// Prepare does the part of planning that needs no other package. It may be called at any time, or never.
func (p *Package) Prepare() { p.once.Do(p.index) }

func (p *Package) indexed() *Package {
	p.Prepare()
	return p
}

type planner struct {
	headers, bodies []*decl // whose mentions are yet to be followed
	words           map[string]*word
	scratch         mentions
	inference       int
}

// Plan marks what the whole packages need of the others.
func Plan(pkgs []*Package) {
	p := &planner{words: map[string]*word{}}
	for _, pkg := range pkgs {
		for _, call := range pkg.Calls {
			p.call(pkg.indexed(), call)
		}
		if pkg.Whole {
			for _, f := range pkg.indexed().files {
				for _, d := range f.decls {
					p.read(d)
				}
			}
		}
	}
	p.want(p.word([]byte("Error")))
	p.followBodies()
	for _, pkg := range pkgs {
		p.meet(pkg)
	}
	p.followBodies()
	for len(p.headers) > 0 {
		d, m := p.pop(&p.headers)
		p.mention(m, d.file, d.names, d.body)
		p.use(m)
		for _, method := range d.methods {
			p.list(method)
		}
	}
}

// pop takes a declaration off a list. The mentions hold its receiver, and last until the next call.
func (p *planner) pop(list *[]*decl) (*decl, *mentions) {
	d, m := (*list)[len(*list)-1], &p.scratch
	*list, *m = (*list)[:len(*list)-1], mentions{m.decls[:0], m.selectors[:0], m.callees[:0], m.called[:0]}
	m.add(d.file.pkg.decls[d.receiver])
	return d, m
}

func (p *planner) followBodies() {
	for len(p.bodies) > 0 {
		d, m := p.pop(&p.bodies)
		pkg := d.file.pkg
		p.mention(m, d.file, d.names, d.stop)
		if pkg.Whole { // its checks may follow a function value to where it is called
			m.callees, m.called = append(m.callees, m.decls...), append(m.called, m.selectors...)
		}
		p.use(m)
		for _, callee := range m.callees {
			if callee.kind != token.FUNC {
				continue
			}
			if p.read(callee); pkg.Whole {
				pkg.results = append(pkg.results, p.shapeOf(callee).decls...)
			}
		}
		p.infer(pkg, m)
	}
}

// meet reads the methods that a whole package may call on what one of its functions gets
// and another has as an interface. The checks follow a value that far for a slice's sake.
func (p *planner) meet(pkg *Package) {
	for _, typ := range pkg.results {
		for _, method := range typ.methods {
			if pkg.dispatched[method.name] && bytes.Contains(method.file.Text[method.names:method.body], []byte("[]")) {
				p.read(method)
			}
		}
	}
}

// use declares what it takes to type-check source with these mentions.
func (p *planner) use(m *mentions) {
	for _, d := range m.decls {
		if p.declare(d); d.name == "" { // an interface
			for _, method := range p.shapeOf(d).members {
				p.want(method.name)
			}
		}
	}
	for _, w := range m.selectors {
		p.want(w)
	}
}

func (p *planner) want(w *word) {
	for _, method := range w.waiting {
		p.declare(method)
	}
	w.wanted, w.waiting = true, nil
}

// list takes up a method of a declared type. If nothing names it, the engine can only ask whether it exists.
func (p *planner) list(method *decl) {
	if w := p.word([]byte(method.name)); w.wanted {
		p.declare(method)
	} else if w.waiting = append(w.waiting, method); token.IsExported(method.name) {
		method.listed = true
		p.declare(method.file.pkg.decls[method.receiver])
	}
}

func (p *planner) declare(d *decl) {
	if !d.declared && !d.file.pkg.Whole {
		d.declared, p.headers = true, append(p.headers, d)
	}
}

func (p *planner) read(d *decl) {
	if p.declare(d); !d.read {
		if d.read = true; d.file.pkg.Whole || !d.file.unread {
			p.bodies = append(p.bodies, d)
		}
	}
}

// dispatch reads the methods that a call of an interface's may run in a package.
func (p *planner) dispatch(pkg *Package, method string) {
	if pkg.dispatched[method] {
		return
	}
	if pkg.dispatched == nil {
		pkg.dispatched = map[string]bool{}
	}
	pkg.dispatched[method] = true
	for _, d := range pkg.methods[method] {
		p.read(d)
	}
}

func (p *planner) call(pkg *Package, call string) {
	if call[0] == '.' {
		p.dispatch(pkg, call[1:])
	}
	for _, f := range pkg.files {
		for _, d := range f.decls {
			if d.kind == token.FUNC && d.call() == call {
				p.read(d)
			}
		}
	}
}

// call returns the name of a function in an Excerpt.
func (d *decl) call() string {
	if typ := d.file.pkg.receiver(d.receiver); typ != nil {
		return typ.name + "." + d.name
	}
	return d.name
}
