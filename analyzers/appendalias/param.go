package appendalias

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
)

// This file finds writes to the slices of callers that are out of sight.

// variadic reports a write to a variadic parameter, which is the caller's own
// slice when it is passed with "...". Nothing in the signature warns of that.
func (c *checker) variadic(w *sliceflow.Op, base sliceflow.Base) bool {
	params := c.fn.Params
	if !c.fn.SSA.Signature.Variadic() || base.Root != params[len(params)-1] || !c.fn.Exported() {
		return false
	}
	name := base.Root.Text()
	f := c.draft(w, finding.Warning)
	f.Rule = "variadic"
	var clip *sliceflow.Op
	if w.Rearranges() || base.Cut {
		f.Summary = fmt.Sprintf("%s overwrites the caller's slice when %s is passed with ...", c.describe(w), name)
		f.Advice = "edit a clone"
	} else {
		f.Summary = fmt.Sprintf("%s writes to the caller's array when %s is passed with ...: calls that share one slice overwrite each other", c.describe(w), name)
		f.Advice, clip = "clip "+name, w
		f.Room = finding.Room{Base: name, Grown: true}
	}
	c.Evidence(&f, base.Root.Pos(), "%s is the caller's own slice, with whatever spare capacity it has", name)
	c.explainCause(&f, w)
	if !c.fn.IsAPI() {
		f.Weak = "its callers are in this module, where each is examined"
	}
	c.blame(w, f)
	c.add(base.Root, w.Pos(), f, clip)
	return true
}

// input reports an exported function that appends to bytes that it is given
// only to read. Bytes are mostly cut from a larger buffer, and a function that
// returns no slice does not look as if it writes.
func (c *checker) input(w *sliceflow.Op, base sliceflow.Base) bool {
	root := base.Root
	if root.Kind != sliceflow.Param || !sliceflow.IsBytes(root.Type) || !c.fn.IsAPI() || c.fn.Recursive || base.Cut || w.Kind != sliceflow.OpAppend {
		return false
	}
	if w.IsDeliberate() || w.Managed || outcome(w).kept != nil || len(w.X.Bases()) > 1 {
		return false
	}
	if slices.ContainsFunc(c.fn.Callers, func(call *sliceflow.Call) bool { return len(call.Args) > 0 && call.Arg(int(root.Int)).IsCut() }) {
		return false // that caller shows what is lost
	}
	site := cmp.Or(w.Cause, w)
	name := site.X.Text()
	f := c.draft(site, finding.Warning)
	f.Rule, f.Advice = "input", "clip "+name
	f.Summary = fmt.Sprintf("%s overwrites what follows %s in the caller's array, though %s only seems to read it", c.describe(site), name, c.fn.Name())
	c.Evidence(&f, root.Pos(), "a caller can pass part of a larger buffer as %s", root.Text())
	c.blame(site, f)
	c.add(root, site.Pos(), f, site)
	return true
}
