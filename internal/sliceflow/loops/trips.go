// Package loops says how often a loop turns, and which values stay the same while it does.
package loops

import (
	"go/constant"
	"go/token"
	"slices"
	"unicode/utf8"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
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
	Span sliceflow.Amount
	Step int64 // at least 1
	// Stride is a step that the code does not fix. Span is divided by it too.
	Stride *sliceflow.Value
	// Uneven says that Step is only the least of several.
	Uneven bool
	// Runes says that the loop ranges over a string, of which Span is the bytes unless it is a constant.
	Runes bool

	// Index is the induction variable as the body sees it, or nil. It starts
	// at First, and Down says that it falls.
	Index *sliceflow.Value
	First sliceflow.Amount
	Down  bool
	// Over is the slice, array, string or map whose length bounds the loop, or nil.
	Over *sliceflow.Value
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

// Most is Constant, but also knows a count that min keeps to a constant.
func (t *Trips) Most() (int64, bool) {
	if len(t.Span.Terms) != 1 || t.Span.Terms[0].Coef != 1 {
		return t.Constant()
	}
	bounded, v := *t, t.Span.Terms[0].Atom
	if call, ok := v.SSA.(*ssa.Call); ok && ssaview.Builtin(&call.Call) == "min" {
		for _, arg := range Operands(v.Func, v) {
			if arg.Kind == sliceflow.Const {
				bounded.Span = sliceflow.Number(arg.Int + t.Span.Const)
			}
		}
	}
	return bounded.Constant()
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
		by := sliceflow.Number(t.Step)
		if t.Stride != nil {
			by, size.Text, size.Guessed = sliceflow.Atom(t.Stride), t.Span.Text(), true
		}
		size.Text, size.Div = size.Text+"/"+by.Text(), t.Step
	}
	return size
}

// knownTrips are the counts that a Func remembers. Each lowering has Loops of its own.
type knownTrips map[*ssaview.Loop]*Trips

// TripsOf returns how often a loop turns. All who ask share the answer.
func TripsOf(f *sliceflow.Func, l *ssaview.Loop) *Trips {
	known := sliceflow.StateOf[knownTrips](&f.Memo)
	if *known == nil {
		*known = knownTrips{}
	}
	if (*known)[l] == nil {
		(*known)[l] = countTrips(f, l)
	}
	return (*known)[l]
}

func countTrips(f *sliceflow.Func, l *ssaview.Loop) *Trips {
	f.Spend(len(l.Blocks))
	t := rangeTrips(f, l)
	for _, b := range l.Blocks {
		if t.Test != nil && t.Kind == ExactTrips {
			break
		}
		if b.Loop == l && b.Cond() != nil && l.Contains(b.Succs[0]) != l.Contains(b.Succs[1]) && EveryTurn(l, b) {
			if counted := countedTrips(f, l, b); counted != nil && counted.Kind > t.Kind {
				t = counted
			}
		}
	}
	for _, b := range l.Blocks {
		for _, to := range b.Succs {
			if b != t.Test && !l.Contains(to) {
				g, guarded := f.EdgeGuard(b, to)
				exit := Exit{b, to, guarded && g.IsError() || fails(f, b, to) && !t.endsInFailure(f, l)}
				if t.Exits = append(t.Exits, exit); !exit.Fails {
					t.Kind = min(t.Kind, BoundedTrips)
				}
			}
		}
	}
	return t
}

// endsInFailure reports whether a failure seems to follow the loop's last turn too, and so says nothing of an early exit.
func (t *Trips) endsInFailure(f *sliceflow.Func, l *ssaview.Loop) bool {
	return t.Test != nil && slices.ContainsFunc(t.Test.Succs, func(to *ssaview.Block) bool { return !l.Contains(to) && fails(f, t.Test, to) })
}

// EveryTurn reports whether each turn of a loop that comes round again runs b.
func EveryTurn(l *ssaview.Loop, b *ssaview.Block) bool {
	return !slices.ContainsFunc(l.Latches, func(latch *ssaview.Block) bool { return !b.Dominates(latch) })
}

// rangeTrips counts a range over a function, a map or a string.
func rangeTrips(f *sliceflow.Func, l *ssaview.Loop) *Trips {
	t := &Trips{Step: 1}
	if l.Header.Range != nil {
		t.Test = l.Header
		iteratorTrips(f, t, l.Header.Range.Call.Value)
		return t
	}
	ok, _ := l.Header.Cond().(*ssa.Extract)
	if ok == nil {
		return t
	}
	if next, is := ok.Tuple.(*ssa.Next); is && f.BlockOf(next) == l.Header {
		t.Test, t.Over, t.Runes = l.Header, f.Value(next.Iter.(*ssa.Range).X), next.IsString
		if t.Span = t.Over.Length(); t.Runes || !addsKeys(f, l, t.Over, f.Lowered(next)) {
			if t.Kind = ExactTrips; deletes(f, l, t.Over, f.Lowered(next)) {
				t.Kind = BoundedTrips // a key that is deleted first gets no turn
			}
		}
		if text, is := next.Iter.(*ssa.Range).X.(*ssa.Const); is && t.Runes {
			t.Span = sliceflow.Number(int64(utf8.RuneCountInString(constant.StringVal(text.Value))))
		}
	}
	return t
}

