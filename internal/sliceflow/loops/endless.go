package loops

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/stdlib"
	"github.com/listlint/listlint/internal/ssaview"
	"github.com/listlint/listlint/internal/typeview"
)

// This file recognises code that runs for as long as there is work to wait for.

// Endless reports whether a loop has no set end, and waits for more to do.
func Endless(f *sliceflow.Func, l *ssaview.Loop) bool {
	known := sliceflow.StateOf[endlessLoops](&f.Memo)
	endless, ok := (*known)[l]
	if !ok {
		if endless = isEndless(f, l); *known == nil {
			*known = endlessLoops{}
		}
		(*known)[l] = endless
	}
	return endless
}

type endlessLoops map[*ssaview.Loop]bool

func isEndless(f *sliceflow.Func, l *ssaview.Loop) bool {
	if !slices.ContainsFunc(l.Blocks, func(b *ssaview.Block) bool { return slices.ContainsFunc(b.Instrs, waits) }) {
		return len(f.Returns) == 0 && !slices.ContainsFunc(l.Blocks, func(b *ssaview.Block) bool {
			return slices.ContainsFunc(b.Succs, func(s *ssaview.Block) bool { return !l.Contains(s) })
		})
	}
	switch stmt := f.Pkg.Loop(l).(type) {
	case *ast.ForStmt:
		return stmt.Cond == nil
	case *ast.RangeStmt:
		_, channel := typeview.Core(f.Pkg.Pass.TypesInfo.TypeOf(stmt.X)).(*types.Chan)
		return channel
	}
	return false
}

// waits reports whether an instruction waits for a message, a connection or the time.
func waits(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Select:
		return instr.Blocking
	case *ssa.UnOp:
		return instr.Op == token.ARROW
	case *ssa.Call:
		return stdlib.Blocks(ssaview.Object(&instr.Call)) || slices.ContainsFunc(instr.Call.Args, isConnection)
	}
	return false
}

func isConnection(v ssa.Value) bool {
	if converted, ok := v.(*ssa.ChangeInterface); ok {
		v = converted.X
	}
	return typeview.IsNamed(v.Type(), "net", "Conn")
}

// Carried returns the values from before a loop, or from an earlier turn of it, that the loop uses.
func Carried(f *sliceflow.Func, l *ssaview.Loop) (values []*sliceflow.Value) {
	add := func(v *sliceflow.Value) {
		for v != nil && (v.Kind == sliceflow.Slice && l.Contains(v.At.Block) || v.Kind == sliceflow.FieldAddr || v.Kind == sliceflow.ElemAddr || v.Kind == sliceflow.Load && v.Var != nil) {
			v = v.X
		}
		if v != nil && v.Kind != sliceflow.Const && v.Type != nil && typeview.HasPointers(v.Type) && !slices.Contains(values, v) &&
			(!l.Contains(v.At.Block) || v.Kind == sliceflow.Phi && v.At.Block == l.Header) {
			values = append(values, v)
		}
	}
	for _, op := range f.OpsIn(l) {
		if f.Spend(1 + len(values)/16); l.Contains(op.Block) {
			add(op.X)
			add(op.Y)
			if op.Kind == sliceflow.OpCall {
				for _, arg := range op.Call.Args {
					add(arg)
				}
			}
		}
	}
	return values
}
