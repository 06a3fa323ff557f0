// Package heat says how often code runs, going by its loops and its callers.
package heat

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/sliceflow/place"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file is the one definition of hot and cold.

// A Level says how often code runs: Cold < Neutral < Hot.
type Level uint8

// The levels.
const (
	Cold    Level = iota + 1 // only in initialisation, or after an error
	Neutral                  // nothing in sight repeats it, as with an exported function
	Hot
)

// A Heat is how often a block runs, and why.
type Heat struct {
	Level Level
	// Depth counts what repeats the block, here and in its callers: each
	// loop, a recursion, a handler's requests, and //listlint:hot.
	Depth int
	// Why is a clause for a message or for Finding.Weak, such as "it runs
	// once, in initialisation".
	Why string
	// Steps lead from the block out to the cause. A Neutral block has none.
	Steps []sliceflow.Step
}

// heatState is what is remembered of a function.
type heatState struct {
	heat     *Heat
	doomed   []token.Pos // by block; see ErrorPath
	iterated *uint64
}

func stateOfHeat(f *sliceflow.Func) *heatState { return sliceflow.StateOf[heatState](&f.Memo) }

var neutral = Heat{Level: Neutral, Why: "nothing in sight runs it often"}

func heatOf(level Level, why string, pos token.Pos, format string, args ...any) Heat {
	h := Heat{Level: level, Why: why, Steps: []sliceflow.Step{{Pos: pos, Text: fmt.Sprintf(format, args...)}}}
	if level == Hot {
		h.Depth = 1
	}
	return h
}

// after returns h with a nearer step before its own.
func (h Heat) after(pos token.Pos, text string) Heat {
	const mostSteps = 6
	if h.Level == Neutral {
		return h
	}
	if len(h.Steps) == mostSteps {
		h.Steps = h.Steps[1:]
	}
	h.Steps = slices.Concat([]sliceflow.Step{{Pos: pos, Text: text}}, h.Steps)
	return h
}

// Of returns how often a block of f runs. For how often a whole loop runs,
// ask of its Header.Idom. It may be called once the package is analysed.
func Of(f *sliceflow.Func, b *ssaview.Block) Heat {
	if pos, ok := ErrorPath(f, b); ok && !MarkedHot(f) {
		return heatOf(Cold, "it runs only after an error", pos, "this is an error path")
	}
	h := CallHeat(f)
	if h.Level == Cold {
		return h
	}
	var innermost *ssaview.Loop
	depth := h.Depth
	for l := b.Loop; l != nil; l = l.Parent {
		if Repeats(f, l) {
			if depth++; innermost == nil {
				innermost = l
			}
		}
	}
	if innermost != nil {
		h = heatOf(Hot, "it runs in a loop", f.LoopPos(innermost), "this loop repeats it")
		h.Depth = depth
	}
	return h
}

// Repeats reports whether a loop may turn often enough to make its body hot.
func Repeats(f *sliceflow.Func, l *ssaview.Loop) bool {
	const few = 16
	trips := loops.TripsOf(f, l)
	n, fixed := trips.Constant()
	if !fixed && trips.Over != nil && trips.Kind >= loops.BoundedTrips {
		n, fixed = place.Table(f.Pkg, trips.Over.Var)
	}
	return trips.Kind != loops.LogTrips && (!fixed || n > few)
}

// CallHeat returns how often f is called.
func CallHeat(f *sliceflow.Func) Heat {
	state := stateOfHeat(f)
	if state.heat == nil {
		state.heat = &Heat{} // a cycle of calls adds nothing to itself
		f.Bounded(func() { state.heat = new(callHeat(f)) })
	}
	if state.heat.Level == 0 {
		return neutral
	}
	return *state.heat
}

func callHeat(f *sliceflow.Func) Heat {
	if h, ok := Driven(f); ok {
		return h
	}
	if f.IsInitialiser() {
		return heatOf(Cold, "it runs once, in initialisation", f.Pos, "%s runs once", f.Name())
	}
	var best Heat
	// A literal that is only passed to Once.Do has no other callers.
	unseen := f.Exported() && !(f.Parent != nil && slices.ContainsFunc(f.Callers, isOnceCallback))
	for _, c := range f.Callers {
		if caller := c.Op.Func; caller != f {
			if h := heatOfCall(c, f); h.Level > best.Level || h.Level == best.Level && h.Depth > best.Depth {
				best = h
			}
		}
	}
	if best.Level == 0 || best.Level == Cold && unseen {
		best = neutral
	}
	if f.Recursive && best.Level != Cold {
		depth := best.Depth + 1
		best = heatOf(Hot, "it runs in a recursion", f.Pos, "%s is recursive", f.Name())
		best.Depth = depth
	}
	return best
}

