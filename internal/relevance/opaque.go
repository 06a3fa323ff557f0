package relevance

import "strings"

// IsOpaque reports whether the engine exports no facts for a package, so that
// nothing is lost when it is not analysed as a dependency. These packages work
// on raw memory, where their source says nothing true of their callers' slices.
func IsOpaque(path string) bool {
	switch path {
	case "runtime", "reflect", "sync", "sync/atomic", "syscall", "internal/abi", "internal/reflectlite", "internal/sync", "internal/poll":
		return true
	}
	return strings.HasPrefix(path, "internal/runtime/")
}
