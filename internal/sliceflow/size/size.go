// Package size says how long a slice, string or map can be, and how often a
// loop turns. It is the one source of lengths for every check.
package size

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/sliceflow/stdlib"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// A Size is a length, and the line that decides it, if one does.
type Size struct {
	scale.Scale
	sliceflow.Step
}

func exactly(n int64) Size { return Size{Scale: scale.Scale{Kind: scale.Exactly, N: max(n, 0)}} }

func sized(kind scale.Kind, pos token.Pos, text string) Size {
	return Size{scale.Scale{Kind: kind}, sliceflow.Step{Pos: pos, Text: text}}
}

// by returns a length that follows from s and t, with the evidence of the one that decides it.
func (s Size) by(t Size, length scale.Scale) Size {
	if t.Text != "" && (s.Text == "" || t.Kind > s.Kind || t.Kind == s.Kind && t.N > s.N) {
		s.Step = t.Step
	}
	return Size{length, s.Step}
}

func (s Size) or(t Size) Size    { return s.by(t, s.Or(t.Scale)) }
func (s Size) plus(t Size) Size  { return s.by(t, s.Plus(t.Scale)) }
func (s Size) times(t Size) Size { return s.by(t, s.Times(t.Scale)) }
func (s Size) part() Size        { return Size{s.Part(), s.Step} }

// Cost returns the size as a cost counts it, or else one that is assumed.
func (s Size) Cost(assumed finding.Size) finding.Size {
	switch s.Kind {
	case scale.Exactly:
		return finding.Exactly(s.N)
	case scale.AtMost:
		return finding.AtMost(s.N)
	}
	return assumed
}

// Of returns the length of a slice, string or map, or the value of a number.
// It may be called once the package is analysed.
func Of(v *sliceflow.Value) Size { return (&walk{whole: true}).of(v) }

// At is Of for a slice in a block, whose conditions may say more.
func At(v *sliceflow.Value, b *ssaview.Block) Size {
	for g := range v.Func.Guards(b) {
		most, length := g.Order()
		if g.Is && g.Cond.Token == token.EQL {
			most, length = g.Cond.Y, g.Cond.X
		}
		if most != nil && length.Kind == sliceflow.Len && length.X == v {
			if limit := Of(most); limit.Kind <= scale.AtMost {
				return Size{limit.Part(), sliceflow.Step{Pos: g.Cond.Pos(), Text: "this test keeps it short"}}
			}
		}
	}
	return Of(v)
}

// OfArray returns the length of the array that a value allocates or grows. It
// goes by the function's own code and its callees' summaries, and so serves a summary.
func OfArray(v *sliceflow.Value) scale.Scale {
	w := new(walk)
	if n, ok := typeview.ArrayLen(v.Type); ok {
		return exactly(n).Scale
	}
	if v.Kind == sliceflow.Make && v.Origin == sliceflow.Zeroed {
		return w.amount(v.Capacity()).Scale
	}
	if told, ok := w.told(v); ok && !v.Length().IsFixed() || told.Kind == scale.Exactly {
		return told.Scale
	}
	return w.of(v).Scale
}

// A walk goes back from a value to what decides its length.
type walk struct {
	// whole says that the package is analysed, so that callers and the stores to a field are known.
	whole bool
	open  []*sliceflow.Value
	lists []*types.Var // the fields and variables that are open
	steps int
}

// The bounds of a walk, past which a length is unknown.
const deepest, mostSteps = 10, 200

func (w *walk) of(v *sliceflow.Value) Size {
	if v == nil {
		return Size{}
	}
	number := typeview.IsInteger(v.Type)
	a := v.Amount()
	if !number {
		a = v.Length()
	}
	if n, fixed := a.Constant(); fixed {
		return exactly(n)
	}
	if w.steps++; w.steps > mostSteps || len(w.open) == deepest || slices.Contains(w.open, v) {
		return Size{}
	}
	v.Func.Spend(10)
	w.open = append(w.open, v)
	defer func() { w.open = w.open[:len(w.open)-1] }()

	if told, ok := w.told(v); ok {
		return told
	}
	switch {
	case number && !a.Equals(sliceflow.Atom(v)):
		return w.amount(a)
	case v.Kind == sliceflow.Param:
		return w.param(v)
	case number:
		return w.number(v)
	case v.Kind == sliceflow.Make && v.Hi != nil:
		return w.of(v.Hi)
	case v.Kind == sliceflow.Convert:
		return w.of(v.X)
	case v.Kind == sliceflow.Slice && mayLengthen(v):
		return w.amount(a)
	case v.Kind == sliceflow.Slice && isPiece(v):
		if n := w.amount(a); n.Kind < scale.Unknown {
			return n
		}
		return w.of(v.X).part()
	case v.Kind == sliceflow.Slice:
		return w.of(v.X)
	case v.Kind == sliceflow.Member && v.X.Call != nil && stdlib.Drains(v.X.Call.Callee): // as into a strings.Builder
		return sized(scale.Population, v.X.Pos(), "this reads a whole input")
	case v.Kind == sliceflow.Append || v.Kind == sliceflow.Phi || v.Kind == sliceflow.Choice:
		return w.grown(nil, v)
	case v.IsHeld():
		return w.held(v)
	}
	return Size{}
}

// mayLengthen reports whether a Slice may show more than its operand does.
func mayLengthen(v *sliceflow.Value) bool { return v.Hi != nil && !v.IsCut() }

