package load

import (
	"os"
	"path/filepath"
	"strings"
)

// Places are the folders that differ from one machine or checkout to another:
// the module cache, GOROOT, and the workspace or main module.
type Places [3]string

// Nowhere gives the places names that are the same everywhere.
var Nowhere = Places{"$GOMODCACHE", "$GOROOT", "$MAIN"}

func (e *Env) places(dir string) Places {
	if e.GOWORK != "" && e.GOWORK != "off" {
		dir = filepath.Dir(e.GOWORK)
	} else if e.GOMOD != "" && e.GOMOD != os.DevNull {
		dir = filepath.Dir(e.GOMOD)
	}
	return Places{e.GOMODCACHE, e.GOROOT, dir}
}

// Move returns what a path in the first of the places that holds it is in others.
func (p *Places) Move(path string, to *Places) string {
	for i, dir := range p {
		if rest, ok := strings.CutPrefix(path, dir); ok && dir != "" && rest != "" && os.IsPathSeparator(rest[0]) {
			return to[i] + rest
		}
	}
	return path
}
