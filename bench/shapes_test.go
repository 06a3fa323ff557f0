//go:build unix

package main

import (
	"fmt"
	"testing"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/check/checktest"
)

func TestShapesAreWithinBudget(t *testing.T) {
	for _, s := range shapes {
		dir := t.TempDir()
		s.write(dir, s.size)
		for _, p := range checktest.Report(t, dir, analyzers.All()).Problems {
			t.Errorf("%s: %s", s.what, p.Message)
		}
	}
}

// BenchmarkShapes is the scale situation within one process, for profiles.
func BenchmarkShapes(b *testing.B) {
	for _, s := range shapes {
		for _, n := range []int{s.size, 10 * s.size} {
			b.Run(fmt.Sprint(s.what, "/", n), func(b *testing.B) {
				dir, skipped := b.TempDir(), 0
				s.write(dir, n)
				b.ReportAllocs()
				for b.Loop() {
					skipped = len(checktest.Report(b, dir, analyzers.All()).Problems)
				}
				b.ReportMetric(float64(skipped), "skipped")
			})
		}
	}
}
