package sat

import (
	"math/rand/v2"
	"testing"
)

func TestSumDiv(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		s, d := Series{r.Int64N(1e5), r.Int64N(1e4), r.Int64N(100)}, 1+r.Int64N(1e4)
		var want int64
		for i := range s.N {
			want += (s.First + i*s.Step) / d
		}
		if got := s.SumDiv(d); got != want {
			t.Fatalf("%+v.SumDiv(%d) = %d, want %d", s, d, got, want)
		}
	}
}

func TestSaturates(t *testing.T) {
	huge := Series{1, 1, 1 << 40}
	for i, got := range []int64{Add(Max, 1), Mul(1<<32, 1<<31), Mul(Max, Max), huge.Sum(), huge.SumDiv(2), huge.Times(1 << 40).Last()} {
		if got != Max {
			t.Errorf("case %d = %d, want Max", i, got)
		}
	}
}
