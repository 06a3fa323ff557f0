package shifts

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file knows what packages slices and sort, and bytes.Join, shift.

var sorts = []string{
	"sort.Ints", "sort.Strings", "sort.Float64s", "sort.Slice", "sort.SliceStable", "sort.Sort", "sort.Stable",
	"sort.IntSlice.Sort", "sort.StringSlice.Sort", "sort.Float64Slice.Sort",
	"slices.Sort", "slices.SortFunc", "slices.SortStableFunc",
}

// libraryShifts adds the shifts of a call of those functions, whose many
// paths say less than their contracts do. It reports whether the call is one.
func libraryShifts(f *sliceflow.Func, c *sliceflow.Call) bool {
	if c.Callee == nil || c.Callee.Pkg() == nil || c.Mode == sliceflow.Callback {
		return false
	}
	if pkg := c.Callee.Pkg().Name(); pkg != "slices" && pkg != "sort" && (pkg != "bytes" || c.Callee.Name() != "Join") {
		return false
	}
	name := strings.TrimPrefix(typeview.QualifiedName(c.Callee), "golang.org/x/exp/")
	if slices.Contains(sorts, name) {
		if sorted := sortedBy(f, c); sorted != nil {
			addSort(f, shiftAt(c.Op, sorted))
		}
		return true
	}
	call, direct := c.Instr.(*ssa.Call)
	edit := func(from, to sliceflow.Amount) *Shift {
		s := shiftAt(c.Op, c.Arg(0))
		s.into, s.from, s.gap, s.count = f.Value(call), from, to.Minus(from), s.count.Minus(from)
		s.Copies = s.Slice.Kind == sliceflow.Slice && s.Slice.Max != nil
		return s
	}
	arg := func(i int) sliceflow.Amount { return c.Arg(i).Amount() }
	switch {
	case !direct:
	case name == "slices.Insert":
		addShift(f, edit(arg(1), arg(1).Plus(c.Arg(2).Length())))
	case name == "slices.Delete":
		s := edit(arg(2), arg(1))
		s.Work = finding.Delete
		addShift(f, s)
	case name == "slices.Replace":
		addShift(f, edit(arg(2), arg(1).Plus(c.Arg(3).Length())))
	case name == "slices.DeleteFunc":
		if seeksOne(f.Pkg.FunctionIn(call.Call.Args[1])) {
			at := sliceflow.Atom(f.Value(call))
			addShift(f, edit(at.Plus(sliceflow.Number(1)), at))
		}
	case name == "slices.Concat", name == "bytes.Join":
		concatShifts(f, c, f.Value(call))
	default:
		return false
	}
	return true
}

// seeksOne reports whether a predicate only compares its argument with a captured variable.
func seeksOne(fn *ssa.Function) bool {
	if fn == nil || len(fn.Blocks) != 1 || len(fn.FreeVars) == 0 {
		return false
	}
	ret, ok := fn.Blocks[0].Instrs[len(fn.Blocks[0].Instrs)-1].(*ssa.Return)
	if !ok {
		return false
	}
	cmp, ok := ret.Results[0].(*ssa.BinOp)
	if !ok || cmp.Op != token.EQL {
		return false
	}
	_, constX := cmp.X.(*ssa.Const)
	_, constY := cmp.Y.(*ssa.Const)
	return !constX && !constY
}

func concatShifts(f *sliceflow.Func, c *sliceflow.Call, joined *sliceflow.Value) {
	var at sliceflow.Amount
	list := c.Arg(0)
	n, _ := list.Length().Constant()
	for i := range n {
		piece := f.Load(f.Elem(list, f.Constant(i)), c.Op.Point)
		s := shiftAt(c.Op, piece)
		s.into, s.intoNew, s.gap, s.Copies, s.Step = joined, true, at, true, 1
		addShift(f, s)
		at = at.Plus(piece.Length())
	}
}

// sortedBy returns the slice that a call sorts: its argument, or the only slice in that.
func sortedBy(f *sliceflow.Func, c *sliceflow.Call) *sliceflow.Value {
	arg := c.Arg(0)
	if call, ok := arg.Instruction().(*ssa.Call); ok && typeview.QualifiedName(ssaview.Object(&call.Call)) == "sort.Reverse" {
		arg = f.Value(call.Call.Args[0])
	}
	if typeview.IsSlice(typeview.Pointee(arg.Type)) {
		return f.Load(arg, c.Op.Point)
	}
	if typeview.IsStruct(typeview.Pointee(arg.Type)) {
		arg = f.SnapshotOf(arg, c.Op.Point)
	}
	if fields, ok := typeview.Core(arg.Type).(*types.Struct); ok {
		held := slices.DeleteFunc(slices.Collect(fields.Fields()), func(v *types.Var) bool { return !typeview.IsSlice(v.Type()) })
		if len(held) == 1 {
			return f.Member(arg, held[0].Name())
		}
	}
	if !typeview.IsSlice(arg.Type) {
		return nil
	}
	return arg
}

// addSort adds a sort of the whole if an append comes just before it. Otherwise
// the append may be a caller's.
func addSort(f *sliceflow.Func, s *Shift) {
	s.Work = finding.Resort
	if s.Slice.Kind == sliceflow.Slice && s.Slice.Lo != nil {
		return
	}
	if grown := lastAppend(s.Slice, s.Block.Loop); grown != nil {
		if added := grown.AppendOp().Elements(); len(added) == 1 && added[0] != nil && added[0].Kind == sliceflow.Const {
			return // a constant is added once
		}
		if n, fixed := grown.Y.Length().Constant(); fixed {
			s.Step = n
		} else if l := s.Block.Loop; l == nil || s.Call != nil || grown.At.Block != s.Block || !loops.EveryTurn(l, s.Block) {
			s.doubt(batched) // unless a loop plainly sorts again for each batch
		}
		if b := grown.At.Block; !b.Dominates(s.Block) && b.Idom.Loop != s.Block.Loop {
			s.doubt(unedited) // the append ends a search, which may find nothing
		}
		s.Slice, s.into, s.count = grown.X, grown, grown.X.Length()
		addShift(f, s)
		return
	}
	if s.lineage = lineageOf(s.Slice); !s.isAmortised() && s.Hops < 2 {
		if m := s.asMove(); m != nil && len(stateOf(f).sorts) < mostMoves {
			m.OnlySorts = true
			stateOf(f).sorts = append(stateOf(f).sorts, *m)
		}
	}
}
