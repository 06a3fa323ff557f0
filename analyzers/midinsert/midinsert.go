package midinsert

import (
	_ "embed"
	"slices"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/heat"
	"github.com/listlint/listlint/internal/sliceflow/shifts"
)

//go:embed doc.go
var manual string

// Analyzer is the midinsert check.
var Analyzer = check.Check{Name: "midinsert", Manual: manual, Rules: Rules, Run: run}.Analyzer()

// A hazard is a shift, and the way up through its callers to what repeats it.
type hazard struct {
	shift *shifts.Shift
	// chain starts at shift, and ends in the function that repeats it.
	chain []*shifts.Shift
	// by is nil if nothing in sight repeats it.
	by   *shifts.Repetition
	weak string
	// others are further shifts of the same slice that the finding stands for.
	others []*shifts.Shift
}

func run(pass *check.Pass, fn *sliceflow.Func) {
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
	for _, h := range hazards {
		report(pass, h)
	}
}

// judge returns the hazard that is reported at a shift, or nil. That place is
// the innermost one that knows which slice it edits: a helper that is lent a
// slice leaves the finding to its callers.
func judge(s *shifts.Shift) *hazard {
	if s.Cause != nil && s.Cause.Lasts() && !s.Cause.IsLent() {
		return nil
	}
	h := climb([]*shifts.Shift{s})
	if here := s.Repetition(); here == nil || here.Weak != "" {
		if lent := s.IsLent() || !s.Lasts(); lent && (len(s.Echoes()) > 0 || here == nil && !s.IsLent()) {
			return nil
		}
	}
	if h.by == nil && s.Work == finding.Rebuild && (!s.Lasts() || s.Doubt == sliceflow.Unedited) {
		return nil // it returns a copy, and edits nothing
	}
	return h
}

// climb returns the strongest evidence, from the last shift of a chain on up, that the first is repeated.
func climb(chain []*shifts.Shift) *hazard {
	top := chain[len(chain)-1]
	best := &hazard{shift: chain[0], chain: slices.Clone(chain), by: top.Repetition()}
	often := heat.Of(top.Func(), top.Block)
	switch {
	case top.Doubt != sliceflow.NoDoubt:
		best.weak = top.Doubt.String()
	case often.Level == heat.Cold:
		best.weak = often.Why
	case best.by != nil:
		best.weak = best.by.Weak
	case !top.IsRoutine():
		best.weak = "nothing in sight repeats it"
	}
	if best.by != nil && best.weak == "" {
		return best
	}
	for _, echo := range top.Echoes() {
		if slices.Contains(chain, echo) {
			continue
		}
		if h := climb(append(chain, echo)); h.strength() > best.strength() {
			best = h
		}
	}
	return best
}

func (h *hazard) strength() (n int) {
	if h.weak == "" {
		n += 2
	}
	if h.by != nil {
		n++
	}
	return n
}

// sharesCause reports whether two hazards of a function edit one slice, and one thing repeats both.
func (h *hazard) sharesCause(o *hazard) bool {
	a, b := h.shift, o.shift
	ra, rb := a.Repetition(), b.Repetition()
	if ra != nil && rb != nil && ra.Loop != nil && rb.Loop != nil && ra.Loop.Outermost() != rb.Loop.Outermost() {
		return false
	}
	return a.Op == b.Op || a.SameSlice(b)
}

// outranks reports whether h says more than another hazard with the same cause.
func (h *hazard) outranks(o *hazard) bool {
	if (h.weak == "") != (o.weak == "") {
		return h.weak == ""
	}
	return isCopy(o.shift.Work) && !isCopy(h.shift.Work)
}

func isCopy(w finding.Work) bool { return w == finding.Rebuild || w == finding.Regrow }