// addsKeys reports whether a loop may store in a map under any but the given key.
func addsKeys(f *sliceflow.Func, l *ssaview.Loop, m, key *sliceflow.Value) bool {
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
func countedTrips(f *sliceflow.Func, l *ssaview.Loop, test *ssaview.Block) *Trips {
	stay := test.Succs[0]
	if !l.Contains(stay) {
		stay = test.Succs[1]
	}
	g, ok := f.EdgeGuard(test, stay)
	if !ok {
		return nil
	}
	gap, ok := g.Gap()
	if !ok {
		return nil
	}
	t := &Trips{Kind: ExactTrips, Test: test, Span: sliceflow.Number(gap.Const), Step: 1}
	var change sliceflow.Amount
	for _, term := range gap.Terms {
		if Invariant(f, term.Atom, l) && (!isReread(test) || Steady(f, term.Atom, l)) {
			t.Span = t.Span.Plus(sliceflow.Atom(term.Atom).Times(term.Coef))
			continue
		}
		in := InductionOf(f, l, term.Atom)
		if t.Kind = min(t.Kind, in.Kind); t.Kind < BoundedTrips {
			return t
		}
		t.Span, change = t.Span.Plus(in.first.Times(term.Coef)), change.Plus(in.step.Times(term.Coef))
		if t.Index == nil && term.Atom.Kind != sliceflow.Len {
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
	if t.Index != nil && t.Index.Name == "rangeindex" && !t.Index.IsUserVariable() {
		t.Index, t.First = g.Cond.X, sliceflow.Amount{}
	}
	t.Over, t.Uneven = container(t.Span), t.Kind == BoundedTrips
	// A range has the length of the very slice, which the sum may have seen through.
	if g.Cond.Y.Kind == sliceflow.Len && Invariant(f, g.Cond.Y.X, l) {
		t.Over = g.Cond.Y.X
	}
	return t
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

// An Induction is a number that each turn of a loop changes by a step.
type Induction struct {
	Kind        TripKind // BoundedTrips if the step is only the least of several
	first, step sliceflow.Amount
}

// InductionOf describes a φ-node of a loop's header, or the length of one.
func InductionOf(f *sliceflow.Func, l *ssaview.Loop, v *sliceflow.Value) Induction {
	phi, amount := v, (*sliceflow.Value).Amount
	if v.Kind == sliceflow.Len {
		phi, amount = v.X, (*sliceflow.Value).Length
	}
	// A loop variable that a closure captures is a new one in each turn.
	boxed := v.Kind == sliceflow.Load && v.X.Kind == sliceflow.Phi
	if boxed {
		phi = v.X
	}
	if phi.Kind != sliceflow.Phi || phi.At.Block != l.Header || len(phi.Args) != len(l.Header.Preds) {
		return Induction{}
	}
	var firsts, nexts []*sliceflow.Value
	for i, arg := range phi.Args {
		if boxed {
			arg = f.Load(arg, sliceflow.End(l.Header.Preds[i]))
		}
		if l.Contains(l.Header.Preds[i]) {
			nexts = append(nexts, arg)
		} else {
			firsts = append(firsts, arg)
		}
	}
	in := Induction{Kind: ExactTrips, first: amount(firsts[0])}
	if !sliceflow.Same(firsts) {
		return Induction{}
	}
	var steps []sliceflow.Amount
	const mostPaths = 32
	for i := 0; i < len(nexts); i++ {
		next := amount(nexts[i])
		step := next.Minus(sliceflow.Atom(v))
		switch {
		case !slices.ContainsFunc(step.Terms, func(t sliceflow.Term) bool { return !Invariant(f, t.Atom, l) }):
			steps = append(steps, step)
		case isScaled(nexts[i], phi):
			return Induction{Kind: LogTrips}
		default:
			// Of a merge inside the turn, each way counts.
			merge, extra := nexts[i], sliceflow.Amount{}
			if v == phi && len(next.Terms) == 1 && next.Terms[0].Coef == 1 {
				merge, extra = next.Terms[0].Atom, sliceflow.Number(next.Const)
			}
			if merge.Kind != sliceflow.Phi || merge.At.Block.IsHeader() || len(nexts) > mostPaths {
				return Induction{}
			}
			for _, arg := range merge.Args {
				if !extra.Is(0) {
					arg = f.Arith(token.ADD, arg, f.Constant(extra.Const), arg.Type)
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
			return Induction{}
		default:
			if in.Kind = BoundedTrips; step.Const*step.Const < in.step.Const*in.step.Const {
				in.step = step
			}
		}
	}
	return in
}

// isScaled reports whether next is about a multiple or a fraction of v.
func isScaled(next, v *sliceflow.Value) bool {
	if a := next.Amount(); a.Coef(v) > 1 {
		return true
	} else if len(a.Terms) == 1 {
		next = a.Terms[0].Atom
	}
	scales := []token.Token{token.QUO, token.SHR, token.MUL, token.SHL}
	return next.Kind == sliceflow.Arith && slices.Contains(scales, next.Token) && next.X.Amount().Coef(v) > 0
}

// fails reports whether every way on from an edge out of a loop ends in an error or a panic.
func fails(f *sliceflow.Func, from, to *ssaview.Block) bool {
	const farthest = 16
	ahead := []*ssaview.Block{to}
	for i := 0; i < len(ahead); i++ {
		b := ahead[i]
		if i > farthest || b.Loop != nil && b.Loop.Contains(from) {
			return false
		}
		j, returns := slices.BinarySearchFunc(f.Returns, b.Index, func(ret *sliceflow.Op, index int) int { return ret.Block.Index - index })
		if returns && !f.Returns[j].IsFailure() {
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

// CountsTurns reports whether an index or key differs on each turn of a loop.
func CountsTurns(v *sliceflow.Value, l *ssaview.Loop) bool {
	if v.At.Block != l.Header {
		return false
	}
	return v.Kind == sliceflow.Opaque || slices.ContainsFunc(v.Amount().Terms, func(t sliceflow.Term) bool { return t.Atom.Kind == sliceflow.Phi })
}
