package stdlib

import (
	"go/types"
	"strings"

	"github.com/listlint/listlint/internal/sliceflow/scale"
	"github.com/listlint/listlint/internal/typeview"
)

// This file says how long the library's results are.

// A Length is that of a function's first result, or of the sequence that it yields.
type Length struct {
	Kind scale.Kind
	// What words a result that is not Unknown.
	What string
	// Like says that the length goes with that of the first argument, and
	// Splits that it does so if the second is a line's end.
	Like, Splits bool
}

var (
	file      = Length{Kind: scale.Population, What: "a whole file"}
	stream    = Length{Kind: scale.Population, What: "a whole input"}
	directory = Length{Kind: scale.Population, What: "a whole directory"}
	line      = Length{Kind: scale.Record, What: "a whole line"}
	handful   = Length{Kind: scale.Few}
	like      = Length{Like: true}
	parts     = Length{Splits: true}
)

var lengths = map[string]Length{
	"os.ReadFile": file, "os.Root.ReadFile": file, "io/ioutil.ReadFile": file,
	"io/fs.ReadFile": file, "io/fs.ReadFileFS.ReadFile": file, "embed.FS.ReadFile": file,

	"io.ReadAll": stream, "io/ioutil.ReadAll": stream, "encoding/csv.Reader.ReadAll": stream,
	"os/exec.Cmd.Output": stream, "os/exec.Cmd.CombinedOutput": stream,
	"net/http/httputil.DumpRequest": stream, "net/http/httputil.DumpRequestOut": stream, "net/http/httputil.DumpResponse": stream,

	"os.ReadDir": directory, "io/fs.ReadDir": directory, "io/ioutil.ReadDir": directory, "path/filepath.Glob": directory,
	"os.File.ReadDir": directory, "os.File.Readdir": directory, "os.File.Readdirnames": directory,

	"bufio.Scanner.Text": line, "bufio.Reader.ReadString": line, "bufio.Reader.ReadBytes": line,

	"os.Environ": handful, "flag.Args": handful, "flag.FlagSet.Args": handful, "path/filepath.SplitList": handful,
	"reflect.Type.NumField": handful, "reflect.Type.NumMethod": handful, "reflect.Type.NumIn": handful, "reflect.Type.NumOut": handful,
	"reflect.Value.NumField": handful, "reflect.Value.NumMethod": handful,

	"slices.Clone": like, "slices.Collect": like, "slices.Sorted": like, "slices.SortedFunc": like, "slices.Grow": like,
	"maps.Keys": like, "maps.Values": like, "bytes.Clone": like, "strings.Clone": like,
	"strings.Lines": like, "bytes.Lines": like, "strings.Fields": like, "bytes.Fields": like, "strings.FieldsSeq": like, "bytes.FieldsSeq": like,

	"strings.Split": parts, "bytes.Split": parts, "strings.SplitSeq": parts, "bytes.SplitSeq": parts, "strings.SplitAfter": parts,
}

// LengthOf returns the length of what a function returns, if the table has it.
func LengthOf(fn *types.Func) (Length, bool) {
	length, ok := lengths[typeview.QualifiedName(fn)]
	return length, ok
}

// Drains reports whether a function copies all that a reader yields.
func Drains(fn *types.Func) bool {
	switch typeview.QualifiedName(fn) {
	case "io.Copy", "io.CopyN", "io.CopyBuffer", "bytes.Buffer.ReadFrom":
		return true
	}
	return false
}

// Advances reports whether a method takes the next part of an input, so that a loop around it reads the whole.
func Advances(fn *types.Func) bool {
	switch typeview.QualifiedName(fn) {
	case "bufio.Scanner.Scan", "bufio.Reader.ReadString", "bufio.Reader.ReadBytes", "bufio.Reader.ReadLine", "io.Reader.Read", "os.File.Read",
		"database/sql.Rows.Next", "encoding/csv.Reader.Read", "encoding/json.Decoder.More", "archive/tar.Reader.Next":
		return true
	}
	return false
}

// Ascends reports whether a function returns a path less its last part.
func Ascends(fn *types.Func) bool {
	switch typeview.QualifiedName(fn) {
	case "path.Dir", "path.Split", "path/filepath.Dir", "path/filepath.Split":
		return true
	}
	return false
}

// Blocks reports whether a function waits for the network or the clock.
func Blocks(fn *types.Func) bool {
	switch name := typeview.QualifiedName(fn); {
	case name == "time.Sleep":
		return true
	case name == "" || fn.Pkg().Path() != "net":
		return false
	}
	return strings.HasPrefix(fn.Name(), "Read") || strings.HasPrefix(fn.Name(), "Accept")
}

// IsBuffer reports whether t is a bytes.Buffer, or points to one.
func IsBuffer(t types.Type) bool { return typeview.IsNamed(t, "bytes", "Buffer") }

// IsReader reports whether t implements io.Reader.
func IsReader(t types.Type) bool {
	if t == nil {
		return false
	}
	found, _, _ := types.LookupFieldOrMethod(t, true, nil, "Read")
	read, ok := found.(*types.Func)
	return ok && Library{}.Contract(read) != nil
}
