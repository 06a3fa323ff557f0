// Package stdlib is the table of what the standard library promises and its
// source does not show. A function is known by its qualified name, and a method
// also by an interface that its type implements.
package stdlib

import (
	"go/types"
	"slices"

	flow "github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/typeview"
)

// Library gives the table to the engine.
type Library struct{}

// Summary implements sliceflow.Library.
func (Library) Summary(fn *types.Func) *flow.Summary { return summaries[typeview.QualifiedName(fn)] }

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

func param(i int, path string) formal.Ref {
	return formal.Ref{Root: formal.InParam, Index: i, Path: path}
}

func result(i int, path string) formal.Ref {
	return formal.Ref{Root: formal.InResult, Index: i, Path: path}
}

func whole(from formal.Ref) formal.Shape { return formal.Shape{From: from, Room: formal.UnknownRoom} }

func bind(to formal.Ref, shapes ...formal.Shape) formal.Binding {
	return formal.Binding{To: to, Shapes: shapes}
}

func binds(bindings ...formal.Binding) *flow.Summary {
	return &flow.Summary{Bindings: bindings, Tame: 1, Documented: true}
}

func returns(shapes ...formal.Shape) *flow.Summary { return binds(bind(result(0, ""), shapes...)) }

// filling returns a summary that also overwrites a slice.
func filling(s *flow.Summary, filled formal.Shape) *flow.Summary {
	more := *s
	more.Writes = []flow.Write{{Kind: flow.OpFill, On: filled}}
	return &more
}

func keeps(to formal.Ref, params ...int) *flow.Summary {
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
	whole, sep := whole(param(0, "")), formal.BoundTerm{Coef: 1, Of: param(1, ""), Len: true}
	before, after := whole, whole
	before.Hi, before.Pin = some, formal.Pin{Portion: formal.Piece}
	after.Lo, after.Pin = formal.Bound{State: formal.Exact, Terms: []formal.BoundTerm{{Coef: 1, Of: result(0, ""), Len: true}, sep}}, formal.Pin{Portion: formal.Tail}
	s := binds(bind(result(0, ""), before), bind(result(1, ""), after))
	s.Pure = true
	return s
}

// records returns the summary of a method whose result has CSV fields at a depth.
func records(paths ...string) *flow.Summary {
	s := binds()
	for _, path := range paths {
		s.Bindings = append(s.Bindings, bind(result(0, path), formal.Shape{From: formal.Ref{Root: formal.Fresh}, Size: some, Room: formal.UnknownRoom}))
	}
	field := &s.Bindings[len(paths)-1].Shapes[0]
	field.Lo, field.Hi, field.Pin = some, some, formal.Pin{Array: scale.Scale{Kind: scale.Record}, Portion: formal.Piece, Inner: true, Repeated: true}
	return s
}

// record is the summary of reading one CSV record, which with ReuseRecord is the reader's own slice.
func record() *flow.Summary {
	reused := whole(buf)
	reused.When = formal.Condition{Of: param(0, ".*.ReuseRecord"), Set: true}
	s := filling(records("", ".[]"), reused)
	s.Bindings[0].Shapes = append(s.Bindings[0].Shapes, reused)
	return s
}

// drains is the summary of reading a buffer's front. One that is read to its end starts again.
func drains() *flow.Summary {
	front := lends.Bindings[0].Shapes[0]
	front.Lo = formal.Bound{}
	return binds(bind(result(0, ""), front), rewinds)
}

var (
	some = formal.Bound{State: formal.Inexact}
	buf  = param(0, ".*."+Buffer)

	harmless   = &flow.Summary{Tame: 1<<64 - 1, Documented: true}
	stops      = &flow.Summary{NoReturn: true, Documented: true}
	evicts     = &flow.Summary{Evicts: true, Tame: 1, Documented: true}
	returnsNew = returns(formal.Shape{From: formal.Ref{Root: formal.Fresh}, Size: some, Room: formal.MaybeRoom})
	entry      = returns(whole(param(0, ".[]")))
	fillsFirst = filling(binds(), whole(param(1, "")))
	growsBuf   = binds(bind(buf, formal.Shape{From: buf, Added: some, Room: formal.MaybeRoom}))
	rewinds    = bind(buf, formal.Shape{From: buf, Hi: formal.Bound{State: formal.Exact}, Room: formal.MaybeRoom})
	lends      = returns(formal.Shape{From: buf, Lo: some, Hi: some, Room: formal.MaybeRoom, Pin: formal.Pin{Portion: formal.Piece, Inner: true}})
	refills    = filling(binds(), whole(buf))
	lendsAnew  = filling(lends, whole(buf))
)

var summaries = map[string]*flow.Summary{
	"runtime.Goexit": stops,
	"syscall.Exit":   stops,
	"os.Exit":        stops,

	"sync.Pool.Get":             returns(whole(formal.Ref{Root: formal.InPool})),
	"sync.Pool.Put":             keeps(formal.Ref{Root: formal.WithKeeper, Index: int(flow.ByPool)}, 1),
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

	"context.Context.Value": returns(whole(formal.Ref{Root: formal.InShared})),
	"context.WithValue":     binds(bind(result(0, ""), formal.Shape{From: formal.Ref{Root: formal.Fresh}}), bind(result(0, ".*.val"), whole(param(2, "")))),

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
	"bytes.Buffer.Bytes":       returns(formal.Shape{From: buf, Room: formal.MaybeRoom}),
	"bytes.Buffer.Next":        drains(),
	"bytes.Buffer.Reset":       binds(rewinds),
	"bytes.Buffer.Truncate": binds(bind(buf, formal.Shape{
		From: buf, Hi: formal.Bound{State: formal.Exact, Terms: []formal.BoundTerm{{Coef: 1, Of: param(1, "")}}}, Room: formal.MaybeRoom})),
	"strings.Builder.Grow": harmless,
	"strings.Join":         {Pure: true, Documented: true}, // it returns a view only of a list of one

	// These results are valid only until the next read.
	"bufio.Scanner.Scan":            refills,
	"bufio.Scanner.Bytes":           lends,
	"bufio.Scanner.Buffer":          harmless,
	"bufio.Reader.Peek":             filling(lends, formal.Shape{From: buf, Room: formal.UnknownRoom, Certainty: formal.Certainty{Forks: 1}}), // only if too little is buffered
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
func ShowsBuffer(fn *types.Func) bool { return typeview.QualifiedName(fn) == "bytes.Buffer.Bytes" }

// Borrows reports whether a method stores a piece of its receiver's buffer through a pointer of a type.
func Borrows(fn *types.Func, pointer types.Type) bool {
	return typeview.IsNamed(pointer, "database/sql", "RawBytes") && typeview.QualifiedName(fn) == "database/sql.Rows.Scan"
}

// countsFirst lists the functions that count a list's elements before they make
// it. They then cut it to those that they have set, which are all.
var countsFirst = []string{"strings.Split", "strings.SplitAfter", "bytes.Split", "bytes.SplitAfter"}

// Summarize corrects what the source of a library function suggests of its result's spare capacity.
func Summarize(f *flow.Func, s *flow.Summary) {
	if slices.Contains(countsFirst, typeview.QualifiedName(f.Object)) {
		for i, shape := range s.Bindings[0].Shapes {
			if shape.From.Root == formal.Fresh {
				s.Bindings[0].Shapes[i] = formal.Shape{From: shape.From, Size: some, Room: formal.NoRoom}
			}
		}
	}
}
