package loopappend

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/listlint/listlint/analyzers/loopappend/internal/growths"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sat"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/sliceflow/size"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file puts a tally into figures and into words.

// assumedSpread is the length assumed of what a turn appends with "...".
const assumedSpread = 8

func (g *growth) cost() finding.Cost {
	c := finding.Cost{Work: finding.Grow, Elem: g.fn.Pkg.Element(g.Laps[0].Slice.Type), Batch: assumedSpread, StartAssumed: !g.startIsKnown() && !g.isNewRow()}
	t := g.costed()
	if g.startIsKnown() {
		c.Start, _ = g.Root.Length().Constant()
		c.StartCap, _ = g.Root.Capacity().Constant()
	}
	var batches []int64
	for _, lap := range t.All() {
		for _, op := range lap.Each.Appends {
			if n, ok := op.Y.Length().Constant(); ok && n > 0 {
				batches = append(batches, n)
			}
		}
	}
	if batches != nil {
		c.Batch = slices.Min(batches)
	}
	if c.Count = countOf(t); c.Count.Basis() != finding.BasisConstant {
		c.Count.Text = g.finalWords()
	}
	if laps := t.All(); len(laps) == 1 && c.Count.Text != "" && t.Amount.IsFixed() && laps[0].Each.Amount.IsFixed() {
		// The callers, or a limit, may say what the function itself does not.
		if turns := size.Turns(g.fn, laps[0].Loop); turns.Kind <= scale.AtMost {
			most := sat.Add(sat.Mul(turns.N, laps[0].Each.Amount.Const), max(t.Amount.Const, 0))
			c.Count = finding.Size{Text: c.Count.Text, Poly: []int64{most}, Bounded: true}
		}
	}
	c.Go = g.pass.Release()
	c.Stack, c.StackAssumed = growths.Stack(g.fn, g.pass.Source, g.Growth, g.target.expr, c.Go)
	const stackBuffer = 32
	c.StackAssumed = c.StackAssumed && (c.Elem.Size <= stackBuffer || c.StartCap > 0)
	return c
}

// countOf returns a tally as a polynomial in the assumed length.
func countOf(t growths.Tally) finding.Size { return plus(t.Amount.Size(), lapsSize(t.Laps)) }

func lapsSize(laps []*growths.Lap) finding.Size {
	size := finding.Exactly(0)
	for _, lap := range laps {
		each := finding.Size{Poly: []int64{max(lap.Each.Amount.Const, 0)}}
		for _, term := range lap.Each.Amount.Terms {
			each.Poly[0] += max(term.Coef, 0) * assumedSpread
			each.Guessed = true
		}
		size = plus(size, times(lap.Size(), plus(each, lapsSize(lap.Each.Laps))))
	}
	return size
}

func plus(a, b finding.Size) finding.Size {
	da, db := max(a.Div, 1), max(b.Div, 1)
	sum := finding.Size{Poly: make([]int64, max(len(a.Poly), len(b.Poly))), Div: da * db, Guessed: a.Guessed || b.Guessed}
	for i, k := range a.Poly {
		sum.Poly[i] += k * db
	}
	for i, k := range b.Poly {
		sum.Poly[i] += k * da
	}
	return sum
}

func times(a, b finding.Size) finding.Size {
	product := finding.Size{Poly: make([]int64, len(a.Poly)+len(b.Poly)-1), Div: max(a.Div, 1) * max(b.Div, 1), Guessed: a.Guessed || b.Guessed}
	for i, j := range a.Poly {
		for k, l := range b.Poly {
			product.Poly[i+k] += j * l
		}
	}
	return product
}

// finalWords returns the length that the slice ends with, or else what it gains, in the user's terms.
func (g *growth) finalWords() string {
	t := g.costed()
	if start, ok := g.Root.Length().Constant(); ok && g.startIsKnown() {
		t.Amount.Const += start
	}
	return g.words(t)
}

