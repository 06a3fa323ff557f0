package witness

import (
	"math/rand/v2"
	"testing"
)

// TestProofsAreSound supposes only what holds of some integers, and holds each answer to them.
func TestProofsAreSound(t *testing.T) {
	random, proved := rand.New(rand.NewPCG(1, 2)), 0
	for range 300 {
		m := &machine{search: &search{workspace: new(workspace)}}
		var symbols [4]num
		var values [4]int64
		for i := range symbols {
			symbols[i], values[i] = m.anyLength(), random.Int64N(6)
		}
		sum := func() (n num, value int64) {
			value = random.Int64N(5) - 2
			n = constant(value)
			for range random.IntN(3) {
				i, k := random.IntN(len(symbols)), random.Int64N(4)-1
				n, value = n.add(k, symbols[i]), value+k*values[i]
			}
			return n, value
		}
		for range 20 {
			a, x := sum()
			b, y := sum()
			if atMost(a, b) {
				if proved++; x > y {
					t.Fatalf("%d ≤ %d is proved", x, y)
				}
			} else if x <= y && !suppose(a, b) {
				t.Fatalf("%d ≤ %d is refuted", x, y)
			} else if x <= y && !atMost(a, b) {
				t.Fatalf("%d ≤ %d is forgotten", x, y)
			}
		}
	}
	if proved < 1000 {
		t.Errorf("only %d answers are proved", proved)
	}
}
