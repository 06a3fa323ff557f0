package stray

import (
	"os"
	"testing"
)

func TestNames(t *testing.T) {
	in := os.Args
	names := make([]string, len(in)) // want `make fills names with zeros`
	for _, name := range in {
		if name != "" {
			names = append(names, name)
		}
	}
	t.Log(len(names))
}