// Driven returns the heat of a function that the world outside calls again and
// again: a request handler, or one marked //listlint:hot.
func Driven(f *sliceflow.Func) (Heat, bool) {
	switch {
	case MarkedHot(f):
		return heatOf(Hot, "it is marked //listlint:hot", f.Pos, "%s is marked //listlint:hot", f.Name()), true
	case isHandler(f.SSA.Signature):
		return heatOf(Hot, "it runs for each request", f.Pos, "%s handles requests", f.Name()), true
	}
	return Heat{}, false
}

// heatOfCall returns how often a call runs one of its targets.
func heatOfCall(c *sliceflow.Call, target *sliceflow.Func) Heat {
	if isOnceCallback(c) {
		return heatOf(Cold, "it runs once, in initialisation", c.Pos(), "this runs %s once", target.Name())
	}
	h := Of(c.Op.Func, c.Op.Block)
	if h.Level != Cold && Iterates(c) {
		depth := h.Depth + 1
		h = heatOf(Hot, "it runs in a loop", c.Pos(), "this call runs %s repeatedly", target.Name())
		h.Depth = depth
		return h
	}
	return h.after(c.Pos(), target.Name()+" is called here")
}

// Iterates reports whether a Callback is run repeatedly by the function that it is passed to.
func Iterates(c *sliceflow.Call) bool {
	if c.Mode != sliceflow.Callback {
		return false
	}
	f := c.Op.Func
	outer := f.Calls[slices.IndexFunc(f.Calls, func(o *sliceflow.Call) bool { return o.Instr == c.Instr })]
	args := c.Instr.Common().Args
	i := slices.IndexFunc(args, func(arg ssa.Value) bool { return f.Pkg.FunctionIn(arg) == c.Targets[0].SSA })
	return iteratedArgs(outer)&(1<<(i+len(outer.Args)-len(args))) != 0
}

func iteratedArgs(c *sliceflow.Call) uint64 { return IteratedArgs(c.Callee, c.Summary, c.Targets...) }

// IteratedArgs has bit i set if a callee calls its argument i repeatedly.
func IteratedArgs(callee *types.Func, summary *sliceflow.Summary, targets ...*sliceflow.Func) (bits uint64) {
	switch typeview.QualifiedName(callee) {
	case "sync.Map.Range", "go/ast.Inspect", "sort.Slice", "sort.SliceStable":
		return 1 << 1 // by way of an interface or a struct
	}
	for _, target := range targets {
		bits |= IteratedParams(target)
	}
	if len(targets) == 0 && summary != nil {
		return summary.Iterates
	}
	return bits
}

// IteratedParams has bit i set if f calls its parameter i repeatedly.
func IteratedParams(f *sliceflow.Func) uint64 {
	state := stateOfHeat(f)
	if state.iterated != nil {
		return *state.iterated
	}
	bits := new(uint64)
	state.iterated = bits
	for i, p := range f.Params {
		if _, isFunc := typeview.Core(p.Type).(*types.Signature); !isFunc {
			continue
		}
		for _, op := range p.Ops {
			if op.Kind != sliceflow.OpCall {
				continue
			}
			c, l := op.Call, op.Block.Loop
			called := c.Value == p || len(c.Targets) > 0 || c.Summary != nil
			if at := slices.Index(c.Args, p); called && (f.Recursive || l != nil && Repeats(f, l)) || at >= 0 && iteratedArgs(c)&(1<<at) != 0 {
				*bits |= 1 << i
			}
		}
	}
	return *bits
}

func isOnceCallback(c *sliceflow.Call) bool {
	if c.Mode != sliceflow.Callback {
		return false
	}
	switch typeview.QualifiedName(ssaview.Object(c.Instr.Common())) {
	case "sync.Once.Do", "sync.OnceFunc", "sync.OnceValue", "sync.OnceValues":
		return true
	}
	return false
}
