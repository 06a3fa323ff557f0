package sliceflow

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file says how sure a caller can be of one of a summary's shapes.

// by restates a form of a merge as one of its i-th option.
func (m form) by(merge *Value, i int) form {
	f := merge.Func
	if !merge.IsCarried() && len(merge.Args) > i {
		m.hi.Amount, m.added.Amount = m.hi.given(merge, merge.Args[i]), m.added.given(merge, merge.Args[i])
	}
	switch {
	case merge.Kind == Choice:
		if m.Forks = max(m.Forks, uint8(merge.Int)); m.When.Of.Root == formal.Unknown {
			m.When = (*StateOf[conditions](&f.Memo))[option{merge, merge.Args[i]}]
		}
	case merge.Kind == Phi && f.hasFlag():
		from := merge.At.Block.Preds[i]
		if g, ok := f.EdgeGuard(from, merge.At.Block); ok {
			m.needs(g)
		}
		m.within(f, from)
	}
	return m
}

// given restates an amount for the case that a merge is one of its options.
func (a Amount) given(merge, option *Value) Amount {
	for _, t := range a.Terms {
		if t.Atom.Kind == Len && t.Atom.X == merge {
			return a.Minus(Amount{Terms: []Term{t}}).Plus(option.Length().Times(t.Coef))
		}
	}
	return a
}

// within adds the flag under which a block runs.
func (m *form) within(f *Func, b *ssaview.Block) {
	if f.hasFlag() {
		for g := range f.Guards(b) {
			m.needs(g)
		}
	}
}

func (m *form) needs(g Guard) {
	flag, set := g.Cond, g.Is
	if flag.Kind == Arith && flag.Token == token.EQL && flag.Y.Kind == Zero {
		flag, set = flag.X, !set
	}
	if m.When.Of.Root == formal.Unknown && flag.Kind == Param && isFlag(flag) {
		m.When = formal.Condition{Of: formal.Ref{Root: formal.InParam, Index: int(flag.Int)}, Set: set}
	}
}

func isFlag(v *Value) bool {
	return typeview.HasInfo(v.Type, types.IsBoolean) || typeview.IsFunc(v.Type)
}

func (f *Func) hasFlag() bool { return slices.ContainsFunc(f.Params, isFlag) }

// answer returns whether a call's arguments meet a condition, if that is fixed.
func (c *Call) answer(when formal.Condition) (meets, fixed bool) {
	if when.Of.Root == formal.Unknown {
		return true, true
	}
	if c.Summary.Documented { // a library's option is off unless the code is seen to set it
		option := c.address(when.Of)
		return option != nil && slices.ContainsFunc(option.stores, func(op *Op) bool { return isTrue(op.Y) }), true
	}
	switch flag := c.Resolve(when.Of); {
	case flag == nil:
	case flag.Kind == Zero || flag.Kind == Closure:
		return when.Set == (flag.Kind == Closure), true
	default:
		if literal, ok := flag.SSA.(*ssa.Const); ok && literal.Value != nil {
			return when.Set == isTrue(flag), true
		}
	}
	return false, false
}

func isTrue(v *Value) bool {
	literal, ok := v.SSA.(*ssa.Const)
	return ok && literal.Value != nil && literal.Value.String() == "true"
}

// excludes reports whether a constant argument rules a shape out.
func (c *Call) excludes(s formal.Shape) bool {
	meets, fixed := c.answer(s.When)
	return fixed && !meets
}

// hinges reports whether a shape needs a flag that the caller does not fix.
func (c *Call) hinges(s formal.Shape) bool {
	_, fixed := c.answer(s.When)
	return !fixed
}

// conditions remembers which of the function's own flags each option of a Choice needs.
type conditions map[option]formal.Condition

type option struct{ choice, value *Value }

// weigh gives its Forks to a choice among shapes, each of which is the option of the same
// index. Shapes that only add more or less to one slice are one way.
func (c *Call) weigh(choice *Value, shapes []formal.Shape, options []*Value) {
	f := choice.Func
	var forks, diverge uint8
	for i, s := range shapes {
		if forks = max(forks, s.Forks); s.From.Root != formal.Nil && (s.From != shapes[0].From || s.Hi.State != formal.Absent) {
			diverge = 1
		}
		if !c.hinges(s) {
			continue
		}
		// A flag that the function passes on is its own callers' to fix.
		flag, known := c.Resolve(s.When.Of), StateOf[conditions](&f.Memo)
		if flag == nil || flag.Source().Kind != Param || flag.Kind != Param && flag.Kind != Member {
			forks = formal.Guessed
		} else if ref, ok := f.RefOf(flag); ok {
			if *known == nil {
				*known = conditions{}
			}
			(*known)[option{choice, options[i]}] = formal.Condition{Of: ref, Set: s.When.Set}
		}
	}
	choice.Int = int64(min(forks+diverge, formal.Guessed))
}

// emptyings remembers where callees empty the slices that they cut.
type emptyings map[*Value]formal.Site

// emptiedAt returns the branch, here or in a callee, that makes an empty cut.
func emptiedAt(cut *Value) formal.Site {
	f := cut.Func
	if site, ok := (*StateOf[emptyings](&f.Memo))[cut]; ok || len(f.Blocks) == 1 {
		return site
	}
	at := f.Pkg.Pass.Fset.Position(cut.Pos())
	return formal.Site{File: at.Filename, Line: at.Line, Column: at.Column}
}

func (f *Func) noteEmptied(cut *Value, site formal.Site) {
	if known := StateOf[emptyings](&f.Memo); site.File != "" && *known == nil {
		*known = emptyings{cut: site}
	} else if site.File != "" {
		(*known)[cut] = site
	}
}
