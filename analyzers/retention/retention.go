package retention

import (
	"cmp"
	_ "embed"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/place"
)

//go:embed doc.go
var manual string

// Analyzer is the retention check.
var Analyzer = check.Check{Name: "retention", Manual: manual, Rules: Rules, Begin: begin, End: end}.Analyzer()

// A checker examines the functions of one package, each callee before its callers.
type checker struct {
	*check.Pass
	fn *sliceflow.Func

	uses        map[types.Object]*usage
	pooledTypes []types.Type
	// revived are the slice types that the package reslices beyond their length, to reuse what is there.
	revived []types.Type
	// findings wait for the end of the package, since one cause is one finding.
	findings []pending
}

// A pending is a finding, and the helper, list, pool or buffer that causes it, if one does.
type pending struct {
	finding.Finding
	at    analysis.Range
	cause types.Object
}

func begin(pass *check.Pass) func(*check.Pass, *sliceflow.Func) {
	c := sliceflow.StateOf[checker](&pass.Memo)
	c.Pass = pass
	// What a package holds for the tests that import it lives for one test.
	servesTests := slices.ContainsFunc(pass.Files, func(file *ast.File) bool {
		return !strings.HasSuffix(pass.Fset.File(file.Pos()).Name(), "_test.go") &&
			slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"testing"` })
	})
	return func(_ *check.Pass, fn *sliceflow.Func) {
		if c.fn = fn; !servesTests {
			c.keptViews()
			c.droppedSlots()
			c.grownBuffers()
		}
	}
}

// A verdict is how good the evidence of a finding is.
type verdict struct {
	// large says that the code shows much memory to be kept.
	large bool
	// doubt is a reason to leave the finding to -report=all, unless a profile shows the memory.
	doubt string
}

// draft begins a finding. It is a warning if much is kept, by something that is shown to last.
func (c *checker) draft(rule string, v verdict, life place.Life, cost finding.Cost) finding.Finding {
	f := finding.Finding{Rule: rule, Weak: v.doubt, Cost: cost}
	switch {
	case f.Weak != "":
	case life.Span < place.Open:
		f.Weak = "nothing shows that its holder lasts long"
	case v.large && life.Span == place.Enduring:
		f.Severity = finding.Warning
	}
	f.Cold = f.Weak != ""
	return f
}

// add notes a finding, with the evidence that its holder lasts.
func (c *checker) add(at analysis.Range, f finding.Finding, life place.Life, cause types.Object) {
	if life.Text != "" {
		c.Evidence(&f, life.Pos, "%s", life.Text)
	}
	if len(f.Related) == 0 {
		c.Evidence(&f, at.Pos(), "the array is kept here")
	}
	c.findings = append(c.findings, pending{f, at, cause})
}

// end reports the strongest finding of each cause, with the others that are shown by default as its evidence.
func end(pass *check.Pass) {
	all := sliceflow.StateOf[checker](&pass.Memo).findings
	slices.SortStableFunc(all, func(a, b pending) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(len(a.Weak), len(b.Weak)))
	})
	type spot struct {
		pos  token.Pos
		rule string
	}
	leads, taken := map[types.Object]*pending{}, map[spot]bool{}
	var kept []*pending
	for i := range all {
		p := &all[i]
		here := spot{p.at.Pos(), p.Rule}
		if taken[here] {
			continue
		}
		taken[here] = true
		if lead := leads[p.cause]; lead != nil && p.Weak == "" {
			pass.Evidence(&lead.Finding, p.at.Pos(), "the same happens here")
			continue
		}
		if kept = append(kept, p); p.cause != nil && p.Weak == "" {
			leads[p.cause] = p
		}
	}
	for _, p := range kept {
		pass.Add(p.at, p.Finding)
	}
}
