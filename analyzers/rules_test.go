package analyzers_test

import (
	"slices"
	"testing"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/check/checktest"
)

// TestRules holds that the rules which the checks declare are those of their cases.
func TestRules(t *testing.T) {
	declared, seen := analyzers.Rules(), map[string]bool{}
	for _, f := range checktest.Analyse(t, checktest.Dir(), analyzers.All()) {
		rule := f.Check + "/" + f.Rule
		if !seen[rule] && !slices.Contains(declared, rule) {
			t.Errorf("%s:%d: the rule %s is not declared", f.File, f.Line, rule)
		}
		seen[rule] = true
	}
	for _, rule := range declared {
		if !seen[rule] {
			t.Errorf("no case has the rule %s", rule)
		}
	}
}