// isPiece reports whether a Slice may be much shorter than its operand.
func isPiece(v *sliceflow.Value) bool { return v.IsCut() && !v.X.Length().Minus(v.Length()).IsFixed() }

// told returns the length that the library, or a callee's summary, gives a result.
func (w *walk) told(v *sliceflow.Value) (Size, bool) {
	if call, ok := v.Instruction().(*ssa.Call); ok && (v.Kind == sliceflow.Make || v.Kind == sliceflow.Opaque || v.SSA == call) && isFirstResult(v, call) {
		if s, ok := w.library(v.Func, &call.Call); ok {
			return s, true
		}
	}
	length := v.ArrayLength()
	if length.Kind == scale.Unknown || v.Kind == sliceflow.Slice {
		return Size{}, false
	}
	return Size{length, sliceflow.Step{Pos: v.Pos(), Text: "its length comes from this call"}}, true
}

func isFirstResult(v *sliceflow.Value, call *ssa.Call) bool {
	results := call.Call.Signature().Results()
	return v.Type != nil && results.Len() > 0 && types.Identical(v.Type, results.At(0).Type())
}

// library returns the length of what a function of the library returns or yields.
func (w *walk) library(f *sliceflow.Func, call *ssa.CallCommon) (Size, bool) {
	callee := ssaview.Object(call)
	if typeview.QualifiedName(callee) == "bytes.Buffer.String" {
		return w.of(f.Load(f.Field(f.Value(call.Args[0]), stdlib.Buffer, nil), f.CallAt(call.Pos()).Op.Point)), true
	}
	length, ok := stdlib.LengthOf(callee)
	switch {
	case !ok:
		return Size{}, false
	case length.Splits && isSeparator(call.Args[1]):
		return sized(scale.Few, call.Pos(), "these are the parts of a name or a path"), true
	case length.Like || length.Splits:
		s := w.of(f.Value(call.Args[0]))
		if s.Kind == scale.Record || s.Kind == scale.AtLeast || length.Splits && s.Kind == scale.Exactly {
			s = s.part()
		}
		return s, true
	case length.Kind == scale.Population && len(call.Args) > 0 && isLimitedReader(call.Args[0]):
		return sized(scale.Limited, call.Pos(), "this reads up to a limit"), true
	case length.Kind == scale.Few:
		return sized(scale.Few, call.Pos(), "these are few"), true
	}
	return sized(length.Kind, call.Pos(), "this reads "+length.What), true
}

func isLimitedReader(v ssa.Value) bool {
	call, ok := v.(*ssa.Call)
	return ok && typeview.QualifiedName(ssaview.Object(&call.Call)) == "io.LimitReader"
}

// isSeparator reports whether v is a constant that divides a name or a path, as opposed to lines, words or a list.
func isSeparator(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	if !ok || c.Value == nil || c.Value.Kind() != constant.String {
		return false
	}
	text := constant.StringVal(c.Value)
	return text != "" && strings.Trim(text, `/\.:=@`) == ""
}

// amount adds up a sum. What it subtracts only makes it less.
func (w *walk) amount(a sliceflow.Amount) Size {
	sum := exactly(a.Const)
	for _, t := range a.Terms {
		atom := t.Atom
		if atom.Kind == sliceflow.Len || atom.Kind == sliceflow.Cap {
			atom = atom.X
		}
		if t.Coef > 0 {
			sum = sum.plus(w.of(atom).times(exactly(t.Coef)))
		}
	}
	if !a.AtLeast(a.Const) {
		return sum.part()
	}
	return sum
}

// number returns how large a number that is no sum can be.
func (w *walk) number(v *sliceflow.Value) Size {
	if call, ok := v.SSA.(*ssa.Call); ok && ssaview.Builtin(&call.Call) == "min" {
		least := Size{}
		for _, arg := range call.Call.Args {
			if s := w.limit(v.Func.Value(arg)); s.Kind < least.Kind {
				least = s.part()
			}
		}
		return least
	}
	if v.Kind == sliceflow.Phi && !v.IsCarried() {
		return w.any(v.Args)
	}
	if basic, ok := typeview.Core(v.Type).(*types.Basic); ok && basic.Kind() == types.Uint8 {
		return exactly(255).part()
	}
	return Size{}
}

// any returns the length of what is one of some values.
func (w *walk) any(values []*sliceflow.Value) (s Size) {
	for i, v := range values {
		if t := w.of(v); i == 0 {
			s = t
		} else {
			s = s.or(t)
		}
	}
	return s
}

// param returns the length of what the callers pass.
func (w *walk) param(v *sliceflow.Value) Size {
	if !w.whole {
		return Size{}
	}
	f := v.Func
	if f.Object != nil && v != f.Receiver() && stdlib.SetsFlag(f.Object) {
		return sized(scale.Few, v.Pos(), "this is the value of a flag")
	}
	var args []*sliceflow.Value
	for _, c := range f.Callers[:min(len(f.Callers), mostSteps)] {
		if arg := c.Arg(int(v.Int)); c.Mode == sliceflow.Callback {
			return Size{}
		} else if arg != v {
			args = append(args, arg)
		}
	}
	s := w.any(args)
	if _, options := typeview.Core(typeview.ElemType(v.Type)).(*types.Signature); f.SSA.Signature.Variadic() && int(v.Int) == len(f.Params)-1 {
		if options || len(args) == 0 || s.Kind < scale.Few {
			return sized(scale.Few, v.Pos(), "these are the arguments of a call")
		}
		return s
	}
	if f.Exported() && s.Kind < scale.Unknown {
		return Size{} // other callers may pass more
	}
	return s
}
