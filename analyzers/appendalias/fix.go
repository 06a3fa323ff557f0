package appendalias

import (
	"go/ast"
	"go/constant"
	"go/token"
	"slices"

	"github.com/listlint/listlint/internal/check"
	"github.com/listlint/listlint/internal/check/edit"
	"github.com/listlint/listlint/internal/finding"
)

// clip returns the fix that takes the spare capacity from the base of some
// appends of one function, so that they copy. It returns nil unless each is a
// call of the built-in append that may copy.
func clip(pass *check.Pass, calls ...*ast.CallExpr) *finding.Fix {
	if slices.ContainsFunc(calls, func(call *ast.CallExpr) bool { return !mayCopy(pass, call) }) {
		return nil
	}
	b := edit.New(pass.Source, calls[0].Pos())
	for _, call := range calls {
		base := call.Args[0]
		if b.MoveTo(base.Pos()); b.HasStd("slices") {
			b.Wrap(base, b.Std("slices", "Clip")+"(", ")")
		} else {
			length := b.Builtin("len") + "(" + b.Text(base) + ")"
			b.Insert(base.End(), "[:"+length+":"+length+"]")
		}
	}
	return b.Fix("Clip " + b.Text(calls[0].Args[0]) + ", so that append copies it")
}

// mayCopy reports whether the function's own code shows that nothing depends
// on an append's staying in place, and that copying costs little.
func mayCopy(pass *check.Pass, call *ast.CallExpr) bool {
	if !pass.Source.Calls(call, "append") {
		return false
	}
	base := pass.Source.Local(call.Args[0], call)
	if base == nil || base.During[0].Kind != edit.Branch || base.Has(edit.Room|edit.Share) || base.Repeats && !isShort(pass, base) {
		return false
	}
	later := slices.DeleteFunc(slices.Clone(base.Uses), func(u edit.Use) bool { return !base.Repeats && u.Pos() < call.End() })
	result := edit.Uses{pass.Source.Use(call)}
	if uses := pass.Source.Uses(pass.Source.Target(call)); uses != nil && result[0].Kind == edit.Share {
		result = slices.DeleteFunc(uses, func(u edit.Use) bool { return u.Value != nil })
	}
	if later.Has(edit.Write) || result.Has(edit.Share) && later.Has(edit.Read|edit.Show) {
		return false // one of the two may be meant to show a write to the other
	}
	// A result whose elements nothing wants is there for its write.
	return result.Has(edit.Read|edit.Show|edit.Share) && !result.Has(edit.Write|edit.Room|edit.Branch)
}

// isShort reports whether a slice has only the elements that the code lists.
func isShort(pass *check.Pass, s *edit.Local) bool {
	return !slices.ContainsFunc(s.Uses, func(u edit.Use) bool {
		call, ok := u.Value.(*ast.CallExpr)
		if !ok {
			return false
		}
		if u.Kind == edit.Extend {
			return call.Ellipsis.IsValid() || pass.Source.Loop(call) != pass.Source.Loop(s.Uses[0].Node)
		}
		if !pass.Source.Calls(call, "make") {
			return true
		}
		const few = 64
		length := pass.TypesInfo.Types[call.Args[1]].Value
		return length == nil || constant.Compare(length, token.GTR, constant.MakeInt64(few))
	})
}
