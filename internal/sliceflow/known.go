package sliceflow

import (
	"go/types"
	"slices"
	"strings"
)

// This file is the table of what source cannot show: contracts that are only
// documented, and code whose paths are tied together by more than control flow.

func param(i int, path string) Ref { return Ref{Root: InParam, Index: i, Path: path} }

func result(path string) Ref { return Ref{Root: InResult, Path: path} }

func whole(from Ref) Shape { return Shape{From: from, Room: UnknownRoom} }

func bind(to Ref, shapes ...Shape) Binding { return Binding{to, shapes} }

func binds(bindings ...Binding) *Summary { return &Summary{Bindings: bindings, Tame: 1} }

var (
	some = Bound{State: Inexact}
	none = Bound{State: Exact}

	receiverBuf = param(0, ".*.buf")
	growsBuf    = binds(bind(receiverBuf, Shape{From: receiverBuf, Added: some, Room: MaybeRoom}))
	pieceOfBuf  = binds(bind(result(""), Shape{From: receiverBuf, Lo: some, Hi: some, Room: MaybeRoom, Pin: Pin{Portion: Piece, Inner: true}}))
	refillsBuf  = []Write{{OpFill, whole(receiverBuf)}}
	readsPiece  = &Summary{Bindings: pieceOfBuf.Bindings, Writes: refillsBuf, Tame: 1}
	harmless    = &Summary{Tame: 1<<64 - 1}
	returnsNew  = binds(bind(result(""), Shape{From: Ref{Root: Fresh}, Size: some, Room: MaybeRoom}))
	stops       = &Summary{NoReturn: true}
)

func keeps(by Keeper, params ...int) *Summary {
	b := Binding{To: Ref{Root: WithKeeper, Index: int(by)}}
	for _, i := range params {
		b.Shapes = append(b.Shapes, whole(param(i, "")))
	}
	return binds(b)
}

// holds returns the summary of a method that puts its parameters in its receiver.
func holds(params ...int) *Summary {
	s := keeps(ByHeap, params...)
	s.Bindings[0].To, s.Tame = param(0, ".[]"), harmless.Tame
	return s
}

var knownFuncs = map[string]*Summary{
	"runtime.Goexit": stops,
	"syscall.Exit":   stops,
	"os.Exit":        stops,

	"sync.Pool.Get":             binds(bind(result(""), whole(Ref{Root: InPool}))),
	"sync.Pool.Put":             keeps(ByPool, 1),
	"sync.Map.Load":             binds(bind(result(""), whole(param(0, ".[]")))),
	"sync.Map.Store":            holds(1, 2),
	"sync.Map.Swap":             holds(1, 2),
	"sync.Map.LoadOrStore":      holds(1, 2),
	"sync.Map.Delete":           {Evicts: true, Tame: 1},
	"sync.Map.LoadAndDelete":    {Evicts: true, Tame: 1},
	"sync/atomic.Value.Load":    binds(bind(result(""), whole(param(0, ".[]")))),
	"sync/atomic.Value.Store":   holds(1),
	"sync/atomic.Pointer.Load":  binds(bind(result(""), whole(param(0, ".[]")))),
	"sync/atomic.Pointer.Store": holds(1),

	"container/list.List.PushBack":     holds(1),
	"container/list.List.PushFront":    holds(1),
	"container/list.List.InsertAfter":  holds(1),
	"container/list.List.InsertBefore": holds(1),

	"os/exec.Cmd.Output":         returnsNew,
	"os/exec.Cmd.CombinedOutput": returnsNew,

	"context.Context.Value": binds(bind(result(""), whole(Ref{Root: InShared}))),
	"context.WithValue": binds(
		bind(result(""), Shape{From: Ref{Root: Fresh}}),
		bind(result(".*.val"), whole(param(2, "")))),

	// A Buffer slides and resets its array only when nothing unread is lost.
	"bytes.Buffer.Write":       growsBuf,
	"bytes.Buffer.WriteString": growsBuf,
	"bytes.Buffer.WriteByte":   growsBuf,
	"bytes.Buffer.WriteRune":   growsBuf,
	"bytes.Buffer.ReadFrom":    growsBuf,
	"bytes.Buffer.Grow":        harmless,
	"bytes.Buffer.ReadByte":    harmless,
	"bytes.Buffer.ReadRune":    harmless,
	"bytes.Buffer.WriteTo":     harmless,
	"bytes.Buffer.Read":        {Writes: []Write{{OpFill, whole(param(1, ""))}}, Tame: 1},
	"bytes.Buffer.Bytes":       binds(bind(result(""), Shape{From: receiverBuf, Room: MaybeRoom})),
	"bytes.Buffer.Next":        pieceOfBuf,
	"bytes.Buffer.Reset":       binds(bind(receiverBuf, Shape{From: receiverBuf, Hi: none, Room: MaybeRoom})),
	"bytes.Buffer.Truncate": binds(bind(receiverBuf, Shape{
		From: receiverBuf, Hi: Bound{State: Exact, Terms: []BoundTerm{{Coef: 1, Of: param(1, "")}}}, Room: MaybeRoom})),
	"strings.Builder.Grow": harmless,

	// These results last only until the next read.
	"bufio.Scanner.Scan":     {Writes: refillsBuf, Tame: 1},
	"bufio.Scanner.Bytes":    pieceOfBuf,
	"bufio.Reader.Peek":      pieceOfBuf,
	"bufio.Reader.ReadSlice": readsPiece,
	"bufio.Reader.ReadLine":  readsPiece,

	"encoding/csv.Reader.Read":    csvRecords("", ".[]"),
	"encoding/csv.Reader.ReadAll": csvRecords("", ".[]", ".[].[]"),

	// These move elements through reflection or an interface, and store nothing else.
	"sort.Slice":       harmless,
	"sort.SliceStable": harmless,
	"sort.Sort":        harmless,
	"sort.Stable":      harmless,
}

