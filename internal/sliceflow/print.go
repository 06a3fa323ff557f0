package sliceflow

import (
	"fmt"
	"strings"

	"github.com/listlint/listlint/internal/typeview"
)

// String shows the function's summary, operations and values, for whoever
// writes a check.
func (f *Func) String() string {
	p := printer{seen: map[*Value]bool{}}
	fmt.Fprintf(&p.text, "func %s: %v\n", f.SSA.Name(), f.Summary)
	for _, op := range f.Ops {
		operands := append([]*Value{op.X, op.Y, op.Result}, op.Results...)
		what := [...]string{"append", "edit", "fill", "set", "read", "store", "keep", "call", "return"}[op.Kind]
		if op.Kind == OpCall {
			what, operands = "call "+typeview.QualifiedName(op.Call.Callee), append(operands, op.Call.Args...)
		} else if op.Call != nil {
			what = "  " + what
		}
		names := p.list(operands)
		fmt.Fprintf(&p.text, "  b%d line %d: %s %s\n", op.Block.Index, f.Pkg.Pass.Fset.Position(op.Pos()).Line, what, names)
	}
	return p.text.String()
}

type printer struct {
	text strings.Builder
	seen map[*Value]bool
}

func (p *printer) list(values []*Value) string {
	var names []string
	for _, v := range values {
		if v != nil {
			names = append(names, p.name(v))
		}
	}
	return strings.Join(names, ", ")
}

// name returns a value's name, after printing its definition if it is new.
func (p *printer) name(v *Value) string {
	switch {
	case v == nil:
		return ""
	case v.Kind == Const:
		return fmt.Sprint(v.Int)
	}
	name := fmt.Sprint("v", v.id)
	if !p.seen[v] {
		p.seen[v] = true
		kind := strings.Fields(`opaque zero const param global captured shared pooled alloc &field &elem load
			snapshot member make convert slice append phi choice closure len cap arith`)[v.Kind]
		detail := v.Name + " " + p.list(append([]*Value{v.X, v.Y}, v.Args...))
		if v.Kind == Make || v.Kind == Slice {
			detail += fmt.Sprintf("[%s:%s:%s]", p.name(v.Lo), p.name(v.Hi), p.name(v.Max))
		} else if v.Kind == Arith {
			detail += " " + v.Token.String()
		}
		fmt.Fprintf(&p.text, "\t\t%s = %s %s (%v, b%d)\n", name, kind, strings.TrimSpace(detail), v.Type, v.At.Block.Index)
	}
	return name
}
