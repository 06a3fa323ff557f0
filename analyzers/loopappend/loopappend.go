package loopappend

import (
	"cmp"
	_ "embed"
	"go/ast"
	"go/token"
	"strings"

	"github.com/listlint/listlint/analyzers/loopappend/internal/growths"
	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/heat"
	"github.com/listlint/listlint/internal/ssaview"
)

//go:embed doc.go
var manual string

// Analyzer is the loopappend check.
var Analyzer = check.Check{Name: "loopappend", Manual: manual, Rules: Rules, Run: run}.Analyzer()

// large is the least saving, in bytes, that makes a growth of constant length a warning.
const large = 1 << 20

// A growth is a slice that loops extend by a knowable count.
type growth struct {
	*growths.Growth
	pass *check.Pass
	fn   *sliceflow.Func

	first  *sliceflow.Op // the first append in a loop
	target target
	// before is the block from which the first loop is entered.
	before *ssaview.Block
}

func run(pass *check.Pass, fn *sliceflow.Func) {
	reported := map[token.Pos]bool{} // a call that appends to several lists is one finding
	for _, counted := range growths.Of(fn) {
		g := &growth{Growth: counted, pass: pass, fn: fn, first: counted.FirstAppend(), before: counted.Laps[0].Loop.Header.Idom}
		if g.target = g.findTarget(); g.target.name == "" || reported[g.first.Pos()] || g.isUnfilled() || g.isSized() || g.isUntrusted() {
			continue
		}
		f := finding.Finding{Severity: finding.Info, Rule: "unsized", Cost: g.cost()}
		if f.Cost.Count.IsZero() {
			continue // the loops never turn
		}
		f.Summary, f.Advice = g.describe()
		if f.Weak = g.whyAmortised(); !heat.MarkedHot(fn) {
			f.Weak = cmp.Or(g.whyCold(), g.whyShort(f.Cost), f.Weak, g.whyDwarfed())
		}
		if f.Cold = f.Weak != ""; !f.Cold && f.Cost.Count.Basis() == finding.BasisConstant && f.Cost.At(1).Saved() >= large {
			f.Severity = finding.Warning
		}
		g.addEvidence(&f)
		f.Counters = g.counters()
		f.Fix = g.fix(f.Cost.Stack == finding.LocalBuffer)
		pass.Add(pass.At(g.first.Pos()), f)
		reported[g.first.Pos()] = f.Weak == ""
	}
}

// describe says what happens, and what to do about it.
func (g *growth) describe() (summary, advice string) {
	name, count := g.target.name, g.words(g.Tally)
	advice = name + " = slices.Grow(" + name + ", " + strings.ReplaceAll(count, " × ", "*") + ") before the loop"
	if g.isRagged() {
		advice = "add up the lengths in a loop of its own, then call slices.Grow"
	}
	if g.startIsKnown() {
		return name + " grows to " + g.finalWords() + " one append at a time", "size it first: " + advice
	}
	return name + " grows by " + count + " one append at a time", "reserve the room first: " + advice
}

func (g *growth) addEvidence(f *finding.Finding) {
	name := g.target.name
	if pos := g.startPos(); g.Root.Capacity().Is(0) {
		g.pass.Evidence(f, pos, "%s starts with no capacity", name)
	} else {
		g.pass.Evidence(f, pos, "%s comes from here, with no room reserved", name)
	}
	for _, lap := range g.All() {
		if stmt := g.stmt(lap); stmt != nil {
			f.Related = append(f.Related, finding.Related{Span: g.pass.Span(headOf(stmt)), Message: "this loop turns " + grouped(g.turnWords(lap)) + " times"})
		}
		for _, op := range lap.Each.Appends {
			if op.Cause != nil {
				g.pass.Evidence(f, op.Cause.Pos(), "the callee appends here")
			}
			if span := g.pass.Span(g.pass.At(op.Pos())); op != g.first {
				f.Sites = append(f.Sites, finding.Site{Package: g.pass.Pkg.Path(), File: span.File, Line: span.Line, EndLine: span.EndLine})
			}
		}
	}
}

// stmt returns a lap's for or range statement, or nil.
func (g *growth) stmt(lap *growths.Lap) ast.Stmt { return g.pass.Flow.Loop(lap.Loop) }

// callsIn returns the calls that a lap's loop makes.
func (g *growth) callsIn(lap *growths.Lap) (calls []*sliceflow.Call) {
	for _, c := range g.fn.Calls {
		if lap.Loop.Contains(c.Op.Block) {
			calls = append(calls, c)
		}
	}
	return calls
}
