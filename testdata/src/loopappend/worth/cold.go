// Package worth has pairs of loops on either side of what is worth reporting.
package worth

import (
	"strings"
	"testing"
)

type Path []string

func (p Path) String() string {
	var parts []string
	for _, name := range p {
		parts = append(parts, name+"/") // weak: formats a message
	}
	return strings.Join(parts, "")
}

func Fixtures(t *testing.T, names []string) (paths []string) {
	for _, name := range names {
		paths = append(paths, t.Name()+name) // weak: serves tests
	}
	return
}
