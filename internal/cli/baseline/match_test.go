package baseline

import (
	"slices"
	"strings"
	"testing"

	"github.com/listlint/listlint/internal/finding"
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
			now = append(now, Sighting{Key: Key{"p", "F", "c", "new rule", code}, Locals: []string{"a", "b"}})
		}
		if got := Pair(old, now); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

func TestPairByRelatedPositions(t *testing.T) {
	// A place is FUNCTION:CODE. A finding is its own place, then the related ones.
	for _, test := range []struct {
		name     string
		old, now []string
		want     []int
	}{
		{"another expression", []string{"F:f(2)"}, []string{"F:f(1) F:f(2)"}, []int{0}},
		{"another function", []string{"G:f(2)"}, []string{"F:f(1) G:f(2)"}, []int{0}},
		{"the code, in the wrong function", []string{"F:f(2)"}, []string{"F:f(1) G:f(2)"}, []int{-1}},
		{"a renamed local", []string{"F:g(s)"}, []string{"F:f(1) F:g(a)"}, []int{0}},
		{"one that is still there keeps its entry", []string{"F:f(2)"}, []string{"F:f(1) F:f(2)", "F:f(2)"}, []int{-1, 0}},
		{"even if renamed", []string{"F:g(s)"}, []string{"F:f(1) F:g(s)", "F:g(a)"}, []int{-1, 0}},
		{"one entry serves once", []string{"F:f(3)"}, []string{"F:f(1) F:f(3)", "F:f(2) F:f(3)"}, []int{0, -1}},
		{"the fewest renames", []string{"F:g(s)"}, []string{"F:f(1) F:g(a)", "F:f(2) F:g(s)"}, []int{-1, 0}},
		{"shared evidence", []string{"F:f(3)", "F:f(4)"}, []string{"F:f(1) F:f(3) F:f(4)", "F:f(2) F:f(3)"}, []int{1, 0}},
	} {
		var old []Key
		var now []Sighting
		for _, place := range test.old {
			function, code, _ := strings.Cut(place, ":")
			old = append(old, Key{"p", function, "c", "", code})
		}
		for _, places := range test.now {
			var all []finding.Related
			for place := range strings.FieldsSeq(places) {
				function, code, _ := strings.Cut(place, ":")
				all = append(all, finding.Related{Func: function, Code: code, Locals: []string{"a"}})
			}
			now = append(now, SightingOf("p", &finding.Finding{Check: "c", Func: all[0].Func, Code: all[0].Code, Locals: all[0].Locals, Related: all[1:]}))
		}
		if got := Pair(old, now); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}
