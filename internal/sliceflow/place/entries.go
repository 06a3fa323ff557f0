package place

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file says whether a container's entries come and go.

// Summarize says in a summary whether a method deletes from a map of its receiver's.
func Summarize(f *sliceflow.Func, s *sliceflow.Summary) {
	s.Evicts = f.Receiver() != nil && slices.ContainsFunc(Evicted(f), func(m *sliceflow.Value) bool { return m.Owner()&sliceflow.Caller != 0 })
}

// Evicted returns the maps from which f deletes, and the objects whose methods it has do so.
func Evicted(f *sliceflow.Func) (maps []*sliceflow.Value) {
	for _, call := range f.Builtins() {
		if ssaview.Builtin(&call.Call) == "delete" {
			maps = append(maps, f.Value(call.Call.Args[0]))
		}
	}
	for _, c := range f.Calls {
		if c.Summary != nil && c.Summary.Evicts && c.Mode != sliceflow.Callback && len(c.Args) > 0 && c.Args[0] != nil {
			maps = append(maps, c.Args[0])
		}
	}
	return maps
}

// Table returns the length of a package variable that is a literal slice, and is never assigned.
func Table(u *sliceflow.Unit, v *types.Var) (int64, bool) {
	if !u.Declares(v) || v.IsField() || !typeview.IsSlice(v.Type()) ||
		slices.ContainsFunc(u.StoresTo(v), func(op *sliceflow.Op) bool { return op.Func.Object != nil || op.Func.Parent != nil }) {
		return 0, false
	}
	path := u.Path(v.Pos())
	if spec, ok := path[1].(*ast.ValueSpec); ok && len(spec.Values) == len(spec.Names) {
		if table, ok := spec.Values[slices.Index(spec.Names, path[0].(*ast.Ident))].(*ast.CompositeLit); ok {
			return int64(len(table.Elts)), len(table.Elts) > 0
		}
	}
	return 0, false
}
