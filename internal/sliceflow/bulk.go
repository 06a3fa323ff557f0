package sliceflow

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/listlint/listlint/internal/ssaview"
)

// This file says how large the array behind a view may be.

// A Bulk is a reason why an array may be large.
type Bulk uint8

// The reasons, the weakest first.
const (
	NoBulk       Bulk = iota // it is small, or nothing is known
	appendedBulk             // appends of unknown number built it
	Doubled                  // it is a bytes.Buffer's, grown by doubling
	Sized                    // it is made at a size that the code does not fix
	Oversized                // it is made at a worst-case size
	Large                    // it is made at a large constant size
	Line                     // it is a line of input
	Record                   // it is a CSV record, which all its fields share
	Stream                   // it is all that a reader or a command yields
	File                     // it is a whole file
)

// largeBytes is the least constant size that counts as large.
const largeBytes = 4 << 10

// inputs are the functions whose first result is as large as their input.
var inputs = map[string]Bulk{
	"os.ReadFile": File, "os.Root.ReadFile": File, "io/ioutil.ReadFile": File,
	"io/fs.ReadFile": File, "io/fs.ReadFileFS.ReadFile": File, "embed.FS.ReadFile": File,

	"io.ReadAll": Stream, "io/ioutil.ReadAll": Stream,
	"os/exec.Cmd.Output": Stream, "os/exec.Cmd.CombinedOutput": Stream,
	"net/http/httputil.DumpRequest": Stream, "net/http/httputil.DumpRequestOut": Stream, "net/http/httputil.DumpResponse": Stream,

	"strings.Repeat": Sized, "bytes.Repeat": Sized,

	"bufio.Scanner.Text": Line, "bufio.Reader.ReadString": Line, "bufio.Reader.ReadBytes": Line,
}

// inputNames spares most calls the building of a qualified name.
var inputNames = func() map[string]bool {
	names := map[string]bool{}
	for name := range inputs {
		names[name[strings.LastIndexByte(name, '.')+1:]] = true
	}
	return names
}()

// Maker returns the call that yields v, or nil.
func (v *Value) Maker() *ssa.CallCommon {
	if v.Call != nil && v.Call.Instr != nil {
		return v.Call.Instr.Common()
	}
	made := v.SSA
	if e, ok := made.(*ssa.Extract); ok {
		made = e.Tuple
	}
	if call, ok := made.(*ssa.Call); ok {
		return &call.Call
	}
	return nil
}

// MakerName returns the unqualified name of the function that yields v, or "".
func (v *Value) MakerName() string {
	call := v.Maker()
	if call == nil {
		return ""
	}
	if callee := ssaview.Object(call); callee != nil {
		return callee.Name()
	}
	return ssaview.Builtin(call)
}

// bulk returns why the array of a form may be large, its length if that is
// fixed, and the value that allocates it.
func (m form) bulk(depth int) (Bulk, int64, *Value) {
	root := m.root
	if bulk := root.inputBulk(); bulk != NoBulk {
		return bulk, 0, root
	}
	bulk, n := NoBulk, int64(0)
	switch {
	case root.pin != nil:
		if bulk, n = root.pin.Bulk, root.pin.Of; (bulk == Sized || bulk == Oversized) && root.Hi != nil && root.Hi.Amount().IsFixed() {
			bulk, n = root.madeBulk(root.Length())
		}
	case root.Kind == Make && root.Origin == Zeroed:
		bulk, n = root.madeBulk(root.Capacity())
	case root.Kind == Alloc:
		if length, array := ArrayLen(root.Type); array {
			bulk, n = root.madeBulk(Number(length))
		}
	case m.cut.Portion >= Piece && root.isDecoded():
		bulk = Sized
	case root.Kind == Convert && depth < 2:
		bulk = root.X.copiedBulk(depth)
	case root.Kind == Member && root.X.Call != nil && root.X.Call.Op.Drains(): // as into a strings.Builder
		return Stream, 0, root.X
	case m.cut.Len > 0 && root.Kind == Member && root.X.Call != nil && root.X.At.Block.Loop != nil && IsNamed(root.X.Type, "strings", "Builder"):
		return appendedBulk, 0, root.X
	case root.Kind == Opaque && root.MakerName() == "String":
		if call := root.Maker(); !call.IsInvoke() && len(call.Args) == 1 && IsNamed(call.Args[0].Type(), "bytes", "Buffer") {
			f := root.Func
			bulk = f.Load(f.Field(f.Value(call.Args[0]), "buf", nil), root.At).copiedBulk(depth)
		}
	}
	if bulk == appendedBulk && root.pin == nil && m.cut.Len == 0 {
		bulk = NoBulk // most built texts are short, but one that is cut to a fixed length is taken to be longer
	}
	if m.cause == nil || bulk > Sized || !root.IsNew() && root.Kind != Zero && !m.moved {
		return bulk, n, root
	}
	return max(bulk, m.cause.grownBulk()), n, m.cause.Result
}

