package sliceflow

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file knows what packages slices and sort shift.

var sorts = []string{
	"sort.Ints", "sort.Strings", "sort.Float64s", "sort.Slice", "sort.SliceStable", "sort.Sort", "sort.Stable",
	"sort.IntSlice.Sort", "sort.StringSlice.Sort", "sort.Float64Slice.Sort",
	"slices.Sort", "slices.SortFunc", "slices.SortStableFunc",
}

// libraryShifts adds the shifts of a call of package slices or sort, whose many
// paths say less than their contracts do. It reports whether the call is one.
func (f *Func) libraryShifts(c *Call) bool {
	if c.Callee == nil || c.Callee.Pkg() == nil || c.Mode == Callback {
		return false
	}
	if pkg := c.Callee.Pkg().Name(); pkg != "slices" && pkg != "sort" {
		return false
	}
	name := strings.TrimPrefix(QualifiedName(c.Callee), "golang.org/x/exp/")
	if slices.Contains(sorts, name) {
		if sorted := f.sortedBy(c); sorted != nil {
			f.addSort(shiftAt(c.Op, sorted))
		}
		return true
	}
	call, direct := c.Instr.(*ssa.Call)
	edit := func(from, to Amount) *Shift {
		s := shiftAt(c.Op, c.Arg(0))
		s.into, s.from, s.gap, s.count = f.Value(call), from, to.Minus(from), s.count.Minus(from)
		s.Copies = s.Slice.Kind == Slice && s.Slice.Max != nil
		return s
	}
	arg := func(i int) Amount { return c.Arg(i).Amount() }
	switch {
	case !direct:
	case name == "slices.Insert":
		f.addShift(edit(arg(1), arg(1).Plus(c.Arg(2).Length())))
	case name == "slices.Delete":
		s := edit(arg(2), arg(1))
		s.Work = finding.Delete
		f.addShift(s)
	case name == "slices.Replace":
		f.addShift(edit(arg(2), arg(1).Plus(c.Arg(3).Length())))
	case name == "slices.DeleteFunc":
		if SeeksOne(f.Pkg.FunctionIn(call.Call.Args[1])) {
			at := atom(f.Value(call))
			f.addShift(edit(at.Plus(Number(1)), at))
		}
	case name == "slices.Concat":
		f.concatShifts(c, f.Value(call))
	default:
		return name == "slices.Grow" || strings.HasPrefix(name, "slices.Compact")
	}
	return true
}

// SeeksOne reports whether a predicate only compares its argument with a captured variable.
func SeeksOne(fn *ssa.Function) bool {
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

func (f *Func) concatShifts(c *Call, joined *Value) {
	var at Amount
	list := c.Arg(0)
	n, _ := list.Length().Constant()
	for i := range n {
		piece := f.Load(f.elem(list, f.constant(i)), c.Op.Point)
		s := shiftAt(c.Op, piece)
		s.into, s.intoNew, s.gap, s.Copies, s.Step = joined, true, at, true, 1
		f.addShift(s)
		at = at.Plus(piece.Length())
	}
}

// sortedBy returns the slice that a call sorts: its argument, or the only slice in that.
func (f *Func) sortedBy(c *Call) *Value {
	arg := c.Arg(0)
	if call, ok := arg.instruction().(*ssa.Call); ok && QualifiedName(ssaview.Object(&call.Call)) == "sort.Reverse" {
		arg = f.Value(call.Call.Args[0])
	}
	if IsSlice(pointee(arg.Type)) {
		return f.Load(arg, c.Op.Point)
	}
	if isStruct(pointee(arg.Type)) {
		arg = f.SnapshotOf(arg, c.Op.Point)
	}
	if fields, ok := Core(arg.Type).(*types.Struct); ok {
		held := slices.DeleteFunc(slices.Collect(fields.Fields()), func(v *types.Var) bool { return !IsSlice(v.Type()) })
		if len(held) == 1 {
			return f.Member(arg, held[0].Name())
		}
	}
	if !IsSlice(arg.Type) {
		return nil
	}
	return arg
}

// addSort adds a sort of the whole if an append comes just before it. Otherwise
// the append may be a caller's.
func (f *Func) addSort(s *Shift) {
	s.Work = finding.Resort
	if s.Slice.Kind == Slice && s.Slice.Lo != nil {
		return
	}
	if grown := s.Slice.lastAppend(s.Block.Loop); grown != nil {
		if n, fixed := grown.Y.Length().Constant(); fixed {
			s.Step = n
		} else {
			s.doubt(Batched)
		}
		if b := grown.At.Block; !b.Dominates(s.Block) && b.Idom.Loop != s.Block.Loop {
			s.doubt(Unedited) // the append ends a search, which may find nothing
		}
		s.Slice, s.into, s.count = grown.X, grown, grown.X.Length()
		f.addShift(s)
		return
	}
	if s.lineage = lineageOf(s.Slice, false); !s.isAmortised() && s.Hops < 2 {
		if m := s.asMove(); m != nil && len(stateOf(f).sorts) < mostMoves {
			m.OnlySorts = true
			stateOf(f).sorts = append(stateOf(f).sorts, *m)
		}
	}
}
