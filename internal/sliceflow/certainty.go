package sliceflow

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/ssaview"
)

// This file says how sure a caller can be of one of a summary's shapes.

// A Certainty says when a callee does what a shape describes. The zero value is
// for what the callee's own code shows, on some path.
type Certainty struct {
	// When is a flag that the shape needs.
	When Condition
	// Forks counts the levels of callees below that had to take one way of several.
	Forks uint8
	// Emptied is the branch that empties the slice, for a result.
	Emptied Site
}

// A Condition says that a bool is true, or a function or pointer not nil; or the reverse.
type Condition struct {
	Of  Ref // Unknown if there is no condition
	Set bool
}

// A Site is a position that means something outside its package.
type Site struct {
	File         string
	Line, Column int
}

// guessed is the Forks of what no one path is known to do.
const guessed = 3

// IsGuess reports whether the shape is merely possible.
func (s Shape) IsGuess() bool { return s.Forks >= guessed || s.Calls > 2 && s.Hi.State != Absent }

// or returns the certainty of a shape that arises in either of two ways.
func (c Certainty) or(o Certainty) Certainty {
	if c.When != o.When {
		c.When = Condition{}
	}
	if c.Forks = min(c.Forks, o.Forks); c.Emptied.File == "" {
		c.Emptied = o.Emptied
	}
	return c
}

// by restates a form of a merge as one of its i-th option.
func (m form) by(merge *Value, i int) form {
	f := merge.Func
	if !merge.IsCarried() && len(merge.Args) > i {
		m.hi.Amount, m.added.Amount = m.hi.given(merge, merge.Args[i]), m.added.given(merge, merge.Args[i])
	}
	switch {
	case merge.Kind == Choice:
		if m.Forks = max(m.Forks, uint8(merge.Int)); m.When.Of.Root == Unknown {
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
func (c *Certainty) within(f *Func, b *ssaview.Block) {
	if f.hasFlag() {
		for g := range f.Guards(b) {
			c.needs(g)
		}
	}
}

func (c *Certainty) needs(g Guard) {
	flag, set := g.Cond, g.Is
	if flag.Kind == Arith && flag.Token == token.EQL && flag.Y.Kind == Zero {
		flag, set = flag.X, !set
	}
	if c.When.Of.Root == Unknown && flag.Kind == Param && isFlag(flag) {
		c.When = Condition{Ref{Root: InParam, Index: int(flag.Int)}, set}
	}
}

func isFlag(v *Value) bool { return hasInfo(v.Type, types.IsBoolean) || isFunc(v.Type) }

func (f *Func) hasFlag() bool { return slices.ContainsFunc(f.Params, isFlag) }

// answer returns whether a call's arguments meet a condition, if that is fixed.
func (c *Call) answer(when Condition) (meets, fixed bool) {
	if when.Of.Root == Unknown {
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
func (c *Call) excludes(s Shape) bool {
	meets, fixed := c.answer(s.When)
	return fixed && !meets
}

// hinges reports whether a shape needs a flag that the caller does not fix.
func (c *Call) hinges(s Shape) bool {
	_, fixed := c.answer(s.When)
	return !fixed
}

// conditions remembers which of the function's own flags each option of a Choice needs.
type conditions map[option]Condition

type option struct{ choice, value *Value }

// weigh gives its Forks to a choice among shapes, each of which is the option of the same
// index. Shapes that only add more or less to one slice are one way.
func (c *Call) weigh(choice *Value, shapes []Shape, options []*Value) {
	f := choice.Func
	var forks, diverge uint8
	for i, s := range shapes {
		if forks = max(forks, s.Forks); s.From.Root != Nil && (s.From != shapes[0].From || s.Hi.State != Absent) {
			diverge = 1
		}
		if !c.hinges(s) {
			continue
		}
		// A flag that the function passes on is its own callers' to fix.
		flag, known := c.Resolve(s.When.Of), StateOf[conditions](&f.Memo)
		if flag == nil || flag.Source().Kind != Param || flag.Kind != Param && flag.Kind != Member {
			forks = guessed
		} else if ref, ok := f.RefOf(flag); ok {
			if *known == nil {
				*known = conditions{}
			}
			(*known)[option{choice, options[i]}] = Condition{ref, s.When.Set}
		}
	}
	choice.Int = int64(min(forks+diverge, guessed))
}

// emptyings remembers where callees empty the slices that they cut.
type emptyings map[*Value]Site

// emptiedAt returns the branch, here or in a callee, that makes an empty cut.
func emptiedAt(cut *Value) Site {
	f := cut.Func
	if site, ok := (*StateOf[emptyings](&f.Memo))[cut]; ok || len(f.Blocks) == 1 {
		return site
	}
	at := f.Pkg.Pass.Fset.Position(cut.Pos())
	return Site{at.Filename, at.Line, at.Column}
}

func (f *Func) noteEmptied(cut *Value, site Site) {
	if known := StateOf[emptyings](&f.Memo); site.File != "" && *known == nil {
		*known = emptyings{cut: site}
	} else if site.File != "" {
		(*known)[cut] = site
	}
}
