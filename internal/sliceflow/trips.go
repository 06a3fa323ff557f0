package sliceflow

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/ssaview"
)

// A TripKind says how much is known of a loop's number of turns.
type TripKind uint8

// The kinds of trip count.
const (
	UnknownTrips TripKind = iota
	LogTrips              // each turn divides or multiplies what the loop tests
	BoundedTrips          // at most the count: a break, or a step that varies, may end it sooner
	ExactTrips            // the count, unless the function fails
)

// Trips says how often a loop turns: Span divided by Step, rounded up, or not
// at all if Span is negative. Span holds only values that no turn changes.
type Trips struct {
	Kind TripKind
	Span Amount
	Step int64 // at least 1
	// Stride is a step that the code does not fix. Span is divided by it too.
	Stride *Value
	// Uneven says that Step is only the least of several.
	Uneven bool
	// Runes says that the loop ranges over a string, of which Span is the bytes.
	Runes bool

	// Index is the induction variable as the body sees it, or nil. It starts
	// at First, and Down says that it falls.
	Index *Value
	First Amount
	Down  bool
	// Over is the slice, array, string or map whose length bounds the loop, or nil.
	Over *Value
	// Test is the block that ends the loop after its last turn, or nil.
	Test *ssaview.Block
	// Exits are the other ways out.
	Exits []Exit
}

// An Exit is an edge that leaves a loop early.
type Exit struct {
	From, To *ssaview.Block
	// Fails says that it is taken for an error, or leads to one or to a panic.
	Fails bool
}

// Constant returns the count if the code fixes it, or fixes its bound.
func (t *Trips) Constant() (int64, bool) {
	span, ok := t.Span.Constant()
	return (max(span, 0) + t.Step - 1) / t.Step, ok && t.Kind >= BoundedTrips && t.Stride == nil
}

// Size returns the count as a cost has it. It means nothing below BoundedTrips.
func (t *Trips) Size() finding.Size {
	if n, ok := t.Constant(); ok {
		return finding.Exactly(n)
	}
	size := t.Span.Size()
	if t.Step > 1 || t.Stride != nil {
		if len(t.Span.Terms) > 1 || len(t.Span.Terms) == 1 && t.Span.Const != 0 {
			size.Text = "(" + size.Text + ")"
		}
		by := Number(t.Step)
		if t.Stride != nil {
			by, size.Text, size.Guessed = atom(t.Stride), t.Span.Text(), true
		}
		size.Text, size.Div = size.Text+"/"+by.Text(), t.Step
	}
	return size
}

// Trips returns how often a loop turns. It is worked out anew at each call.
func (f *Func) Trips(l *ssaview.Loop) *Trips {
	t := f.rangeTrips(l)
	for _, b := range l.Blocks {
		if t.Test != nil && t.Kind == ExactTrips {
			break
		}
		if b.Loop == l && b.Cond() != nil && l.Contains(b.Succs[0]) != l.Contains(b.Succs[1]) && EveryTurn(l, b) {
			if counted := f.countedTrips(l, b); counted != nil && counted.Kind > t.Kind {
				t = counted
			}
		}
	}
	for _, b := range l.Blocks {
		for _, to := range b.Succs {
			if b != t.Test && !l.Contains(to) {
				exit := Exit{b, to, f.fails(b, to)}
				if t.Exits = append(t.Exits, exit); !exit.Fails {
					t.Kind = min(t.Kind, BoundedTrips)
				}
			}
		}
	}
	return t
}

// EveryTurn reports whether each turn of a loop that comes round again runs b.
func EveryTurn(l *ssaview.Loop, b *ssaview.Block) bool {
	return !slices.ContainsFunc(l.Latches, func(latch *ssaview.Block) bool { return !b.Dominates(latch) })
}

// rangeTrips counts a range over a function, a map or a string.
func (f *Func) rangeTrips(l *ssaview.Loop) *Trips {
	t := &Trips{Step: 1}
	if l.Header.Range != nil {
		t.Test = l.Header
		f.iteratorTrips(t, l.Header.Range.Call.Value)
		return t
	}
	ok, _ := l.Header.Cond().(*ssa.Extract)
	if ok == nil {
		return t
	}
	if next, is := ok.Tuple.(*ssa.Next); is && f.BlockOf(next) == l.Header {
		t.Test, t.Over, t.Runes = l.Header, f.Value(next.Iter.(*ssa.Range).X), next.IsString
		if t.Span = t.Over.Length(); t.Runes || !f.addsKeys(l, t.Over, f.Lowered(next)) {
			t.Kind = ExactTrips
		}
	}
	return t
}

