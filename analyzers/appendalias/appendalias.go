package appendalias

import (
	"cmp"
	_ "embed"
	"go/token"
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
	case h.Kind != witness.Lost && runsOnce(fn):
		v.Weak = "it runs once"
	}
	return v
}

// report makes one finding of each cause, from its best evidence.
func report(pass *check.Pass) {
	all := *verdicts(pass)
	slices.SortStableFunc(all, func(a, b *verdict) int {
		return cmp.Or(b.rank()-a.rank(), slices.Index(a.Fn.Pkg.Funcs, a.Fn)-slices.Index(b.Fn.Pkg.Funcs, b.Fn)) // callees first
	})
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

// rank orders the verdicts of one cause: the gravest first, and of those one that stands at the write and can name its base.
func (v *verdict) rank() int {
	rank := 2 * int(v.Severity)
	if v.Weak != "" {
		rank -= 6
	}
	if v.At == v.Writing && v.Base != nil {
		rank++
	}
	return rank
}

// hasCauseOf reports whether mending another verdict's code mends v's too.
func (v *verdict) hasCauseOf(o *verdict) bool {
	same := func(a, b token.Pos) bool { return a.IsValid() && a == b }
	lost, oneWrite := v.Kind == witness.Lost, same(v.Writing, o.Writing)
	oneSlice := v.Base != nil && v.Base == o.Base || same(v.Keeping, o.Keeping) || same(v.Array, o.Array) && (!lost || v.Base == nil)
	switch {
	case v.At == o.At, oneSlice && v.Fn.Outermost() == o.Fn.Outermost():
		return true
	case !lost: // a write is mended once for all that pass it a slice, a field once for all that treat it alike, and a variable where it is set
		return oneWrite && v.Writing == v.At || v.Holder.Field != nil && v.Holder.Field == o.Holder.Field && (v.code() == o.code() || v.Rule == "derived" && o.Rule == v.Rule && !v.Holder.Field.IsField())
	}
	// A function that loses data by itself is at fault for what its callers lose.
	return o.Kind == witness.Lost && slices.ContainsFunc(o.Fn.Callers, func(c *sliceflow.Call) bool {
		return c.Op.Func == v.Fn && (oneWrite || c.Pos() == v.At)
	})
}
