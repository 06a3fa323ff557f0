package midinsert

import (
	_ "embed"
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/heat"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/sliceflow/shifts"
	"github.com/listlint/listlint/internal/sliceflow/size"
)

//go:embed doc.go
var manual string

// Analyzer is the midinsert check.
var Analyzer = check.Check{Name: "midinsert", Manual: manual, Rules: Rules, Begin: begin}.Analyzer()

// A hazard is a shift, and the way up through its callers to what repeats it.
type hazard struct {
	shift *shifts.Shift
	// chain starts at shift, and ends in the function that repeats it.
	chain []*shifts.Shift
	// by is nil if nothing in sight repeats it.
	by *shifts.Repetition
	// length is the slice's, as far as any function on the way shows it.
	length   size.Size
	severity finding.Severity
	weak     string
	// others are further shifts of the same slice that the finding stands for.
	others []*shifts.Shift
}

func begin(*check.Pass) func(*check.Pass, *sliceflow.Func) {
	// A helper that is made for one kind of list is mended once, for all its callers.
	blamed := map[*types.Func]bool{}
	return func(pass *check.Pass, fn *sliceflow.Func) {
		for _, h := range hazardsIn(fn) {
			helper := h.helper()
			if blamed[helper] && h.severity == finding.Info {
				continue
			}
			if helper != nil && h.weak == "" {
				blamed[helper] = true
			}
			report(pass, h)
		}
	}
}

// helper returns the function that makes the edit for its callers, unless it serves lists of any type.
func (h *hazard) helper() *types.Func {
	if c := h.shift.Call; c != nil && c.Callee != nil && c.Callee.Signature().TypeParams() == nil {
		return c.Callee
	}
	return nil
}

// hazardsIn returns one hazard for each slice that a function shifts.
func hazardsIn(fn *sliceflow.Func) []*hazard {
	var hazards []*hazard
	for _, s := range shifts.Of(fn) {
		h := judge(s)
		if h == nil {
			continue
		}
		i := slices.IndexFunc(hazards, h.sharesCause)
		switch {
		case i < 0:
			hazards = append(hazards, h)
		case h.outranks(hazards[i]):
			h.others = append(hazards[i].others, hazards[i].shift)
			hazards[i] = h
		default:
			hazards[i].others = append(hazards[i].others, s)
		}
	}
	return hazards
}

// judge returns the hazard that is reported at a shift, or nil. That place is
// the innermost one that knows which slice it edits: a helper that is lent a
// slice leaves the finding to its callers.
func judge(s *shifts.Shift) *hazard {
	if s.Cause != nil && s.Cause.Lasts() && !s.Cause.IsLent() {
		return nil
	}
	if here := s.Repetition(); here == nil || !here.Same {
		if lent := s.IsLent() || !s.Lasts(); lent && (len(s.Echoes()) > 0 || here == nil && !s.IsLent()) {
			return nil
		}
	}
	h := climb([]*shifts.Shift{s})
	if h.by == nil && s.Work == finding.Rebuild && (!s.Lasts() || s.Doubt != "") {
		return nil // it returns a copy, and edits nothing
	}
	return h
}

// climb returns the strongest evidence, from the last shift of a chain on up, that the first is repeated.
func climb(chain []*shifts.Shift) *hazard {
	top := chain[len(chain)-1]
	best := &hazard{shift: chain[0], chain: slices.Clone(chain), by: top.Repetition()}
	best.weigh()
	for _, echo := range top.Echoes() {
		if !slices.Contains(chain, echo) {
			if h := climb(append(chain, echo)); h.strength() > best.strength() {
				best = h
			}
		}
	}
	return best
}

// What makes a shift matter: a slice of this many elements, edited under no more conditions than these.
const (
	long       = 1 << 12
	shortBytes = 1 << 10
	usualTests = 1
	mostTests  = 3
)

