package appendalias

import (
	_ "embed"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/sliceflow"
)

//go:embed doc.go
var manual string

// Analyzer is the appendalias check.
var Analyzer = check.Check{Name: "appendalias", Manual: manual, Rules: Rules, Tests: true, Run: run}.Analyzer()

// A checker examines one function.
type checker struct {
	*check.Pass
	fn     *sliceflow.Func
	causes []*cause
}

func run(pass *check.Pass, fn *sliceflow.Func) {
	c := &checker{Pass: pass, fn: fn}

	// An overwrite that the function itself shows is an error.
	var unproven []*sliceflow.Op
	for _, op := range fn.Ops {
		switch op.Kind {
		case sliceflow.OpAppend, sliceflow.OpEdit:
			if !c.Blamed[op.Cause] && !c.overwrites(op) {
				unproven = append(unproven, op)
			}
		case sliceflow.OpFill, sliceflow.OpSet:
			c.refilled(op)
		}
	}

	// An array that outlives the call needs only another call to come to harm.
	for _, w := range unproven {
		c.writesShared(w)
	}
	for _, op := range fn.Ops {
		switch op.Kind {
		case sliceflow.OpKeep:
			c.pooled(op)
			c.rewound(op.Y)
		case sliceflow.OpStore:
			c.carved(op)
			c.rewound(op.Y)
		case sliceflow.OpReturn:
			for _, result := range op.Results {
				c.rewound(result)
			}
		case sliceflow.OpRead:
			c.staleSnapshot(op)
		}
	}
	c.copiedHeaders()
	c.report()
}

// writesShared examines each array that an append or edit may write to.
func (c *checker) writesShared(w *sliceflow.Op) {
	if c.Blamed[w.Cause] || !changes(w) || c.racesItself(w) || w.Inner && !defersToCaller(w) {
		return
	}
	for _, base := range w.X.Bases() {
		if base.Extended || base.Clipped && w.Kind == sliceflow.OpAppend {
			continue
		}
		if c.piece(w, base) || c.variadic(w, base) || c.input(w, base) || c.lasting(w, base) {
			return
		}
	}
}

// changes reports whether a write leaves its base's array other than its holder expects.
func changes(w *sliceflow.Op) bool {
	if w.Kind == sliceflow.OpAppend {
		return w.MayWrite()
	}
	// A copy within a slice that keeps its length is what the slice is for.
	return replaces(w) && (w.Call != nil || w.Result != nil || w.Outcomes()[0].IsStored())
}
