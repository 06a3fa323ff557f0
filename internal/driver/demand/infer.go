package demand

import "go/token"

// This file guesses which methods a body calls. Its values can have only the types
// that it names, and those that they lead to by the members which it selects.

// A shape is where the values of a declaration lead.
type shape struct {
	mentions // whatever is selected
	members  []member
}

// A member is a field or a method.
type member struct {
	name     *word
	abstract bool // it is an interface's method
	method   *decl
	types    []*decl
}

// A word is a name after a dot.
type word struct {
	text         string
	seen, called int // the last inferences that took it up, and as a callee
	// wanted says that needed code selects it, or that a needed interface has it.
	// Until then the methods of that name are waiting, and need no signature.
	wanted  bool
	waiting []*decl
}

// mentions are what a stretch of source refers to. A local name may be taken for the package's.
type mentions struct {
	decls     []*decl
	selectors []*word
	// These are the ones that are called, or assigned to what may be.
	callees []*decl
	called  []*word
}

func (p *planner) word(text []byte) *word {
	w := p.words[string(text)]
	if w == nil {
		w = &word{text: string(text)}
		p.words[w.text] = w
	}
	return w
}

// mention adds what the source refers to between two offsets.
func (p *planner) mention(m *mentions, f *file, from, to int) {
	var qualifier *Package
	dots, assigned := 0, false
	var decls, selectors int // how many there were before the last token
	for l := f.lexer(from, to); ; {
		if l.next(); l.last == '(' || l.last == '[' || assigned && l.last != '.' {
			m.callees, m.called = append(m.callees, m.decls[decls:]...), append(m.called, m.selectors[selectors:]...)
		}
		decls, selectors = len(m.decls), len(m.selectors)
		switch text := l.text(); {
		case l.last == end:
			return
		case l.last == '.':
			dots++
			continue
		case l.last != name:
			qualifier, assigned = nil, l.last == '='
		case dots == 1:
			if m.selectors = append(m.selectors, p.word(text)); qualifier != nil {
				m.add(qualifier.indexed().decls[string(text)])
			}
			qualifier = nil
		case l.is("interface"):
			// One without a name is taken for a declaration, which is there already.
			inner := l
			inner.next()
			inner.skipBrackets()
			m.add(&decl{file: f, kind: token.TYPE, names: l.start, body: inner.pos, declared: true})
		default:
			qualifier = f.imports[string(text)]
			m.add(f.pkg.decls[string(text)])
			for _, dotted := range f.dotted {
				m.add(dotted.indexed().decls[string(text)])
			}
		}
		dots = 0
	}
}

func (m *mentions) add(d *decl) {
	if d != nil {
		m.decls = append(m.decls, d)
	}
}

func (p *planner) shapeOf(d *decl) *shape {
	if d.shape != nil {
		return d.shape
	}
	s, f := new(shape), d.file
	d.shape = s
	for _, method := range d.methods {
		s.members = append(s.members, member{name: p.word([]byte(method.name)), method: method})
	}
	l := f.lexer(d.names, d.body)
	if l.next() == '[' && d.kind == token.TYPE {
		l.step()
	}
	abstract := l.is("interface")
	if d.kind != token.TYPE || !abstract && !l.is("struct") {
		p.mention(&s.mentions, f, max(d.names, d.results), d.body)
		return s
	}
	p.mention(&s.mentions, f, d.names, l.start)
	l.next()
	for range l.statements {
		start, first := l.start, len(s.members)
		for ; l.last == name; l.next() {
			if s.members = append(s.members, member{name: p.word(l.text()), abstract: abstract}); l.next() != ',' {
				break
			}
		}
		embedded := len(s.members) == first || !l.inStatement() || l.last == '.' || l.last == literal || abstract && l.last != '(' || l.last == '[' && isInstance(l)
		if !embedded {
			if start = l.start; abstract {
				l.step()
				start = l.start // of the results
			}
		}
		if l.finish(); embedded {
			s.members = s.members[:first]
			p.mention(&s.mentions, f, start, l.start)
			continue
		}
		var typ mentions
		p.mention(&typ, f, start, l.start)
		for i := range s.members[first:] {
			s.members[first+i].types = typ.decls
		}
	}
	return s
}

// isInstance tells the bracket of an embedded T[A] from that of a field's type, as in "x [2]T".
func isInstance(l lexer) bool {
	l.step()
	return !l.inStatement() || l.last == literal
}

// infer marks the methods that code in a package, which has these mentions, may call.
func (p *planner) infer(in *Package, code *mentions) {
	p.inference++
	var reached []*decl
	again := false
	reach := func(decls ...*decl) {
		for _, d := range decls {
			if d.seen != p.inference {
				d.seen, reached = p.inference, append(reached, d)
			}
		}
	}
	choose := func(selectors []*word) {
		for _, w := range selectors {
			if w.seen != p.inference {
				w.seen, again = p.inference, true
			}
		}
	}
	for _, w := range code.called {
		w.called = p.inference
	}
	reach(code.decls...)
	for choose(code.selectors); again; {
		again = false
		for i := 0; i < len(reached); i++ {
			d := reached[i]
			s := p.shapeOf(d)
			if reach(s.decls...); d.kind == token.VAR {
				choose(s.selectors)
			}
			for _, m := range s.members {
				if m.name.seen != p.inference {
					continue
				}
				if reach(m.types...); m.method != nil {
					reach(m.method)
				}
				switch {
				case m.name.called != p.inference:
				case m.method != nil:
					p.read(m.method)
				case m.abstract:
					p.dispatch(in, m.name.text)
					p.dispatch(d.file.pkg, m.name.text)
				}
			}
		}
	}
	if p.word([]byte("Error")).called == p.inference { // the one method that no package declares
		p.dispatch(in, "Error")
	}
}