// addsKeys reports whether a loop may store in a map under any but the given key.
func (f *Func) addsKeys(l *ssaview.Loop, m, key *Value) bool {
	for _, b := range l.Blocks {
		for _, instr := range b.Instrs {
			if update, ok := instr.(*ssa.MapUpdate); ok && f.Value(update.Map) == m && f.Value(update.Key) != key {
				return true
			}
		}
	}
	return false
}

// countedTrips counts a loop by the comparison that ends a block, or returns nil.
func (f *Func) countedTrips(l *ssaview.Loop, test *ssaview.Block) *Trips {
	stay := test.Succs[0]
	if !l.Contains(stay) {
		stay = test.Succs[1]
	}
	g, ok := f.EdgeGuard(test, stay)
	if !ok {
		return nil
	}
	gap, ok := g.gap()
	if !ok {
		return nil
	}
	t := &Trips{Kind: ExactTrips, Test: test, Span: Number(gap.Const), Step: 1}
	var change Amount
	for _, term := range gap.Terms {
		if f.Invariant(term.Atom, l) && (!isReread(test) || f.Steady(term.Atom, l)) {
			t.Span = t.Span.Plus(atom(term.Atom).Times(term.Coef))
			continue
		}
		in := f.induction(l, term.Atom)
		if t.Kind = min(t.Kind, in.kind); t.Kind < BoundedTrips {
			return t
		}
		t.Span, change = t.Span.Plus(in.first.Times(term.Coef)), change.Plus(in.step.Times(term.Coef))
		if t.Index == nil && term.Atom.Kind != Len {
			t.Index, t.First, t.Down = term.Atom, in.first, in.step.AtMost(0)
		}
	}
	if g.Cond.Token == token.EQL && change.AtLeast(0) {
		t.Span, change = t.Span.Times(-1), change.Times(-1)
	}
	switch {
	case len(change.Terms) == 0 && change.Const < 0:
		t.Step = -change.Const
	case len(change.Terms) == 1 && change.Const == 0 && change.Terms[0].Coef == -1:
		t.Stride = change.Terms[0].Atom
	default:
		return nil
	}
	if stay == l.Header { // the test comes after the turn
		t.Span = t.Span.Minus(change)
	}
	if t.Index != nil && t.Index.Name == "rangeindex" && !t.Index.isNamed() {
		t.Index, t.First = g.Cond.X, Amount{}
	}
	t.Over, t.Uneven = t.Span.container(), t.Kind == BoundedTrips
	// A range has the length of the very slice, which the sum may have seen through.
	if g.Cond.Y.Kind == Len && f.Invariant(g.Cond.Y.X, l) {
		t.Over = g.Cond.Y.X
	}
	return t
}

// gap returns what a comparison of integers says is above zero, or for != is not zero.
func (g Guard) gap() (Amount, bool) {
	if g.Cond.Kind != Arith || g.Cond.Y == nil || !isInteger(g.Cond.X.Type) {
		return Amount{}, false
	}
	gap := g.Cond.Y.Amount().Minus(g.Cond.X.Amount())
	switch tok := g.Cond.Token; {
	case tok == token.LSS && g.Is, tok == token.GEQ && !g.Is, tok == token.EQL && !g.Is:
		return gap, true
	case tok == token.LEQ && g.Is, tok == token.GTR && !g.Is:
		return gap.Plus(Number(1)), true
	case tok == token.GTR, tok == token.LEQ:
		return gap.Times(-1), true
	case tok == token.GEQ, tok == token.LSS:
		return Number(1).Minus(gap), true
	}
	return Amount{}, false
}

// isReread reports whether a loop's test reads its bound anew in each turn, as a range does not.
func isReread(test *ssaview.Block) bool {
	cmp, ok := test.Cond().(*ssa.BinOp)
	if !ok {
		return true
	}
	// A range compares its own counter, which has no position, with a number.
	next, counts := cmp.X.(*ssa.BinOp)
	return !counts || next.Pos().IsValid()
}

// An induction is a number that each turn of a loop changes by a step.
type induction struct {
	kind        TripKind // BoundedTrips if the step is only the least of several
	first, step Amount
}

