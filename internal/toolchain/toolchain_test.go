package toolchain

import (
	"testing"

	"github.com/listlint/listlint/models"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]models.Release{
		"go1.24.13\n": 24, "go1.27rc1": 27, "go1.26.8 X:nodwarf5": 26, "go1.25.1-X:jsonv2": 25, "devel go1.28-1a2b3c Mon": 28, "devel +1a2b3c": 0,
	} {
		if got := Parse(text); got != want {
			t.Errorf("Parse(%q) = %d, want %d", text, got, want)
		}
	}
}
