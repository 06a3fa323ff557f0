package driver

import (
	"strings"
	"testing"

	"github.com/listlint/listlint/analyzers"
)

// These benchmarks take -dir and -patterns, and are there to be profiled.

func BenchmarkFirstRun(b *testing.B) {
	for b.Loop() {
		benchmarkRun(b, b.TempDir())
	}
}

func BenchmarkUnchanged(b *testing.B) {
	dir := b.TempDir()
	benchmarkRun(b, dir)
	for b.Loop() {
		benchmarkRun(b, dir)
	}
}

func benchmarkRun(b *testing.B, cacheDir string) {
	res, err := Run(b.Context(), Config{Dir: *againstDir, Patterns: strings.Fields(*againstPatterns), Tests: true, Analyzers: analyzers.All(), CacheDir: cacheDir})
	if err != nil {
		b.Fatal(err)
	}
	if res.Errors != nil {
		b.Fatal(res.Errors)
	}
}