// induction describes a φ-node of a loop's header, or the length of one.
func (f *Func) induction(l *ssaview.Loop, v *Value) induction {
	phi, amount := v, (*Value).Amount
	if v.Kind == Len {
		phi, amount = v.X, (*Value).Length
	}
	// A loop variable that a closure captures is a new one in each turn.
	boxed := v.Kind == Load && v.X.Kind == Phi
	if boxed {
		phi = v.X
	}
	if phi.Kind != Phi || phi.At.Block != l.Header || len(phi.Args) != len(l.Header.Preds) {
		return induction{}
	}
	var firsts, nexts []*Value
	for i, arg := range phi.Args {
		if boxed {
			arg = f.Load(arg, End(l.Header.Preds[i]))
		}
		if l.Contains(l.Header.Preds[i]) {
			nexts = append(nexts, arg)
		} else {
			firsts = append(firsts, arg)
		}
	}
	in := induction{kind: ExactTrips, first: amount(firsts[0])}
	if !same(firsts) {
		return induction{}
	}
	var steps []Amount
	const mostPaths = 32
	for i := 0; i < len(nexts); i++ {
		next := amount(nexts[i])
		step := next.Minus(atom(v))
		switch {
		case !slices.ContainsFunc(step.Terms, func(t Term) bool { return !f.Invariant(t.Atom, l) }):
			steps = append(steps, step)
		case isScaled(nexts[i], phi):
			return induction{kind: LogTrips}
		default:
			// Of a merge inside the turn, each way counts.
			merge, extra := nexts[i], Amount{}
			if v == phi && len(next.Terms) == 1 && next.Terms[0].Coef == 1 {
				merge, extra = next.Terms[0].Atom, Number(next.Const)
			}
			if merge.Kind != Phi || merge.At.Block.IsHeader() || len(nexts) > mostPaths {
				return induction{}
			}
			for _, arg := range merge.Args {
				if !extra.Is(0) {
					arg = f.arith(token.ADD, arg, f.constant(extra.Const), arg.Type)
				}
				nexts = append(nexts, arg)
			}
		}
	}
	in.step = steps[0]
	for _, step := range steps[1:] {
		switch {
		case step.Equals(in.step):
		case len(step.Terms)+len(in.step.Terms) > 0 || step.Const*in.step.Const <= 0:
			return induction{}
		default:
			if in.kind = BoundedTrips; step.Const*step.Const < in.step.Const*in.step.Const {
				in.step = step
			}
		}
	}
	return in
}

// isScaled reports whether next is about a multiple or a fraction of v.
func isScaled(next, v *Value) bool {
	if a := next.Amount(); a.Coef(v) > 1 {
		return true
	} else if len(a.Terms) == 1 {
		next = a.Terms[0].Atom
	}
	scales := []token.Token{token.QUO, token.SHR, token.MUL, token.SHL}
	return next.Kind == Arith && slices.Contains(scales, next.Token) && next.X.Amount().Coef(v) > 0
}

// fails reports whether an edge is taken only when the function goes wrong.
func (f *Func) fails(from, to *ssaview.Block) bool {
	if g, ok := f.EdgeGuard(from, to); ok && g.isError() {
		return true
	}
	const farthest = 16
	ahead := []*ssaview.Block{to}
	for i := 0; i < len(ahead); i++ {
		b := ahead[i]
		if i > farthest || b.Loop != nil && b.Loop.Contains(from) {
			return false
		}
		if j := slices.IndexFunc(f.Returns, func(ret *Op) bool { return ret.Block == b }); j >= 0 && !f.Returns[j].isFailure() {
			return false
		}
		for _, next := range b.Succs {
			if !slices.Contains(ahead, next) {
				ahead = append(ahead, next)
			}
		}
	}
	return true
}

// isError reports whether a guard says that an error is not nil.
func (g Guard) isError() bool {
	c := g.Cond
	return !g.Is && c.Kind == Arith && c.Token == token.EQL && c.Y.Kind == Zero && IsError(c.Y.Type)
}

// isFailure reports whether a return gives an error, or nothing and false.
func (op *Op) isFailure() bool {
	results := op.Func.SSA.Signature.Results()
	last := results.Len() - 1
	switch {
	case last < 0:
		return false
	case IsError(results.At(last).Type()):
		err := op.Results[last]
		return err.Kind != Zero && err.Kind != Phi
	case last > 0 && hasInfo(results.At(last).Type(), types.IsBoolean):
		ok, is := op.Func.Value(op.Operand(last)).SSA.(*ssa.Const)
		return is && ok.Value != nil && ok.Value.String() == "false"
	}
	return false
}
