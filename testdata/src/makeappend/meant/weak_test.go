package meant

import "testing"

func TestGrowth(t *testing.T) {
	full := make([]int, 8)
	for i := range 100 {
		full = append(full, i)
	}
	t.Log(len(full), &store{early: make([]int, len(t.Name()))})
}
