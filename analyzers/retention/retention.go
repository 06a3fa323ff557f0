package retention

import (
	_ "embed"
	"go/types"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/lifetime"
)

//go:embed doc.go
var manual string

// Analyzer is the retention check.
var Analyzer = check.Check{Name: "retention", Manual: manual, Rules: Rules, Begin: begin}.Analyzer()

// A checker examines the functions of one package, each callee before its callers.
type checker struct {
	*check.Pass
	fn *sliceflow.Func

	uses        map[types.Object]*usage
	pooledTypes []types.Type
	// blamed are the helpers, pools and buffers that a finding already names:
	// one cause is one finding.
	blamed map[types.Object]bool
	// pinning are the functions that have a finding of a kept view, or call one that does.
	pinning map[*sliceflow.Func]bool
}

func begin(pass *check.Pass) func(*check.Pass, *sliceflow.Func) {
	c := &checker{Pass: pass, blamed: map[types.Object]bool{}, pinning: map[*sliceflow.Func]bool{}}
	return func(_ *check.Pass, fn *sliceflow.Func) {
		c.fn = fn
		c.keptViews()
		c.droppedSlots()
		c.grownBuffers()
	}
}

// doubtAbout returns what is unclear about how long something lasts. A heap profile can settle that.
func (c *checker) doubtAbout(life lifetime.Life, holder string) doubt {
	switch {
	case life.Span < lifetime.Public:
		return doubt{"nothing shows that " + holder + " lasts long", true}
	case lifetime.IsBatch(c.fn.Pkg):
		return doubt{"nothing shows that the program runs for long", true}
	}
	return doubt{}
}

// A doubt is a reason to leave a finding to -report=all.
type doubt struct {
	why string
	// size says that only the amount of memory is in doubt, which a profile can settle.
	size bool
}

func (d doubt) or(o doubt) doubt {
	if d.why == "" || d.size && o.why != "" && !o.size {
		return o
	}
	return d
}

func draft(rule string, d doubt, cost finding.Cost) finding.Finding {
	return finding.Finding{Severity: finding.Warning, Rule: rule, Weak: d.why, Cold: d.size, Cost: cost}
}

// first reports whether no finding names a cause yet. One that is in doubt
// leaves the cause to another.
func (c *checker) first(cause types.Object, d doubt) bool {
	if cause == nil {
		return true
	}
	if c.blamed[cause] {
		return false
	}
	c.blamed[cause] = d.why == ""
	return true
}
