package loops

import (
	"go/types"
	"slices"
	"strings"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/typeview"
)

// This file says which calls in a loop change nothing.

// IsPure reports whether a call is shown to change nothing.
func IsPure(c *sliceflow.Call) bool {
	return c.Summary != nil && c.Summary.Pure || inspects(c)
}

// inspects reports whether a call is one of reflection's questions, whose bodies show nothing.
func inspects(c *sliceflow.Call) bool {
	return c.Callee != nil && c.Callee.Pkg() != nil && c.Callee.Pkg().Path() == "reflect" &&
		(namesSize(c) || namesPart(c) || c.Callee.Name() == "Type")
}

// Measures reports whether a call asks a collection for its size: it is pure,
// or an interface's method that convention has so.
func Measures(c *sliceflow.Call) bool {
	return namesSize(c) && (IsPure(c) || c.Instr.Common().IsInvoke())
}

func namesSize(c *sliceflow.Call) bool {
	if c.Callee == nil || c.Callee.Signature().Recv() == nil || len(c.Args) != 1 {
		return false
	}
	results, name := c.Callee.Signature().Results(), c.Callee.Name()
	return results.Len() == 1 && typeview.IsInteger(results.At(0).Type()) && hasWord(name, "Len", "Length", "Size", "Count", "Num")
}

// namesPart reports whether a method is, by convention, one that only looks into a collection.
func namesPart(c *sliceflow.Call) bool {
	return c.Callee != nil && c.Callee.Signature().Results().Len() > 0 &&
		hasWord(c.Callee.Name(), "At", "Get", "Index", "Field", "Method", "Elem", "Key", "Value", "Item", "Less", "In", "Out", "String")
}

// hasWord reports whether a name starts or ends with one of the words.
func hasWord(name string, words ...string) bool {
	name = strings.ToUpper(name[:1]) + name[1:]
	return slices.ContainsFunc(words, func(word string) bool {
		rest, ok := strings.CutPrefix(name, word)
		return ok && (rest == "" || rest[0] < 'a') || strings.HasSuffix(name, word)
	})
}

// maySet reports whether a callee may store to a field or package variable.
func maySet(c *sliceflow.Call, v *types.Var, depth int) bool {
	const deepestCall = 2
	if v == nil || IsPure(c) {
		return v == nil
	}
	if len(c.Targets) == 0 {
		return depth == 0 && (c.Callee == nil || c.Callee.Pkg() == v.Pkg())
	}
	return slices.ContainsFunc(c.Targets, func(target *sliceflow.Func) bool {
		target.Spend(len(target.Ops))
		return slices.ContainsFunc(target.Ops, func(op *sliceflow.Op) bool {
			return op.Kind == sliceflow.OpStore && op.X.Var == v && !op.X.IsLocal() || op.Kind == sliceflow.OpCall && depth < deepestCall && maySet(op.Call, v, depth+1)
		})
	})
}
