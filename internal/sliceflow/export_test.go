package sliceflow

import "testing"

// SetBudget gives every function the same budgets until a test ends: one for its
// lowering, and one for any later work.
func SetBudget(t *testing.T, lowering, later int) {
	old := budgetOf
	t.Cleanup(func() { budgetOf = old })
	budgetOf = func(f *Func) int {
		if f.computing {
			return lowering
		}
		return later
	}
}
