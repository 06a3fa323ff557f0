package stdlib

import (
	"go/types"
	"slices"
	"strings"

	flow "github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/sliceflow/formal"
	"github.com/listlint/listlint/internal/typeview"
)

// This file knows methods by the interfaces that their types implement.

// A method is one of a standard interface's.
type method struct {
	signature string   // without names
	siblings  []string // the interface's other methods
	summary   *flow.Summary
}

var (
	keepsNothing = binds()
	extendsFirst = returns(formal.Shape{From: param(1, ""), Added: some})

	packetConn = []string{"ReadFrom", "WriteTo", "LocalAddr"}
	aead       = []string{"Seal", "Open", "NonceSize", "Overhead"}
)

var contracts = map[string]method{
	"Read":         {"[]byte -> int, error", nil, fillsFirst},
	"ReadAt":       {"[]byte, int64 -> int, error", nil, fillsFirst},
	"ReadFrom":     {"[]byte -> int, net.Addr, error", packetConn, fillsFirst},
	"Write":        {"[]byte -> int, error", nil, keepsNothing},
	"WriteAt":      {"[]byte, int64 -> int, error", nil, keepsNothing},
	"WriteTo":      {"[]byte, net.Addr -> int, error", packetConn, keepsNothing},
	"Sum":          {"[]byte -> []byte", []string{"Write", "Reset", "Size", "BlockSize"}, extendsFirst},
	"Seal":         {"[]byte, []byte, []byte, []byte -> []byte", aead, extendsFirst},
	"Open":         {"[]byte, []byte, []byte, []byte -> []byte, error", aead, extendsFirst},
	"AppendText":   {"[]byte -> []byte, error", nil, extendsFirst},
	"AppendBinary": {"[]byte -> []byte, error", nil, extendsFirst},
}

// Contract implements sliceflow.Library.
func (Library) Contract(fn *types.Func) *flow.Summary {
	m, ok := contracts[fn.Name()]
	sig := fn.Signature()
	if !ok || sig.Recv() == nil || list(sig.Params())+" -> "+list(sig.Results()) != m.signature || !hasMethods(sig.Recv().Type(), m.siblings...) {
		return nil
	}
	return m.summary
}

// SetsFlag reports whether a method is the Set of a flag.Value, which gets what a person has typed.
func SetsFlag(fn *types.Func) bool {
	sig := fn.Signature()
	return fn.Name() == "Set" && sig.Recv() != nil && list(sig.Params())+" -> "+list(sig.Results()) == "string -> error" && hasMethods(sig.Recv().Type(), "String")
}

func list(variables *types.Tuple) string {
	var names []string
	for v := range variables.Variables() {
		names = append(names, strings.ReplaceAll(types.Unalias(v.Type()).String(), "uint8", "byte"))
	}
	return strings.Join(names, ", ")
}

func hasMethods(t types.Type, names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		found, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		_, isMethod := found.(*types.Func)
		return !isMethod
	})
}

// A Role is what a function does that no summary can say exactly.
type Role uint8

// The roles.
const (
	NoRole Role = iota
	Lock
	ReadLock
	Unlock
	ReadUnlock
	Starts  // its last argument, in a goroutine
	Waits   // for goroutines
	Deletes // s[i:j] from s
	Inserts // elements into s at i
	Clones
)

var (
	// lockRoles are those of a type that implements sync.Locker.
	lockRoles = map[string]Role{"Lock": Lock, "Unlock": Unlock, "RLock": ReadLock, "RUnlock": ReadUnlock}

	roles = map[string]Role{
		"sync.WaitGroup.Go": Starts, "sync.WaitGroup.Wait": Waits, "sync.Cond.Wait": Waits,
		"slices.Delete": Deletes, "slices.Insert": Inserts, "slices.Clone": Clones, "bytes.Clone": Clones,
		"time.AfterFunc": Starts, "context.AfterFunc": Starts,
		"golang.org/x/sync/errgroup.Group.Go": Starts, "golang.org/x/sync/errgroup.Group.Wait": Waits,
	}
)

// RoleOf returns the role of a function, which may be nil.
func RoleOf(fn *types.Func) Role {
	if fn == nil {
		return NoRole
	}
	switch sig := fn.Signature(); fn.Name() {
	case "Go", "Wait", "AfterFunc", "Delete", "Insert", "Clone": // spares other calls the building of a qualified name
		return roles[typeview.QualifiedName(fn)]
	case "Lock", "Unlock", "RLock", "RUnlock":
		if sig.Recv() != nil && sig.Params().Len()+sig.Results().Len() == 0 && IsLocker(sig.Recv().Type()) {
			return lockRoles[fn.Name()]
		}
	}
	return NoRole
}

// IsLocker reports whether a type, or a pointer to it, implements sync.Locker.
func IsLocker(t types.Type) bool { return hasMethods(t, "Lock", "Unlock") }