// QualifiedName returns "path.Func" or "path.Type.Method".
func QualifiedName(fn *types.Func) string {
	if fn == nil || fn.Pkg() == nil {
		return ""
	}
	if recv := fn.Signature().Recv(); recv != nil {
		if named := NamedOf(recv.Type()); named != nil {
			return fn.Pkg().Path() + "." + named.Obj().Name() + "." + fn.Name()
		}
	}
	return fn.Pkg().Path() + "." + fn.Name()
}

func known(fn *types.Func) *Summary { return knownFuncs[QualifiedName(fn)] }

var (
	byteSlice = types.NewSlice(types.Typ[types.Byte])

	fillsFirst   = &Summary{Writes: []Write{{OpFill, whole(param(1, ""))}}}
	keepsNothing = new(Summary)
	extendsFirst = &Summary{Bindings: []Binding{bind(result(""), Shape{From: param(1, ""), Added: some})}}
)

// contract returns what the standard interfaces demand of a method with fn's
// name and signature, or nil.
func contract(fn *types.Func) *Summary {
	sig := fn.Signature()
	if sig.Recv() == nil || sig.Params().Len() == 0 || sig.Results().Len() == 0 || !types.Identical(sig.Params().At(0).Type(), byteSlice) {
		return nil
	}
	first := sig.Results().At(0).Type()
	switch name := fn.Name(); {
	case (name == "Read" || name == "ReadAt" || name == "ReadFrom") && first == intType:
		return fillsFirst
	case (name == "Write" || name == "WriteAt" || name == "WriteTo") && first == intType:
		return keepsNothing
	case (name == "Sum" || name == "Seal" || name == "Open" || strings.HasPrefix(name, "Append")) && types.Identical(first, byteSlice) && types.IsInterface(sig.Recv().Type()):
		return extendsFirst
	}
	return nil
}

// honourContract makes the summary of a Read or Write method what its
// interface promises: whatever the body seems to do, it keeps nothing of p.
func honourContract(fn *types.Func, s *Summary) {
	c := contract(fn)
	if c == nil {
		return
	}
	mentionsP := func(s Shape) bool { return s.From == param(1, "") }
	var dropped []Ref
	s.Bindings = slices.DeleteFunc(s.Bindings, func(b Binding) bool {
		if slices.ContainsFunc(b.Shapes, mentionsP) || slices.ContainsFunc(dropped, b.To.Within) {
			dropped = append(dropped, b.To)
			return true
		}
		return false
	})
	s.Writes = append(slices.DeleteFunc(s.Writes, func(w Write) bool { return mentionsP(w.On) }), c.Writes...)
}

// mayWrite reports whether an argument is passed as a type that has a Write method.
func (c *Call) mayWrite(arg *Value) bool {
	iface, ok := Core(c.PassedAs(arg)).(*types.Interface)
	return !ok || slices.ContainsFunc(slices.Collect(iface.Methods()), func(m *types.Func) bool { return strings.HasPrefix(m.Name(), "Write") })
}

// leakBuffer records that unknown code, given a *bytes.Buffer, writes to it.
func (f *Func) leakBuffer(c *Call, buffer *Value) {
	f.apply(&Call{Op: c.Op, Instr: c.Instr, Summary: growsBuf, Args: []*Value{buffer}})
}
