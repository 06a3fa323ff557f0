package demand

import (
	"bytes"
	"go/token"
	"go/types"
	"regexp"
	"slices"
)

// An Excerpt is what is needed of a package, as source that type-checks.
// Each body in it has the line and column that it had.
type Excerpt struct {
	Files []File
	// Calls are the functions whose facts the excerpt gives, sorted. A name is "F",
	// "T.M", or ".M" for the methods of interfaces and all that implement them here.
	Calls []string
	// NeedsC says that the files have to be those which cgo makes.
	NeedsC bool
	// FakesC says that a pointer to a C type is one to a struct with the field FakeField.
	FakesC bool
}

// FakeField is in the type errors of code that looks behind a pointer to a C type.
const FakeField = "madeByC"

// CallName returns the name of a function in an Excerpt.
func CallName(fn *types.Func) string {
	recv := fn.Signature().Recv()
	if recv == nil {
		return fn.Name()
	}
	t := types.Unalias(recv.Type())
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	if named, ok := t.(*types.Named); ok && !types.IsInterface(t) {
		return named.Obj().Name() + "." + fn.Name()
	}
	return "." + fn.Name()
}

var (
	pointerToC = regexp.MustCompile(`\*C\.\w+`)
	nameInC    = regexp.MustCompile(`\bC\.\w`)
)

// Excerpt returns what Plan has marked.
func (p *Package) Excerpt() (e Excerpt) {
	for method := range p.dispatched {
		e.Calls = append(e.Calls, "."+method)
	}
	for _, f := range p.files {
		var text []byte
		done := f.head
		for _, d := range f.decls {
			if !d.declared && !d.listed {
				continue
			}
			if text == nil {
				text = append(text, f.Text[:f.head]...)
				text = append(text, ';')
			}
			stop, header := d.stop, d.header()
			if d.read {
				e.Calls = append(e.Calls, d.call())
			}
			if !d.read || f.unread {
				stop = d.body
			}
			if f.cgo {
				e.FakesC = e.FakesC || pointerToC.Match(header)
				header = pointerToC.ReplaceAll(header, []byte("*struct{"+FakeField+" byte}"))
				e.NeedsC = e.NeedsC || nameInC.Match(header)
			}
			text = append(blank(text, f.Text[done:d.start]), header...)
			if text, done = append(append(text, f.Text[d.body:stop]...), ';'), stop; !d.declared {
				done = d.names
			}
		}
		if text != nil {
			e.Files = append(e.Files, File{f.Path, text})
		}
	}
	slices.Sort(e.Calls)
	return e
}

// header returns as much of a declaration as gives its names their types.
func (d *decl) header() []byte {
	if !d.declared {
		return slices.Concat(d.file.Text[d.start:d.names], []byte("(omitted struct{})"))
	}
	text := d.file.Text[d.start:d.body]
	if !d.grouped {
		return text
	}
	var body string
	if l := d.file.lexer(d.names, d.body); d.body < d.stop {
		for l.next() != '=' && l.last != end {
		}
		if l.next(); l.is(token.FUNC.String()) {
			body = "{for{}}"
		} else {
			body = "{}"
		}
	}
	return slices.Concat([]byte(d.kind.String()+" "), text, []byte(body))
}

// blank appends what keeps the position after a gap: its line breaks and directives, and spaces for its last line.
func blank(text, gap []byte) []byte {
	last := bytes.LastIndexByte(gap, '\n') + 1
	if bytes.Contains(gap, []byte("\n//line ")) {
		for line := range bytes.Lines(gap[:last]) {
			if !bytes.HasPrefix(line, []byte("//line ")) {
				line = line[len(line)-1:]
			}
			text = append(text, line...)
		}
	} else {
		for range bytes.Count(gap, []byte("\n")) {
			text = append(text, '\n')
		}
	}
	for range len(gap) - last {
		text = append(text, ' ')
	}
	return text
}
