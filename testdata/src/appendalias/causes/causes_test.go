package causes

import "testing"

var cases, others = make([]string, 0, 4), make([]string, 0, 4)

// A loss counts in a test too; a hazard that needs a second call does not.
func TestForks(t *testing.T) {
	x := append(cases, "x")
	y := append(cases, "y") // want `both share`
	t.Log(x[0], y[0])
}

func With(s string) []string { return append(others, s) }
