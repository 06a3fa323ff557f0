// Package stdlib is the table of what the standard library promises and its
// source does not show. A function is known by its qualified name, and a method
// also by an interface that its type implements.
package stdlib

import (
	"go/types"

	flow "github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/scale"
)

// Library gives the table to the engine.
type Library struct{}

// Summary implements sliceflow.Library.
func (Library) Summary(fn *types.Func) *flow.Summary { return summaries[flow.QualifiedName(fn)] }

// Starts implements sliceflow.Library.
func (Library) Starts(fn *types.Func) bool { return RoleOf(fn) == Starts }

// Given implements sliceflow.Library: code that takes a buffer as a writer writes to it.
func (Library) Given(arg, as types.Type) *flow.Summary {
	if !IsBuffer(arg) {
		return nil
	}
	if types.IsInterface(as) && !hasMethods(as, "Write") && !hasMethods(as, "WriteString") && !hasMethods(as, "WriteByte") {
		return harmless
	}
	return growsBuf
}

// Buffer is the field, real or pretended, in which a library's object has the bytes that it lends.
const Buffer = "buf"

func param(i int, path string) flow.Ref { return flow.Ref{Root: flow.InParam, Index: i, Path: path} }

func result(i int, path string) flow.Ref { return flow.Ref{Root: flow.InResult, Index: i, Path: path} }

func whole(from flow.Ref) flow.Shape { return flow.Shape{From: from, Room: flow.UnknownRoom} }

func bind(to flow.Ref, shapes ...flow.Shape) flow.Binding {
	return flow.Binding{To: to, Shapes: shapes}
}

func binds(bindings ...flow.Binding) *flow.Summary {
	return &flow.Summary{Bindings: bindings, Tame: 1, Documented: true}
}

func returns(shapes ...flow.Shape) *flow.Summary { return binds(bind(result(0, ""), shapes...)) }

// filling returns a summary that also overwrites a slice.
func filling(s *flow.Summary, filled flow.Shape) *flow.Summary {
	more := *s
	more.Writes = []flow.Write{{Kind: flow.OpFill, On: filled}}
	return &more
}

func keeps(to flow.Ref, params ...int) *flow.Summary {
	s := binds(bind(to))
	for _, i := range params {
		s.Bindings[0].Shapes = append(s.Bindings[0].Shapes, whole(param(i, "")))
	}
	s.Tame = harmless.Tame
	return s
}

// holds returns the summary of a method that puts its parameters in its receiver.
func holds(params ...int) *flow.Summary { return keeps(param(0, ".[]"), params...) }

// cuts is the summary of a function that returns what stands before and after a separator.
func cuts() *flow.Summary {
	whole, sep := whole(param(0, "")), flow.BoundTerm{Coef: 1, Of: param(1, ""), Len: true}
	before, after := whole, whole
	before.Hi, before.Pin = some, flow.Pin{Portion: flow.Piece}
	after.Lo, after.Pin = flow.Bound{State: flow.Exact, Terms: []flow.BoundTerm{{Coef: 1, Of: result(0, ""), Len: true}, sep}}, flow.Pin{Portion: flow.Tail}
	s := binds(bind(result(0, ""), before), bind(result(1, ""), after))
	s.Pure = true
	return s
}

// records returns the summary of a method whose result has CSV fields at a depth.
func records(paths ...string) *flow.Summary {
	s := binds()
	for _, path := range paths {
		s.Bindings = append(s.Bindings, bind(result(0, path), flow.Shape{From: flow.Ref{Root: flow.Fresh}, Size: some, Room: flow.UnknownRoom}))
	}
	field := &s.Bindings[len(paths)-1].Shapes[0]
	field.Lo, field.Hi, field.Pin = some, some, flow.Pin{Array: scale.Scale{Kind: scale.Record}, Portion: flow.Piece, Inner: true, Repeated: true}
	return s
}

// record is the summary of reading one CSV record, which with ReuseRecord is the reader's own slice.
func record() *flow.Summary {
	reused := whole(buf)
	reused.When = flow.Condition{Of: param(0, ".*.ReuseRecord"), Set: true}
	s := filling(records("", ".[]"), reused)
	s.Bindings[0].Shapes = append(s.Bindings[0].Shapes, reused)
	return s
}

// drains is the summary of reading a buffer's front. One that is read to its end starts again.
func drains() *flow.Summary {
	front := lends.Bindings[0].Shapes[0]
	front.Lo = flow.Bound{}
	return binds(bind(result(0, ""), front), rewinds)
}

var (
	some = flow.Bound{State: flow.Inexact}
	buf  = param(0, ".*."+Buffer)

	harmless   = &flow.Summary{Tame: 1<<64 - 1, Documented: true}
	stops      = &flow.Summary{NoReturn: true, Documented: true}
	evicts     = &flow.Summary{Evicts: true, Tame: 1, Documented: true}
	returnsNew = returns(flow.Shape{From: flow.Ref{Root: flow.Fresh}, Size: some, Room: flow.MaybeRoom})
	entry      = returns(whole(param(0, ".[]")))
	fillsFirst = filling(binds(), whole(param(1, "")))
	growsBuf   = binds(bind(buf, flow.Shape{From: buf, Added: some, Room: flow.MaybeRoom}))
	rewinds    = bind(buf, flow.Shape{From: buf, Hi: flow.Bound{State: flow.Exact}, Room: flow.MaybeRoom})
	lends      = returns(flow.Shape{From: buf, Lo: some, Hi: some, Room: flow.MaybeRoom, Pin: flow.Pin{Portion: flow.Piece, Inner: true}})
	refills    = filling(binds(), whole(buf))
	lendsAnew  = filling(lends, whole(buf))
)

