package appendalias

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
)

// A cause is one shared array, and the one finding about it.
type cause struct {
	base *sliceflow.Value
	at   token.Pos
	finding.Finding
	// clips are the appends that a clipped base cures. It has nil for any
	// other write, which leaves the finding with no fix.
	clips []*sliceflow.Op
}

// add records a finding about a base, unless there is one at least as strong.
// An append that clipping would cure is given as clip.
func (c *checker) add(base *sliceflow.Value, at token.Pos, f finding.Finding, clip *sliceflow.Op) {
	i := slices.IndexFunc(c.causes, func(o *cause) bool { return o.base == base || o.at == at })
	if i < 0 {
		i, c.causes = len(c.causes), append(c.causes, &cause{base: base, at: at, Finding: f})
	}
	known := c.causes[i]
	if known.Weak != "" && f.Weak == "" {
		known.at, known.Finding = at, f
	}
	if !slices.Contains(known.clips, clip) {
		known.clips = append(known.clips, clip)
	}
}

// hasCause reports whether there is a finding about a base.
func (c *checker) hasCause(base *sliceflow.Value) bool {
	return slices.ContainsFunc(c.causes, func(o *cause) bool { return o.base == base })
}

// blame keeps callers from reporting a write again.
func (c *checker) blame(w *sliceflow.Op, f finding.Finding) {
	if f.Weak == "" {
		c.Blamed[w] = true
	}
}

func (c *checker) report() {
	for _, cause := range c.causes {
		calls := make([]*ast.CallExpr, len(cause.clips))
		for i, w := range cause.clips {
			if w != nil {
				calls[i], _ = c.Flow.Node(w.Pos()).(*ast.CallExpr)
			}
		}
		cause.Fix = clip(c.Pass, calls...)
		c.Add(c.At(cause.at), cause.Finding)
	}
}
