package appendalias

import (
	_ "embed"
	"slices"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/witness"
)

//go:embed doc.go
var manual string

// Analyzer is the appendalias check.
var Analyzer = check.Check{Name: "appendalias", Manual: manual, Rules: Rules, Tests: true, Run: run, End: report}.Analyzer()

// A verdict is a hazard, and what the check makes of it.
type verdict struct {
	witness.Hazard
	finding.Finding
	// sign is the other half of the evidence: the write that hits a view, or what makes calls overlap.
	sign sliceflow.Step
}

func verdicts(pass *check.Pass) *[]*verdict { return sliceflow.StateOf[[]*verdict](&pass.Memo) }

func run(pass *check.Pass, fn *sliceflow.Func) {
	for _, hazard := range witness.Search(fn).Hazards {
		if v := judge(hazard, fn); v != nil {
			*verdicts(pass) = append(*verdicts(pass), v)
		}
	}
}

// judge returns the verdict on what a path through fn has shown, or nil if that does no harm.
func judge(h witness.Hazard, fn *sliceflow.Func) *verdict {
	v := &verdict{Hazard: h}
	switch h.Kind {
	case witness.Lost:
		v.lost()
	case witness.Extends:
		v.extends(fn)
	case witness.Edits:
		v.edits(fn)
	case witness.Scratch:
		v.scratch(fn)
	case witness.Escapes:
		v.escapes(fn)
	case witness.Shares:
		v.shares(fn)
	case witness.Carves:
		v.carves()
	}
	if v.Rule == "" {
		return nil
	}
	switch {
	case h.Doubt == witness.Possible:
		v.Severity, v.Weak = min(v.Severity, finding.Warning), "a step is merely possible"
	case h.Doubt == witness.Likely && v.Rule != "pooled":
		v.Severity = max(v.Severity-1, finding.Info)
	}
	switch {
	case h.Kind != witness.Lost && fn.InTest:
		v.Weak = "it is in a test, which makes no second call"
	case h.Kind != witness.Lost && h.Kind <= witness.Scratch && runsOnce(fn):
		v.Weak = "it runs once"
	}
	return v
}

// report makes one finding of each cause, from its best evidence.
func report(pass *check.Pass) {
	all := *verdicts(pass)
	slices.SortStableFunc(all, func(a, b *verdict) int { return b.rank() - a.rank() })
	var said []*verdict
	for _, v := range all {
		if !slices.ContainsFunc(said, v.hasCauseOf) {
			said = append(said, v)
			v.explain(pass)
			v.explainOthers(pass, all)
			v.Fix = clip(pass, v.appends(pass, all)...)
			pass.Add(pass.At(v.At), v.Finding)
		}
	}
}

func (v *verdict) rank() int {
	if v.Weak != "" {
		return int(v.Severity) - 3
	}
	return int(v.Severity)
}

// hasCauseOf reports whether mending another verdict's code mends v's too.
func (v *verdict) hasCauseOf(other *verdict) bool {
	sameBase := v.Fn == other.Fn && (v.Array.IsValid() && v.Array == other.Array && (v.Writing == other.Writing || v.Kind != witness.Lost || v.Base == nil) || v.Base != nil && v.Base == other.Base || v.Cutting.IsValid() && v.Cutting == other.Cutting || v.Keeping.IsValid() && v.Keeping == other.Keeping)
	// A helper that writes to what it is given is not at fault for each caller's loss.
	sameWrite := v.Kind != witness.Lost && v.Writing.IsValid() && v.Writing == other.Writing && (v.Holder.Direct && other.Holder.Direct || v.Writing == v.At)
	samePlace := v.Kind != witness.Lost && v.Kind == other.Kind && v.Holder.Field != nil && v.Holder.Field == other.Holder.Field && (v.code() == other.code() || v.Writing.IsValid() && v.Writing == other.Writing)
	// One that loses data by itself is at fault for what its callers lose.
	wraps := v.Kind == witness.Lost && other.Kind == witness.Lost && v.Fn.CallAt(v.At) != nil && slices.ContainsFunc(other.Fn.Callers, func(c *sliceflow.Call) bool {
		return c.Op.Func == v.Fn && (c.Pos() == v.At && (v.Writing != v.At || v.Fn == other.Fn) || v.Writing == other.Writing)
	})
	return v.At == other.At || wraps || samePlace || sameBase || sameWrite
}