var summaries = map[string]*flow.Summary{
	"runtime.Goexit": stops,
	"syscall.Exit":   stops,
	"os.Exit":        stops,

	"sync.Pool.Get":             returns(whole(flow.Ref{Root: flow.InPool})),
	"sync.Pool.Put":             keeps(flow.Ref{Root: flow.WithKeeper, Index: int(flow.ByPool)}, 1),
	"sync.Map.Load":             entry,
	"sync.Map.Store":            holds(1, 2),
	"sync.Map.Swap":             holds(1, 2),
	"sync.Map.LoadOrStore":      holds(1, 2),
	"sync.Map.Delete":           evicts,
	"sync.Map.LoadAndDelete":    evicts,
	"sync/atomic.Value.Load":    entry,
	"sync/atomic.Value.Store":   holds(1),
	"sync/atomic.Pointer.Load":  entry,
	"sync/atomic.Pointer.Store": holds(1),

	"container/list.List.PushBack":     holds(1),
	"container/list.List.PushFront":    holds(1),
	"container/list.List.InsertAfter":  holds(1),
	"container/list.List.InsertBefore": holds(1),

	"os/exec.Cmd.Output":         returnsNew,
	"os/exec.Cmd.CombinedOutput": returnsNew,

	"context.Context.Value": returns(whole(flow.Ref{Root: flow.InShared})),
	"context.WithValue":     binds(bind(result(0, ""), flow.Shape{From: flow.Ref{Root: flow.Fresh}}), bind(result(0, ".*.val"), whole(param(2, "")))),

	"bytes.Cut": cuts(),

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
	"bytes.Buffer.Read":        fillsFirst,
	"bytes.Buffer.Bytes":       returns(flow.Shape{From: buf, Room: flow.MaybeRoom}),
	"bytes.Buffer.Next":        drains(),
	"bytes.Buffer.Reset":       binds(rewinds),
	"bytes.Buffer.Truncate": binds(bind(buf, flow.Shape{
		From: buf, Hi: flow.Bound{State: flow.Exact, Terms: []flow.BoundTerm{{Coef: 1, Of: param(1, "")}}}, Room: flow.MaybeRoom})),
	"strings.Builder.Grow": harmless,

	// These results are valid only until the next read.
	"bufio.Scanner.Scan":            refills,
	"bufio.Scanner.Bytes":           lends,
	"bufio.Scanner.Buffer":          harmless,
	"bufio.Reader.Peek":             filling(lends, flow.Shape{From: buf, Room: flow.UnknownRoom, Certainty: flow.Certainty{Forks: 1}}), // only if too little is buffered
	"bufio.Reader.ReadSlice":        lendsAnew,
	"bufio.Reader.ReadLine":         lendsAnew,
	"bufio.Reader.ReadBytes":        filling(returnsNew, whole(buf)),
	"bufio.Reader.ReadString":       refills,
	"database/sql.Rows.Next":        refills,
	"database/sql.Rows.Scan":        binds(),
	"encoding/csv.Reader.Read":      record(),
	"encoding/csv.Reader.ReadAll":   records("", ".[]", ".[].[]"),
	"encoding/xml.Decoder.Token":    lendsAnew,
	"encoding/xml.Decoder.RawToken": lendsAnew,

	"net.UDPConn.ReadFromUDP":         fillsFirst,
	"net.UDPConn.ReadFromUDPAddrPort": fillsFirst,
	"net.UDPConn.ReadMsgUDP":          fillsFirst,
	"net.UDPConn.ReadMsgUDPAddrPort":  fillsFirst,
	"net.IPConn.ReadFromIP":           fillsFirst,
	"net.IPConn.ReadMsgIP":            fillsFirst,
	"net.UnixConn.ReadFromUnix":       fillsFirst,
	"net.UnixConn.ReadMsgUnix":        fillsFirst,
	"syscall.Read":                    fillsFirst,
	"syscall.Pread":                   fillsFirst,
	"syscall.Recvfrom":                fillsFirst,

	"encoding/binary.AppendByteOrder.AppendUint16": extendsFirst,
	"encoding/binary.AppendByteOrder.AppendUint32": extendsFirst,
	"encoding/binary.AppendByteOrder.AppendUint64": extendsFirst,

	// These move elements through reflection or an interface, and store nothing else.
	"sort.Slice":       harmless,
	"sort.SliceStable": harmless,
	"sort.Sort":        harmless,
	"sort.Stable":      harmless,
}

// ShowsBuffer reports whether a method returns all that has been written to its receiver.
func ShowsBuffer(fn *types.Func) bool { return flow.QualifiedName(fn) == "bytes.Buffer.Bytes" }

// Borrows reports whether a method stores a piece of its receiver's buffer through a pointer of a type.
func Borrows(fn *types.Func, pointer types.Type) bool {
	return flow.IsNamed(pointer, "database/sql", "RawBytes") && flow.QualifiedName(fn) == "database/sql.Rows.Scan"
}
