//go:build unix

package main

import (
	"fmt"
	"testing"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/driver"
)

// BenchmarkShapes is the scale situation within one process, for profiles.
func BenchmarkShapes(b *testing.B) {
	for _, s := range shapes {
		for _, n := range []int{s.size, 10 * s.size} {
			b.Run(fmt.Sprint(s.what, "/", n), func(b *testing.B) {
				dir, skipped := b.TempDir(), 0
				s.write(dir, n)
				b.ReportAllocs()
				for b.Loop() {
					result, err := driver.Run(b.Context(), driver.Config{Dir: dir, Patterns: []string{"./..."}, Analyzers: analyzers.All(), CacheDir: b.TempDir()})
					if err != nil {
						b.Fatal(err)
					}
					if result.Errors != nil {
						b.Fatal(result.Errors)
					}
					skipped = len(result.Packages[0].Report.Problems)
				}
				b.ReportMetric(float64(skipped), "skipped")
			})
		}
	}
}