// words returns a tally in the user's terms.
func (g *growth) words(t growths.Tally) string {
	var parts []string
	for _, lap := range t.Laps {
		turns, fixed := lap.Constant()
		each, plain := lap.Each.Amount.Constant()
		switch plain = plain && lap.Each.Laps == nil; {
		case lap.Ragged:
			parts = append(parts, "the sum of "+strings.TrimPrefix(g.words(lap.Each), "the sum of "))
		case plain && fixed:
			t.Amount.Const += turns * each
		case plain && each == 1 && lap.Step == 1 && lap.Stride == nil && lap.Span.Const != 0 && t.Amount.Const != 0:
			parts, t.Amount.Const = append(parts, lap.Span.Plus(sliceflow.Number(t.Amount.Const)).Text()), 0
		case plain && each == 1:
			parts = append(parts, g.turnWords(lap))
		case plain:
			parts = append(parts, fmt.Sprint(each, " × ", grouped(g.turnWords(lap))))
		default:
			parts = append(parts, grouped(g.turnWords(lap))+" × "+grouped(g.words(lap.Each)))
		}
	}
	parts = append(parts, g.amountWords(t)...)
	const mostParts = 5
	if len(parts) > mostParts {
		parts = append(parts[:mostParts-1], "…")
	}
	return strings.Join(parts, " + ")
}

func (g *growth) turnWords(lap *growths.Lap) string {
	if n, ok := lap.Constant(); ok {
		return fmt.Sprint(n)
	}
	// The loop's own words are better than those of the values behind them.
	switch stmt := g.stmt(lap).(type) {
	case *ast.RangeStmt:
		switch text := ssaview.Text(stmt.X); {
		case lap.Runes:
			return "utf8.RuneCountInString(" + text + ")"
		case typeview.ElemType(g.pass.TypesInfo.TypeOf(stmt.X)) != nil:
			return "len(" + text + ")"
		case lap.Loop.Header.Range == nil:
			return text
		}
	case *ast.ForStmt:
		cond, ok := stmt.Cond.(*ast.BinaryExpr)
		init, sets := stmt.Init.(*ast.AssignStmt)
		if !ok || !sets || lap.Step != 1 || lap.Stride != nil || ssaview.Text(cond.X) != ssaview.Text(init.Lhs[0]) {
			break
		}
		// The engine would call a number by the loop's variable, and has no name for a range's index.
		unnamed := func(t sliceflow.Term) bool { return t.Atom.Kind == sliceflow.Phi || t.Atom.Kind == sliceflow.Opaque }
		if lap.First.Is(0) || slices.ContainsFunc(lap.Span.Terms, unnamed) {
			high, low := ssaview.Text(cond.Y), ssaview.Text(init.Rhs[0])
			if lap.Down {
				high, low = low, high
			} else if lap.First.Is(0) {
				low = "0"
			}
			if high = strings.TrimSuffix(high+"-"+grouped(low), "-0"); cond.Op == token.LEQ || cond.Op == token.GEQ {
				return high + "+1"
			}
			return high
		}
	}
	if lap.Step > 1 {
		return fmt.Sprint(grouped(lap.Span.Plus(sliceflow.Number(lap.Step-1)).Text()), "/", lap.Step)
	}
	if lap.Stride != nil {
		step := sliceflow.Atom(lap.Stride).Text()
		if loop, ok := g.stmt(lap).(*ast.ForStmt); ok {
			if post, ok := loop.Post.(*ast.AssignStmt); ok && post.Tok != token.ASSIGN {
				step = ssaview.Text(ast.Unparen(post.Rhs[0]))
			}
		}
		if strings.ContainsAny(step, "+-*/%<>&|^") {
			step = "(" + step + ")"
		}
		return grouped(lap.Span.Text()) + "/" + step
	}
	return lap.Size().Text
}

// amountWords returns the terms that a tally's own appends add.
func (g *growth) amountWords(t growths.Tally) (parts []string) {
	rest := t.Amount
	for _, op := range t.Appends {
		call, ok := g.pass.Flow.Node(op.Pos()).(*ast.CallExpr)
		if n := op.Y.Length(); ok && op.Call == nil && len(n.Terms) > 0 {
			parts, rest = append(parts, "len("+ssaview.Text(call.Args[1])+")"), rest.Minus(n)
		}
	}
	if !rest.Is(0) {
		parts = append(parts, rest.Text())
	}
	return parts
}

// grouped puts a sum in parentheses.
func grouped(text string) string {
	depth := 0
	for _, r := range text {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth--
		case depth == 0 && (r == '+' || r == '-'):
			return "(" + text + ")"
		}
	}
	return text
}
