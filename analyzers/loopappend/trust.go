package loopappend

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/growths"
	"github.com/listlint/listlint/internal/sliceflow/loops"
	"github.com/listlint/listlint/internal/ssaview"
)

// This file says whether a count is safe to allocate by.

// A backing says what vouches for a count, the best first.
type backing uint8

const (
	inMemory backing = iota // a constant, or the size of something that exists
	stated                  // a parameter, a field or a result, of which no more is known
	decoded                 // read from input
)

// isUntrusted reports whether a count may be a claim that input makes, which
// only the loop itself puts to the test.
func (g *growth) isUntrusted() bool {
	return slices.ContainsFunc(g.All(), func(lap *growths.Lap) bool {
		b := g.backing(lap)
		return b == decoded || b == stated && g.readsInput(lap)
	})
}

func (g *growth) backing(lap *growths.Lap) (worst backing) {
	for _, term := range lap.Span.Terms {
		if term.Coef > 0 {
			worst = max(worst, g.backingOf(term.Atom, 0))
		}
	}
	return worst
}

func (g *growth) backingOf(v *sliceflow.Value, depth int) backing {
	const deepest = 6
	if v.Kind == sliceflow.Const || v.Kind == sliceflow.Len || v.Kind == sliceflow.Cap || g.isBounded(v) {
		return inMemory
	}
	of := func(values ...*sliceflow.Value) (list []backing) {
		for _, x := range values {
			if x != nil && x != v {
				list = append(list, g.backingOf(x, depth+1))
			}
		}
		return list
	}
	switch {
	case depth > deepest:
	case v.Kind == sliceflow.Arith && (v.Token == token.QUO || v.Token == token.SHR):
		return g.backingOf(v.X, depth+1)
	case v.Kind == sliceflow.Arith && v.Token == token.SHL && v.Y.Kind != sliceflow.Const:
		return max(stated, g.backingOf(v.Y, depth+1))
	case v.Kind == sliceflow.Arith:
		return slices.Max(of(v.X, v.Y))
	case v.Kind == sliceflow.Phi && v.At.Block.IsHeader():
		return inMemory // a loop has counted that far
	case v.Kind == sliceflow.Phi:
		return slices.Max(of(v.Args...))
	case v.Kind == sliceflow.Load && v.X.Kind == sliceflow.ElemAddr && isText(v.X.X.Type):
		return decoded
	case v.Kind == sliceflow.Opaque:
		instr := v.SSA
		if part, ok := instr.(*ssa.Extract); ok {
			instr = part.Tuple
		}
		if call, ok := instr.(*ssa.Call); ok && ssaview.Builtin(&call.Call) == "min" {
			return slices.Min(of(loops.Operands(g.fn, v)...))
		}
		if v.Call != nil && v.Call.Callee != nil && isReading(v.Call.Callee.Name()) {
			return decoded // the callee filled it in
		}
		if c := g.fn.CallOf(instr); c != nil {
			return g.resultBacking(c)
		}
	}
	return stated
}

func (g *growth) resultBacking(c *sliceflow.Call) backing {
	if loops.Measures(c) || c.Callee != nil && c.Callee.Pkg() != nil && slices.Contains([]string{"strings", "bytes", "unicode/utf8"}, c.Callee.Pkg().Path()) && len(c.Args) > 0 && isText(c.Arg(0).Type) {
		return inMemory
	}
	if consumes(c) || slices.ContainsFunc(c.Instr.Common().Args, func(arg ssa.Value) bool { return isText(arg.Type()) }) {
		return decoded
	}
	// What gave the count, with some effect, goes on to give the elements.
	if len(c.Args) > 0 && c.Args[0] != nil && !loops.IsPure(c) && slices.ContainsFunc(g.callsIn(g.Laps[0]), func(next *sliceflow.Call) bool {
		return !loops.IsPure(next) && len(next.Args) > 0 && next.Args[0] == c.Args[0]
	}) {
		return decoded
	}
	return stated
}

// isBounded reports whether the code has compared v with a length or a constant, and found it no larger.
func (g *growth) isBounded(v *sliceflow.Value) bool {
	for guard := range g.fn.Guards(g.before) {
		cond := guard.Cond
		if cond.Kind != sliceflow.Arith || cond.Y == nil {
			continue
		}
		low, high := cond.X, cond.Y
		switch less := cond.Token == token.LSS || cond.Token == token.LEQ; {
		case cond.Token == token.EQL && guard.Is:
			if high.Amount().Coef(v) > 0 {
				low, high = high, low
			}
		case !less && cond.Token != token.GTR && cond.Token != token.GEQ:
			continue
		case less != guard.Is:
			low, high = high, low
		}
		for high.Kind == sliceflow.Arith && high.Token == token.QUO {
			high = high.X
		}
		unmeasured := func(t sliceflow.Term) bool { return t.Coef > 0 && t.Atom.Kind != sliceflow.Len }
		if low.Amount().Coef(v) > 0 && !slices.ContainsFunc(high.Amount().Terms, unmeasured) {
			return true
		}
	}
	return false
}

// readsInput reports whether a loop takes its elements from a stream or from bytes.
func (g *growth) readsInput(lap *growths.Lap) bool {
	return slices.ContainsFunc(g.callsIn(lap), consumes) || len(lap.Exits) > 0 && cutsText(lap)
}

// cutsText reports whether a loop takes pieces of a string or of bytes, and so stops if they run out.
func cutsText(lap *growths.Lap) bool {
	for _, b := range lap.Loop.Blocks {
		for _, instr := range b.Instrs {
			if cut, ok := instr.(*ssa.Slice); ok && cut.Low != nil && isText(cut.X.Type()) {
				return true
			}
		}
	}
	return false
}

// consumes reports whether a call may advance a reader or a decoder.
func consumes(c *sliceflow.Call) bool {
	if loops.IsPure(c) {
		return false
	}
	return slices.ContainsFunc(c.Args, func(arg *sliceflow.Value) bool {
		return arg != nil && arg.Type != nil && (isSource(arg.Type, 0) || c.Callee != nil && isReading(c.Callee.Name()) && !isText(arg.Type))
	})
}

func isReading(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"read", "decode", "unmarshal", "scan", "fscan", "sscan", "recv"}, func(verb string) bool { return strings.HasPrefix(name, verb) })
}

// isSource reports whether t is a reader, or points to a reader or to bytes still to be decoded.
func isSource(t types.Type, depth int) bool {
	for _, name := range []string{"Read", "ReadByte", "ReadAt"} {
		if method, _, _ := types.LookupFieldOrMethod(t, true, nil, name); method != nil {
			return true
		}
	}
	if p, ok := sliceflow.Core(t).(*types.Pointer); ok {
		t = p.Elem()
	} else if depth == 0 {
		return false
	}
	if s, ok := sliceflow.Core(t).(*types.Struct); ok && depth < 2 {
		for field := range s.Fields() {
			if (field.Embedded() || depth == 0 && types.IsInterface(field.Type())) && isSource(field.Type(), depth+1) || sliceflow.IsByteSlice(field.Type()) {
				return true
			}
		}
	}
	return sliceflow.IsByteSlice(t)
}

// isText reports whether t is a string, or a slice or array of bytes.
func isText(t types.Type) bool {
	elem := sliceflow.ElemType(t)
	return elem != nil && types.Identical(elem, types.Typ[types.Byte])
}
