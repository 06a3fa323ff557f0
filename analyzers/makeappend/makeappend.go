package makeappend

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

//go:embed doc.go
var manual string

// Analyzer is the makeappend check.
var Analyzer = check.Check{Name: "makeappend", Manual: manual, Rules: Rules, Tests: true, Run: run}.Analyzer()

func run(pass *check.Pass, fn *sliceflow.Func) {
	var seen []*sliceflow.Value
	for _, op := range fn.Ops {
		view := op.X
		if op.Kind == sliceflow.OpStore && op.X.Var != nil && op.Y.Kind == sliceflow.Make {
			view = op.Y
		} else if op.Kind != sliceflow.OpAppend || op.X.Kind == sliceflow.Append {
			continue
		}
		for _, b := range view.Bases() {
			if b.Root.Kind == sliceflow.Make && b.Root.Origin == sliceflow.Zeroed && !slices.Contains(seen, b.Root) {
				seen = append(seen, b.Root)
				examine(pass, b.Root)
			}
		}
	}
}

// examine reports a make that is appended to, and whose zeros nothing fills or steps over.
func examine(pass *check.Pass, made *sliceflow.Value) {
	zeros := made.Length()
	if zeros.Is(0) || !made.Capacity().Equals(zeros) || isDifference(zeros) {
		return // a capacity of its own, or a width less what follows, shows that the zeros are meant
	}
	uses := usesOfZeros(made)
	if home := privateHome(made); home != nil && len(uses.Appends) == 0 && !uses.Meant {
		uses = usesOfZerosIn(made.Func.Pkg, home)
	}
	if uses.Meant || len(uses.Appends) == 0 {
		return
	}
	first := uses.Appends[0]
	call, ok := made.Expr().(*ast.CallExpr)
	if !ok || len(call.Args) < 2 {
		return
	}

	name := first.X.Text()
	added, exact := appended(made, uses.Appends)
	f := finding.Finding{
		Severity: severityOf(made, added),
		Rule:     "zeros-in-front",
		Summary:  "make fills " + name + " with zeros, and append adds after them",
		Advice:   fmt.Sprintf("use make(%s, 0, %s)", ssaview.Text(call.Args[0]), ssaview.Text(call.Args[1])),
		Cost:     finding.Cost{Work: finding.StrayZeros, Elem: made.Func.Pkg.Element(made.Type), Len: zeros.Size(), Count: added.Size()},
	}
	if !exact {
		f.Cost.Count = f.Cost.Len
	}
	pass.Evidence(&f, first.Pos(), "this appends after the zeros")
	switch {
	case uses.Read:
		f.Weak = "the zeros are read before anything is appended"
	case made.Func.InTest && len(zeros.Terms) == 0 && uses.InLoop(made):
		f.Weak = "a test of growth may start from a full slice"
	case exact && added.Equals(zeros) && !isField(made, uses):
		f.Fix = lengthToCapacity(pass, call)
	case !looksLikeCapacity(made, added, uses):
		f.Weak = "the zeros may be a header or padding"
	}
	pass.Add(call, f)
}

// severityOf says how sure it is that the zeros are a slip.
func severityOf(made *sliceflow.Value, added sliceflow.Amount) finding.Severity {
	switch zeros := made.Length(); {
	case made.Func.InTest:
		return finding.Info // the test passes with them
	case isCountedAlike(zeros, added), added.Equals(zeros):
		return finding.Error
	case len(zeros.Terms) == 1 && zeros.Terms[0].Atom.Kind == sliceflow.Len && typeview.IsSlice(zeros.Terms[0].Atom.X.Type):
		return finding.Info // they may each stand for an element of that list
	}
	return finding.Warning
}

// isCountedAlike reports whether a length and the number of appended elements come from the same values.
func isCountedAlike(zeros, added sliceflow.Amount) bool {
	return slices.ContainsFunc(zeros.Terms, func(t sliceflow.Term) bool { return added.Coef(t.Atom) > 0 })
}

// privateHome returns the unexported field or package variable that a slice is
// stored in, of which the package shows every use.
func privateHome(made *sliceflow.Value) *types.Var {
	for _, op := range made.Ops {
		if op.Kind == sliceflow.OpStore && op.X.Var != nil && !op.X.Var.Exported() && !made.Func.InTest {
			return op.X.Var
		}
	}
	return nil
}

func isDifference(a sliceflow.Amount) bool {
	return slices.ContainsFunc(a.Terms, func(t sliceflow.Term) bool { return t.Coef < 0 })
}

// isField reports whether a few zero bytes are followed by one value as wide, as in a record.
func isField(made *sliceflow.Value, uses zeroUses) bool {
	_, fixed := made.Length().Constant()
	return fixed && len(uses.Appends) == 1 && uses.Appends[0].Block.Loop == nil && (typeview.IsBytes(made.Type) || made.Length().Is(1))
}

// looksLikeCapacity reports whether a length is an estimate of what is appended.
func looksLikeCapacity(made *sliceflow.Value, added sliceflow.Amount, uses zeroUses) bool {
	zeros := made.Length()
	if isCountedAlike(zeros, added) {
		return true
	}
	const longestHeader = 128
	n, fixed := zeros.Constant()
	if typeview.IsBytes(made.Type) {
		return fixed && n >= longestHeader && uses.InLoop(made)
	}
	return (!fixed || n > 1) && (uses.InLoop(made) || fixed && len(uses.Appends) > 1)
}
