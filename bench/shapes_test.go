//go:build unix

package main

import (
	"fmt"
	"testing"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/driver"
	"github.com/listlint/listlint/internal/finding"
)

// problems returns what could not be analysed in a module.
func problems(tb testing.TB, dir string) (all []finding.Problem) {
	result, err := driver.Run(tb.Context(), driver.Config{Dir: dir, Patterns: []string{"./..."}, Analyzers: analyzers.All(), CacheDir: tb.TempDir()})
	if err != nil {
		tb.Fatal(err)
	}
	if result.Errors != nil {
		tb.Fatal(result.Errors)
	}
	for _, pkg := range result.Packages {
		all = append(all, pkg.Report.Problems...)
	}
	return all
}

func TestShapesAreWithinBudget(t *testing.T) {
	for _, s := range shapes {
		dir := t.TempDir()
		s.write(dir, s.size)
		for _, p := range problems(t, dir) {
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
					skipped = len(problems(b, dir))
				}
				b.ReportMetric(float64(skipped), "skipped")
			})
		}
	}
}
