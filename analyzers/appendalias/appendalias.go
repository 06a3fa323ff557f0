package appendalias

import (
	_ "embed"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/sliceflow"
)

//go:embed doc.go
var manual string

// Analyzer is the appendalias check.
var Analyzer = check.Check{Name: "appendalias", Manual: manual, Tests: true, Run: run}.Analyzer()

// A checker examines one function.
type checker struct {
	*check.Pass
	fn *sliceflow.Func
	// shared are the bases that a finding already names: one cause is one finding.
	shared map[*sliceflow.Value]bool
}

func run(pass *check.Pass, fn *sliceflow.Func) {
	c := &checker{Pass: pass, fn: fn}
	for _, op := range fn.Ops {
		switch op.Kind {
		case sliceflow.OpAppend, sliceflow.OpEdit:
			c.write(op)
		case sliceflow.OpFill, sliceflow.OpSet:
			c.refilled(op)
		case sliceflow.OpKeep:
			c.pooled(op)
		case sliceflow.OpStore:
			c.carved(op)
		}
	}
	c.copiedHeaders()
	c.staleSnapshots()
}

// write examines an append or an in-place edit. An overwrite that this function
// shows is an error. Failing that, a write to an array that outlives the call
// needs only another call to do harm.
func (c *checker) write(w *sliceflow.Op) {
	if c.Blamed[w.Cause] || c.overwrites(w) || w.Inner && !defersToCaller(w) {
		return
	}
	for _, base := range w.X.Bases() {
		if base.Extended || base.Clipped && w.Kind == sliceflow.OpAppend || c.shared[base.Root] {
			continue
		}
		if c.piece(w, base) || c.variadic(w, base) || c.lasting(w, base) {
			c.blame(w, base.Root)
			return
		}
	}
}

func (c *checker) blame(w *sliceflow.Op, base *sliceflow.Value) {
	if c.shared == nil {
		c.shared = map[*sliceflow.Value]bool{}
	}
	c.Blamed[w], c.shared[base] = true, true
}
