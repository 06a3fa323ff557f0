package loopappend

import (
	"slices"

	"github.com/listlint/listlint/analyzers/loopappend/internal/growths"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/heat"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/sliceflow/size"
	"github.com/listlint/listlint/internal/typeview"
)

// This file says why sizing a slice would save little. Each reason is empty if it does not apply.

// short is the most elements of a list that is not worth sizing.
const short = 16

func (g *growth) whyCold() string {
	if often := heat.Of(g.fn, g.before); often.Level == heat.Cold {
		return often.Why
	}
	outer := g.fn.Outermost()
	if slices.Contains([]string{"Error", "String", "GoString"}, outer.Name()) {
		return "it only formats a message"
	}
	for p := range outer.SSA.Signature.Params().Variables() {
		if slices.ContainsFunc([]string{"T", "B", "TB", "F"}, func(name string) bool { return typeview.IsNamed(p.Type(), "testing", name) }) {
			return "it only serves tests"
		}
	}
	return ""
}

func (g *growth) whyShort(cost finding.Cost) string {
	if cost.Count.Basis() == finding.BasisConstant {
		if figures := cost.At(1); figures.Now.Allocs-figures.Fixed.Allocs < 2 || figures.N <= short/2 {
			return "the list is short"
		}
		return ""
	}
	long := func(lap *growths.Lap) bool {
		return len(lap.Each.Amount.Terms) > 0 || !size.Turns(g.fn, lap.Loop).Within(short)
	}
	if !slices.ContainsFunc(g.All(), long) {
		return "the list is short by construction"
	}
	return ""
}

// whyAmortised covers a slice that has grown before, so that append's own doubling leaves it room.
func (g *growth) whyAmortised() string {
	appends := slices.DeleteFunc(growths.Ancestry(g.Entry, nil), func(v *sliceflow.Value) bool { return v.Kind != sliceflow.Append })
	inLoop := func(v *sliceflow.Value) bool { return v.At.Block.Loop != nil && !v.At.Block.Loop.Contains(g.before) }
	if slices.ContainsFunc(appends, inLoop) || len(appends) > 2 && !g.startIsKnown() {
		return "an earlier loop, or earlier appends, have grown it already"
	}
	if g.isFresh() || g.isConstructed() || g.isNewRow() {
		return ""
	}
	exits := slices.ContainsFunc(g.All(), func(lap *growths.Lap) bool { return len(lap.Exits) > 0 })
	switch {
	case g.Entry.Owner()&^(sliceflow.Local|sliceflow.Caller) != 0, exits, g.isRagged():
		return "the slice comes from elsewhere, and may have room"
	case typeview.IsByteSlice(g.Laps[0].Slice.Type):
		return "the caller's buffer may have room"
	case len(g.fn.Callers) > 1 || g.fn.Parent != nil || g.before.Loop != nil ||
		slices.ContainsFunc(g.fn.Callers, func(c *sliceflow.Call) bool { return c.Op.Block.Loop != nil }):
		return "the slice grows over many calls, which share the cost"
	}
	return ""
}

// whyDwarfed covers growth that costs far less than the work around it, or than counting would.
func (g *growth) whyDwarfed() string {
	const mostCalls = 6
	for _, lap := range g.All() {
		calls := slices.DeleteFunc(g.callsIn(lap), loops.IsPure)
		waits := func(c *sliceflow.Call) bool { return loops.EveryTurn(lap.Loop, c.Op.Block) && isSlow(c, 0) }
		if len(calls) > mostCalls || slices.ContainsFunc(calls, waits) {
			return "each turn does I/O, or other work that dwarfs its append"
		}
		if lap.Ragged && (len(lap.Exits) > 0 || typeview.IsByteSlice(lap.Slice.Type) && len(lap.Each.Appends) > 2 || looksUp(lap)) {
			return "counting first would take a pass that costs about as much"
		}
	}
	if _, driven := heat.Driven(g.fn); !driven && slices.ContainsFunc(g.fn.Calls, func(c *sliceflow.Call) bool {
		return c.Op.Block.Dominates(g.before) && c.Op.Block.Loop == g.before.Loop && c.Mode == sliceflow.Direct && isSlow(c, 0)
	}) {
		return "it follows I/O that dwarfs it"
	}
	return ""
}

func (g *growth) isRagged() bool {
	return slices.ContainsFunc(g.All(), func(lap *growths.Lap) bool { return lap.Ragged })
}

// looksUp reports whether a turn finds its count in a map, other than the one that the loop ranges over.
func looksUp(lap *growths.Lap) bool {
	terms := slices.Clone(lap.Each.Amount.Terms)
	for _, inner := range lap.Each.Laps {
		terms = append(terms, inner.Span.Terms...)
	}
	return slices.ContainsFunc(terms, func(t sliceflow.Term) bool {
		for v := t.Atom; v != nil; v = v.X {
			if v.Kind == sliceflow.ElemAddr && v.X != lap.Over && typeview.IsMap(v.X.Type) && lap.Loop.Contains(v.At.Block) {
				return true
			}
		}
		return false
	})
}

// slowPackages are those whose functions, if they can fail, go to the system or compile something.
var slowPackages = []string{"os", "os/exec", "syscall", "golang.org/x/sys/unix", "net/http", "database/sql", "io/fs", "io/ioutil", "regexp", "crypto/x509", "crypto/tls"}

func isSlow(c *sliceflow.Call, depth int) bool {
	const deepest = 2
	sig := c.Instr.Common().Signature()
	n := sig.Results().Len()
	switch {
	case n == 0 || !typeview.IsError(sig.Results().At(n-1).Type()):
		return false
	case sig.Params().Len() > 0 && typeview.IsNamed(sig.Params().At(0).Type(), "context", "Context"):
		return true
	case c.Callee != nil && c.Callee.Pkg() != nil && slices.Contains(slowPackages, c.Callee.Pkg().Path()):
		return true
	}
	return depth < deepest && len(c.Targets) == 1 && slices.ContainsFunc(c.Targets[0].Calls, func(inner *sliceflow.Call) bool { return isSlow(inner, depth+1) })
}
