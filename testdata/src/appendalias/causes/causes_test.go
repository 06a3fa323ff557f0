package causes

import (
	"os"
	"testing"
)

// A loss counts in a test too.
func TestForks(t *testing.T) {
	base := append(os.Args, "base")
	x := append(base, "x")
	y := append(base, "y") // want `both share`
	t.Log(x, y)
}

// A test that has a callee overwrite a slice may be examining just that.
func drop(list []int) []int { return append(list[:0], list[1:]...) }

func TestDrop(t *testing.T) {
	list := []int{1, 2, 3}
	t.Log(drop(list), list)
}

// A hazard that needs a second call does not count.
func With(s string, more ...string) []string { return append(more, s) }
