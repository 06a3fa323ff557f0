package baseline

import (
	"slices"
	"testing"
)

func TestPair(t *testing.T) {
	for _, test := range []struct {
		name     string
		old, now []string
		want     []int
	}{
		{"a renamed local", []string{"append(s, x)"}, []string{"append(a, x)"}, []int{0}},
		{"another package variable", []string{"append(s, x)"}, []string{"append(Global, x)"}, []int{-1}},
		{"a field named like a local", []string{"append(a.s, 1)"}, []string{"append(a.b, 1)"}, []int{-1}},
		{"another constant", []string{"append(a, 1)"}, []string{"append(a, 2)"}, []int{-1}},
		{"more code", []string{"append(a, 1)"}, []string{"append(a, 1)[:2]"}, []int{-1}},
		{"the unchanged one keeps its entry", []string{"append(b, 1)"}, []string{"append(a, 1)", "append(b, 1)"}, []int{-1, 0}},
		{"the fewest renames", []string{"append(s, b)"}, []string{"append(b, a)", "append(a, b)"}, []int{-1, 0}},
		{"one entry serves once", []string{"append(s, 1)"}, []string{"append(a, 1)", "append(a, 1)"}, []int{0, -1}},
	} {
		var old []Key
		var now []Sighting
		for _, code := range test.old {
			old = append(old, Key{"p", "F", "c", "old rule", code})
		}
		for _, code := range test.now {
			now = append(now, Sighting{Key{"p", "F", "c", "new rule", code}, []string{"a", "b"}})
		}
		if got := Pair(old, now); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}