// weigh sets the severity by the evidence: a warning if the slice is shown to
// be long and nearly every turn edits it, and weak if either is shown not to be so.
func (h *hazard) weigh() {
	top := h.top()
	for s := top; s != nil; s = s.Cause {
		if s.Call != nil && s.Call.Mode == sliceflow.Callback {
			continue // the slice is as it was before the first of many calls
		}
		// A callee may show a limit, but what its other callers pass says nothing of this slice.
		length := size.At(s.Slice, s.Block)
		if length.Kind < min(h.length.Kind, scale.Unknown) || h.length.Kind == scale.Unknown && !s.IsLent() || s == top {
			h.length = length
		}
	}
	if h.by != nil && h.by.Same && h.length.Kind == scale.Unknown && !removes(top.Work) {
		if times := h.by.Times; times.Kind == scale.Population || top.StartsEmpty() && times.Kind <= scale.AtMost {
			h.length = times // the edits themselves build the slice
		}
	}
	often, routine := heat.Of(top.Func(), top.Block), h.isRoutine()
	switch {
	case h.length.Within(max(shifts.Short, shortBytes/max(top.Func().Pkg.Element(top.Slice.Type).Size, 1))):
		h.weak = "the slice is short"
	case h.length.Kind == scale.Limited && top.Work != finding.DeleteFront:
		h.weak = "the slice is kept to a limit"
	case top.Doubt != "":
		h.weak = string(top.Doubt)
	case !top.Ordered && !slices.ContainsFunc(h.chain, func(s *shifts.Shift) bool { return s.Resizes }):
		h.weak = "elements change places, and the length stays"
	case often.Level == heat.Cold:
		h.weak = often.Why
	case routine && h.length.N >= long:
		h.severity = finding.Warning
	case h.by == nil && !routine:
		h.weak = "nothing in sight repeats it"
	case h.by == nil:
	case h.by.Times.Within(shifts.Short / 2):
		h.weak = "the loop has few turns"
	case h.by.Tests > mostTests || h.by.Tests > usualTests && h.isAside():
		h.weak = "the edit depends on so many conditions that it may be rare"
	case removes(top.Work) && h.by.Loop != nil && loops.Endless(top.Func(), h.by.Loop):
		// A loop that fills a queue and drains it shows nothing of the backlog.
	case top.Work == finding.Delete && h.by.Tests > 0:
		// Nothing shows how many elements pass the test.
	case h.by.Same && h.by.Tests <= usualTests && h.length.Reaches(long) && (h.by.Times.Reaches(long) || h.by.Loop != nil && runsOver(top, h.by.Loop)):
		h.severity = finding.Warning
	}
}

// isAside reports whether an edit is not the very way in which its list is
// filled or drained, or is another package's.
func (h *hazard) isAside() bool {
	s := h.top()
	return !s.Ordered && (s.Work == finding.Delete || s.Work == finding.Insert) || isForeign(s) && !s.Edit().Lent
}

// isRoutine reports whether a function that is exported, or whose slice is long, makes the shift in the ordinary
// course of filling or draining a lasting slice, which by itself takes many calls.
func (h *hazard) isRoutine() bool {
	s := h.top()
	fills := s.Full || s.Work == finding.Resort || s.Work == finding.DeleteFront && s.Step == 1
	tests := s.Tests(nil)
	return fills && s.Lasts() && !s.IsLent() && s.Subject().Var != nil && !s.IsOneOfMany() && !isForeign(s) && (s.Func().IsAPI() || h.length.N >= long) && (tests <= usualTests || s.Full || s.Ordered && tests <= mostTests)
}

// isForeign reports whether a shift is made in another package.
func isForeign(s *shifts.Shift) bool {
	c := s.Edit().Call
	return c != nil && len(c.Targets) == 0
}

func (h *hazard) strength() int {
	switch {
	case h.severity == finding.Warning:
		return 4
	case h.weak == "" && h.by != nil:
		return 3
	case h.weak == "":
		return 2
	case h.by != nil:
		return 1
	}
	return 0
}

// sharesCause reports whether two hazards of a function edit one slice, or several side by side in one loop.
func (h *hazard) sharesCause(o *hazard) bool {
	a, b := h.shift.Repetition(), o.shift.Repetition()
	return h.shift.Op == o.shift.Op || h.shift.SameSlice(o.shift) || a != nil && b != nil && a.Loop != nil && b.Loop != nil && a.Loop.Outermost() == b.Loop.Outermost()
}

// outranks reports whether h says more than another hazard with the same cause.
func (h *hazard) outranks(o *hazard) bool {
	if h.strength() != o.strength() {
		return h.strength() > o.strength()
	}
	return o.shift.Work == finding.Rebuild && h.shift.Work != finding.Rebuild
}