// inputBulk returns the bulk of what a function that reads input yields.
func (v *Value) inputBulk() Bulk {
	if v.Kind != Make && v.Kind != Opaque || !inputNames[v.MakerName()] {
		return NoBulk
	}
	return inputs[QualifiedName(ssaview.Object(v.Maker()))]
}

// copiedBulk returns the bulk of a copy of v: that of the input which v is most of.
func (v *Value) copiedBulk(depth int) (most Bulk) {
	if depth > 2 || v.Kind == Const {
		return NoBulk
	}
	for _, m := range v.Func.forms(v) {
		if bulk, _, _ := m.bulk(depth + 1); bulk >= Line && m.cut.Portion <= Tail {
			most = max(most, bulk)
		} else if (bulk == Sized || bulk == Oversized) && m.cut.Portion <= Tail && m.root.IsFilledByRead() {
			most = max(most, Stream)
		} else if bulk == Doubled && m.cut.Portion <= Tail {
			most = max(most, appendedBulk)
		}
	}
	return most
}

// IsFilledByRead reports whether a read fills v, or a view made from it.
func (v *Value) IsFilledByRead() bool {
	return slices.ContainsFunc(v.Successors(true), func(view *Value) bool {
		return slices.ContainsFunc(view.Ops, func(op *Op) bool {
			return op.Kind == OpFill && op.Call != nil && op.Call.Callee != nil && strings.HasPrefix(op.Call.Callee.Name(), "Read")
		})
	})
}

// isDecoded reports whether v is a list that a decoder has filled.
func (v *Value) isDecoded() bool {
	return v.Kind == Opaque && IsSlice(v.Type) && !IsBytes(v.Type) && v.Call != nil && slices.Contains([]string{"Decode", "Unmarshal"}, v.MakerName())
}

// madeBulk judges the size at which an array is made.
func (v *Value) madeBulk(size Amount) (Bulk, int64) {
	if n, fixed := size.Constant(); fixed {
		const smallest = 16 // spares the smallest arrays a look at their layout
		if n >= smallest && v.Type != nil && n*v.Func.Pkg.Element(v.Type).Size >= largeBytes {
			return Large, n
		}
		return NoBulk, 0
	}
	if hasMargin(size) || slices.ContainsFunc(size.Terms, func(t Term) bool { return t.Atom.Kind != Len && t.Atom.measuresInput(0) }) {
		return Oversized, 0
	}
	return Sized, 0
}

// hasMargin reports whether a size is a length with much to spare, or a multiple of one.
func hasMargin(size Amount) bool {
	const margin = 256
	return size.Const >= margin || slices.ContainsFunc(size.Terms, func(t Term) bool { return t.Atom.Kind == Len && t.Coef > 1 })
}

// measuresInput reports whether a number is computed from a length.
func (v *Value) measuresInput(depth int) bool {
	if v == nil || depth > 4 {
		return false
	}
	from := func(o *Value) bool { return o.measuresInput(depth + 1) }
	switch v.Kind {
	case Len:
		return true
	case Arith:
		return from(v.X) || from(v.Y)
	case Phi:
		return slices.ContainsFunc(v.Args, from)
	case Opaque:
		call := v.Maker()
		return call != nil && v.MakerName() != "min" && slices.ContainsFunc(call.Args, func(arg ssa.Value) bool {
			return IsInteger(arg.Type()) && from(v.Func.Value(arg))
		})
	}
	return false
}

// grownBulk returns the bulk that an append gives to a new array.
func (op *Op) grownBulk() Bulk {
	_, fixed := op.Y.Length().Constant()
	switch {
	case op.Drains():
		return Stream
	case fixed && op.Block.Loop == nil:
		return NoBulk
	case op.Call != nil && slices.ContainsFunc(op.Call.Args, IsBuffer):
		return Doubled
	}
	return appendedBulk
}

// IsBuffer reports whether v is a bytes.Buffer, or points to one.
func IsBuffer(v *Value) bool { return v != nil && IsNamed(v.Type, "bytes", "Buffer") }

// Drains reports whether an append takes in what a reader yields.
func (op *Op) Drains() bool {
	if op.Call == nil {
		return false
	}
	switch QualifiedName(ssaview.Object(op.Call.Instr.Common())) {
	case "io.Copy", "io.CopyN", "io.CopyBuffer", "bytes.Buffer.ReadFrom":
		return true
	}
	return false
}
