package retention

import (
	"go/token"
	"slices"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/typeview"
)

// This file says where retained memory is allocated. A heap profile takes the
// list to be complete, so a finding has all its sites or none.

// sites returns the lines of some positions.
func (c *checker) sites(positions ...token.Pos) (sites []finding.Site) {
	for _, pos := range positions {
		if c.Flow.File(pos) == nil {
			return nil
		}
		span := c.Span(c.At(pos))
		if site := (finding.Site{Package: c.Pkg.Path(), File: span.File, Line: span.Line, EndLine: span.EndLine}); !slices.Contains(sites, site) {
			sites = append(sites, site)
		}
	}
	return sites
}

// sourceSites returns where the array of a piece is allocated.
func (c *checker) sourceSites(p piece) []finding.Site {
	var t tracer
	if !t.array(p.View, 0) {
		return nil
	}
	return c.sites(t.found...)
}

// elementSites returns where all that the slots of a slice refer to is allocated.
func (c *checker) elementSites(use *usage) []finding.Site {
	var t tracer
	if use.given || slices.ContainsFunc(use.appends, func(op *sliceflow.Op) bool {
		if op.Call != nil {
			return len(op.Call.Targets) == 0 // a callee here has its own append listed
		}
		return !t.contents(op.Y, op, 0)
	}) {
		return nil
	}
	return c.sites(t.found...)
}

// A tracer follows values back to their allocations, through the callers in the package.
type tracer struct{ found []token.Pos }

// contents reports whether all the memory behind v is traced.
func (t *tracer) contents(v *sliceflow.Value, at *sliceflow.Op, depth int) bool {
	for _, h := range holdings(at.Func, v, at) {
		for _, view := range h.Value.Views() {
			if view.Root.Origin != sliceflow.Arguments && !t.array(view, depth) {
				return false
			}
		}
	}
	return true
}

// array reports whether the allocation of a view's array is traced.
func (t *tracer) array(view sliceflow.View, depth int) bool {
	const farthest = 3
	maker, fn := view.Maker, view.Maker.Func
	switch {
	case maker.Kind == sliceflow.Zero || maker.Kind == sliceflow.Const:
		return true
	case maker.Kind == sliceflow.Param:
		return depth < farthest && len(fn.Callers) > 0 && !fn.IsAPI() && !fn.Escapes && !slices.ContainsFunc(fn.Callers, func(call *sliceflow.Call) bool {
			arg := call.Arg(int(maker.Int))
			return arg == nil || !t.contents(arg, call.Op, depth+1)
		})
	case maker.Kind == sliceflow.Append:
		// Any of the appends may be the one that allocates.
		for _, v := range view.Root.Successors(true) {
			if v.Kind == sliceflow.Append {
				t.found = append(t.found, v.Pos())
			}
		}
	case maker.Owner() != sliceflow.Local && view.Array.Kind == scale.Unknown && (maker.Instruction() == nil || !typeview.IsString(maker.Type)):
		return false
	}
	t.found = append(t.found, maker.Pos())
	return true
}
